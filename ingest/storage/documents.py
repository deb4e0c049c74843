"""Moves documents into and out of a file, with their sentences and links."""

import json
from collections.abc import Iterable

from whybase import schema
from whybase.database.store import Store

CLAIM_TABLES = schema.tables("links")
# What reading a document's text gives.
READ_TABLES = ["sentences", *CLAIM_TABLES]


def append_documents(store: Store, origin: str, *, id_offset: int = 0) -> None:
    """Copy every document of an attached file, renumbering its sentences after ours."""
    last = store.value("SELECT max(last_sentence) FROM main.documents") or 0
    _append(store, origin, ["documents", *READ_TABLES], {"document": id_offset, "sentence": last})


def replace_text(store: Store, origin: str) -> None:
    """Take the sentences and links of an attached file that has our documents, under our ids."""
    run = store.connection.execute
    for table in READ_TABLES:
        run(f"DELETE FROM main.{table}")
    _append(store, origin, READ_TABLES, {"document": 0, "sentence": 0})
    # A document in which no word is found any longer keeps its row.
    run("UPDATE main.documents SET first_sentence = 1, last_sentence = 0")
    run(
        "UPDATE main.documents SET (first_sentence, last_sentence, original, content_hash) ="
        " (new.first_sentence, new.last_sentence, new.original, new.content_hash)"
        f" FROM {origin}.documents new WHERE new.id = documents.id"
    )


def _append(store: Store, origin: str, tables: list[str], offsets: dict[str, int]) -> None:
    shifted = {
        "document_id": "document_id + :document",
        "sentence_id": "sentence_id + :sentence",
        "first_sentence": "first_sentence + :sentence",
        "last_sentence": "last_sentence + :sentence",
    }
    ids = {"documents": "id + :document", "sentences": "id + :sentence"}
    for table in tables:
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
