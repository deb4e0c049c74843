"""Runs users' SQL under an authorizer, since read-only mode allows ATTACH and VACUUM INTO."""

import difflib
import re
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from whybase.database.connection import primary_code
from whybase.database.interrupts import interruptible
from whybase.database.store import Parameters, Store
from whybase.errors import WhybaseError
from whybase.tabular import Rows, Tabular
from whybase.tabular.rows import distinct_names

# Given SQLite's action code and its two details, says why the action is refused, or else None.
_Rule = Callable[[int, str, str], str | None]

_BATCH_ROWS = 1000

# Pragmas whose argument only says what to describe, and pragmas that report when they have none.
_DESCRIBING_PRAGMAS = {
    *("table_info", "table_xinfo", "table_list", "index_info", "index_xinfo", "index_list"),
    *("foreign_key_list", "foreign_key_check", "integrity_check", "quick_check"),
}
_REPORTING_PRAGMAS = {
    *("application_id", "user_version", "schema_version", "data_version", "encoding"),
    *("page_count", "page_size", "freelist_count", "journal_mode", "query_only", "database_list"),
    *("collation_list", "compile_options", "function_list", "module_list", "pragma_list"),
}
_UNSAFE_FUNCTIONS = {"load_extension", "fts3_tokenizer"}

# The errors that are the query's fault. The rest are the file's or the disk's.
_QUERY_ERRORS = {
    *(sqlite3.SQLITE_ERROR, sqlite3.SQLITE_AUTH, sqlite3.SQLITE_CONSTRAINT),
    *(sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_TOOBIG, sqlite3.SQLITE_RANGE),
}
READ_ONLY = "SQL is read-only here. To add tables and views of your own, use `sql --write`."
_OTHER_FILES = "ATTACH and VACUUM are refused: SQL here is read-only outside this one file."
_COMMENT = re.compile(r"--.*|(?s:/\*.*?\*/)")
# Strings, quoted names and comments are passed over; the group is what matters outside them.
_UNQUOTED = re.compile(rf"""'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|{_COMMENT.pattern}|([;\xa0])""")


class SqlRows(list[dict[str, Any]], Tabular):
    """A list of dicts that knows its columns, even if it has no rows."""

    _keys: Sequence[str] = ()

    def rows(self) -> Rows:
        # The dicts' own keys come first, since a program may have changed them.
        keys = list(dict.fromkeys(key for row in self for key in row) or self._keys)
        return Rows(keys, ([row.get(key) for key in keys] for row in self))


def run_sql(store: Store, query: str, parameters: Parameters = ()) -> SqlRows:
    """The rows of one read-only statement."""
    columns, rows = stream_sql(store, query, parameters)
    found = SqlRows()
    found._keys = distinct_names(columns)
    found.extend(dict(zip(found._keys, row, strict=True)) for row in rows)
    return found


def stream_sql(
    store: Store, query: str, parameters: Parameters = ()
) -> tuple[list[str], Iterator[Sequence[Any]]]:
    """The column names of one read-only statement, and its rows as they are computed."""
    with guarded(store, reading_rule):
        cursor = store.connection.execute(query, parameters)
        first = cursor.fetchmany(_BATCH_ROWS)

    def rows(batch: list[sqlite3.Row]) -> Iterator[Sequence[Any]]:
        while batch:
            yield from batch
            with guarded(store, reading_rule):
                batch = cursor.fetchmany(_BATCH_ROWS)

    return [column[0] for column in cursor.description or ()], rows(first)


def statements(script: str) -> list[str]:
    """The statements of a script. The last needs no semicolon."""
    # SQL pasted from a web page has no-break spaces, which SQLite takes for letters.
    script = _UNQUOTED.sub(lambda match: " " if match[1] == "\xa0" else match[0], script)
    ends = [match.end() for match in _UNQUOTED.finditer(script) if match[1]]
    pieces = (script[start:end] for start, end in zip([0, *ends], [*ends, None], strict=True))
    return [piece.strip() for piece in pieces if _COMMENT.sub("", piece).strip("; \t\r\n")]


def columns_by_table(store: Store) -> dict[str, list[str]]:
    """Every table and view, with its columns. A view that no longer compiles has none."""
    found: dict[str, list[str]] = {}
    for (name,) in store.rows(
        "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')"
        " AND name NOT GLOB 'sqlite_*' ORDER BY name"
    ):
        try:
            found[name] = [
                c for (c,) in store.rows("SELECT name FROM pragma_table_info(?)", [name])
            ]
        except sqlite3.OperationalError:
            found[name] = []
    return found


@contextmanager
def guarded(store: Store, rule: _Rule) -> Iterator[None]:
    """Let SQL in the block do only what `rule` allows, and explain the errors that it causes."""
    refusals = []

    def authorize(action: int, first: str | None, second: str | None, *_: object) -> int:
        if refusal := rule(action, (first or "").lower(), (second or "").lower()):
            refusals.append(refusal)
        return sqlite3.SQLITE_DENY if refusal else sqlite3.SQLITE_OK

    try:
        with interruptible(store.connection):
            try:
                store.connection.set_authorizer(authorize)
                yield
            finally:
                store.connection.set_authorizer(None)
    except (sqlite3.Error, OverflowError) as error:
        if refusals:
            raise WhybaseError(refusals[0]) from error
        if primary_code(error) not in _QUERY_ERRORS:
            raise
        raise WhybaseError(_advice(store, str(error).rstrip("."))) from error


def reading_rule(action: int, first: str, second: str) -> str | None:
    """Why an action is refused in read-only SQL, or None if it is allowed."""
    match action:
        case sqlite3.SQLITE_SELECT | sqlite3.SQLITE_READ | sqlite3.SQLITE_RECURSIVE:
            return None
        case sqlite3.SQLITE_FUNCTION:
            return f"{second}() is refused: it runs code." if second in _UNSAFE_FUNCTIONS else None
        case sqlite3.SQLITE_PRAGMA:
            if first in _DESCRIBING_PRAGMAS or (first in _REPORTING_PRAGMAS and not second):
                return None
            return f"PRAGMA {first} is refused. Only read-only pragmas, like table_info, run here."
        case sqlite3.SQLITE_ATTACH | sqlite3.SQLITE_DETACH:
            return _OTHER_FILES
        case sqlite3.SQLITE_UPDATE if first == "sqlite_master":
            # Older SQLite asks this on first use of json_each(). It refuses a real update itself.
            return None
    return READ_ONLY


def _advice(store: Store, message: str) -> str:
    if message.startswith("cannot VACUUM"):
        return _OTHER_FILES
    advice = "`tables` lists the tables and their columns."
    if re.search("[‘’“”]", message):
        advice = "SQL needs straight quotes: 'like this'."
    elif missing := re.fullmatch(r"no such (table|column): (?:\w+\.)?(.*)", message):
        kind, name = missing[1], missing[2].lower()
        tables = columns_by_table(store)
        known = tables if kind == "table" else {c for t in tables.values() for c in t}
        near = difflib.get_close_matches(name, known, n=1, cutoff=0.75)
        if near and near != [name]:
            advice = f"Did you mean {near[0]}?"
    elif message.endswith(("syntax error", "incomplete input")):
        advice = "`help sql` has examples."
    else:
        advice = "Mend the statement and run it again."
    return f"SQL failed: {message}. {advice}"
