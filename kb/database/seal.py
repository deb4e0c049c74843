"""Recognises a copy that was taken of a half-written file, without the journal that mends it.

While a file is being overwritten, its old state and its new one each carry their own row counts.
SQLite writes pages in order and the settings come first, so a mixture has the new counts beside
some old tables. A file that was rolled back still has its seal, and passes.
"""

import json
import sqlite3
from collections.abc import Iterable

_NAME = "being_saved"


def seal(connection: sqlite3.Connection, tables: Iterable[str]) -> None:
    connection.execute(
        "INSERT OR REPLACE INTO main.settings (name, value) VALUES (?, ?)",
        [_NAME, _row_counts(connection, tables)],
    )


def unseal(connection: sqlite3.Connection) -> None:
    connection.execute("DELETE FROM main.settings WHERE name = ?", [_NAME])


def is_half_written(connection: sqlite3.Connection, tables: Iterable[str]) -> bool:
    sealed = connection.execute("SELECT value FROM settings WHERE name = ?", [_NAME]).fetchone()
    return sealed is not None and (
        sealed[0] != _row_counts(connection, tables)
        or connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok"
    )


def _row_counts(connection: sqlite3.Connection, tables: Iterable[str]) -> str:
    query = "SELECT count(*) FROM main.{} NOT INDEXED"
    counted = sorted(set(tables) - {"settings"})
    return json.dumps([connection.execute(query.format(table)).fetchone()[0] for table in counted])
