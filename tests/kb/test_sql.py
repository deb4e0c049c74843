import _thread
import shutil
import sqlite3
from contextlib import closing

import pytest

from whybase.database.connection import open_as_stored
from whybase.database.store import Store
from whybase.database.user_sql import (
    run_sql,
    statements,
    stream_sql,
)
from whybase.errors import WhybaseError
from whybase.ingest import write_sql
from whybase.tabular.rows import distinct_names

ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)"


@pytest.fixture(scope="module")
def original(build_kb):
    return build_kb(["Rain rain mud."], parse=False).path


@pytest.fixture
def path(original, tmp_path):
    return shutil.copy(original, tmp_path / "copy.db")


@pytest.fixture(scope="module")
def store(original):
    """Writable, so that nothing but the authorizer stands in a statement's way."""
    with closing(open_as_stored(original)) as connection:
        yield Store(connection, original)


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("SELECT count FROM word_counts WHERE word = 'rain'", [{"count": 2}]),
        ("SELECT 1 AS word, 2 AS word", [{"word": 1, "word_2": 2}]),
        (f"{ENDLESS} SELECT i FROM n LIMIT 2", [{"i": 1}, {"i": 2}]),
        ("SELECT value FROM json_each('[7]')", [{"value": 7}]),
        ("SELECT name FROM pragma_table_info('settings')", [{"name": "name"}, {"name": "value"}]),
        ("PRAGMA User_Version", [{"user_version": 2}]),
    ],
)
def test_reading(store, query, rows):
    assert run_sql(store, query) == rows


def test_parameters_stay_values(store):
    hostile = "'; DROP TABLE words; --"
    assert run_sql(store, "SELECT ? AS a", [hostile]) == [{"a": hostile}]
    assert run_sql(store, "SELECT :x AS a", {"x": hostile}) == [{"a": hostile}]


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM words",
        "WITH w AS (SELECT 1) DELETE FROM words",
        "UPDATE sqlite_master SET sql = ''",
        "CREATE TEMP TABLE t (a)",
        "DROP VIEW word_counts",
        "ATTACH '{other}' AS other",
        "VACUUM INTO '{other}'",
        "VACUUM",
        "ANALYZE",
        "BEGIN",
        "PRAGMA query_only = 0",
        "PRAGMA journal_mode = WAL",
        "PRAGMA user_version(9)",
        "PRAGMA writable_schema = ON",
        "SELECT load_extension('{other}')",
        "SELECT 1; DELETE FROM words",
    ],
)
def test_nothing_can_be_written(store, tmp_path, query):
    before = store.path.stat().st_mtime_ns
    with pytest.raises(WhybaseError):
        run_sql(store, query.format(other=tmp_path / "other.db"))
    assert store.path.stat().st_mtime_ns == before
    assert not store.connection.in_transaction
    assert list(tmp_path.iterdir()) == []


def test_a_statement_that_whybase_itself_ran_is_still_refused(store):
    statement = "DELETE FROM words WHERE 0"
    store.rows(statement)
    with pytest.raises(WhybaseError, match="read-only"):
        run_sql(store, statement)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT * FROM causal_pair", "no such table: causal_pair. Did you mean causal_pairs?"),
        ("SELECT p.efect FROM causal_pairs p", "Did you mean effect?"),
        ("SELECT effect FROM words", "`tables` lists"),
        ("SELEC 1", "syntax error"),
        ("SELECT ?", "bindings"),
    ],
)
def test_errors_name_the_way_out(store, query, message):
    with pytest.raises(WhybaseError) as error:
        run_sql(store, query)
    assert message in str(error.value)


def test_rows_stream(store):
    columns, rows = stream_sql(store, f"{ENDLESS} SELECT i FROM n")
    assert columns == ["i"]
    assert next(row[0] for row in rows if row[0] > 2500) == 2501
    rows.close()


def test_ctrl_c_stops_a_query_inside_sqlite(store):
    # Written in C, so that Python first meets the signal in the progress handler.
    store.connection.create_function("press_ctrl_c", 0, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        run_sql(store, f"{ENDLESS} SELECT max(CASE i WHEN 9 THEN press_ctrl_c() END) FROM n")
    assert run_sql(store, "SELECT 1 AS a") == [{"a": 1}]


def test_users_change_their_own_tables(path):
    changed = write_sql(
        path,
        """CREATE TABLE mine (id INTEGER PRIMARY KEY AUTOINCREMENT, word TEXT UNIQUE);
               INSERT INTO mine (word) SELECT word FROM words;
               ALTER TABLE mine ADD COLUMN note;
               CREATE INDEX by_note ON mine (note);
               CREATE TABLE spare (a); ALTER TABLE spare RENAME TO gone; DROP TABLE gone;
               CREATE VIEW ours AS SELECT word FROM mine ORDER BY word""",
    )
    assert changed == 2
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("SELECT * FROM ours").fetchall() == [("mud",), ("rain",)]


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM Words",
        "DROP VIEW causal_links",
        "DROP INDEX documents_by_name",
        "ALTER TABLE documents ADD COLUMN note",
        "CREATE UNIQUE INDEX one_title ON documents (title)",
        "CREATE TRIGGER t AFTER INSERT ON documents BEGIN SELECT 1; END",
        "COMMIT",
        "PRAGMA application_id = 0",
        "ATTACH ':memory:' AS other",
    ],
)
def test_writing_spares_whybases_tables_and_is_all_or_nothing(path, statement):
    with pytest.raises(WhybaseError):
        write_sql(path, f"CREATE TABLE mine (a); {statement}")
    with closing(sqlite3.connect(path)) as connection:
        assert (
            connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'mine'").fetchall() == []
        )


def test_statements_end_at_semicolons_outside_quotes_and_comments():
    script = "SELECT 'it''s;' /* ; */; ; SELECT [a;b] -- c;\n, 2;\n-- the end"
    assert statements(script) == ["SELECT 'it''s;' /* ; */;", "SELECT [a;b] -- c;\n, 2;"]


def test_a_new_name_never_takes_a_real_one():
    assert distinct_names(["a", "a", "a_2", "a"]) == ["a", "a_3", "a_2", "a_4"]
