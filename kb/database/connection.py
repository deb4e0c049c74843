"""Opens a knowledge base's SQLite file, and refuses anything else."""

import logging
import math
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from whybase import schema
from whybase.errors import WhybaseError

# A reader waits while a build writes its one transaction; 100 million words take a few minutes.
WAIT_SECONDS = 900
# SQLite's own wait ignores Ctrl-C, so it is taken in short turns.
_TURN_SECONDS = 0.25
_QUIET_TURNS = 8


class _PatientConnection(sqlite3.Connection):
    def execute(self, sql: str, parameters: object = (), /) -> sqlite3.Cursor:
        for turn in range(round(WAIT_SECONDS / _TURN_SECONDS)):
            if turn == _QUIET_TURNS:
                logging.getLogger("whybase").warning("Waiting: the file is in use.")
            try:
                return super().execute(sql, parameters)  # type: ignore[arg-type]
            except sqlite3.OperationalError as error:
                if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                    raise
        raise WhybaseError("The file is locked by another program. Try again when it has finished.")


def connect(path: Path | None, *, create: bool = False) -> sqlite3.Connection:
    """A connection in autocommit mode, on which nothing stored in the file can call our code.

    With no path it is to a temporary file that has no name, and goes when the connection does.
    """
    # Not mode=ro, which cannot roll back the journal of a killed build. SQLite falls back to
    # reading where the file is write-protected.
    connection = sqlite3.connect(
        f"{path.resolve().as_uri()}?mode={'rwc' if create else 'rw'}" if path else "",
        uri=True,
        isolation_level=None,
        timeout=_TURN_SECONDS,
        factory=_PatientConnection,
    )
    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA trusted_schema = OFF")
    if not connection.execute(
        "SELECT sqlite_compileoption_used('ENABLE_MATH_FUNCTIONS')"
    ).fetchone()[0]:
        connection.create_function("ln", 1, math.log, deterministic=True)
    return connection


def open_file(path: Path) -> sqlite3.Connection:
    """Connect to a knowledge base to read it. An older one is read from a migrated private copy."""
    connection = open_as_stored(path)
    with explained(path), ExitStack() as on_failure:
        on_failure.callback(connection.close)
        if schema.format_of(connection) < schema.FORMAT_VERSION:
            with closing(connection) as original:
                connection = connect(None)
                on_failure.callback(connection.close)
                original.backup(connection)
            migrate_copy(connection)
        _shadow_views(connection)
        connection.execute("PRAGMA query_only = ON")
        on_failure.pop_all()
    return connection


def open_as_stored(path: Path) -> sqlite3.Connection:
    """Connect to a knowledge base of this format or an older one."""
    if not path.is_file():
        problem = "is a folder, not a knowledge base" if path.is_dir() else "does not exist"
        raise WhybaseError(
            f"{path} {problem}. Check the name, or make one with: whybase build FILE SOURCE"
        )
    with explained(path):
        connection = connect(path)
        try:
            _verify(connection, path)
        except BaseException:
            connection.close()
            raise
    return connection


def migrate_copy(connection: sqlite3.Connection) -> None:
    """Migrate a copy that nobody else can see. If that fails it is thrown away: no journal."""
    from whybase.schema.migrations import migrate  # sqlite-utils is slow to import

    connection.execute("PRAGMA journal_mode = OFF")
    connection.execute("PRAGMA synchronous = OFF")
    connection.execute("BEGIN")
    migrate(connection)
    connection.execute("COMMIT")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's reports of a bad file or disk into messages that name the way out."""
    try:
        yield
    except sqlite3.Error as error:
        advice = {
            sqlite3.SQLITE_NOTADB: "is not a whybase knowledge base. Check the name",
            sqlite3.SQLITE_CORRUPT: "is damaged or cut short. Copy it again, or rebuild it",
            sqlite3.SQLITE_FULL: "is unchanged: the disk is full. Free some space and try again",
            sqlite3.SQLITE_IOERR: "could not be read or written. Check the disk and its free space",
            sqlite3.SQLITE_READONLY: "cannot be written. Check its permissions and its folder's",
            sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check its permissions and its folder's",
        }.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if advice is None:
            raise
        raise WhybaseError(f"{path} {advice}.") from error


def _verify(connection: sqlite3.Connection, path: Path) -> None:
    def pragma(name: str) -> int:
        return connection.execute(f"PRAGMA {name}").fetchone()[0]

    if pragma("application_id") != schema.APPLICATION_ID:
        raise WhybaseError(f"{path} is not a whybase knowledge base. Check the name.")
    if (version := pragma("user_version")) > schema.FORMAT_VERSION:
        raise WhybaseError(
            f"{path} has format {version}, and this whybase reads up to format "
            f"{schema.FORMAT_VERSION}. Upgrade whybase to open it."
        )
    if path.stat().st_size % pragma("page_size"):
        raise WhybaseError(f"{path} is damaged or cut short. Copy it again, or rebuild it.")
    if version == schema.FORMAT_VERSION:
        _verify_tables(connection, path)


def _verify_tables(connection: sqlite3.Connection, path: Path) -> None:
    """A view under a table's name would be the file's own code, run at every question."""
    stored = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage")
    if missing := set(schema.tables()) - {name for (name,) in stored}:
        raise WhybaseError(f"{path} lacks the table {min(missing)}. Copy it again, or rebuild it.")


def _shadow_views(connection: sqlite3.Connection) -> None:
    """Hide the file's views behind ours, so that their stored text neither matters nor runs."""
    for statement in schema.views().values():
        connection.execute(statement.replace("CREATE VIEW", "CREATE TEMP VIEW", 1))
