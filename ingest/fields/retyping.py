"""Types the fields of all documents afresh, from what their sources wrote.

The result depends only on what the file holds, and not on the order in which that arrived.
"""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from whybase.answers.fields import Field, field_key, fields, unsettled
from whybase.database.store import Store
from whybase.ingest.fields.cells import read_cell
from whybase.ingest.fields.columns import Column
from whybase.ingest.fields.conventions import Conventions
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
    sources: list[str]
    notation: list[str]


def type_fields(store: Store) -> None:
    """Rewrite `documents.metadata` where a value's reading has changed, and list the fields."""
    columns: dict[str, Column] = {}
    conventions = Conventions()
    documents: Counter[str] = Counter()
    for record in _records(store):
        values = list(_leaves(record.written))
        documents.update({name for name, _ in values})
        for name, value in values:
            key, cell = field_key(name), read_cell(value)
            if key not in columns:
                columns[key] = Column(name)
            columns[key].add(value, cell)
            conventions.add(cell, key, record.sources, record.notation)

    ambiguous: dict[str, tuple[str, str]] = {}

    def typed(value: Any, name: str, record: _Record) -> Any:
        if isinstance(value, dict):
            return {key: typed(item, f"{name}.{key}", record) for key, item in value.items()}
        if isinstance(value, list):
            return [typed(item, name, record) for item in value]
        if not isinstance(value, str) or (cell := read_cell(value)).kind == "text":
            return value
        key = field_key(name)
        meaning = conventions.meaning(cell, key, record.sources, record.notation)
        if meaning is None and cell.meanings and columns[key].type != "code":
            example = (min(record.sources, default=""), value)
            ambiguous[key] = min(example, ambiguous.get(key, example))
        return columns[key].stored(value, cell, meaning, untyped=UNTYPED in record.notation)

    write = store.connection.execute
    for record in _records(store):
        metadata = {name: typed(value, name, record) for name, value in record.written.items()}
        changed = {name: was for name, was in record.written.items() if metadata[name] != was}
        if (new := (as_json(metadata), as_json(changed))) != record.stored:
            update = "UPDATE main.documents SET metadata = ?, as_written = ? WHERE id = ?"
            write(update, [*new, record.id])
    write("DELETE FROM main.fields")
    for name, count in documents.items():
        source, example = ambiguous.get(field_key(name), (None, None))
        row = Field(name, columns[field_key(name)].type, count, example, source)
        write(f"INSERT INTO main.fields ({', '.join(Field._fields)}) VALUES (?, ?, ?, ?, ?)", row)
    store.forget()


def retype(store: Store) -> None:
    """The same, where nothing else has to be derived again."""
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
            values = as_written(metadata, written)
            yield _Record(id, (metadata, written), values, sources.get(id, []), notation.split())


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
