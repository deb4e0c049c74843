"""Settles 01/02/2024 and 1.500 by the values around them that can be read only one way."""

from collections import defaultdict
from typing import Any

from whybase.ingest.fields.cells import Cell

# A convention is an index into a cell's readings.
DECLARED = {
    "month-first": {"date": 0, "dotted date": 0},
    "day-first": {"date": 1, "dotted date": 1},
    "point": {"number": 0},
    "comma": {"number": 1},
}
# Where nothing shows otherwise. Dates with slashes have no such default.
_USUAL = {"number": {0}, "dotted date": {1}}


class Conventions:
    def __init__(self) -> None:
        # (kind, source, field) -> the conventions seen there. None stands for any.
        self._seen: defaultdict[tuple[str, str | None, str | None], set[int]] = defaultdict(set)

    def add(self, cell: Cell, field: str, sources: list[str], notation: list[str]) -> None:
        shown = _declared(cell, notation) if len(cell.meanings) == 2 else set()
        if cell.readings.count(None) == 1:
            shown = {int(cell.readings[0] is None)}
        for source in sources if shown else ():
            self._seen[cell.kind, source, field] |= shown
            self._seen[cell.kind, None, field] |= shown
            if not _may_be_a_list(cell):
                self._seen[cell.kind, source, None] |= shown

    def meaning(self, cell: Cell, field: str, sources: list[str], notation: list[str]) -> Any:
        """None if it has no reading, or two and the nearest evidence does not choose."""
        if len(cell.meanings) < 2:
            return next(iter(cell.meanings), None)

        def seen(places: list[tuple[str | None, str | None]]) -> set[int]:
            return set().union(*(self._seen.get((cell.kind, *place), ()) for place in places))

        # Spreadsheets save with semicolons where the comma is the decimal mark.
        separator = {1} if cell.kind == "number" and "semicolons" in notation else set()
        conventions = (
            _declared(cell, notation)
            or seen([(source, field) for source in sources])
            or seen([(None, field), *((source, None) for source in sources)]) | separator
            or _USUAL.get(cell.kind, set())
        )
        return cell.readings[min(conventions)] if len(conventions) == 1 else None


def _declared(cell: Cell, notation: list[str]) -> set[int]:
    return {DECLARED[word][cell.kind] for word in notation if cell.kind in DECLARED.get(word, ())}


def _may_be_a_list(cell: Cell) -> bool:
    """A survey's "1,3" may be two choices, so it says nothing about other fields."""
    whole, _, fraction = str(cell.readings[1]).partition(".")
    is_short = cell.kind == "number" and cell.readings[0] is None and 0 < len(fraction) <= 2
    return is_short and 0 < int(whole) < int(fraction)
