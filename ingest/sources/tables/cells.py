"""Gives metadata its types, column by column, so that it compares and sorts rightly."""

import re
from collections.abc import Iterable

from whybase.ingest.sources.tables.amounts import numbers
from whybase.ingest.sources.tables.dates import dates, is_iso, numbered_day

_MISSING = re.compile(r"n/?a|nan|null|none|-?inf|[-?]+|#[A-Z/0]+[!?]?", re.IGNORECASE)
_BOOLEANS = {"true": True, "false": False}
_DATE_NAME = re.compile(r"(?<![A-Za-z])(?:date|DATE)(?![a-z])|Date(?![a-z])")


class Column:
    """Reads one column. Its first cells settle what "1,234" and "01/02/2024" mean in it."""

    def __init__(self, name: str, sample: Iterable[object]) -> None:
        cells = [cell for cell in sample if isinstance(cell, str) and cell]
        cells = [cell for cell in cells if not _MISSING.fullmatch(cell)]
        as_numbers, as_dates = list(map(numbers, cells)), list(map(dates, cells))
        self._decimal_comma = _convention(as_numbers) == 1
        self._date_order = _convention(as_dates)
        figures = sum(readings != (None, None) for readings in as_numbers + as_dates)
        self._holds_figures = 2 * figures > len(cells)
        self._numbers_days = bool(_DATE_NAME.search(name)) and all(map(numbered_day, cells))

    def value(self, cell: str) -> str | float | bool | None:
        """A number, a boolean, an ISO date, None for a missing figure, or else the cell itself."""
        if self._numbers_days and (day := numbered_day(cell)):
            return day
        if (number := numbers(cell)[self._decimal_comma]) is not None:
            return number
        if self._holds_figures and _MISSING.fullmatch(cell):
            return None
        return _BOOLEANS.get(cell.lower(), self._date(cell) or cell)

    def string(self, cell: str) -> str:
        """For a format with types of its own, in which a string stays one: only dates change."""
        return cell if is_iso(cell) else self._date(cell) or cell

    def is_ambiguous(self, cell: str) -> bool:
        """Whether this is a date in which nothing tells the day from the month."""
        return self._date_order is None and len(set(dates(cell)) - {None}) == 2

    def _date(self, cell: str) -> str | None:
        if self.is_ambiguous(cell):
            return None
        readings = dates(cell)
        return readings[self._date_order or 0] or readings[0] or readings[1]


def _convention(readings: Iterable[tuple[object, object]]) -> int | None:
    """Which of two conventions is the one for every cell that fits only one, if there are any."""
    votes = {int(one is None) for one, other in readings if (one is None) != (other is None)}
    return votes.pop() if len(votes) == 1 else None
