import shutil
import sqlite3
from contextlib import closing

import pytest

from whybase import KnowledgeBase, WhybaseError


@pytest.fixture(scope="module")
def original(build_kb):
    return build_kb(["Rain fell."], parse=False).path


@pytest.fixture
def copy(original, tmp_path):
    return shutil.copy(original, tmp_path / "what? #1 100%.db")


def alter(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def test_any_file_name_opens(copy):
    with KnowledgeBase.open(copy) as kb:
        assert kb.sql("SELECT count FROM word_counts WHERE word = ?", ["rain"]) == [{"count": 1}]


def test_a_mistyped_name_makes_no_file(tmp_path):
    with pytest.raises(WhybaseError, match="does not exist"):
        KnowledgeBase.open(tmp_path / "tpyo.db")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("content", [b"", b"Just some notes, and no database.\n" * 50])
def test_other_files_are_refused(tmp_path, content):
    (tmp_path / "notes").write_bytes(content)
    with pytest.raises(WhybaseError, match="not a whybase knowledge base"):
        KnowledgeBase.open(tmp_path / "notes")


@pytest.mark.parametrize("lost_bytes", [1, 4096, 1_000_000])
def test_a_truncated_file_is_refused(copy, lost_bytes):
    copy.write_bytes(copy.read_bytes()[:-lost_bytes])
    with pytest.raises(WhybaseError, match="cut short"):
        KnowledgeBase.open(copy)


def test_a_newer_format_is_refused(copy):
    alter(copy, "PRAGMA user_version = 99")
    with pytest.raises(WhybaseError, match=r"format 99.*Upgrade"):
        KnowledgeBase.open(copy)


def test_a_view_cannot_stand_in_for_one_of_our_tables(copy):
    alter(
        copy,
        """DROP TABLE settings;
        CREATE VIEW settings AS WITH RECURSIVE forever(name, value) AS (
            SELECT 1, 1 UNION ALL SELECT 1, 1 FROM forever) SELECT * FROM forever""",
    )
    with pytest.raises(WhybaseError, match="lacks the table settings"):
        KnowledgeBase.open(copy)


def test_a_stored_view_is_never_run_under_one_of_our_names(copy):
    alter(copy, "DROP VIEW word_counts; CREATE VIEW Word_Counts AS SELECT 'rain' word, 9 count")
    with KnowledgeBase.open(copy) as kb:
        assert kb.sql("SELECT count FROM word_counts WHERE word = 'rain'") == [{"count": 1}]


def test_the_starter_unpacks_elsewhere_when_the_cache_cannot_be_made(tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("WHYBASE_HOME", str(tmp_path / "a file" / "home"))
    with KnowledgeBase.open() as kb:
        assert kb.store.morphology.lemmas("fell") == ["fall"]
        assert not kb.path.is_relative_to(tmp_path)
