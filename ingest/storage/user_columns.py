"""Keeps what users wrote in columns that they added to whybase's own tables."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count

from whybase import schema
from whybase.database.store import Store
from whybase.ingest.storage.user_tables import quoted

_DEFINITIONS = "SELECT sql FROM {}.sqlite_master WHERE tbl_name = ? AND type = ? AND sql NOT NULL"


def user_columns(store: Store, database: str = "main") -> list[str]:
    """The columns that users added, each as "table.column". Generated ones are included."""
    query = "SELECT name FROM pragma_table_xinfo(?, ?)"
    return [
        f"{table}.{name}"
        for table in schema.tables()
        for (name,) in store.rows(query, [table, database])
        if name not in schema.columns(table)
    ]


def copy_user_columns(store: Store, origin: str) -> None:
    """Add an attached file's columns to the rows that were copied from it."""
    run = store.connection.execute
    for table in dict.fromkeys(name.partition(".")[0] for name in user_columns(store, origin)):
        [(definition,)] = store.rows(_DEFINITIONS.format(origin), [table, "table"])
        indexes = store.rows(_DEFINITIONS.format("main"), [table, "index"])
        key = store.value("SELECT group_concat(name) FROM pragma_table_info(?) WHERE pk", [table])
        ours, theirs = (
            schema.columns(table),
            list(map(quoted, _added_columns(store, table, origin))),
        )
        values = [*(f"copied.{name}" for name in ours), *(f"source.{name}" for name in theirs)]
        run(f"CREATE TEMP TABLE copied AS SELECT * FROM main.{table}")
        run(f"DROP TABLE main.{table}")
        run(definition)
        # OR REPLACE gives a NOT NULL column its default in a row that the origin lacks.
        run(f"""
            INSERT OR REPLACE INTO main.{table} ({", ".join(ours + theirs)})
            SELECT {", ".join(values)} FROM temp.copied
            LEFT JOIN {origin}.{table} source USING ({key or ", ".join(ours)})""")
        run("DROP TABLE temp.copied")
        for (index,) in indexes:
            run(index)


def _added_columns(store: Store, table: str, database: str = "main") -> dict[str, str]:
    """The user's columns that hold values, each with the SQL for its default."""
    found = store.rows("SELECT name, dflt_value FROM pragma_table_info(?, ?)", [table, database])
    return {name: default or "NULL" for name, default in found if name not in schema.columns(table)}


@contextmanager
def user_columns_kept(store: Store, tables: Iterable[str]) -> Iterator[None]:
    """Keep the values in users' columns while these tables are emptied and filled again.

    A value returns to the row that has the same words, or else stays in a table of its own.
    """
    saved = [_SavedValues(store, table) for table in tables if _added_columns(store, table)]
    yield
    for values in saved:
        values.restore()


class _SavedValues:
    """The rows of one table that hold users' values, copied to a table old_TABLE_N."""

    def __init__(self, store: Store, table: str) -> None:
        self._store, self._table = store, table
        added = _added_columns(store, table)
        self._columns = ", ".join(map(quoted, added))
        taken = {name.lower() for (name,) in store.rows("SELECT name FROM main.sqlite_master")}
        self._saved = next(name for n in count(1) if (name := f"old_{table}_{n}") not in taken)
        written = " OR ".join(f"{quoted(c)} IS NOT ({v})" for c, v in added.items())
        store.connection.execute(
            f"CREATE TABLE main.{self._saved} AS"
            f" SELECT {self._row_key()} AS old_row, * FROM main.{table} t WHERE {written}"
        )

    def restore(self) -> None:
        run, table, saved = self._store.connection.execute, self._table, self._saved
        # Rows that read alike cannot be told apart, before or after.
        run(f"""
            CREATE TEMP TABLE matched AS
            SELECT old_row, {self._columns} FROM main.{saved} WHERE old_row IN (
                SELECT {self._row_key()} FROM main.{table} t GROUP BY 1 HAVING count(*) = 1)
            GROUP BY old_row HAVING count(*) = 1""")
        run("CREATE INDEX temp.matched_by_row ON matched (old_row)")
        match = f"FROM temp.matched WHERE old_row = {self._row_key()}"
        run(f"""
            UPDATE main.{table} AS t SET ({self._columns}) = (SELECT {self._columns} {match})
            WHERE EXISTS (SELECT 1 {match})""")
        run(f"DELETE FROM main.{saved} WHERE old_row IN (SELECT old_row FROM temp.matched)")
        run("DROP TABLE temp.matched")
        if left := self._store.value(f"SELECT count(*) FROM main.{saved}"):
            logging.getLogger("whybase").warning(
                f"Rows of {table} that held values in your own columns, and have no single "
                f"successor: {left:,}. They are kept in the table {saved}."
            )
        else:
            run(f"DROP TABLE main.{saved}")

    def _row_key(self) -> str:
        """SQL for what tells the row `t` apart once ids have changed, as a JSON list."""
        ours = schema.columns(self._table)
        if "cause_start" in ours or "earlier_start" in ours:
            place = "(SELECT json_array(document_id, text) FROM sentences WHERE id = t.sentence_id)"
            ends = "t.cause, t.effect" if "cause" in ours else "t.earlier, t.later"
            return f"json_array({place}, {ends})"
        texts = "SELECT name FROM pragma_table_info(?, 'main') WHERE type = 'TEXT'"
        parts = [f"t.{name}" for (name,) in self._store.rows(texts, [self._table]) if name in ours]
        if parts and "document_id" in ours:
            parts.insert(0, "t.document_id")
        return f"json_array({', '.join(parts)})" if parts else "NULL"
