"""Carries the tables, views, indexes and triggers that users add from one file to another."""

import sqlite3

from whybase import schema
from whybase.database.store import Store


def user_objects(store: Store, database: str = "main") -> list[sqlite3.Row]:
    """The rows of sqlite_master that are not ours. Triggers come last, so copying fires none."""
    rows = store.rows(
        f"""
        SELECT type, name, sql, rootpage FROM {database}.sqlite_master
        WHERE sql NOT NULL AND name NOT LIKE 'sqlite!_%' ESCAPE '!'
        ORDER BY type = 'trigger', type != 'table', rootpage != 0, rowid
        """
    )
    ours = schema.objects()
    return [row for row in rows if row["name"] not in ours]


def conflicting_objects(store: Store, origin: str) -> list[str]:
    """Names that both files use, for a different definition or different rows."""
    ours = {row["name"].lower(): row["sql"] for row in user_objects(store)}
    return [
        row["name"]
        for row in user_objects(store, origin)
        if row["name"].lower() in ours
        and (
            ours[row["name"].lower()] != row["sql"]
            or (_holds_rows(row) and not same_rows(store, origin, row["name"]))
        )
    ]


def copy_user_objects(store: Store, origin: str) -> None:
    """Copy what the attached file has and this one lacks."""
    before = {row["name"].lower() for row in user_objects(store)}
    for row in user_objects(store, origin):
        if row["name"].lower() in before:
            continue
        # A full-text table has already made the ordinary tables that hold its data.
        if not store.value("SELECT 1 FROM main.sqlite_master WHERE name = ?", [row["name"]]):
            store.connection.execute(row["sql"])
        if _holds_rows(row):
            table, columns = quoted(row["name"]), _columns(store, origin, row["name"])
            if _has_rowid(store, row["name"]):
                columns = f"_rowid_, {columns}"
            store.connection.execute(f"DELETE FROM main.{table}")
            store.connection.execute(
                f"INSERT INTO main.{table} ({columns}) SELECT {columns} FROM {origin}.{table}"
            )


def same_rows(store: Store, origin: str, table: str, columns: str = "", where: str = "1") -> bool:
    """Whether a table holds the same rows, as often each, here and in an attached file."""
    columns = columns or _columns(store, origin, table)
    ours, theirs = (
        f"SELECT {columns}, count(*) FROM {database}.{quoted(table)}"
        f" WHERE {where} GROUP BY {columns}"
        for database in ("main", origin)
    )
    query = f"SELECT EXISTS ({ours} EXCEPT {theirs}) OR EXISTS ({theirs} EXCEPT {ours})"
    return not store.value(query)


def quoted(name: str) -> str:
    from sqlite_utils.db import quote_identifier  # imports pandas, which no worker should wait for

    return quote_identifier(name)


def _has_rowid(store: Store, table: str) -> bool:
    """SQLite describes a WITHOUT ROWID table, and no other, as an index."""
    return not store.rows("SELECT 1 FROM pragma_index_info(?, 'main')", [table])


def _holds_rows(row: sqlite3.Row) -> bool:
    """Whether it is an ordinary table. A virtual one has no page of its own."""
    return row["type"] == "table" and row["rootpage"] != 0


def _columns(store: Store, database: str, table: str) -> str:
    names = store.rows("SELECT name FROM pragma_table_info(?, ?)", [table, database])
    return ", ".join(quoted(name) for (name,) in names)
