"""Asking never changes an old file, and writing to one loses nothing that it held."""

import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from whybase import KnowledgeBase, WhybaseError, schema
from whybase.database import starter
from whybase.database.connection import connect
from whybase.database.weights import Model
from whybase.ingest import build, check, import_lexicon, merge, pack, remove, upgrade, write_sql
from whybase.ingest.storage.model_rows import save_model
from whybase.ingest.storage.workspace import writing
from whybase.phrases import terms
from whybase.schema import versions
from whybase.schema.migrations import OLD_TABLES

KINDS = ["built", "no-parse", "packed", "no-text"]
KEPT_PARTS = ("lexicons", "imports", "models")
FOREVER = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT max(i) FROM n"


def causes_of_flood(path):
    with KnowledgeBase.open(path) as kb:
        return [(answer.phrase, answer.documents) for answer in kb.causes("flood").answers]


@pytest.mark.parametrize("kind", KINDS)
def test_asking_changes_nothing_and_names_upgrade(released, kind, caplog):
    path = released(kind)
    before = path.read_bytes(), path.stat().st_mtime_ns
    with KnowledgeBase.open(path) as kb:
        assert kb.sql("SELECT count FROM word_counts WHERE word = 'flood'") == [{"count": 5}]
        assert kb.choose("A flood came.", "The mill stood.", "Heavy rain.").choice == 2
        assert (kb.info().format, kb.info().documents) == (1, 5)
    assert caplog.text.count(f"whybase upgrade {path}") == 1
    assert check(path, workers=1).ok
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("kind", ["built", "packed", "no-text"])
def test_every_kind_gives_its_causes(released, kind):
    assert causes_of_flood(released(kind)) == [("heavy rain", 3)]


def test_a_trained_relation_model_still_answers(released):
    with KnowledgeBase.open(released()) as kb:
        assert kb.relate("There was heavy rain.", "A flood came.").relation == "contingency"


@pytest.mark.parametrize("view", ["cooccurrences", "marker_pairs"])
def test_a_view_gives_the_numbers_that_it_gave(released, rows, view):
    path = released()
    query = f"SELECT word1, word2, count, pmi FROM {view}"
    with closing(connect(path)) as connection:
        connection.execute("PRAGMA trusted_schema = ON")  # the old view may need our ln()
        before = [(*row[:3], pytest.approx(row[3])) for row in connection.execute(query)]
    upgrade(path, keep_links=True)
    assert rows(path, query) == before != []


def test_an_old_packed_file_gains_stems_and_the_papers_models(released):
    with KnowledgeBase.open(released("packed")) as kb:
        assert kb.sql("SELECT stem FROM word_forms WHERE form = 'heavy'") == [{"stem": "heavi"}]
        assert kb.sql("SELECT count(*) AS n FROM causal_pmi WHERE pmi IS NULL") == [{"n": 0}]
        assert kb.choose("A flood.", "Heavy rain.", "A zorb.", model="svm_combined").choice == 1


def test_a_killed_reader_leaves_no_copy(released, tmp_path):
    (folder := tmp_path / "temporary").mkdir()
    large = "CREATE TABLE padding AS SELECT zeroblob(9e6)"  # more than SQLite keeps in memory
    script = "import os, sys, whybase; kb = whybase.KnowledgeBase.open(sys.argv[1]); os._exit(7)"
    run = subprocess.run(
        [sys.executable, "-c", script, released("built", large)],
        env={**os.environ, "TMPDIR": str(folder), "SQLITE_TMPDIR": str(folder)},
    )
    assert (run.returncode, list(folder.iterdir())) == (7, [])


def test_an_old_file_in_wal_mode_is_asked_and_upgraded(released, rows):
    path = released("built", "PRAGMA journal_mode = WAL")
    assert causes_of_flood(path) == [("heavy rain", 3)]
    upgrade(path, keep_links=True)
    assert rows(path, "PRAGMA user_version") == [(schema.FORMAT_VERSION,)]
    assert rows(path, "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize("kind", KINDS)
def test_migrating_keeps_every_row(released, rows, kind, monkeypatch):
    monkeypatch.setattr(versions, "ANALYSER", {"words": 1, "phrases": 1})
    path = released(kind)
    queries = {}
    for (table,) in rows(path, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        [(names,)] = rows(path, f"SELECT group_concat(name) FROM pragma_table_info('{table}')")
        queries[table] = f"SELECT {names} FROM {table}"
    before = {table: set(rows(path, query)) for table, query in queries.items()}
    upgrade(path, keep_links=True)
    assert before.keys() >= set(OLD_TABLES[1])
    assert [t for t, query in queries.items() if not before[t] <= set(rows(path, query))] == []


def test_a_build_migrates_keeps_the_old_links_and_names_upgrade(released, rows):
    path, links = released(), "SELECT id, cause, effect, pattern FROM causal_claims"
    before = rows(path, links)
    summary = build(path, ["The flood spread."], parse=False, workers=1)
    assert summary.documents == 6
    assert f"whybase upgrade {path}" in summary.notes[-1]
    assert rows(path, links) == before
    assert rows(path, "PRAGMA user_version") == [(schema.FORMAT_VERSION,)]
    assert check(path, workers=1).ok


def test_building_the_same_source_onto_an_old_file_adds_nothing(released, reports):
    summary = build(released(), reports, parse=False, workers=1)
    assert (summary.added, summary.unchanged) == (0, 5)


def test_a_write_that_fails_does_not_migrate_either(released):
    path = released()
    before = path.read_bytes()
    with pytest.raises(WhybaseError, match="no document"):
        remove(path, "nowhere", workers=1)
    with pytest.raises(WhybaseError, match="no such table"):
        write_sql(path, "DELETE FROM notes; DELETE FROM nothing_here")
    assert path.read_bytes() == before


def test_old_files_merge_and_pack_unchanged(released, rows, contents, tmp_path, caplog):
    built, unparsed = released(), released("no-parse")
    before = built.read_bytes(), unparsed.read_bytes()
    assert merge(tmp_path / "merged.db", [unparsed, built], workers=1) == 5
    assert f"whybase upgrade {tmp_path / 'merged.db'}" in caplog.text
    pack(built, tmp_path / "small.db")
    pack(built, tmp_path / "bare.db", text=False, min_documents=1)
    assert (built.read_bytes(), unparsed.read_bytes()) == before
    for name in ("merged.db", "small.db"):
        assert causes_of_flood(tmp_path / name) == [("heavy rain", 3)]
        assert contents(tmp_path / name, *KEPT_PARTS) == contents(built, *KEPT_PARTS)
        assert rows(tmp_path / name, "SELECT count(*) FROM floods") == [(3,)]
    assert check(tmp_path / "bare.db").ok
    assert len(list(tmp_path.iterdir())) == 5


@pytest.fixture
def with_own_columns(released):
    """An old file with a column of the user's on every table, and a generated one."""
    added = [f"ALTER TABLE {table} ADD mine NOT NULL DEFAULT 0;" for table in OLD_TABLES[1]]
    return released(
        "built",
        f"""{"".join(added)}
        UPDATE documents SET mine = 'seen' WHERE name = 'barn';
        UPDATE words SET mine = 'wet' WHERE word = 'rain';
        ALTER TABLE documents ADD initial AS (substr(name, 1, 1));
        CREATE INDEX by_mine ON documents (mine, initial)""",
    )


def test_a_pack_keeps_the_users_columns(with_own_columns, rows, tmp_path):
    pack(with_own_columns, out := tmp_path / "small.db")
    assert rows(out, "SELECT mine, initial FROM documents WHERE mine != 0") == [("seen", "b")]
    assert rows(out, "SELECT word, mine FROM words WHERE mine != 0") == [("rain", "wet")]
    indexes = "SELECT name FROM pragma_index_list('documents') WHERE origin = 'c' ORDER BY 1"
    assert rows(out, indexes) == [("by_mine",), ("documents_by_name",)]
    assert causes_of_flood(out) == [("heavy rain", 3)]
    assert check(out).ok


@pytest.mark.parametrize("fewest", [1, 3])
def test_a_pack_without_text_leaves_out_the_users_columns(with_own_columns, rows, tmp_path, fewest):
    summary = pack(with_own_columns, out := tmp_path / "bare.db", text=False, min_documents=fewest)
    assert "words.mine" in summary.notes[-1]
    assert rows(out, "SELECT name FROM sqlite_master WHERE sql LIKE '%mine NOT%'") == []
    assert causes_of_flood(out) == [("heavy rain", 3)]


def test_a_merge_refuses_to_lose_a_generated_column(released, tmp_path):
    path = released("built", "ALTER TABLE documents ADD initial AS (substr(name, 1, 1))")
    with pytest.raises(WhybaseError, match=r"would lose: documents\.initial"):
        merge(tmp_path / "merged.db", [path], workers=1)


def test_the_users_columns_stop_no_import_and_no_training(with_own_columns, rows, tmp_path):
    path = with_own_columns
    (tmp_path / "more.csv").write_text("cause,effect\nthaw,flood\n")
    (tmp_path / "titles.txt").write_text("Heavy_Rain\n")
    import_lexicon(path, "pairs", tmp_path / "more.csv")
    import_lexicon(path, "titles", tmp_path / "titles.txt")
    with writing(path, brief=True) as store:
        save_model(store, Model("choose", "own", (), {}), {"": {"pmi": 2.0}})
    assert rows(path, "SELECT effect FROM imported_pairs WHERE cause = 'thaw'") == [("flood",)]
    assert rows(path, "SELECT count(*) FROM expressions") == [(1,)]
    assert rows(path, "SELECT weight FROM model_weights WHERE model = 'own'") == [(2.0,)]


@pytest.mark.parametrize(
    "own",
    [
        "CREATE TABLE Logarithms AS SELECT 7",
        "CREATE VIEW logarithms AS SELECT 7",
        "CREATE TABLE logarithms AS SELECT 7; CREATE VIEW broken AS SELECT * FROM long_gone",
    ],
)
def test_a_users_name_that_whybase_now_needs_is_changed(released, rows, own, caplog):
    path = released("built", own)
    upgrade(path, keep_links=True)
    assert rows(path, "SELECT * FROM my_logarithms") == [(7,)]
    assert "yours is called my_logarithms" in caplog.text


def test_a_users_column_that_whybase_now_needs_is_renamed_in_their_views_too(released, rows):
    own = """ALTER TABLE documents ADD COLUMN Original DEFAULT 'scan';
             CREATE VIEW scans AS SELECT DISTINCT original FROM documents"""
    upgrade(path := released("no-parse", own), workers=1)
    assert rows(path, "SELECT DISTINCT my_original, original FROM documents") == [("scan", None)]
    assert rows(path, "SELECT * FROM scans") == [("scan",)]


def test_an_old_files_own_code_is_never_run(released):
    traps = f"""
        DROP VIEW word_counts; CREATE VIEW word_counts AS {FOREVER};
        CREATE TRIGGER "a ""trap" BEFORE INSERT ON Settings BEGIN SELECT raise(FAIL, 'ran'); END"""
    path = released("built", traps)
    with KnowledgeBase.open(path) as kb:
        assert kb.sql("SELECT count FROM word_counts WHERE word = 'flood'") == [{"count": 5}]
    with pytest.raises(WhybaseError, match="has a trigger"):
        upgrade(path, keep_links=True)
    with pytest.raises(WhybaseError, match="lacks the table stems"):
        KnowledgeBase.open(released("packed", f"DROP TABLE stems; CREATE VIEW stems AS {FOREVER}"))


@pytest.fixture
def edited_list(monkeypatch):
    """A later whybase, in which a flood is indexed as a deluge."""
    monkeypatch.setitem(terms._IRREGULAR, "flood", "deluge")
    monkeypatch.setitem(versions.ANALYSER, "phrases", versions.PHRASES + 1)


@pytest.mark.parametrize("kind", ["built", "packed", "no-text"])
@pytest.mark.parametrize("migrated", [False, True])
def test_an_edited_word_list_does_not_empty_an_answer(released, kind, migrated, request, caplog):
    path = released(kind)
    if migrated:
        upgrade(path, keep_links=True)
    request.getfixturevalue("edited_list")
    assert causes_of_flood(path) == [("heavy rain", 3)]
    assert "whybase upgrade" in caplog.text
    upgrade(path, keep_links=True)
    caplog.clear()
    assert causes_of_flood(path) == [("heavy rain", 3)]
    assert caplog.text == ""


def test_the_starter_follows_an_edited_word_list(released, edited_list, monkeypatch, caplog):
    monkeypatch.setattr(starter, "ARCHIVE", Path(__file__).parent / "format-1/no-text.db.xz")
    monkeypatch.setenv("WHYBASE_HOME", str(released().parent))
    assert causes_of_flood(None) == [("heavy rain", 3)]
    assert caplog.text == ""


def test_words_counted_otherwise_are_counted_again_or_owned_up_to(released, monkeypatch, caplog):
    monkeypatch.setitem(versions.ANALYSER, "words", versions.WORDS + 1)
    otherwise = "UPDATE words SET word = 'FLOOD' WHERE word = 'flood'"
    with KnowledgeBase.open(released("built", otherwise)) as kb:
        assert kb.find("flood").count == 5
    assert "may be missed" not in caplog.text
    KnowledgeBase.open(released("packed", otherwise)).close()
    assert "may be missed" in caplog.text
