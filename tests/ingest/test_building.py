"""A file that lives on: adding, replacing, removing and merging."""

import json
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


def write_lines(path, records):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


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

    def spy(sentences, *arguments, **options):
        parsed.extend(sentence.text for sentence in sentences)
        return extract(sentences, *arguments, **options)

    monkeypatch.setattr(links, "extract", spy)
    edited = {"a": "Rain fell.", "b": "Fresh news.", "c": "Rain fell."}
    summary = build(file, [{"id": name, "text": text} for name, text in edited.items()], workers=1)
    assert parsed == ["Fresh news.", "Rain fell."]
    assert (summary.added, summary.replaced, summary.unchanged) == (2, 1, 1)
    assert texts(file) == list(edited.items())
    assert b"Old news" not in file.read_bytes()


def test_a_shared_id_in_two_sources_keeps_both_documents(file, tmp_path, texts):
    first = write_lines(tmp_path / "2023" / "reports.jsonl", [{"id": 1, "text": "Rain fell."}])
    second = write_lines(tmp_path / "2024" / "reports.jsonl", [{"id": 1, "text": "Snow fell."}])
    quick_build(file, first)
    quick_build(file, second)
    assert texts(file) == [("1", "Rain fell."), ("1", "Snow fell.")]
    with pytest.raises(WhybaseError, match=r"2 documents are named.*--source"):
        remove(file, "1")
    remove(file, "1", source=first)
    assert texts(file) == [("1", "Snow fell.")]


def test_a_copied_source_doubles_nothing_and_editing_the_copy_loses_nothing(file, tmp_path, texts):
    original = write_lines(tmp_path / "a.jsonl", [{"id": 1, "text": "Rain fell."}])
    quick_build(file, original)
    quick_build(file, shutil.copy(original, tmp_path / "b.jsonl"))
    assert texts(file) == [("1", "Rain fell.")]
    quick_build(file, write_lines(tmp_path / "b.jsonl", [{"id": 1, "text": "Snow fell."}]))
    assert texts(file) == [("1", "Rain fell."), ("1", "Snow fell.")]


@pytest.mark.parametrize(
    ("now", "kept"),
    [
        ("new a b c", "a b c new"),  # a row inserted at the top
        ("a edited c", "a c edited"),
        ("b c d", "a b c d"),  # a rolling export
        ("x y z", "a b c x y z"),  # next month's export, under the same name
        ("a a b c", "a a b c"),
        ("x b z", "a b c x z"),  # another export, with one stock phrase in common
        ("b x", "a b c x"),  # a rolling export that is not sorted by date
    ],
)
def test_rows_without_ids_are_neither_lost_nor_doubled(file, tmp_path, texts, now, kept):
    for words in ("a b c", now):
        rows = [{"text": word} for word in words.split()]
        quick_build(file, write_lines(tmp_path / "rows.jsonl", rows))
    assert sorted(text for _, text in texts(file)) == kept.split()


@pytest.mark.parametrize(
    ("now", "fields", "documents"),
    [
        ("text,fix,day\nIt broke.,Glue.,1\nIt leaked.,Tape.,2", ["text", "fix"], 2),
        ("text,fix,day\nIt broke.,Glue.,1\nIt leaked.,Tape.,2", ["fix"], 2),
        ("text,fix,day,by\nIt fell.,,3,Al\nIt broke.,Glue.,1,Al\nIt leaked.,Tape.,2,Bo", [], 3),
        ("text,fix,day\nIt broke.,Glue.,8\nIt leaked.,Tape.,9", [], 4),  # it happened again
    ],
)
def test_rows_without_ids_read_with_other_columns(file, tmp_path, now, fields, documents):
    table = tmp_path / "rows.csv"
    table.write_text("text,fix,day\nIt broke.,Glue.,1\nIt leaked.,Tape.,2")
    quick_build(file, table)
    table.write_text(now)
    summary = build(file, table, text_fields=fields, parse=False, workers=1)
    assert summary.documents == documents
    assert any("no longer has, kept: 2" in note for note in summary.notes) == (documents == 4)


@pytest.mark.parametrize("key", ["id", "day"])
def test_a_renamed_source_is_still_the_same_source(file, tmp_path, texts, select, key):
    def rows(words):
        return [{key: number, "text": word} for number, word in enumerate(words.split())]

    quick_build(file, write_lines(tmp_path / "old" / "a.jsonl", rows("a b c")))
    shutil.rmtree(tmp_path / "old")
    quick_build(file, write_lines(tmp_path / "b.jsonl", rows("a edited c")))
    assert sorted(text for _, text in texts(file)) == ["a", "c", "edited"]
    assert select(file, "SELECT source FROM document_sources") == [("b.jsonl",)] * 3


def test_a_source_that_shares_little_with_a_deleted_one_replaces_nothing(file, tmp_path):
    for name, words in (("may", "a b c"), ("june", "x b z")):
        rows = [{"id": number, "text": word} for number, word in enumerate(words.split())]
        summary = quick_build(file, write_lines(tmp_path / f"{name}.jsonl", rows))
        (tmp_path / f"{name}.jsonl").unlink()
    assert (summary.replaced, summary.documents) == (0, 5)


def test_files_of_one_name_are_told_apart_however_they_are_given(file, tmp_path, texts):
    pages = [tmp_path / folder / "index.txt" for folder in ("north", "south")]
    for page in pages:
        page.parent.mkdir()
        page.write_text("Rain fell.")
    quick_build(file, pages[0])
    quick_build(file, tmp_path)
    assert texts(file) == [("north/index.txt", "Rain fell."), ("south/index.txt", "Rain fell.")]
    pages[1].write_text("Snow fell.")
    quick_build(file, pages[1])
    assert [text for _, text in texts(file)] == ["Snow fell.", "Rain fell."]


def test_identical_files_that_move_together_each_keep_one_source(file, tmp_path, select):
    (tmp_path / "old").mkdir()
    for name in ("a.txt", "b.txt"):
        (tmp_path / "old" / name).write_text("Rain fell.")
    quick_build(file, tmp_path / "old")
    quick_build(file, (tmp_path / "old").rename(tmp_path / "new"))
    assert select(file, "SELECT source FROM document_sources") == [("new/a.txt",), ("new/b.txt",)]


def test_a_table_is_one_source_whether_or_not_it_is_named(file, tmp_path, texts, select):
    database = tmp_path / "desk.sqlite"
    select(database, "CREATE TABLE tickets AS SELECT 1 AS id, 'Rain fell.' AS text")
    quick_build(file, database)
    select(database, "UPDATE tickets SET text = 'Snow fell.'")
    quick_build(file, f"{database}:TICKETS")
    assert texts(file) == [("1", "Snow fell.")]
    assert remove(file, "1", source=database, workers=1) == 1


def test_merge_doubles_no_row_that_moved_between_two_builds(file, tmp_path, texts):
    parts = {tmp_path / "old.db": "a b", tmp_path / "new.db": "new a b"}
    for path, words in parts.items():
        quick_build(path, write_lines(tmp_path / "r.jsonl", [{"text": w} for w in words.split()]))
    merge(file, parts, workers=1)
    assert texts(file) == [("r.jsonl:1", "new"), ("r.jsonl:2", "a"), ("r.jsonl:3", "b")]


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
            build(file, records(rng.sample("abcdef", 2)), workers=1)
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
