"""Finds the stored document that a row equals, where their hashes cannot tell.

That is so when a table gains or loses a column or is saved in another format, and for documents of
format 1, whose hashes were made in another way.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import chain
from typing import Self

from whybase.ingest.fields.cells import may_be_equal, spellings
from whybase.ingest.identity.likeness import cells
from whybase.ingest.identity.versions import Version
from whybase.ingest.sources import Document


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
        if not row.load:
            return None
        if (key := row.text_key) not in self._groups and (stored := self._with_text(key)):
            self._groups[key] = _SameText(stored)
        return self._groups[key].take(row.document) if key in self._groups else None


class _SameText:
    """Indexed by field, since thousands of rows may hold one stock phrase."""

    def __init__(self, versions: list[Version]) -> None:
        self._fields = {version: cells(version.document.metadata) for version in versions}
        self._index: dict[str, dict[str, dict[Version, None]]] = {}
        for name in {name for fields in self._fields.values() for name in fields}:
            self._index[name] = defaultdict(dict)
            for version, fields in self._fields.items():
                for spelling in spellings(fields.get(name, "")):
                    self._index[name][spelling][version] = None

    def take(self, document: Document) -> Version | None:
        choices: list[list[Mapping[Version, object]]] = [[self._fields]]
        for name, written in every_field(document).items():
            if values := self._index.get(name):
                choices.append([values[value] for value in spellings(written) if value in values])
        for version in chain(*min(choices, key=lambda found: sum(map(len, found)))):
            if _agree(self._fields[version], document):
                fields = self._fields.pop(version)
                for name, values in self._index.items():
                    for spelling in spellings(fields.get(name, "")):
                        del values[spelling][version]
                return version
        return None


def have_equal_fields(stored: Version, document: Document) -> bool:
    return _agree(cells(stored.document.metadata), document)


def _agree(stored: dict[str, str], document: Document) -> bool:
    """Whether one has every field of the other, with an equal value."""
    written = every_field(document)
    filled = {name for name, value in cells(document.metadata).items() if value}
    return (stored.keys() <= written.keys() or filled <= stored.keys()) and all(
        may_be_equal(value, written[name])
        for name, value in stored.items()
        if value and name in written
    )


def every_field(document: Document) -> dict[str, str]:
    return cells({**(document.record or {}), **document.metadata})
