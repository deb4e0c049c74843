"""SQLite's own check of a file's pages, less its false alarms."""

import sqlite3
from contextlib import closing
from functools import cache
from itertools import islice

from whybase import schema

# SQLite would stop at 100 reports, which might all be false alarms.
_EVERY_REPORT = 2**31 - 1


def damage(connection: sqlite3.Connection, limit: int, *, quick: bool = False) -> list[str]:
    """The first `limit` faults. A quick check does not compare indexes with their tables."""

    @cache
    def is_fault(report: str) -> bool:
        # SQLite 3.40 sees nulls in a WITHOUT ROWID table whose key does not come first.
        table, _, column = report.removeprefix("NULL value in ").partition(".")
        if table not in schema.tables() or column not in schema.columns(table):
            return report != "ok"
        query = f"SELECT 1 FROM main.{table} WHERE typeof({column}) = 'null'"
        return connection.execute(query).fetchone() is not None

    pragma = "quick_check" if quick else "integrity_check"
    with closing(connection.execute(f"PRAGMA {pragma}({_EVERY_REPORT})")) as reports:
        return list(islice(filter(is_fault, (report for (report,) in reports)), limit))
