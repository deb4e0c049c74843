"""A file of every frozen format opens, whole. The files here are never made again."""

import lzma
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from whybase import KnowledgeBase, schema
from whybase.database.connection import connect
from whybase.ingest import build, check
from whybase.schema.migrations import migrate

HERE = Path(__file__).parent


@pytest.fixture
def format_1(tmp_path):
    return shutil.copy(HERE / "format-1.db", tmp_path / "old.db")


@pytest.fixture
def format_2(tmp_path):
    def unpack(kind="built"):
        path = tmp_path / f"{kind}.db"
        path.write_bytes(lzma.decompress((HERE / "format-2" / f"{kind}.db.xz").read_bytes()))
        return path

    return unpack


def causes(kb, phrase):
    return [(answer.phrase, answer.documents) for answer in kb.causes(phrase).answers]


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


@pytest.mark.parametrize("kind", ["built", "no-text"])
def test_format_2_has_the_schema_of_a_new_file_once_migrated(format_2, kind):
    with closing(connect(None)) as new, closing(connect(format_2(kind))) as old:
        schema.create(new)
        migrate(old)
        assert layout(new).items() <= layout(old).items(), "Add a format, and its migration."


def test_format_2_answers(format_2):
    with KnowledgeBase.open(path := format_2()) as kb:
        assert causes(kb, "flood") == [("Weather", 3)]  # the user's own category
        assert causes(kb, "ESD") == [("small gas leak", 1)]  # a learnt abbreviation
        assert [answer.phrase for answer in kb.effects("brg").answers] == ["pump failure"]
        assert [answer.phrase for answer in kb.causes("fell", stated=True).answers] == ["wet floor"]
        assert kb.causes("flood", where="year = 2021").answers[0].evidence[0].document == "mill"
        assert kb.find("river rose").count == 2
        assert kb.choose("A flood came.", "The mill stood.", "Heavy rain.").choice == 2
        assert kb.relate("There was heavy rain.", "A flood came.").relation == "contingency"
        assert kb.sql("SELECT note FROM notes") == [{"note": "Check the wheel."}]
    assert check(path, workers=1).ok


def test_format_2_answers_when_packed_without_text(format_2):
    with KnowledgeBase.open(format_2("no-text")) as kb:
        assert causes(kb, "flood") == [("heavy rain", 3)]
        assert kb.sql("SELECT count FROM word_counts WHERE word = 'flood'") == [{"count": 5}]


def test_format_2_remembers_what_was_read_and_removed(format_2, reports):
    summary = build(format_2(), reports, parse=False, workers=1)
    assert (summary.added, summary.unchanged, summary.documents) == (0, 4, 5)
