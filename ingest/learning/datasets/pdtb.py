"""The layouts of the Penn Discourse Treebank: 2.0 pipe and CSV, 3.0 stand-off, and CoNLL JSON.

Where a relation has several senses, the first is its label.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from whybase.english.sentences import split_sentences
from whybase.errors import WhybaseError
from whybase.ingest.learning.datasets.labelled_pairs import Malformed, PairRecord
from whybase.ingest.sources.tables.table import Row, Table, column

Spans = list[tuple[int, int]]


class Columns(NamedTuple):
    """How many fields a layout has, and the place of each that is read."""

    fields: int
    sense: int
    first: int
    second: int
    kind: int = 0
    section: int = 1
    number: int = 2  # of the file, within its section


PIPE_2 = Columns(48, sense=11, first=24, second=34)
CSV_2 = Columns(57, sense=12, first=27, second=39)
PIPE_3 = Columns(34, sense=8, first=14, second=20)
# The last two fields may be absent.
_PIPE_3_FIELDS = range(PIPE_3.fields - 2, PIPE_2.fields)
# The share of spans' edges that may lie inside a word.
# No span of GDTB's starts or ends inside a word. In a shifted text about half do.
_MAX_CUT_SHARE = 0.25

_CSV_NAMES = "ConnHeadSemClass1 Arg1_RawText Arg2_RawText Relation Section FileNumber".split()
_WSJ = re.compile(r"wsj_(\d\d)\d\d", re.IGNORECASE)
_SECTION = re.compile(r"(\d\d?)(?:\.0+)?")
_SPAN = re.compile(r"(\d{1,9})\.\.(\d{1,9})")
# Enough on each side of a gap to tell whether a sentence ends in it.
_EDGE_CHARS = 20
# The place of the sentence's number among the five that CoNLL gives for a token.
_TOKEN_SENTENCE = 3


def csv_columns(table: Table) -> Columns | None:
    """Where a table has the fields of pdtb2.csv: by their names, or else by their usual places."""
    places = [place for name in _CSV_NAMES if (place := column(table, name)) is not None]
    if len(places) == len(_CSV_NAMES):
        return Columns(len(table.names), *places)
    if len(table.names) >= CSV_2.fields:
        return CSV_2._replace(fields=len(table.names))
    return None


def read_pdtb2(rows: Iterable[Row], columns: Columns) -> Iterator[PairRecord | Malformed]:
    """Version 2.0 has implicit relations only between sentences, or across a semicolon."""
    for line, cells in rows:
        if len(cells) < columns.fields or any(cells[columns.fields :]):
            yield Malformed(line, f"{len(cells)} fields where PDTB 2.0 has {columns.fields}")
        elif not (numbered := _SECTION.fullmatch(cells[columns.section])):
            yield Malformed(line, "no section number")
        else:
            kind, section, number = cells[columns.kind], int(numbered[1]), cells[columns.number]
            texts = (cells[columns.first], cells[columns.second], cells[columns.sense])
            yield PairRecord(line, *texts, kind, f"wsj_{section:02}{number:0>2}", section=section)


def read_pdtb3(rows: Iterable[Row], gold: Path) -> Iterator[PairRecord | Malformed]:
    raw, rows = _raw_text(gold), list(rows)
    folder = gold.resolve().parent.name
    section = int(folder) if re.fullmatch(r"\d\d", folder) else _section(gold.name)
    shifted = _is_shifted(raw, rows)
    for line, cells in rows:
        if len(cells) not in _PIPE_3_FIELDS:
            yield Malformed(line, f"{len(cells)} fields where PDTB 3.0 has {PIPE_3.fields}")
            continue
        first, second = _argument_spans(cells, raw)
        if shifted:
            yield Malformed(line, "spans cut words; restore the raw text's line ends and encoding")
        elif not (first and second):
            yield Malformed(line, "an argument's span is missing or lies outside the raw text")
        else:
            text1, text2 = (" ".join(raw[a:b] for a, b in spans) for spans in (first, second))
            between = _between_sentences(raw, *sorted([first, second]))
            sense, kind = cells[PIPE_3.sense], cells[PIPE_3.kind]
            yield PairRecord(line, text1, text2, sense, kind, gold.name, between, section)


def read_conll(line: int, relation: dict[str, Any]) -> PairRecord | Malformed:
    match relation:
        case {
            "Arg1": {"RawText": str(first)} as arg1,
            "Arg2": {"RawText": str(second)} as arg2,
            "Type": str(kind),
            "Sense": list(senses),
        }:
            document = str(relation.get("DocID", ""))
            between = not _sentence_numbers(arg1) & _sentence_numbers(arg2)
            sense = str(senses[0]) if senses else ""
            return PairRecord(
                line, first, second, sense, kind, document, between, _section(document)
            )
    return Malformed(line, "not a CoNLL relation with Arg1, Arg2, Type and Sense")


def _sentence_numbers(argument: dict[str, Any]) -> set[str]:
    tokens = argument.get("TokenList")
    if not isinstance(tokens, list):
        return set()
    lists = (token for token in tokens if isinstance(token, list))
    return {str(token[_TOKEN_SENTENCE]) for token in lists if len(token) > _TOKEN_SENTENCE}


def _section(document: str) -> int | None:
    match = _WSJ.match(document)
    return int(match[1]) if match else None


def _raw_text(gold: Path) -> str:
    """The text that gold/SECTION/DOCUMENT points into, with every character left in its place."""
    path = gold.absolute()
    for folder in path.parents:
        raw = folder.parent / "raw" / path.relative_to(folder)
        if folder.name == "gold" and raw.is_file():
            data = raw.read_bytes()
            # Offsets count characters: the LDC's files are Latin-1, and GDTB's are UTF-8.
            return data.decode("latin-1" if _WSJ.match(raw.name) else "utf-8-sig", "replace")
    raise WhybaseError(
        f"{gold} is in the PDTB 3.0 layout, which holds no text. "
        "Keep it as gold/SECTION/DOCUMENT, with its text in raw/SECTION/DOCUMENT."
    )


def _is_shifted(raw: str, rows: list[Row]) -> bool:
    """Whether the text was saved anew, so that the offsets no longer fit it."""
    whole = (cells for _, cells in rows if len(cells) in _PIPE_3_FIELDS)
    spans = [span for cells in whole for side in _argument_spans(cells, raw) for span in side]
    edges = [edge for span in spans for edge in span if 0 < edge < len(raw)]
    inside_words = sum(raw[edge - 1 : edge + 1].isalnum() for edge in edges)
    return inside_words > _MAX_CUT_SHARE * len(edges)


def _argument_spans(cells: Sequence[str], raw: str) -> tuple[Spans, Spans]:
    return _spans(cells[PIPE_3.first], raw), _spans(cells[PIPE_3.second], raw)


def _spans(cell: str, raw: str) -> Spans:
    """The spans of a cell such as "3..9;12..20", or none if any is malformed or out of range."""
    matches = [_SPAN.fullmatch(part.strip()) for part in cell.split(";")]
    spans = [(int(match[1]), int(match[2])) for match in matches if match]
    valid = len(spans) == len(matches) and all(start < end <= len(raw) for start, end in spans)
    return spans if valid else []


def _between_sentences(raw: str, earlier: Spans, later: Spans) -> bool:
    gap_start, gap_end = earlier[-1][1], later[0][0]
    start = max(earlier[-1][0], gap_start - _EDGE_CHARS)
    end = min(later[0][1], gap_end + _EDGE_CHARS)
    return gap_start <= gap_end and len(list(split_sentences(raw[start:end]))) > 1
