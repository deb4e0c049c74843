"""Finds the stored documents that rows equal.

Equal hashes tell, unless a table has changed its columns or its format, or the document is of
format 1. Then it is enough to have the same text, and the same values in the fields that both have.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain

from whybase.ingest.fields.cells import may_be_equal, spellings
from whybase.ingest.identity.hashes import plain_cells, plain_fields
from whybase.ingest.identity.versions import Version, Versions, grouped, with_text
from whybase.ingest.sources import Document

# For each row that has one, the stored version that it equals.
Equals = dict[Version, Version]


def equal_plain_rows(rows: list[Version], versions: Versions) -> Equals:
    """Pair rows without ids with stored ones, one to one: a row held three times counts three."""
    found: Equals = {}
    unclaimed: dict[str, Iterator[Version]] = {}
    for row in rows:
        if row.content_hash not in unclaimed:
            equal = with_text(versions.equal_to(row.content_hash))
            own_first = sorted(equal, key=lambda version: not version.shares_a_source(row))
            unclaimed[row.content_hash] = iter(own_first)
        if version := next(unclaimed[row.content_hash], None):
            found[row] = version
    claimed = set(found.values())
    return found | equal_by_fields(
        (row for row in rows if row not in found),
        lambda row: [v for v in versions.same_text(row) if v.is_plain_row and v not in claimed],
    )


def equal_by_fields(
    rows: Iterable[Version], same_text: Callable[[Version], list[Version]]
) -> Equals:
    """Pair rows with stored versions whose text is equal and whose fields agree, one to one.

    `same_text` gives the stored versions that have a row's text.
    """
    found: Equals = {}
    for alike in grouped(with_text(rows), lambda row: row.text_key).values():
        if stored := same_text(alike[0]):
            index = _FieldIndex(stored)
            found |= {row: version for row in alike if (version := index.claim(row.document))}
    return found


def have_equal_fields(stored: Version, document: Document) -> bool:
    return _agree(plain_fields(stored.document.metadata), document)


class _FieldIndex:
    """Versions by their fields' values, since thousands of rows may hold one stock phrase."""

    def __init__(self, versions: list[Version]) -> None:
        self._fields = {version: plain_fields(version.document.metadata) for version in versions}
        self._index: dict[str, dict[str, dict[Version, None]]] = {}
        for name in {name for fields in self._fields.values() for name in fields}:
            self._index[name] = defaultdict(dict)
            for version, fields in self._fields.items():
                for spelling in spellings(fields.get(name, "")):
                    self._index[name][spelling][version] = None

    def claim(self, document: Document) -> Version | None:
        """Take out a version whose fields agree with the document's."""
        for version in self._candidates(document):
            if _agree(self._fields[version], document):
                fields = self._fields.pop(version)
                for name, values in self._index.items():
                    for spelling in spellings(fields.get(name, "")):
                        del values[spelling][version]
                return version
        return None

    def _candidates(self, document: Document) -> Iterator[Version]:
        """Those that agree in the field which leaves the fewest."""
        choices: list[list[Mapping[Version, object]]] = [[self._fields]]
        for name, written in plain_cells(document).items():
            if values := self._index.get(name):
                choices.append([values[value] for value in spellings(written) if value in values])
        return chain(*min(choices, key=lambda found: sum(map(len, found))))


def _agree(stored: dict[str, str], document: Document) -> bool:
    """Whether one has every field of the other, with an equal value, if under another name."""
    written, fields = plain_cells(document), plain_fields(document.metadata)
    filled = {name: value for name, value in stored.items() if value}
    lost = {value for name, value in filled.items() if name not in written}
    gained = {value for name, value in fields.items() if value and name not in stored}
    return (lost <= gained or gained <= lost) and all(
        may_be_equal(value, written[name]) for name, value in filled.items() if name in written
    )
