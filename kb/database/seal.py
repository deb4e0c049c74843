"""Recognises a copy that was taken of a half-written file, without the journal that mends it.

While a file is being overwritten, its old state and its new one each carry a seal in `settings`.
SQLite writes that table first and the header last, so a half-written file has the new seal under
the old header. A copy that raced the writer may mix pages in any way, and the row counts and a
check of the pages are there for that. A file that was rolled back keeps its seal, and passes.
"""

import json
import sqlite3
from collections.abc import Iterable

from whybase.database.integrity import damage
from whybase.database.settings import read_setting

_NAME = "being_saved"


def seal(
    connection: sqlite3.Connection,
    tables: Iterable[str],
    replacing: sqlite3.Connection | None = None,
) -> None:
    """Record the tables' row counts, and the header of any file that this one will overwrite."""
    value = {
        "rows": _row_counts(connection, tables),
        "replaces": replacing and _schema_version(replacing),
    }
    connection.execute(
        "INSERT OR REPLACE INTO main.settings (name, value) VALUES (?, ?)",
        [_NAME, json.dumps(value)],
    )


def unseal(connection: sqlite3.Connection) -> None:
    connection.execute("DELETE FROM main.settings WHERE name = ?", [_NAME])


def is_half_written(connection: sqlite3.Connection, tables: Iterable[str]) -> bool:
    sealed = read_setting(connection, _NAME)
    if sealed is None:
        return False
    return (
        sealed["replaces"] == _schema_version(connection)
        or sealed["rows"] != _row_counts(connection, tables)
        or bool(damage(connection, limit=1, quick=True))
    )


def _schema_version(connection: sqlite3.Connection) -> int:
    """A number in the header, which SQLite raises when it overwrites the file."""
    return connection.execute("PRAGMA schema_version").fetchone()[0]


def _row_counts(connection: sqlite3.Connection, tables: Iterable[str]) -> list[int]:
    query = "SELECT count(*) FROM main.{} NOT INDEXED"
    counted = sorted(set(tables) - {"settings"})
    return [connection.execute(query.format(table)).fetchone()[0] for table in counted]
