"""How a file changes: one writer at a time, in one transaction, or not at all."""

import errno
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from filelock import FileLock, Timeout

from whybase import schema
from whybase.database.connection import connect, explained, migrate_copy, open_as_stored, open_file
from whybase.database.starter import is_starter
from whybase.database.store import Store
from whybase.errors import WhybaseError
from whybase.schema.migrations import migrate

# One statement for many rows is several times faster than executemany.
_ROWS_PER_STATEMENT = 500
_CACHE_KIB = 64_000


class Workspace:
    """The folder FILE.building, held by the one command that is writing FILE."""

    def __init__(self, path: Path, folder: Path) -> None:
        self.path = path
        self.folder = folder
        self._draft = folder / "draft.db"

    @contextmanager
    def draft(self) -> Iterator[Store]:
        """An empty knowledge base that nobody else can see, to `publish` or to copy from."""
        self.discard_draft()
        with closing(connect(self._draft, create=True)) as connection:
            # A draft that fails is thrown away, so it needs no journal.
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("PRAGMA synchronous = OFF")
            _begin(connection)
            schema.create(connection)
            yield Store(connection, self._draft)
            connection.execute("COMMIT")

    def discard_draft(self) -> None:
        self._draft.unlink(missing_ok=True)

    def publish(self) -> None:
        """Make the finished draft the file, which must not exist."""
        with self._draft.open("rb+") as draft:
            os.fsync(draft.fileno())
        refuse_existing(self.path)
        # A journal left by a deleted file of this name would be played back into the new one.
        Path(f"{self.path}-journal").unlink(missing_ok=True)
        self._draft.rename(self.path)

    @contextmanager
    def transaction(self) -> Iterator[Store]:
        """The existing file. Readers see its old state or its new one, and wait in between."""
        with closing(open_as_stored(self.path)) as connection:
            _begin(connection)
            store = Store(connection, self.path)
            _refuse_triggers(store)
            migrate(connection)
            yield store
            connection.execute("COMMIT")


@contextmanager
def workspace(path: Path) -> Iterator[Workspace]:
    """Become the file's only writer."""
    if is_starter(path):
        raise WhybaseError(f"{path} is the shared starter. Copy it, and change the copy.")
    if not path.parent.is_dir():
        raise WhybaseError(f"There is no folder {path.parent}. Make it, or choose another path.")
    folder = Path(f"{path.resolve()}.building")
    lock = folder / "lock"
    try:
        folder.mkdir(exist_ok=True)
        with explained(path), FileLock(lock, blocking=False):
            space = Workspace(path, folder)
            try:
                yield space
            finally:
                space.discard_draft()
                with suppress(OSError):  # the folder stays while it holds work to resume
                    lock.unlink()
                    folder.rmdir()
    except Timeout:
        raise WhybaseError(f"Another whybase is writing {path}. Wait until it ends.") from None
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            message = f"{path} is unchanged: the disk is full. Free some space and try again."
            raise WhybaseError(message) from error
        if error.filename == str(folder):
            message = f"Cannot make {folder} ({error.strerror}). Choose another place for the file."
            raise WhybaseError(message) from error
        raise


@contextmanager
def writing(path: str | Path) -> Iterator[Store]:
    """One locked transaction on an existing file."""
    open_as_stored(Path(path)).close()
    with workspace(Path(path)) as space, space.transaction() as store:
        yield store


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise WhybaseError(f"{path} already exists. Choose another name, or delete it first.")


@contextmanager
def reading(path: Path) -> Iterator[Store]:
    with explained(path), closing(open_file(path)) as connection:
        yield Store(connection, path)


def attach(store: Store, path: Path, name: str) -> None:
    """Make another knowledge base's tables readable as `name.table`."""
    store.connection.execute(f"ATTACH ? AS {name}", [f"{path.resolve().as_uri()}?mode=ro"])


@contextmanager
def attached(draft: Store, path: Path, name: str) -> Iterator[None]:
    """Attach a file to a draft for a while. SQLite detaches only between transactions."""
    with TemporaryDirectory(dir=draft.path.parent) as folder:
        with closing(open_as_stored(path)) as original:
            if schema.format_of(original) < schema.FORMAT_VERSION:
                path = Path(folder, path.name)
                with closing(connect(path, create=True)) as copy:
                    original.backup(copy)
                    migrate_copy(copy)
        attach(draft, path, name)
        yield
        draft.connection.execute("COMMIT")
        draft.connection.execute(f"DETACH {name}")
        draft.connection.execute("BEGIN")


def copy_tables(store: Store, origin: str, tables: Iterable[str], where: str = "") -> None:
    """Copy whybase's own tables from an attached file."""
    for table in tables:
        columns = ", ".join(schema.columns(table))  # not those that a user has added
        rows = f"SELECT {columns} FROM {origin}.{table} {where}"
        store.connection.execute(f"INSERT INTO main.{table} ({columns}) {rows}")


def save_settings(store: Store, **values: Any) -> None:
    rows = [(name, json.dumps(value)) for name, value in values.items()]
    store.connection.executemany("INSERT OR REPLACE INTO main.settings VALUES (?, ?)", rows)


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
    insert = f"INSERT OR FAIL INTO {table} VALUES "
    if whole:
        chunks = (values[start : start + step] for start in range(0, whole, step))
        store.connection.executemany(insert + ",".join([row] * _ROWS_PER_STATEMENT), chunks)
    rest = (values[start : start + width] for start in range(whole, len(values), width))
    store.connection.executemany(insert + row, rest)


def _begin(connection: sqlite3.Connection) -> None:
    # Text that is removed or replaced must not linger in free pages.
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
    # Exclusive from the start: a writer that met a reader midway could only grow its cache.
    connection.execute("BEGIN EXCLUSIVE")


def _refuse_triggers(store: Store) -> None:
    """Nothing stored in a file is executed, and a trigger on one of our tables would be."""
    for name, table in store.rows(
        "SELECT name, tbl_name FROM sqlite_master WHERE type = 'trigger'"
    ):
        if table.lower() in schema.tables():
            raise WhybaseError(
                f"{store.path} has a trigger, {name}, on whybase's own table {table}. "
                "Drop the trigger before changing the file."
            )
