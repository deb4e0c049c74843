"""Opens a knowledge base for asking, which never changes it."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from whybase import schema
from whybase.database.connection import explained, open_as_stored
from whybase.database.outdated import catch_up_copy, is_outdated, scratch_copy, stale_parts
from whybase.database.starter import is_starter
from whybase.database.store import Store


@contextmanager
def reading(path: Path, *, rederive: bool = True) -> Iterator[Store]:
    """The file, read-only or, if it is outdated, an up-to-date private copy.

    A caller that reads no derived table need not `rederive` them.
    """
    connection, _ = _open(path, rederive=rederive, warn=False)
    with explained(path), closing(connection):
        yield Store(connection, path)


def _open(path: Path, *, rederive: bool, warn: bool) -> tuple[sqlite3.Connection, int]:
    """A read-only connection to the file or its up-to-date copy, and the file's own format."""
    note = logging.getLogger("whybase").warning if warn else lambda _: None
    with explained(path), ExitStack() as opened:
        connection = open_as_stored(path)
        opened.callback(connection.close)
        stored_format = schema.format_of(connection)
        if is_outdated(connection, rederive=rederive):
            note(
                f"{path} is from another version of whybase, so it is read through a temporary "
                f"copy. To bring the file itself up to date: whybase upgrade {path}"
            )
            original, connection = connection, scratch_copy(connection)
            opened.callback(connection.close)
            original.close()
            catch_up_copy(connection, path.name, rederive=rederive)
        if stale_parts(connection) and not is_starter(path):
            note(
                f"{path} was packed by a version of whybase that counted words otherwise, so some "
                "may be missed. Upgrade the file that it was packed from, and pack that again."
            )
        # Our views hide the file's, so that their stored text neither matters nor runs.
        for statement in schema.views().values():
            connection.execute(statement.replace("CREATE VIEW", "CREATE TEMP VIEW", 1))
        connection.execute("PRAGMA query_only = ON")
        opened.pop_all()
    return connection, stored_format


class FollowingStore(Store):
    """Reads whichever file has the path now. SQLite does not notice one that is copied over."""

    def __init__(self, path: Path) -> None:
        state = _file_state(path)
        connection, stored_format = _open(path, rederive=True, warn=True)
        super().__init__(connection, path)
        self.state, self.stored_format = state, stored_format

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        if not self.connection.in_transaction:
            self._reopen_if_changed()
        with super().snapshot():
            yield

    def _reopen_if_changed(self) -> None:
        state = _file_state(self.absolute_path)
        if state == self.state:
            return
        # Messages give the path as it was typed, unless the working folder has changed since.
        path = self.path if self.path.absolute() == self.absolute_path else self.absolute_path
        connection, self.stored_format = _open(path, rederive=True, warn=True)
        self.connection.close()
        self.connection, self.state = connection, state
        self.forget()


def _file_state(path: Path) -> tuple[int, ...]:
    """Differs after any write and, unlike SQLite's data_version, outlasts the connection."""
    state = []
    for file in (path, Path(f"{path}-wal")):
        with suppress(OSError):
            if (found := file.stat()).st_size:
                state += [found.st_ino, found.st_size, found.st_mtime_ns]
    return tuple(state)
