"""Writes rows in bulk: from Python, from numpy, or from an attached file."""

import json
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from whybase import schema
from whybase.database.store import Parameters, Store

# One statement for many rows is several times faster than executemany.
_ROWS_PER_STATEMENT = 500


def copy_tables(
    store: Store,
    origin: str,
    tables: Iterable[str],
    where: str = "",
    parameters: Parameters = (),
    *,
    but: str = "",
) -> None:
    """Copy whybase's own tables from an attached file, without any column named `but`."""
    for table in tables:
        # Not the columns that a user has added.
        columns = ", ".join(column for column in schema.columns(table) if column != but)
        rows = f"SELECT {columns} FROM {origin}.{table} {where}"
        store.connection.execute(f"INSERT INTO main.{table} ({columns}) {rows}", parameters)


def save_settings(store: Store, **values: Any) -> None:
    rows = [(name, json.dumps(value)) for name, value in values.items()]
    store.connection.executemany(
        "INSERT OR REPLACE INTO main.settings (name, value) VALUES (?, ?)", rows
    )


def insert_rows(store: Store, table: str, rows: Iterable[Sequence[Any]]) -> None:
    """Insert whole rows, fastest in key order."""
    if rows := list(rows):
        _insert_flat(store, table, list(chain.from_iterable(rows)), len(rows[0]))


def insert_columns(store: Store, table: str, *columns: Any) -> None:
    """Insert rows given as one numpy array or list for each column, fastest in key order."""
    width = len(columns)
    flat: list[Any] = [None] * (width * len(columns[0]))
    for place, column in enumerate(columns):
        flat[place::width] = column.tolist() if isinstance(column, np.ndarray) else column
    _insert_flat(store, table, flat, width)


def _insert_flat(store: Store, table: str, values: list[Any], width: int) -> None:
    row = f"({','.join('?' * width)})"
    step = _ROWS_PER_STATEMENT * width
    whole = len(values) - len(values) % step
    # OR FAIL spares SQLite a statement journal; any failure ends the whole transaction anyway.
    insert = f"INSERT OR FAIL INTO {schema.with_columns(table)} VALUES "
    if whole:
        chunks = (values[start : start + step] for start in range(0, whole, step))
        store.connection.executemany(insert + ",".join([row] * _ROWS_PER_STATEMENT), chunks)
    rest = (values[start : start + width] for start in range(whole, len(values), width))
    store.connection.executemany(insert + row, rest)
