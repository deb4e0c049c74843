"""Settles 01/02/2024 and 1.500 by the values around them that can be read only one way."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from whybase.ingest.fields.cells import Cell
from whybase.ingest.sources.document import SEMICOLONS

# A convention is an index into a cell's readings.
_POINT = _MONTH_FIRST = 0
_COMMA = _DAY_FIRST = 1
DECLARED = {
    "month-first": {"date": _MONTH_FIRST, "dotted date": _MONTH_FIRST},
    "day-first": {"date": _DAY_FIRST, "dotted date": _DAY_FIRST},
    "point": {"number": _POINT},
    "comma": {"number": _COMMA},
}
# Where nothing shows otherwise. Dates with slashes have no such default.
_USUAL = {"number": {_POINT}, "dotted date": {_DAY_FIRST}}
_ANY = None


class Origin(NamedTuple):
    """Where a document came from, and what is known of how its values are written."""

    sources: list[str]
    notation: list[str]


class Conventions:
    def __init__(self) -> None:
        # (kind, source, field) -> the conventions seen there
        self._seen: defaultdict[tuple[str, str | None, str | None], set[int]] = defaultdict(set)

    def add(self, cell: Cell, field: str, origin: Origin) -> None:
        """Note the convention that a cell shows: the only one that can read it, or one declared."""
        shown = _declared(cell, origin) if len(cell.meanings) == 2 else set()
        if cell.readings.count(None) == 1:
            shown = {place for place, reading in enumerate(cell.readings) if reading is not None}
        for source in origin.sources if shown else ():
            self._seen[cell.kind, source, field] |= shown
            self._seen[cell.kind, _ANY, field] |= shown
            if not _may_be_a_list(cell):
                self._seen[cell.kind, source, _ANY] |= shown

    def meaning(self, cell: Cell, field: str, origin: Origin) -> Any:
        """The cell's value. None if it has no reading, or two that no evidence chooses between."""
        if len(cell.meanings) < 2:
            return next(iter(cell.meanings), None)

        def seen(sources: Iterable[str | None], field: str | None) -> set[int]:
            return set().union(*(self._seen.get((cell.kind, one, field), ()) for one in sources))

        # Spreadsheets save with semicolons where the comma is the decimal mark.
        separator = {_COMMA} if cell.kind == "number" and SEMICOLONS in origin.notation else set()
        conventions = (
            _declared(cell, origin)
            or seen(origin.sources, field)
            or seen(origin.sources, _ANY) | seen([_ANY], field) | separator
            or _USUAL.get(cell.kind, set())
        )
        return cell.readings[min(conventions)] if len(conventions) == 1 else None


def _declared(cell: Cell, origin: Origin) -> set[int]:
    declared = (DECLARED.get(word, {}) for word in origin.notation)
    return {by_kind[cell.kind] for by_kind in declared if cell.kind in by_kind}


def _may_be_a_list(cell: Cell) -> bool:
    """Whether a number such as "1,3" may be two choices in a survey, and so proves nothing."""
    whole, _, fraction = str(cell.readings[_COMMA]).partition(".")
    is_short = cell.kind == "number" and cell.readings[_POINT] is None and 0 < len(fraction) <= 2
    return is_short and 0 < int(whole) < int(fraction)
