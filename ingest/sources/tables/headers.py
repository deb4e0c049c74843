"""Finds a table's column names, under whatever titles and group headings stand above them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice, takewhile
from statistics import median_high
from typing import NamedTuple

from whybase.ingest.sources.tables.column_names import (
    FAMILIAR_NAMES,
    TEXT_NAMES,
    distinct_names,
    name_key,
)
from whybase.ingest.sources.tables.surveys import MAX_SURVEY_ROWS, survey_header

# More than any preamble, and enough rows below it to show the table's shape.
SAMPLE_ROWS = 100
_MAX_HEADER_ROWS = 5
# Longer than the survey questions that some exports use as names.
_MAX_NAME_CHARS = 200
# "Description of incident" is a name; "Pump broke down today" is a row that lacks its full stop.
_TERSE_WORDS = 3
_STATEMENT = re.compile(r"\S+\s+\S.*\w{4}[.!][\"'”’)]*|(\S+\s+){2}.*[.!][\"'”’)]*", re.DOTALL)
_FIGURE = re.compile(r"\W*\d[\W\dT]*")


class Row(NamedTuple):
    line: int  # as a spreadsheet numbers it: a cell with line breaks in it counts once
    cells: list[str]  # stripped


class Hidden(NamedTuple):
    """What a sheet does not show, numbered from 1."""

    columns: Collection[int] = ()
    rows: Collection[int] = ()


class Table(NamedTuple):
    names: list[str]  # distinct; "column 1", "column 2" and so on if there is no header
    rows: Iterator[Row]  # none shorter than `names`; a longer one has cells beyond the last column
    header: Row | None
    sheet: str = ""
    hidden: Hidden = Hidden()


class _Merit(NamedTuple):
    """What makes a row the header, the weightiest first."""

    expected_names: int
    has_familiar_name: bool
    distinct_names: int  # a row of group headings has gaps or repeats
    is_terse: bool  # in the wordiest column
    adjoins_next_row: bool

    @property
    def is_known(self) -> bool:
        return bool(self.expected_names or self.has_familiar_name)


def is_name(cell: str) -> bool:
    """Whether a cell could name a column: it is neither a statement nor a figure."""
    return not (_is_prose(cell) or _FIGURE.fullmatch(cell))


def filled_rows(rows: Iterable[Row]) -> Iterator[Row]:
    """Leave out empty rows, a code fence, and comments at the top."""
    started = False
    for row in rows:
        filled = _filled(row)
        if not filled or (len(filled) == 1 and filled[0].startswith("```")):
            continue
        started = started or not _is_comment(filled)
        if started:
            yield row


def as_table(
    rows: Iterable[Row],
    expected: Collection[str] = (),
    sheet: str = "",
    header_row: int | None = None,
) -> Table:
    """Split rows into names and data. `expected` names help to tell which row is the header."""
    rows = filled_rows(row for row in rows if row.line >= (header_row or 0))
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample or (header_row and sample[0].line != header_row):
        return Table([], iter(()), None, sheet)
    position = None if header_row == 0 else _join_survey_header(sample)
    if header_row:
        position = 0
    elif header_row is None and position is None:
        position = _header_position(sample, {name_key(name) for name in expected})
    header = None if position is None else sample[position]
    sample = sample if position is None else sample[position + 1 :]
    cells = header.cells if header else []
    width = max(len(cells), median_high([len(row.cells) for row in sample] or [0]))
    if header and not sheet and all(cells):
        width = len(cells)  # In a text file, more cells than names means an unquoted separator.
    names = distinct_names(cells + [""] * (width - len(cells)))
    return Table(names, _data(chain(sample, rows), header, width), header, sheet)


def _join_survey_header(sample: list[Row]) -> int | None:
    """Make one row of a survey's header, and return its position."""
    for position, row in enumerate(sample[:_MAX_HEADER_ROWS]):
        rows = sample[position : position + MAX_SURVEY_ROWS]
        if found := survey_header([each.cells for each in rows]):
            names, height = found
            sample[position : position + height] = [Row(row.line, names)]
            return position
    return None


def _header_position(sample: list[Row], expected: set[str]) -> int | None:
    """The best of the first few rows of names, or None if the data starts without any."""
    usual_width = median_high(len(_filled(row)) for row in sample)
    columns = median_high(len(row.cells) for row in sample)
    words = Counter[int]()
    for row in sample:
        words.update({column: cell.count(" ") for column, cell in enumerate(row.cells)})
    text_column = max(words, key=words.__getitem__)
    is_plain_list = columns == 1 and not any(_is_prose(row.cells[0]) for row in sample)

    def merit(position: int) -> _Merit:
        cells = sample[position].cells
        keys = {name_key(cell) for cell in cells if cell and is_name(cell)}
        above_text = "".join(cells[text_column : text_column + 1])
        is_terse = len(above_text.split()) <= _TERSE_WORDS or above_text.endswith("?")
        following = sample[position + 1 : position + 2]
        return _Merit(
            len(keys & expected),
            # Beside a row's text, "comment" or "review" is more likely its category.
            bool(keys & (FAMILIAR_NAMES if is_terse else FAMILIAR_NAMES - TEXT_NAMES)),
            min(len(keys), columns),
            is_terse,
            any(row.line == sample[position].line + 1 for row in following),
        )

    def is_all_names(position: int) -> bool:
        return all(map(is_name, _filled(sample[position])))

    for position, row in enumerate(sample):
        filled = _filled(row)
        below = range(position + 1, min(position + 1 + _MAX_HEADER_ROWS, len(sample)))
        own = merit(position)
        known = own.is_known
        if 2 * len(filled) <= usual_width and not (known and len(row.cells) > len(filled) > 1):
            continue  # a title
        has_prose = any(map(_is_prose, filled)) or (is_plain_list and not own.is_terse)
        if known or (not has_prose and 2 * sum(map(is_name, filled)) > len(filled)):
            wider = (n for n in below if is_all_names(n) and len(_filled(sample[n])) > len(filled))
            return max([position, *takewhile(is_all_names, below), *wider], key=merit)
        if is_plain_list and position and own.adjoins_next_row:
            return None  # a second line of text is no title, whatever short entry follows
        # Either the data has begun, or these are the details of the export.
        if not any(is_all_names(n) and (merit(n).is_known or not has_prose) for n in below):
            return None
    return None


def _data(rows: Iterator[Row], header: Row | None, width: int) -> Iterator[Row]:
    """The rows of data, padded to `width`, without totals and repeats of the header."""
    for row in rows:
        if (header and row.cells == header.cells) or _is_total(row):
            continue
        cells = row.cells + [""] * (width - len(row.cells))
        while len(cells) > width and not cells[-1]:
            cells.pop()
        yield Row(row.line, cells)


def _is_comment(filled: list[str]) -> bool:
    is_header = len(filled) > 1 and all(map(is_name, filled))  # "# of staff,text"
    return filled[0].startswith("# ") and not is_header


def _is_total(row: Row) -> bool:
    first, *others = _filled(row)
    return first.lower() == "total" and bool(others) and all(map(_FIGURE.fullmatch, others))


def _is_prose(cell: str) -> bool:
    return len(cell) > _MAX_NAME_CHARS or bool(_STATEMENT.fullmatch(cell))


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]
