"""Every version of every document that a file has met, in memory while a command changes them."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from whybase.database.store import Store
from whybase.ingest.fields.retyping import as_written
from whybase.ingest.identity.hashes import text_hash
from whybase.ingest.sources import Document
from whybase.ingest.sources.document import WHOLE_FILE
from whybase.ingest.storage.inserts import delete_documents
from whybase.ingest.storage.workspace import insert_rows

Key = TypeVar("Key")

_STORED = """
SELECT name, content_hash, text_hash, series, first_read, saved, id, parsed
FROM {database}.documents JOIN {database}.document_versions ON document_id = id ORDER BY id"""
_CONTENT = """
SELECT name, title, metadata, as_written, notation, coalesce(original, (
    SELECT group_concat(text, ' ') FROM main.sentences
    WHERE id BETWEEN first_sentence AND last_sentence))
FROM main.documents WHERE id = ?"""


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
        return self.text_hash or text_hash(self.text)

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
    """A spreadsheet saves the id 007 as 7."""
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
        """In any series."""
        return [version for version in self.named(name) if version.has_id]

    def equal_to(self, content_hash: str) -> list[Version]:
        listed = self._look_up(self._by_content, content_hash)
        return [version for version in listed if version.content_hash == content_hash]

    def same_text(self, row: Version) -> list[Version]:
        """Among the documents without ids."""
        for version in with_text(self._unhashed):
            self._by_text[version.text_key].append(version)
        self._unhashed.clear()
        listed = with_text(self._look_up(self._by_text, key := row.text_key))
        return [version for version in listed if version.text_hash in (key, None)]

    def read_from(self, source: str) -> list[Version]:
        return [v for v in self._look_up(self._by_source, source) if source in v.places]

    def _look_up(self, index: "_Index", key: str) -> list[Version]:
        return [version for version in dict.fromkeys(index.get(key, ())) if version in self.all]


_Index = defaultdict[str, list[Version]]


def load_versions(
    store: Store, relabel: Callable[[str], str] = str, database: str = "main", id_offset: int = 0
) -> list[Version]:
    """Those of an attached `database` must have been appended to `store`, after `id_offset`."""
    places: defaultdict[int, dict[str, int | None]] = defaultdict(dict)
    for source, id_, row in store.rows(
        f"SELECT source, document_id, row FROM {database}.document_sources"
    ):
        places[id_][relabel(source)] = row
    versions = []
    for name, content, text, series, first_read, saved, id_, parsed in store.rows(
        _STORED.format(database=database)
    ):
        load = partial(stored_document, store, id_ + id_offset)
        version = Version(name, content, text, places[id_], load, series, first_read, saved)
        version.document_id, version.parsed = id_ + id_offset, bool(parsed)
        versions.append(version)
    for name, content, text, sources, *history in store.rows(
        "SELECT name, content_hash, text_hash, sources, series, first_read, saved, superseded"
        f" FROM {database}.past_versions"
    ):
        held = {relabel(source): row for source, row in json.loads(sources).items()}
        versions.append(Version(name, content, text, held, None, *history))
    return versions


def save_versions(store: Store, versions: Collection[Version]) -> None:
    """Make the file hold these versions and no other document."""
    kept = {version.document_id: version for version in with_text(versions)}
    _save_documents(store, kept)
    _save_places(store, kept)
    present = [(id_, v.text_hash, *_history(v)) for id_, v in kept.items()]
    past = [
        (v.name, v.content_hash, v.text_hash, json.dumps(v.places), *_history(v), v.superseded)
        for v in versions
        if not v.has_text
    ]
    store.connection.execute("DELETE FROM main.document_versions")
    store.connection.execute("DELETE FROM main.past_versions")
    insert_rows(store, "main.document_versions", present)
    insert_rows(store, "main.past_versions", past)


def _history(version: Version) -> tuple[int, int, float]:
    return version.series, version.first_read, version.saved


def _save_documents(store: Store, kept: dict[int | None, Version]) -> None:
    gone, changed = [], []
    for id_, *stored in store.rows("SELECT id, name, content_hash FROM main.documents"):
        if id_ not in kept:
            gone.append(id_)
        elif stored != (now := [kept[id_].name, kept[id_].content_hash]):
            changed.append([*now, id_])
    delete_documents(store, gone)
    update = "UPDATE main.documents SET name = ?, content_hash = ? WHERE id = ?"
    store.connection.executemany(update, changed)


def _save_places(store: Store, kept: dict[int | None, Version]) -> None:
    """Users may have added a column to this table, so its rows are not made anew."""
    places = {(source, id_, row) for id_, v in kept.items() for source, row in v.places.items()}
    query = "SELECT source, document_id, row FROM main.document_sources"
    old_places = set(map(tuple, store.rows(query)))
    delete = "DELETE FROM main.document_sources WHERE source = ? AND document_id = ? AND row IS ?"
    store.connection.executemany(delete, old_places - places)
    insert_rows(store, "main.document_sources", sorted(places - old_places))


def stored_document(store: Store, id_: int) -> Document:
    [(name, title, metadata, written, notation, text)] = store.rows(_CONTENT, [id_])
    fields = as_written(metadata, written)
    return Document("", name, title, text or "", fields, notation=tuple(notation.split()))
