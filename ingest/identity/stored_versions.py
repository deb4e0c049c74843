"""Reads versions from a file's tables, and writes them back."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import partial

from whybase.database.store import Store
from whybase.ingest.fields.retyping import as_written
from whybase.ingest.identity.versions import Version, with_text
from whybase.ingest.sources import Document
from whybase.ingest.storage.documents import delete_documents
from whybase.ingest.storage.rows import insert_rows

_STORED = """
SELECT name, content_hash, text_hash, series, first_read, saved, id, parsed
FROM {database}.documents JOIN {database}.document_versions ON document_id = id ORDER BY id"""
_CONTENT = """
SELECT name, title, metadata, as_written, notation, coalesce(original, (
    SELECT group_concat(text, ' ') FROM main.sentences
    WHERE id BETWEEN first_sentence AND last_sentence))
FROM main.documents WHERE id = ?"""


def load_versions(
    store: Store, relabel: Callable[[str], str] = str, database: str = "main", id_offset: int = 0
) -> list[Version]:
    """Every version in `database`.

    The documents of an attached file must have been appended to `store`, after `id_offset`.
    """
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
    """Update `document_sources`, leaving the rows that stay: users may have added a column."""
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
