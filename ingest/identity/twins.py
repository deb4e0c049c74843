"""Finds the stored document that a row equals, where their hashes cannot tell.

That is so when a table gains or loses a column or is saved in another format, and for documents of
format 1, whose hashes were made in another way.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import chain
from typing import Self

from whybase.ingest.identity.likeness import cell, cells
from whybase.ingest.identity.versions import Version
from whybase.ingest.sources import Document
from whybase.ingest.sources.tables.amounts import numbers
from whybase.ingest.sources.tables.dates import dates


class Twins:
    """Rows with equal text, and equal values in the fields that both have."""

    def __init__(self, with_text: Callable[[str], list[Version]]) -> None:
        self._with_text = with_text
        self._groups: dict[str, _SameText] = {}

    @classmethod
    def among(cls, stored: list[Version]) -> Self:
        return cls(lambda key: [version for version in stored if version.text_key == key])

    def take(self, row: Version) -> Version | None:
        """Each stored document is given out once."""
        for key in row.text_keys if row.load else ():
            if key not in self._groups and (stored := self._with_text(key)):
                self._groups[key] = _SameText(stored)
            if key in self._groups and (twin := self._groups[key].take(row.document)):
                return twin
        return None


class _SameText:
    """Indexed by field, since thousands of rows may hold one stock phrase."""

    def __init__(self, versions: list[Version]) -> None:
        self._fields = {version: cells(version.document.metadata) for version in versions}
        self._index: dict[str, dict[str, dict[Version, None]]] = {}
        for name in {name for fields in self._fields.values() for name in fields}:
            self._index[name] = defaultdict(dict)
            for version, fields in self._fields.items():
                self._index[name][fields.get(name, "")][version] = None

    def take(self, document: Document) -> Version | None:
        choices: list[list[Mapping[Version, object]]] = [[self._fields]]
        for name, spellings in _spellings(document, loosely=True).items():
            if values := self._index.get(name):
                choices.append([values[value] for value in sorted(spellings) if value in values])
        for version in chain(*min(choices, key=lambda found: sum(map(len, found)))):
            if _agree(self._fields[version], document, loosely=not version.text_hash):
                fields = self._fields.pop(version)
                for name, values in self._index.items():
                    del values[fields.get(name, "")][version]
                return version
        return None


def have_equal_fields(stored: Version, document: Document) -> bool:
    return _agree(cells(stored.document.metadata), document, loosely=not stored.text_hash)


def _agree(stored: dict[str, str], document: Document, *, loosely: bool) -> bool:
    """Whether one has every field of the other, with an equal value."""
    spellings = _spellings(document, loosely=loosely)
    filled = {name for name, value in cells(document.metadata).items() if value}
    return (stored.keys() <= spellings.keys() or filled <= stored.keys()) and all(
        value in spellings[name] for name, value in stored.items() if value and name in spellings
    )


def _spellings(document: Document, *, loosely: bool) -> dict[str, set[str]]:
    """Each field as typed and as written; `loosely`, also as any other column might type it."""
    typed, found = cells(document.metadata), {}
    for name, written in {**typed, **cells(document.record or {})}.items():
        found[name] = {written, typed.get(name, written)}
        if loosely:
            readings = (*numbers(written), *dates(written))
            found[name].update(cell(reading) for reading in readings if reading is not None)
    return found
