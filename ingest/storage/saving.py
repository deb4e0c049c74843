"""Changes an existing file in one transaction, and keeps its readers waiting only for moments."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from whybase import schema
from whybase.database.connection import open_as_stored, our_tables, triggers_on_our_tables
from whybase.database.outdated import catch_up, is_outdated, scratch_copy
from whybase.database.seal import seal, unseal
from whybase.database.store import Store
from whybase.errors import WhybaseError

_CACHE_KIB = 64_000
# SQLite writes what is left in its cache after the header, when the seal can tell least.
_LAST_WRITE_KIB = 2_000


def begin(connection: sqlite3.Connection) -> None:
    """Start a transaction that writes."""
    # Text that is removed or replaced must not linger in free pages.
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
    # Exclusive from the start: a writer that met a reader midway could only grow its cache.
    connection.execute("BEGIN EXCLUSIVE")


@contextmanager
def changing(path: Path, scratch: Path, *, brief: bool, rederive: bool) -> Iterator[Store]:
    """The file, migrated. Unless the change is `brief`, it is made in a copy and then saved."""
    with closing(open_as_stored(path)) as file:
        _refuse_triggers(file, path)
        in_place = brief and not is_outdated(file)
        with _in_place(file) if in_place else _in_a_copy(file, path, scratch) as connection:
            store = Store(connection, path)
            unseal(connection)
            if is_outdated(connection):
                catch_up(store, rederive=rederive)
            schema.store_views(connection)
            yield store


@contextmanager
def _in_place(file: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    begin(file)
    yield file
    file.execute("COMMIT")


@contextmanager
def _in_a_copy(file: sqlite3.Connection, path: Path, scratch: Path) -> Iterator[sqlite3.Connection]:
    file.execute("BEGIN IMMEDIATE")  # other programs may read, but what they wrote would be lost
    version = _data_version(file)
    with closing(open_as_stored(path)) as source, closing(scratch_copy(source, scratch)) as copy:
        source.close()
        begin(copy)
        yield copy
        seal(copy, our_tables(copy), replacing=file)
        copy.execute("COMMIT")
        # Let go first: asking for more while holding on would shut out readers during the wait.
        file.execute("ROLLBACK")
        begin(file)
        if _data_version(file) != version:
            raise WhybaseError(f"Another program has just changed {path}. Run the command again.")
        _overwrite(file, copy)


def _overwrite(file: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    """Write the copy into the file. Unlike a rename, this keeps connections, links and modes."""
    # One lock for the three transactions. In WAL mode it would wait for every connection to close.
    if file.execute("PRAGMA journal_mode").fetchone()[0] != "wal":
        file.execute("PRAGMA locking_mode = EXCLUSIVE")
    file.execute(f"PRAGMA cache_size = -{_LAST_WRITE_KIB}")
    seal(file, our_tables(file))
    file.execute("COMMIT")
    try:
        copy.backup(file)
    finally:
        with suppress(sqlite3.Error):  # a seal that stays only costs time
            file.execute("PRAGMA locking_mode = NORMAL")
            unseal(file)


def _data_version(file: sqlite3.Connection) -> int:
    return file.execute("PRAGMA data_version").fetchone()[0]


def _refuse_triggers(file: sqlite3.Connection, path: Path) -> None:
    """Nothing stored in a file is executed, and a trigger on one of our tables would be."""
    for name, table in triggers_on_our_tables(file):
        raise WhybaseError(
            f"{path} has a trigger, {name}, on whybase's own table {table}. "
            "Drop the trigger before changing the file."
        )
