"""`sql --write`: changes the tables and views that a user has added to a file."""

import sqlite3
from pathlib import Path

from whybase import schema
from whybase.database.store import Parameters
from whybase.database.user_sql import READ_ONLY, guarded, reading_rule, statements
from whybase.ingest.storage.workspace import writing

# The actions that change a table or view. SQLite's authorizer gives each two details, and the
# table's name is the first for some actions and the second for others.
_NAMED_FIRST = {
    *(sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_DELETE),
    *(sqlite3.SQLITE_CREATE_TABLE, sqlite3.SQLITE_DROP_TABLE),
    *(sqlite3.SQLITE_CREATE_VIEW, sqlite3.SQLITE_DROP_VIEW),
}
_NAMED_SECOND = {sqlite3.SQLITE_ALTER_TABLE, sqlite3.SQLITE_CREATE_INDEX, sqlite3.SQLITE_DROP_INDEX}


def write_sql(path: str | Path, script: str, parameters: Parameters = ()) -> int:
    """Run statements together or not at all. Returns the number of rows changed."""
    with writing(path, brief=True) as store, guarded(store, _writing_rule):
        before = store.connection.total_changes
        for statement in statements(script):
            store.rows(statement, parameters)
        return store.connection.total_changes - before


def _writing_rule(action: int, first: str, second: str) -> str | None:
    """Why an action is refused in `sql --write`, or None if it is allowed."""
    if action in _NAMED_FIRST | _NAMED_SECOND:
        name = first if action in _NAMED_FIRST else second
        if name in schema.objects():
            return f"{name} is whybase's own. `sql --write` changes only tables and views you add."
        return None
    if action == sqlite3.SQLITE_REINDEX:  # part of CREATE INDEX
        return None
    refusal = reading_rule(action, first, second)
    if refusal == READ_ONLY:
        return (
            "`sql --write` is one transaction that changes lasting tables, views and indexes only."
        )
    return refusal
