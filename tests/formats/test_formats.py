"""A file of every released format opens, whole. The files here are never made again."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from whybase import KnowledgeBase, schema
from whybase.database.connection import connect
from whybase.ingest import build
from whybase.schema.migrations import migrate

HERE = Path(__file__).parent


@pytest.fixture
def format_1(tmp_path):
    return shutil.copy(HERE / "format-1.db", tmp_path / "old.db")


def layout(connection):
    """Our tables' columns in any order, indexes and views. Defaults and comments may differ."""
    found = {"format": schema.format_of(connection)}
    for kind, name, sql in connection.execute("SELECT type, name, sql FROM sqlite_master"):
        if kind == "table":
            columns = connection.execute(
                'SELECT name, type, "notnull", pk FROM pragma_table_info(?)', [name]
            )
            found[name] = (sorted(map(tuple, columns)), "WITHOUT ROWID" in sql)
        elif kind == "index":
            found[name] = [c[2] for c in connection.execute(f"PRAGMA index_info({name})")]
        else:
            found[name] = sql
    return found


def test_a_migrated_file_has_the_schema_of_a_new_one(format_1):
    with closing(connect(None)) as new, closing(connect(format_1)) as old:
        schema.create(new)
        old.execute("DROP TABLE notes")
        migrate(old)
        assert layout(old) == layout(new), "Add a step to schema/migrations.py."


def test_format_1_answers(format_1):
    with KnowledgeBase.open(format_1) as kb:
        found = kb.causes("flood")
        assert [(answer.phrase, answer.documents) for answer in found.answers] == [
            ("heavy rain", 2)
        ]
        assert [answer.phrase for answer in found.negated] == ["frost"]
        assert kb.causes("flood", where="year = 2021").answers[0].evidence[0].document == "mill"
        assert kb.causes("fire").coverage.unknown == 1
        assert [answer.phrase for answer in kb.after("wheel slipped").answers] == ["wheel break"]
        assert kb.find("river rose").count == 2
        assert kb.choose("A flood came.", "The mill stood.", "Heavy rain.").choice == 2
        assert kb.sql("SELECT count FROM word_counts WHERE word = 'flood'") == [{"count": 3}]
        pairs = "SELECT marker, count FROM marker_pairs WHERE word1 = 'fell' AND word2 = 'rose'"
        assert kb.sql(pairs) == [{"marker": "because", "count": 2}]


def test_format_1_can_be_added_to(format_1):
    assert build(format_1, ["The flood spread."], parse=False, workers=1).documents == 3
    with KnowledgeBase.open(format_1) as kb:
        assert kb.sql("SELECT count FROM word_counts WHERE word = 'flood'") == [{"count": 4}]
        assert kb.sql("SELECT note FROM notes") == [{"note": "Check the wheel."}]
