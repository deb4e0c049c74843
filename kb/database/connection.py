"""Opens a knowledge base's SQLite file, and refuses anything else."""

import logging
import math
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

from whybase import schema
from whybase.database.seal import is_half_written
from whybase.errors import WhybaseError

# RHEL 9 has this one. tests/old-sqlite runs the tests on it.
OLDEST_SQLITE = (3, 34, 0)
WAIT_SECONDS = 900
_WARN_AFTER_SECONDS = 2
_RETRY_SECONDS = 0.02


class _PatientConnection(sqlite3.Connection):
    """Waits in Python. SQLite's own wait ignores Ctrl-C, and a writer's shuts out new readers."""

    def execute(self, sql: str, parameters: object = (), /) -> sqlite3.Cursor:
        for turn in range(round(WAIT_SECONDS / _RETRY_SECONDS)):
            try:
                return super().execute(sql, parameters)  # type: ignore[arg-type]
            except sqlite3.OperationalError as error:
                if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
                    raise
            if turn == round(_WARN_AFTER_SECONDS / _RETRY_SECONDS):
                logging.getLogger("whybase").warning("Waiting: the file is in use.")
            time.sleep(_RETRY_SECONDS)
        raise WhybaseError("The file is locked by another program. Try again when it has finished.")


def address(path: PurePath, mode: str) -> str:
    """An absolute path as SQLite's URI. A Windows share's host has to be part of the path."""
    uri = path.as_uri()
    if not uri.startswith("file:///"):
        uri = uri.replace("file://", "file:////", 1)
    return f"{uri}?mode={mode}"


def connect(
    path: Path | None, *, create: bool = False, scratch: bool = False
) -> sqlite3.Connection:
    """A connection in autocommit mode, on which nothing stored in the file can call our code.

    With no path it is to a temporary file. A `scratch` file is thrown away if anything fails.
    """
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise WhybaseError(
            f"whybase needs SQLite 3.34 or later, and this Python has {sqlite3.sqlite_version}. "
            "Install a Python that brings its own, such as conda-forge's or uv's."
        )
    if path and create:
        path.touch(0o600)  # work in progress is for its owner alone
    # Not mode=ro, which cannot roll back the journal of a killed build. SQLite falls back to
    # reading where the file is write-protected.
    connection = sqlite3.connect(
        address(path.resolve(), "rwc" if create else "rw") if path else "",
        uri=True,
        isolation_level=None,
        timeout=0,
        factory=_PatientConnection,
    )
    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA trusted_schema = OFF")
    if scratch:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("PRAGMA synchronous = OFF")
    if not connection.execute(
        "SELECT sqlite_compileoption_used('ENABLE_MATH_FUNCTIONS')"
    ).fetchone()[0]:
        connection.create_function("ln", 1, _ln, deterministic=True)
    return connection


def _ln(number: float | None) -> float | None:
    return math.log(number) if number and number > 0 else None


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
            connection.execute("BEGIN")
            _verify(connection, path)
            connection.rollback()
        except BaseException:
            connection.close()
            raise
    return connection


def our_tables(connection: sqlite3.Connection) -> list[str]:
    """The tables that whybase keeps in a file of this one's format."""
    if (number := schema.format_of(connection)) == schema.FORMAT_VERSION:
        return schema.tables()
    from whybase.schema.migrations import OLD_TABLES  # sqlite-utils is slow to import

    return OLD_TABLES[number]


def triggers_on_our_tables(connection: sqlite3.Connection) -> list[tuple[str, str]]:
    """Each such trigger's name, and its table's."""
    stored = connection.execute("SELECT name, tbl_name FROM sqlite_master WHERE type = 'trigger'")
    return [(name, table) for name, table in stored if table.lower() in our_tables(connection)]


def primary_code(error: Exception) -> int:
    """SQLite's result code less its detail: SQLITE_IOERR for SQLITE_IOERR_READ."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF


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
        }.get(primary_code(error))
        if "malformed database schema" in str(error) and "syntax error" in str(error):
            advice = (
                f"holds SQL that SQLite {sqlite3.sqlite_version} cannot read ({error}). "
                "Open it with a later SQLite"
            )
        if advice is None:
            raise
        raise WhybaseError(f"{path} {advice}.") from error


def _verify(connection: sqlite3.Connection, path: Path) -> None:
    def pragma(name: str) -> int:
        return connection.execute(f"PRAGMA {name}").fetchone()[0]

    if pragma("application_id") != schema.APPLICATION_ID or pragma("user_version") < 1:
        raise WhybaseError(f"{path} is not a whybase knowledge base. Check the name.")
    if (version := pragma("user_version")) > schema.FORMAT_VERSION:
        raise WhybaseError(
            f"{path} has format {version}, and this whybase reads up to format "
            f"{schema.FORMAT_VERSION}. Upgrade whybase to open it."
        )
    if path.stat().st_size % pragma("page_size"):
        raise WhybaseError(f"{path} is damaged or cut short. Copy it again, or rebuild it.")
    # A view under a table's name would be the file's own code, run at every question.
    stored = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage")
    tables = our_tables(connection)
    if missing := set(tables) - {name for (name,) in stored}:
        raise WhybaseError(f"{path} lacks the table {min(missing)}. Copy it again, or rebuild it.")
    if is_half_written(connection, tables):
        raise WhybaseError(
            f"{path} is half-written: it was copied while it was being saved, or without its "
            "-journal file. Open the original once with whybase, and copy it again."
        )
