"""The tables and views of a knowledge base: one commented .sql file for each part.

features/ holds the queries of `choose` and `relate`. They are no part of a file.
"""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from pathlib import Path

APPLICATION_ID = int.from_bytes(b"WHYB")
FORMAT_VERSION = 2

# What a recount rebuilds from the documents, their links and the lexicons.
DERIVED_PARTS = ("fields", "counts", "markers", "associations", "answers")
GIVEN_PARTS = ("file", "text", "identity", "links", "lexicons", "imports", "categories", "models")
PARTS = (*GIVEN_PARTS, *DERIVED_PARTS)

# Runs after counts are stored. Nearly all pairs have a count of 255 or less, and listing those
# numbers outright takes an eighth of the time of gathering them.
FILL_LOGARITHMS = """
    WITH RECURSIVE small (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM small WHERE n < 255)
    INSERT OR IGNORE INTO main.logarithms (n, ln) SELECT n, ln(n) FROM (
        SELECT n FROM small
        UNION SELECT count FROM main.window_pairs WHERE count > 255
        UNION SELECT count FROM main.marker_counts WHERE count > 255
        UNION SELECT first_total FROM main.words UNION SELECT second_total FROM main.words
        UNION SELECT count FROM main.stems UNION SELECT pairs FROM main.markers
        UNION SELECT count FROM main.causal_word_pairs WHERE count > 255
        UNION SELECT as_cause FROM main.causal_word_totals
        UNION SELECT as_effect FROM main.causal_word_totals
        UNION SELECT 0 + value FROM main.settings
              WHERE name IN ('tokens', 'window_pairs', 'causal_words'))
    WHERE n > 0"""

_CREATE = re.compile(r"^CREATE (?:UNIQUE )?(TABLE|VIEW|INDEX) (\w+)", re.MULTILINE)
_VIEW = re.compile(r"^CREATE VIEW (\w+).*?(?=;$)", re.MULTILINE | re.DOTALL)


@cache
def definition(part: str) -> str:
    return (Path(__file__).parent / f"{part}.sql").read_text(encoding="utf-8")


def feature_query(name: str) -> str:
    """A query in features/. There, "LIMIT -1 OFFSET 0" makes SQLite compute a subquery once."""
    return definition(f"features/{name}")


def objects(*parts: str) -> dict[str, str]:
    """Name -> "table", "view" or "index", for the given parts or else for all of them."""
    found = (_CREATE.findall(definition(part)) for part in parts or PARTS)
    return {name: kind.lower() for matches in found for kind, name in matches}


def tables(*parts: str) -> list[str]:
    return [name for name, kind in objects(*parts).items() if kind == "table"]


def columns(table: str) -> list[str]:
    """The columns that whybase gives a table: none if the table is not ours."""
    return _columns_by_table().get(table, [])


@cache
def _columns_by_table() -> dict[str, list[str]]:
    query = "SELECT name FROM pragma_table_info(?)"
    with closing(sqlite3.connect(":memory:")) as connection:
        create(connection)
        return {t: [name for (name,) in connection.execute(query, [t])] for t in tables()}


def with_columns(table: str) -> str:
    """A table as INSERT should name it, since the user may have added a column: "t (a, b)"."""
    names = columns(table.removeprefix("main."))
    return f"{table} ({', '.join(names)})" if names else table


@cache
def views() -> dict[str, str]:
    """Name -> the statement that creates it."""
    found = (_VIEW.finditer(definition(part)) for part in PARTS)
    return {match[1]: match[0] for matches in found for match in matches}


def format_of(connection: sqlite3.Connection) -> int:
    return connection.execute("PRAGMA user_version").fetchone()[0]


def store_views(connection: sqlite3.Connection) -> None:
    """Make the file's views, which other programs read, the current ones."""
    stored = {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_master")}
    for name, statement in views().items():
        if statement not in stored:
            connection.execute(f"DROP VIEW IF EXISTS main.{name}")
            connection.execute(statement)


def create(connection: sqlite3.Connection) -> None:
    """Lay out an empty database, inside the caller's transaction."""
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    for part in PARTS:
        for statement in _statements(definition(part)):
            connection.execute(statement)


def _statements(script: str) -> Iterator[str]:
    # executescript() would commit the caller's transaction.
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
