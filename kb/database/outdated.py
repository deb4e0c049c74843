"""Tells whether a file was made by another version of whybase, and brings it up to date."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from pkgutil import resolve_name

from whybase import schema
from whybase.database.connection import connect, triggers_on_our_tables
from whybase.database.settings import read_setting
from whybase.database.store import Store
from whybase.errors import WhybaseError
from whybase.schema import versions

# The one call from kb up to ingest, which alone knows how to derive a table.
_REDERIVE = "whybase.ingest.rederive:rederive"


def stale_parts(connection: sqlite3.Connection) -> set[str]:
    """The parts of the analyser that differ from those that derived the file's tables."""
    made_by = read_setting(connection, "analyser_version") or {}
    return {part for part, number in versions.ANALYSER.items() if made_by.get(part) != number}


def is_outdated(connection: sqlite3.Connection, *, rederive: bool = True) -> bool:
    """Whether `catch_up` has anything to do."""
    if schema.format_of(connection) < schema.FORMAT_VERSION:
        return True
    # A packed file lacks the text from which its words would be counted again.
    beyond_repair = {"words"} if read_setting(connection, "packed") else set()
    return rederive and bool(stale_parts(connection) - beyond_repair)


def catch_up(store: Store, *, rederive: bool = True) -> None:
    """Migrate, and derive again what another analyser left, inside the caller's transaction."""
    from whybase.schema.migrations import migrate  # sqlite-utils is slow to import

    try:
        migrate(store.connection)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
            raise
        raise WhybaseError(
            f"{store.path.name} cannot be migrated: {error}. Mend that with sqlite3, and try again."
        ) from error
    if is_outdated(store.connection, rederive=rederive):
        resolve_name(_REDERIVE)(store)


def catch_up_copy(copy: sqlite3.Connection, name: str, *, rederive: bool = True) -> None:
    """`catch_up` a scratch copy of the file called `name`, without firing the file's triggers."""
    from sqlite_utils.db import quote_identifier

    copy.execute("BEGIN")
    for trigger, _ in triggers_on_our_tables(copy):
        copy.execute(f"DROP TRIGGER {quote_identifier(trigger)}")
    # A recount spills beside its file, and the original's folder may be write-protected.
    catch_up(Store(copy, Path(tempfile.gettempdir(), name)), rederive=rederive)
    copy.execute("COMMIT")


def scratch_copy(original: sqlite3.Connection, path: Path | None = None) -> sqlite3.Connection:
    """A copy for its owner alone. Without a path it has no name, so not even a kill leaves it."""
    copy = connect(path, create=True, scratch=True)
    try:
        # Take the read lock first: `backup` would wait for it without end, and deaf to Ctrl-C.
        with closing(original.execute("SELECT name FROM sqlite_master")):
            original.backup(copy)
    except BaseException:
        copy.close()
        raise
    return copy


def upgrade_advice(store: Store) -> str | None:
    """A note that suggests `upgrade`, if another version of the extractor found the links."""
    if store.setting("packed") or store.setting("extractor_version") == versions.EXTRACTOR:
        return None
    return (
        f"{store.path} holds links that another version of whybase extracted. "
        f"To read their text again: whybase upgrade {store.path}"
    )
