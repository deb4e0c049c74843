"""Reads categories or aliases from a CSV, TSV or xlsx file, with a header or without."""

import re
from collections.abc import Collection, Iterator
from itertools import dropwhile, islice
from pathlib import Path
from typing import NamedTuple

from whybase.ingest.categories.entries import MAX_ENTRIES, Entry
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.log import StrictLog
from whybase.ingest.sources.tables.column_names import name_key
from whybase.ingest.sources.tables.headers import SAMPLE_ROWS, Row
from whybase.ingest.sources.tables.table import main_rows

# The mark that keeps a spreadsheet from running a cell, as whybase's own CSV has it.
_GUARD = re.compile(r"^'(?=[=+\-@＝＋－＠])")


class Headings(NamedTuple):
    """What people call the two columns, as `name_key` spells it. whybase's own name is first."""

    keys: tuple[str, ...]
    phrases: tuple[str, ...]
    has_many: bool  # a row may go on with further phrases


CATEGORIES = Headings(
    ("category", "categories", "categoryname", "group", "groupname", "name", "theme", "label"),
    ("phrase", "phrases", "wording", "wordings", "keyword", "keywords", "term", "terms", "words"),
    has_many=True,
)
ALIASES = Headings(
    ("word", "alias", "abbreviation", "abbr", "abbrev", "acronym", "short", "shortform", "term"),
    ("phrase", "meaning", "expansion", "definition", "standsfor", "long", "longform", "fullform"),
    has_many=False,
)


def read_entries(source: str | Path, headings: Headings) -> tuple[list[Entry], list[str]]:
    """Every entry, or an error; and notes on how the file was read."""
    log = StrictLog()
    with Input(source, log) as file:
        rows = list(islice(main_rows(file), MAX_ENTRIES + SAMPLE_ROWS + 1))
        if len(rows) > MAX_ENTRIES + SAMPLE_ROWS:
            raise file.unreadable(f"has more than {MAX_ENTRIES:,} rows. Shorten it")
        entries = list(_entries(file, rows, headings))
    return entries, log.notes + log.lines()


def _entries(file: Input, rows: list[Row], headings: Headings) -> Iterator[Entry]:
    names = f'"{headings.keys[0]}" and "{headings.phrases[0]}"'
    header = next((row for row in rows[:SAMPLE_ROWS] if _columns(row, headings)), None)
    if header and (columns := _columns(header, headings)):
        (key, phrases), width = columns, len(header.cells)
        rows = [row for row in rows if row.line > header.line and row.cells != header.cells]
    else:
        _refuse_the_other_kind(file, rows, headings)
        rows = list(dropwhile(lambda row: sum(map(bool, row.cells)) < 2, rows))  # titles
        if not rows:
            raise file.unreadable(f"does not have two columns. Give it {names}")
        file.log.note(f"{file.name} has no header with {names}, so row {rows[0].line} is an entry.")
        key = min(next(n for n, cell in enumerate(row.cells) if cell) for row in rows)
        phrases, width = [key + 1], key + 2
    for line, cells in rows:
        cells = [_GUARD.sub("", cell) for cell in cells] + [""] * (width - len(cells))
        given = [cell for cell in (*(cells[n] for n in phrases), *cells[width:]) if cell] or [""]
        if given[1:] and not headings.has_many:
            raise Entry("", "", file.place(line)).error(
                f"The row has more than a word and its phrase. Name the columns {names}, "
                "and quote a phrase that holds a separator."
            )
        yield from (Entry(cells[key], phrase, file.place(line)) for phrase in given)


def _columns(row: Row, headings: Headings) -> tuple[int, list[int]] | None:
    """Where a header has the key and the phrases: "phrase 1", "phrase 2" and so on."""
    names = [name_key(cell).rstrip("0123456789") for cell in row.cells]
    keys, phrases = _places(names, headings.keys), _places(names, headings.phrases)
    return (keys[0], phrases) if keys and phrases else None


def _places(names: list[str], wanted: Collection[str]) -> list[int]:
    best = next((name for name in wanted if name in names), None)
    return [place for place, name in enumerate(names) if name == best]


def _refuse_the_other_kind(file: Input, rows: list[Row], headings: Headings) -> None:
    other, command = (ALIASES, "alias") if headings is CATEGORIES else (CATEGORIES, "group")
    if any(_columns(row, other) for row in rows[:1]):
        raise file.unreadable(f"has the columns of `{command}`. Use {command} --import")
