"""Every version of every document that a file has met, in memory while a command changes them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from whybase.ingest.identity.hashes import text_hash
from whybase.ingest.sources import Document
from whybase.ingest.sources.document import WHOLE_FILE

Key = TypeVar("Key")
_Index = defaultdict[str, list["Version"]]


@dataclass(slots=True, eq=False)
class Version:
    """A stored document, one that has just been read, or the trace of one that has no text.

    schema/identity.sql describes the series and the moments.
    """

    name: str
    content_hash: str
    text_hash: str | None  # None until a document of format 1 is read again
    places: dict[str, int | None]  # source -> row, as in `document_sources`
    load: Callable[[], Document] | None  # None if it is blank or superseded
    series: int = 0
    first_read: int = 0
    saved: float = 0
    superseded: int | None = None
    document_id: int | None = None  # None if it is not stored yet
    parsed: bool = False
    length: int = 0  # of a text that has yet to be stored

    @property
    def row(self) -> int | None:
        return next(iter(self.places.values()), None)

    @property
    def has_id(self) -> bool:
        return self.row is None

    @property
    def is_whole_file(self) -> bool:
        return self.row == WHOLE_FILE

    @property
    def is_plain_row(self) -> bool:
        """Whether it is a row without an id."""
        return not (self.has_id or self.is_whole_file)

    @property
    def has_text(self) -> bool:
        return self.load is not None

    @property
    def is_of_format_1(self) -> bool:
        return self.has_text and self.text_hash is None

    @property
    def document(self) -> Document:
        assert self.load
        return self.load()

    @property
    def text(self) -> str:
        return self.document.text

    @property
    def text_key(self) -> str:
        """The hash of its text, which is computed for a document of format 1."""
        return self.text_hash or text_hash(self.text)

    @property
    def last_change(self) -> int:
        return max(self.first_read, self.superseded or 0)

    def shares_a_source(self, other: "Version") -> bool:
        return not self.places.keys().isdisjoint(other.places)

    def supersede(self, moment: int) -> None:
        self.text_hash = self.text_key
        self.superseded, self.load, self.document_id = moment, None, None

    def take_id(self, name: str) -> None:
        self.name, self.places = name, dict.fromkeys(self.places)

    def take_text_of(self, other: "Version") -> None:
        self.load, self.text_hash, self.superseded = other.load, other.text_hash, None
        self.document_id, self.parsed, self.length = other.document_id, other.parsed, other.length


def id_key(name: str) -> str:
    """An id without leading zeros, since a spreadsheet saves 007 as 7."""
    return name.lstrip("0") if name.isdigit() else name


def with_text(versions: Iterable[Version]) -> list[Version]:
    return [version for version in versions if version.has_text]


def grouped(versions: Iterable[Version], key: Callable[[Version], Key]) -> dict[Key, list[Version]]:
    groups = defaultdict(list)
    for version in versions:
        groups[key(version)].append(version)
    return groups


class Versions:
    """The versions, indexed. An index keeps stale entries, so each look-up checks them."""

    def __init__(self, versions: Iterable[Version]) -> None:
        self.all: dict[Version, None] = {}
        self._by_name: _Index = defaultdict(list)
        self._by_content: _Index = defaultdict(list)
        self._by_text: _Index = defaultdict(list)
        self._by_source: _Index = defaultdict(list)
        self._unhashed: list[Version] = []  # their text is read only if it is looked for
        for version in versions:
            self.add(version)

    def add(self, version: Version) -> None:
        """Call this again when a version's name, hashes or sources have changed."""
        self.all[version] = None
        self._by_name[id_key(version.name)].append(version)
        self._by_content[version.content_hash].append(version)
        for source in version.places:
            self._by_source[source].append(version)
        if version.has_text and not version.has_id:
            listed = self._by_text[version.text_hash] if version.text_hash else self._unhashed
            listed.append(version)

    def rehash(self, version: Version, content_hash: str) -> None:
        version.content_hash = content_hash
        self.add(version)

    def discard(self, version: Version) -> None:
        self.all.pop(version, None)

    def named(self, name: str) -> list[Version]:
        listed = self._look_up(self._by_name, id_key(name))
        return [version for version in listed if id_key(version.name) == id_key(name)]

    def with_id(self, name: str) -> list[Version]:
        """The versions of this id, in any series."""
        return [version for version in self.named(name) if version.has_id]

    def equal_to(self, content_hash: str) -> list[Version]:
        listed = self._look_up(self._by_content, content_hash)
        return [version for version in listed if version.content_hash == content_hash]

    def has_superseded(self, content_hash: str) -> bool:
        return any(version.superseded for version in self.equal_to(content_hash))

    def same_text(self, row: Version) -> list[Version]:
        """The documents without ids that have this row's text."""
        for version in with_text(self._unhashed):
            self._by_text[version.text_key].append(version)
        self._unhashed.clear()
        listed = with_text(self._look_up(self._by_text, key := row.text_key))
        return [version for version in listed if version.text_hash in (key, None)]

    def read_from(self, source: str) -> list[Version]:
        return [v for v in self._look_up(self._by_source, source) if source in v.places]

    def _look_up(self, index: _Index, key: str) -> list[Version]:
        return [version for version in dict.fromkeys(index.get(key, ())) if version in self.all]
