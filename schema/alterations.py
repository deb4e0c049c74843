"""What a migration step does to a file, without harming what its user has added."""

import logging
import re
import sqlite3
from collections.abc import Iterable
from itertools import count

from sqlite_utils import Database
from sqlite_utils.db import quote_identifier


def add_table(db: Database, name: str, definition: str) -> None:
    """`definition` is all that follows the name: "(word TEXT PRIMARY KEY) WITHOUT ROWID"."""
    make_way(db, name)
    db.execute(f"CREATE TABLE {name} {definition}")


def add_column(db: Database, table: str, name: str, definition: str) -> None:
    """Instant on a table of any size. NOT NULL needs a DEFAULT, which the old rows then have."""
    taken = [column for (column,) in db.execute("SELECT name FROM pragma_table_xinfo(?)", [table])]
    if name in map(str.lower, taken):
        _rename(db, f"ALTER TABLE {table} RENAME COLUMN {name} TO {_new_name(name, taken)}")
    db.execute(f"ALTER TABLE {table} ADD COLUMN {name} {definition}")


def make_way(db: Database, name: str) -> None:
    """Rename the user's table, view or index that has a name which whybase now needs."""
    stored = db.execute("SELECT name, type, sql FROM sqlite_master WHERE type != 'trigger'")
    found = {other.lower(): (kind, sql) for other, kind, sql in stored}
    if name not in found:
        return
    (kind, sql), renamed = found[name], _new_name(name, found)
    if kind == "table":
        _rename(db, f"ALTER TABLE {name} RENAME TO {renamed}")
    else:
        db.execute(f"DROP {kind} {name}")
        db.execute(re.sub(rf"(?i)\b{name}\b", renamed, sql, count=1))


def _rename(db: Database, statement: str) -> None:
    """SQLite renames within views too, and refuses while any view is broken."""
    broken = [view for view in db.views if not _compiles(db, view.name)]
    definitions = [view.schema for view in broken]
    for view in broken:
        view.drop()
    for sql in [statement, *definitions]:
        db.execute(sql)


def _compiles(db: Database, view: str) -> bool:
    try:
        db.execute(f"EXPLAIN SELECT * FROM {quote_identifier(view)}").close()
    except sqlite3.OperationalError:
        return False
    return True


def _new_name(name: str, taken: Iterable[str]) -> str:
    lowered = set(map(str.lower, taken))
    renamed = next(new for n in count(1) if (new := "my_" * n + name) not in lowered)
    logging.getLogger("whybase").warning(
        f"whybase now uses the name {name} itself, so yours is called {renamed}."
    )
    return renamed
