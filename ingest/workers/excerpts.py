"""Runs a step that needs SQL on a worker, in a copy of the few tables that it reads."""

import pickle
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from whybase import schema
from whybase.database.connection import connect
from whybase.database.store import Store
from whybase.ingest.storage.rows import insert_rows
from whybase.ingest.workers.pool import Pool, Result

_CACHE_KIB = 32_000  # room for the lexicons


def start_step(
    store: Store,
    pool: Pool,
    step: Callable[[Store], Result],
    *,
    reads: Sequence[str],
    fills: Sequence[str],
) -> Callable[[], Result]:
    """Returns a function that waits for the step, stores what it filled and gives its result.

    Without workers the step runs on `store` itself, when that function is called.
    """
    if not pool.has_workers:
        return partial(step, store)
    future = pool.submit(
        partial(_run_in_excerpt, step, _dump(store, reads), {*reads, *fills}, fills)
    )

    def finish() -> Result:
        filled, result = pool.result(future)
        _load(store, filled)
        return result

    return finish


def _run_in_excerpt(
    step: Callable[[Store], Result], given: list[bytes], tables: set[str], fills: Sequence[str]
) -> tuple[list[bytes], Result]:
    with closing(connect(None, scratch=True)) as connection:
        connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        connection.execute("BEGIN")
        schema.create(connection)
        # So that to read a table which was not sent is an error, and no wrong result.
        for table in set(schema.tables()) - tables:
            connection.execute(f"DROP TABLE {table}")
        excerpt = Store(connection, Path())
        _load(excerpt, given)
        result = step(excerpt)
        return _dump(excerpt, fills), result


def _dump(store: Store, tables: Sequence[str]) -> list[bytes]:
    """Each table as bytes, so that only one at a time is in memory as rows."""
    cursor = store.connection.cursor()
    cursor.row_factory = None
    queries = {
        table: f"SELECT {', '.join(schema.columns(table))} FROM main.{table}" for table in tables
    }
    return [
        pickle.dumps((table, cursor.execute(query).fetchall())) for table, query in queries.items()
    ]


def _load(store: Store, dumped: list[bytes]) -> None:
    for table, rows in map(pickle.loads, dumped):
        insert_rows(store, f"main.{table}", rows)
