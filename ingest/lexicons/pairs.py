"""Imports cause-effect pairs that people already have: a table, CauseNet or ConceptNet."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import NamedTuple

from whybase.database.store import Store
from whybase.english.amounts import whole_number
from whybase.english.sentences import MAX_SENTENCE_CHARS
from whybase.english.tokens import WORD
from whybase.ingest.lexicons.entries import spelling
from whybase.ingest.sources.decoding import lines
from whybase.ingest.sources.formats.json_records import json_records
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.log import ReadLog
from whybase.ingest.sources.tables.column_names import name_key
from whybase.ingest.sources.tables.headers import SAMPLE_ROWS, Row, Table, as_table
from whybase.ingest.sources.tables.table import column, main_rows

_CAUSE_NAMES = ("cause", "causes", "cause text", "root cause", "antecedent", "source", "from")
_EFFECT_NAMES = (
    "effect",
    "effects",
    "effect text",
    "consequence",
    "outcome",
    "result",
    "target",
    "to",
)
_COUNT_NAMES = ("count", "frequency", "freq", "n", "support")
# More than any corpus gives, and safe to sum.
_MAX_COUNT = 10**12
# "A causes B" and "A makes someone want B". The other relations state no cause.
_CONCEPTNET_RELATIONS = ("/r/Causes", "/r/CausesDesire")
_ENGLISH_CONCEPT = "/c/en/"
_ASSERTION = re.compile(r"/a/\S*\t(/r/\S+)\t(\S+)\t(\S+)(.*)")
_WEIGHT = re.compile(r'"weight"+: *(\d{1,9}(?:\.\d+)?)')


class ListedPair(NamedTuple):
    line: int
    cause: str
    effect: str
    times: int


def import_pairs(
    read: Callable[[Input], Iterator[ListedPair]], store: Store, path: Path, name: str, log: ReadLog
) -> int:
    """Replace the pairs stored under `name`. The counts of a repeated pair add up."""
    store.connection.execute("DELETE FROM imported_pairs WHERE source = ?", [name])
    with Input(path, log) as file:
        store.connection.executemany(
            """INSERT INTO imported_pairs (source, cause, effect, count) VALUES (?, ?, ?, ?)
               ON CONFLICT (source, cause, effect)
               DO UPDATE SET count = count + excluded.count""",
            ((name, *pair) for pair in _checked(file, read(file))),
        )
    return store.value("SELECT count(*) FROM imported_pairs WHERE source = ?", [name])


def table_pairs(file: Input) -> Iterator[ListedPair]:
    """Columns named cause and effect or, with no header, a cause, an effect and maybe a count."""
    table = _pair_table(file)
    cause, effect = column(table, *_CAUSE_NAMES), column(table, *_EFFECT_NAMES)
    if cause is None or effect is None:
        raise file.unreadable('needs columns named "cause" and "effect". Rename them')
    count = column(table, *_COUNT_NAMES)
    for line, cells in table.rows:
        times = whole_number(cells[count]) if count is not None and cells[count] else 1
        if times is None or any(cells[len(table.names) :]):
            file.log.skip("not a cause, an effect and perhaps a whole number", file.place(line))
        elif times:
            yield ListedPair(line, cells[cause], cells[effect], times)


def causenet_pairs(file: Input) -> Iterator[ListedPair]:
    """Each relation, counted once for each sentence, list or infobox that states it."""
    for line, record in json_records(file):
        try:
            ends = record["causal_relation"]
            cause, effect = ends["cause"]["concept"].strip(), ends["effect"]["concept"].strip()
            times = len(record.get("sources") or ()) or int(record.get("support") or 1)
        except (LookupError, TypeError, AttributeError, ValueError, OverflowError):
            file.log.skip("not a causal_relation with two concepts", file.place(line))
        else:
            yield ListedPair(line, cause, effect, times)


def conceptnet_pairs(file: Input) -> Iterator[ListedPair]:
    """English causal assertions, counted by their weight, which above 2 is square-root scaled."""
    for number, line in enumerate(lines(file), 1):
        if line.startswith("/a/") and "/r/Causes" not in line:  # nearly all its millions of lines
            continue
        if assertion := _ASSERTION.fullmatch(line):
            relation, start, end, details = assertion.groups()
            english = start.startswith(_ENGLISH_CONCEPT) and end.startswith(_ENGLISH_CONCEPT)
            if english and relation in _CONCEPTNET_RELATIONS:
                weight = _WEIGHT.search(details)
                times = max(1, round(float(weight[1]))) if weight else 1
                yield ListedPair(number, _concept(start), _concept(end), times)
        elif line.strip():
            file.log.skip("not a ConceptNet assertion", file.place(number))


def _concept(address: str) -> str:
    """The words of a ConceptNet address: "heavy_rain" for "/c/en/heavy_rain/n"."""
    return address.removeprefix(_ENGLISH_CONCEPT).partition("/")[0]


def _pair_table(file: Input) -> Table:
    rows = main_rows(file)
    sample = list(islice(rows, SAMPLE_ROWS))
    known = set(map(name_key, _CAUSE_NAMES + _EFFECT_NAMES))
    if any(len(known.intersection(map(name_key, row.cells))) >= 2 for row in sample):
        return as_table(chain(sample, rows), known)
    file.log.note(f'{file.name} has no header with "cause" and "effect", so the cause is first.')
    # A title has one cell.
    below_titles = dropwhile(lambda row: not any(row.cells[1:]), chain(sample, rows))
    padded = (Row(line, [*cells, "", ""]) for line, cells in below_titles)
    return Table(["cause", "effect", "count"], padded, None)


def _checked(file: Input, pairs: Iterator[ListedPair]) -> Iterator[tuple[str, str, int]]:
    for line, cause, effect, times in pairs:
        if not (WORD.search(cause) and WORD.search(effect)):
            file.log.skip("no cause or no effect", file.place(line))
        elif max(len(cause), len(effect)) > MAX_SENTENCE_CHARS:
            file.log.skip(f"a phrase over {MAX_SENTENCE_CHARS:,} characters", file.place(line))
        elif not 0 < times <= _MAX_COUNT:
            file.log.skip("a count out of range", file.place(line))
        else:
            yield _phrase(cause), _phrase(effect), times


def _phrase(text: str) -> str:
    return spelling(text.encode(errors="replace").decode()).rstrip(".")
