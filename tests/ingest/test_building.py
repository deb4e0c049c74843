"""A file that lives on: adding, replacing, removing and merging."""

import random
import shutil

import pytest

from whybase import KnowledgeBase, WhybaseError
from whybase.database.weights import Model
from whybase.ingest import build, check, links, merge, remove
from whybase.ingest.storage.model_rows import save_model
from whybase.ingest.storage.workspace import writing

TEXTS = [
    "Heavy rain caused a flood. The bridge fell because the river rose.",
    "The belt slipped and broke. As a result, the line stopped.",
    "Frost may cause cracks, but cold does not cause flu.",
    "The pump overheated, causing a fire. The crew left after the alarm rang.",
    "The bridge fell because the river rose. Drought led to famine.",
]


def quick_build(path, sources):
    return build(path, sources, parse=False, workers=1)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "kb.db"


@pytest.fixture
def texts(select):
    query = "SELECT name, text FROM documents d JOIN sentences ON document_id = d.id ORDER BY 1, 2"
    return lambda path: select(path, query)


def test_a_finished_file_is_one_file(file):
    summary = build(file, ["Drought led to famine."], workers=1)
    assert (summary.added, summary.words, summary.causal_links) == (1, 4, 1)
    assert [path.name for path in file.parent.iterdir()] == ["kb.db"]


def test_only_new_and_changed_documents_are_parsed(file, monkeypatch, texts):
    build(file, [{"id": "a", "text": "Rain fell."}, {"id": "b", "text": "Old news."}], workers=1)
    parsed, extract = [], links.extract

    def spy(stretch, *arguments):
        parsed.extend(stretch.sentences)
        return extract(stretch, *arguments)

    monkeypatch.setattr(links, "extract", spy)
    edited = {"a": "Rain fell.", "b": "Fresh news.", "c": "Rain fell."}
    summary = build(file, [{"id": name, "text": text} for name, text in edited.items()], workers=1)
    assert parsed == ["Fresh news.", "Rain fell."]
    assert (summary.added, summary.replaced, summary.unchanged) == (2, 1, 1)
    assert texts(file) == list(edited.items())
    assert b"Old news" not in file.read_bytes()


def test_a_later_build_parses_what_no_parse_left(file, tmp_path, public_tables):
    quick_build(file, TEXTS)
    build(file, TEXTS, workers=1)
    build(tmp_path / "direct.db", TEXTS, workers=1)
    assert public_tables(file) == public_tables(tmp_path / "direct.db")


@pytest.mark.parametrize("seed", range(3))
def test_any_sequence_of_add_remove_and_merge_equals_one_build(tmp_path, public_tables, seed):
    rng, held = random.Random(seed), {}

    def records(names):
        held.update({name: rng.choice(TEXTS) for name in names})
        return [{"id": name, "text": held[name]} for name in names]

    file = tmp_path / "start.db"
    build(file, records(["a", "b", "c"]), workers=1)
    for step, action in enumerate(rng.sample(["add", "remove", "merge"] * 2, 5)):
        if action == "add":
            build(file, records(rng.sample("abcdef", 2)), replace=True, restore=True, workers=1)
        elif action == "remove":
            name = rng.choice(sorted(held))
            remove(file, [name], workers=1)
            del held[name]
        else:
            shared = rng.choice(sorted(held))
            other = [*records([f"m{step}"]), {"id": shared, "text": held[shared]}]
            build(tmp_path / f"other{step}.db", other, workers=1)
            merge(tmp_path / f"{step}.db", [tmp_path / f"other{step}.db", file], workers=1)
            file = tmp_path / f"{step}.db"
    build(tmp_path / "one.db", [{"id": n, "text": text} for n, text in held.items()], workers=1)
    assert public_tables(file) == public_tables(tmp_path / "one.db")
    assert check(file, workers=1).problems == []


def test_remove_leaves_no_trace_in_the_bytes(file):
    secret = {"id": "x", "text": "Zorblat fumes caused the quuxing. " * 300, "by": "Wibblesworth"}
    build(file, [{"id": "kept", "text": TEXTS[0]}, secret], workers=1)
    build(file, [{"id": "later", "text": TEXTS[1]}], workers=1)
    assert remove(file, ["x"], workers=1) == 1
    data = file.read_bytes().lower()
    assert not [word for word in (b"zorblat", b"quux", b"wibblesworth") if word in data]


def test_removing_an_unknown_name_removes_nothing(file):
    quick_build(file, [{"id": "a", "text": "Rain fell."}])
    before = file.read_bytes()
    with pytest.raises(WhybaseError, match='no document "b"'):
        remove(file, ["a", "b"])
    assert file.read_bytes() == before


def test_a_file_with_every_document_removed_still_works(file, texts):
    quick_build(file, [{"id": "a", "text": "Rain fell."}])
    remove(file, ["a"])
    assert check(file).ok
    quick_build(file, [{"id": "b", "text": "Snow fell."}])
    assert texts(file) == [("b", "Snow fell.")]


def test_users_own_objects_lexicons_and_models_survive(file, tmp_path, select):
    quick_build(file, [{"id": n, "text": text} for n, text in enumerate(TEXTS)])
    with writing(file) as store:
        for statement in [
            'CREATE TABLE "my notes" (note)',
            "INSERT INTO \"my notes\" (rowid, note) VALUES (7, 'check the belt')",
            "CREATE VIEW common AS SELECT word FROM word_counts WHERE word = 'bridge'",
            "CREATE VIRTUAL TABLE search USING fts5(body)",
            "INSERT INTO search VALUES ('worn belt')",
            "INSERT INTO polarities VALUES ('flood', 'mine', -1)",
            "INSERT INTO models VALUES ('choose', 'mine', '[]', '{}')",
        ]:
            store.connection.execute(statement)
    quick_build(file, ["Snow fell."])
    remove(file, ["0"])
    quick_build(tmp_path / "other.db", ["Hail fell."])
    merged = tmp_path / "merged.db"
    merge(merged, [tmp_path / "other.db", file])
    assert select(merged, 'SELECT rowid, * FROM "my notes"') == [(7, "check the belt")]
    assert select(merged, "SELECT * FROM common") == [("bridge",)]
    assert select(merged, "SELECT * FROM search('belt')") == [("worn belt",)]
    assert select(merged, "SELECT word FROM polarities WHERE lexicon = 'mine'") == [("flood",)]
    assert select(merged, "SELECT task FROM models WHERE name = 'mine'") == [("choose",)]


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("CREATE TABLE notes AS SELECT {} AS note", "your table or view notes"),
        ("CREATE VIEW top AS SELECT {}", "your table or view top"),
        ("INSERT INTO polarities VALUES ('flood', 'mine', {})", "the lexicon mine"),
        ("INSERT INTO model_weights VALUES ('choose', 'mine', 'f', '', {})", "choose model mine"),
    ],
)
def test_merge_refuses_conflicts(tmp_path, statement, named):
    files = [tmp_path / "a.db", tmp_path / "b.db"]
    quick_build(files[0], ["Rain fell."])
    shutil.copy(*files)
    for value, path in enumerate(files):
        with writing(path) as store:
            store.connection.execute(statement.format(value))
    with pytest.raises(WhybaseError, match=named):
        merge(tmp_path / "out.db", files)
    assert sorted(tmp_path.iterdir()) == files


def test_only_trained_models_conflict_in_a_merge(tmp_path, select):
    plain, older, first, second = files = [tmp_path / f"{name}.db" for name in "abcd"]
    quick_build(plain, ["Rain fell."])
    for copy in files[1:]:
        shutil.copy(plain, copy)
    select(older, "UPDATE model_weights SET weight = 9")  # as if from another starter
    for weight, path in enumerate([first, second], 1):
        with writing(path) as store:
            save_model(store, Model("choose", "default", (), {}), {"": {"f": weight}})
    merge(tmp_path / "out.db", [plain, older, first, plain], workers=1)
    weights = "SELECT feature, weight FROM model_weights WHERE model = ?"
    assert select(tmp_path / "out.db", weights, ["default"]) == [("f", 1)]
    kept = select(tmp_path / "out.db", weights, ["bigram_pmi"])
    assert kept == select(plain, weights, ["bigram_pmi"]) != []
    with pytest.raises(WhybaseError, match="the choose model default"):
        merge(tmp_path / "clash.db", [first, second], workers=1)


def test_a_column_that_the_user_adds_is_not_lost(file, tmp_path, select):
    quick_build(file, ["Rain fell."])
    select(file, "ALTER TABLE documents ADD COLUMN checked")
    select(file, "UPDATE documents SET checked = 'yes'")
    quick_build(file, ["Snow fell."])
    assert select(file, "SELECT checked FROM documents ORDER BY id") == [("yes",), (None,)]
    with pytest.raises(WhybaseError, match=r"documents\.checked"):
        merge(tmp_path / "out.db", [file])


def test_an_open_reader_sees_the_new_state_after_a_build(file):
    quick_build(file, ["Rain fell."])
    with KnowledgeBase.open(file) as kb:
        assert kb.sql("SELECT count(*) AS n FROM documents") == [{"n": 1}]
        quick_build(file, ["Snow fell."])
        assert kb.sql("SELECT count(*) AS n FROM documents") == [{"n": 2}]
