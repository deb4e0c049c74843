"""Types the fields of all documents afresh, from what their sources wrote.

The result depends only on what the file holds, and not on the order in which that arrived.
"""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from whybase.answers.filters.fields import Field, field_key, fields, unsettled
from whybase.database.store import Store
from whybase.ingest.fields.cells import read_cell
from whybase.ingest.fields.columns import Column
from whybase.ingest.fields.conventions import Conventions, Origin
from whybase.ingest.sources.document import UNTYPED, Document
from whybase.ingest.storage.user_columns import user_columns_kept

_BATCH = 1_000
_DOCUMENTS = f"""
    SELECT id, metadata, as_written, notation FROM main.documents
    WHERE id > ? AND metadata != '{{}}' ORDER BY id LIMIT {_BATCH}"""


class _Record(NamedTuple):
    id: int
    stored: tuple[str, str]  # metadata and as_written
    written: dict[str, Any]
    origin: Origin


class _Survey:
    """Types the values of fields, once every document has been added."""

    def __init__(self) -> None:
        self._columns: dict[str, Column] = {}
        self._conventions = Conventions()
        self._documents: Counter[str] = Counter()
        self._ambiguous: dict[str, tuple[str, str]] = {}  # a source, and a value in it

    def add(self, record: _Record) -> None:
        values = list(_leaves(record.written))
        self._documents.update({name for name, _ in values})
        for name, value in values:
            key, cell = field_key(name), read_cell(value)
            if key not in self._columns:
                self._columns[key] = Column(name)
            self._columns[key].add(value, cell)
            self._conventions.add(cell, key, record.origin)

    def typed(self, value: Any, name: str, origin: Origin) -> Any:
        if isinstance(value, dict):
            return {key: self.typed(item, f"{name}.{key}", origin) for key, item in value.items()}
        if isinstance(value, list):
            return [self.typed(item, name, origin) for item in value]
        if not isinstance(value, str) or (cell := read_cell(value)).kind == "text":
            return value
        key = field_key(name)
        column, meaning = self._columns[key], self._conventions.meaning(cell, key, origin)
        if meaning is None and cell.meanings and column.type != "code":
            example = (min(origin.sources, default=""), value)
            self._ambiguous[key] = min(example, self._ambiguous.get(key, example))
        return column.stored(value, cell, meaning, untyped=UNTYPED in origin.notation)

    def fields(self) -> Iterator[Field]:
        """The rows of `fields`. Their ambiguous values are known once all have been typed."""
        for name, count in self._documents.items():
            source, example = self._ambiguous.get(field_key(name), (None, None))
            yield Field(name, self._columns[field_key(name)].type, count, example, source)


def type_fields(store: Store) -> None:
    """Rewrite `documents.metadata` where a value's reading has changed, and list the fields."""
    survey = _Survey()
    for record in _records(store):
        survey.add(record)
    for id, stored, written, origin in _records(store):
        metadata = {name: survey.typed(value, name, origin) for name, value in written.items()}
        changed = {name: was for name, was in written.items() if metadata[name] != was}
        if (new := (as_json(metadata), as_json(changed))) != stored:
            update = "UPDATE main.documents SET metadata = ?, as_written = ? WHERE id = ?"
            store.connection.execute(update, [*new, id])
    store.connection.execute("DELETE FROM main.fields")
    insert = f"INSERT INTO main.fields ({', '.join(Field._fields)}) VALUES (?, ?, ?, ?, ?)"
    store.connection.executemany(insert, survey.fields())
    store.forget()


def retype(store: Store) -> None:
    """Run `type_fields` outside a recount, keeping any columns that users added to `fields`."""
    with user_columns_kept(store, ["fields"]):
        type_fields(store)


def respell(store: Store, id: int, document: Document) -> None:
    """Give a stored document's fields the spelling and notation of a new reading of it."""
    [stored] = store.rows("SELECT metadata, as_written FROM main.documents WHERE id = ?", [id])
    fields = {name: document.metadata.get(name, was) for name, was in as_written(*stored).items()}
    store.connection.execute(
        "UPDATE main.documents SET metadata = ?, as_written = '{}', notation = ? WHERE id = ?",
        [as_json(fields), " ".join(document.notation), id],
    )


def ambiguities(store: Store) -> list[str]:
    """A note for each source that has values which nothing settles."""
    by_source = {field.ambiguous_in: field for field in fields(store) if field.ambiguous}
    return [unsettled(store, field) for field in by_source.values()]


def as_written(metadata: str, written: str) -> dict[str, Any]:
    """A stored document's fields as its source had them."""
    return json.loads(metadata) | json.loads(written)


def as_json(metadata: dict[str, Any]) -> str:
    return json.dumps(metadata, ensure_ascii=False, sort_keys=True)


def _records(store: Store) -> Iterator[_Record]:
    sources: dict[int, list[str]] = {}
    for source, document in store.rows("SELECT source, document_id FROM main.document_sources"):
        sources.setdefault(document, []).append(source)
    id = 0
    while rows := store.rows(_DOCUMENTS, [id]):
        for id, metadata, written, notation in rows:
            origin = Origin(sources.get(id, []), notation.split())
            yield _Record(id, (metadata, written), as_written(metadata, written), origin)


def _leaves(value: Any, name: str | None = None) -> Iterator[tuple[str, Any]]:
    """Each value under its dotted name. The items of a list share one name."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(item, key if name is None else f"{name}.{key}")
    elif isinstance(value, list):
        for item in value or [None]:
            yield from _leaves(item, name)
    else:
        yield name or "", value
