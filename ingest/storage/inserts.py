"""Moves documents into and out of a file, with their sentences and links."""

import json
from collections.abc import Iterable

from whybase import schema
from whybase.database.store import Store

CLAIM_TABLES = schema.tables("links")


def append_documents(store: Store, origin: str, *, id_offset: int = 0) -> None:
    """Copy every document of an attached file, renumbering its sentences after ours."""
    offsets = {
        "document": id_offset,
        "sentence": store.value("SELECT max(last_sentence) FROM main.documents") or 0,
    }
    shifted = {
        "document_id": "document_id + :document",
        "sentence_id": "sentence_id + :sentence",
        "first_sentence": "first_sentence + :sentence",
        "last_sentence": "last_sentence + :sentence",
    }
    ids = {"documents": "id + :document", "sentences": "id + :sentence"}
    for table in ["documents", "sentences", *CLAIM_TABLES]:
        values = {**shifted, "id": ids.get(table, "NULL")}
        columns = schema.columns(table)  # named, since the user may have added one
        store.connection.execute(
            f"INSERT INTO main.{table} ({', '.join(columns)})"
            f" SELECT {', '.join(values.get(column, column) for column in columns)}"
            f" FROM {origin}.{table} ORDER BY id",
            offsets,
        )


def delete_documents(store: Store, ids: Iterable[int]) -> None:
    chosen = {"ids": json.dumps(list(ids))}
    if chosen["ids"] == "[]":
        return
    documents = "SELECT value FROM json_each(:ids)"
    sentences = f"""
        SELECT s.id FROM documents d JOIN sentences s
        ON s.id BETWEEN d.first_sentence AND d.last_sentence WHERE d.id IN ({documents})"""
    for statement in [
        *(f"DELETE FROM {table} WHERE sentence_id IN ({sentences})" for table in CLAIM_TABLES),
        f"DELETE FROM sentences WHERE id IN ({sentences})",
        f"DELETE FROM document_sources WHERE document_id IN ({documents})",
        f"DELETE FROM documents WHERE id IN ({documents})",
    ]:
        store.connection.execute(statement, chosen)


def fold_twins(store: Store) -> int:
    """Of documents with one name and content keep one, parsed if any is. Returns how many went."""
    twins = store.rows(
        """
        SELECT kept, id FROM (
            SELECT id, first_value(id) OVER (
                PARTITION BY name, content_hash ORDER BY parsed DESC, id) AS kept
            FROM documents)
        WHERE id != kept
        """
    )
    moved = {twin: kept for kept, twin in twins}
    sources = [
        (source, moved[document], row)
        for source, document, row in store.rows("SELECT * FROM document_sources")
        if document in moved
    ]
    store.connection.executemany("INSERT OR IGNORE INTO document_sources VALUES (?, ?, ?)", sources)
    delete_documents(store, moved)
    return len(moved)


def delete_orphans(store: Store) -> int:
    """Delete the documents that no source holds any longer. Returns how many went."""
    query = "SELECT id FROM documents EXCEPT SELECT document_id FROM document_sources"
    orphans = [document for (document,) in store.rows(query)]
    delete_documents(store, orphans)
    return len(orphans)
