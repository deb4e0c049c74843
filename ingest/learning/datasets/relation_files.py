"""Finds labelled relations in files and folders, and tells their layout from their contents."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from whybase.errors import WhybaseError
from whybase.ingest.learning.datasets import pdtb
from whybase.ingest.learning.datasets.labelled_pairs import LabelledPairs, Malformed, PairRecord
from whybase.ingest.learning.datasets.relation_columns import COLUMN_NAMES, read_plain, read_rels
from whybase.ingest.sources.decoding import head_text, lines
from whybase.ingest.sources.formats.json_records import json_records
from whybase.ingest.sources.inputs import Input, format_suffix
from whybase.ingest.sources.log import ReadLog
from whybase.ingest.sources.tables.table import Row, Table, column, tables
from whybase.ingest.sources.tables.xlsx_rows import ZIP_SIGNATURE

Paths = str | Path | Iterable[str | Path]

# The paper's split of the PDTB.
TRAINING_SECTIONS = range(2, 21)
TEST_SECTIONS = range(21, 23)

_SUFFIXES_IN_FOLDERS = (".rels", ".pipe", ".csv", ".tsv", ".xlsx", ".jsonl")
_CONLL_NAMES = ("relations.json", "pdtb-data.json")
# An object or a list of objects, after any comments or code fence.
_JSON = re.compile(r"(?:\s|(?://|```|#).*)*+(?:\{|\[\s*\{)")
_PIPE_ROW = re.compile(r"^\w+(?:\|[^|\n]*){20}", re.MULTILINE)
_PIPE_2_ROW = re.compile(r"^\w+\|\d+\|\d+\|", re.MULTILINE)  # has a section and a file number
_RELS_HEADER = re.compile(r"(?:^|\t)unit1_txt\t", re.MULTILINE)


def read_relations(paths: Paths, sections: range | None = None) -> LabelledPairs:
    """The implicit relations in some files or folders. Of the PDTB, only those in `sections`."""
    given = [Path(paths)] if isinstance(paths, str | Path) else [Path(path) for path in paths]
    data, log = LabelledPairs(), ReadLog()
    for path in dict.fromkeys(found for place in given for found in _files(place)):
        with Input(path, log) as file:
            for row in _read(file, path):
                data.add(str(path), row)
    data.remarks += log.lines()
    if data.examples and sections:
        _keep_sections(data, sections)
    if not data.examples:
        others = f"{data.other_kinds:,} are explicit or of another type, and are not used."
        raise WhybaseError(
            " ".join(
                [f"There are no usable implicit relations in {', '.join(map(str, given))}."]
                + ([others] if data.other_kinds else [])
                + data.notes()
            )
        )
    return data


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return [
        file
        for file in sorted(path.rglob("[!.]*"))
        if file.is_file()
        and (
            "gold" in file.absolute().parent.parts[-2:]
            or format_suffix(file) in _SUFFIXES_IN_FOLDERS
            or file.name in _CONLL_NAMES
        )
    ]


def _read(file: Input, path: Path) -> Iterator[PairRecord | Malformed]:
    head = "" if file.head.startswith(ZIP_SIGNATURE) else head_text(file)
    if _JSON.match(head):
        yield from _read_json(file)
    elif _PIPE_ROW.search(head):
        rows = _split(file, "|")
        if _PIPE_2_ROW.search(head):
            yield from pdtb.read_pdtb2(rows, pdtb.PIPE_2)
        else:
            yield from pdtb.read_pdtb3(rows, path)
    elif _RELS_HEADER.search(head):
        # Not through the CSV reader: quotation marks in a .rels file are text.
        rows = _split(file, "\t")
        header = next(row for row in rows if "unit1_txt" in row.cells)
        body = (row for row in rows if row.cells != header.cells)
        yield from read_rels(Table(header.cells, body, header), file.name)
    else:
        for table in tables(file, COLUMN_NAMES):
            yield from _read_table(table, file.name)


def _read_table(table: Table, file: str) -> Iterable[PairRecord | Malformed]:
    if not table.names:
        return []
    if column(table, "unit1_txt") is not None:
        return read_rels(table, file)
    if columns := pdtb.csv_columns(table):
        return pdtb.read_pdtb2(table.rows, columns)
    return read_plain(table, file)


def _read_json(file: Input) -> Iterator[PairRecord | Malformed]:
    """CoNLL's relations, or flat objects, which are the rows of a plain table."""
    flat = {}
    for line, value in json_records(file):
        if not isinstance(value, dict):
            yield Malformed(line, "not a JSON object")
        elif "Type" in value or isinstance(value.get("Arg1"), dict):
            yield pdtb.read_conll(line, value)
        else:
            flat[line] = {key: "" if cell is None else str(cell) for key, cell in value.items()}
    if flat:
        names = list(next(iter(flat.values())))
        rows = (Row(line, [cells.get(name, "") for name in names]) for line, cells in flat.items())
        yield from read_plain(Table(names, rows, None), file.name)


def _split(file: Input, separator: str) -> Iterator[Row]:
    for number, line in enumerate(lines(file), 1):
        cells = [cell.strip() for cell in line.split(separator)]
        if any(cells):
            yield Row(number, cells)


def _keep_sections(data: LabelledPairs, sections: range) -> None:
    """Apply the paper's split, unless all the data lies outside it, as GDTB's section 00 does."""
    if not any(e.section in TRAINING_SECTIONS or e.section in TEST_SECTIONS for e in data.examples):
        return
    kept = [e for e in data.examples if e.section is None or e.section in sections]
    if others := len(data.examples) - len(kept):
        data.remarks.append(
            f"As in the paper, only PDTB sections {sections[0]}-{sections[-1]} are used, which "
            f"leaves out {others:,}. Pass --all-sections to use them too."
        )
    data.examples = kept
