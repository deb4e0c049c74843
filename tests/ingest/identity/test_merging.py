"""`merge` follows the rule that `build` does, in whatever order the files are named."""

import pytest

ARSON = "id,text\n1,The fire was caused by arson.\n2,Frost caused the leak.\n"
WIRING = ARSON.replace("arson", "wiring") + "3,It fell.\n"
AS_OF_WIRING = ["Frost caused the leak.", "It fell.", "The fire was caused by wiring."]


@pytest.fixture(params=[1, -1], ids=["in order", "reversed"])
def merged(desk, request):
    """Merges a.db and b.db, and returns the texts."""

    def texts():
        desk.merge(*[desk.folder / "a.db", desk.folder / "b.db"][:: request.param])
        return desk.texts()

    return texts


@pytest.fixture
def a(desk):
    return desk.folder / "a.db"


@pytest.fixture
def b(desk):
    return desk.folder / "b.db"


def test_the_version_built_later_wins_and_the_other_stays_out(desk, a, b, merged):
    desk.read("jan.csv", ARSON, a)
    desk.read("feb.csv", WIRING, b)
    assert merged() == AS_OF_WIRING
    assert desk.read("jan.csv", ARSON).added == 0
    assert b"arson" not in desk.file.read_bytes()


def test_a_version_that_one_file_has_superseded_loses(desk, a, b, merged):
    desk.read("jan.csv", ARSON, a)
    desk.read("feb.csv", WIRING, a)
    desk.read("jan.csv", ARSON, b)
    assert merged() == AS_OF_WIRING


def test_blanked_text_stays_gone(desk, a, b, merged):
    desk.read("jan.csv", ARSON, a)
    desk.read("feb.csv", ARSON.replace("The fire was caused by arson.", ""), b)
    assert merged() == ["Frost caused the leak."]


def test_unrelated_reports_under_the_same_ids_both_stay(desk, a, b, merged):
    desk.read("export.csv", ARSON, a)
    desk.read("export.csv", "id,text\n1,A rat chewed a cable.\n2,The lift stuck.\n", b)
    assert len(merged()) == 4
    assert desk.read("export.csv", WIRING).documents == 5


def test_a_removed_document_stays_out_of_the_merge_and_of_later_builds(desk, a, b, merged, caplog):
    desk.read("jan.csv", ARSON, a)
    desk.remove("1", file=a)
    desk.read("feb.csv", WIRING, b)
    assert merged() == AS_OF_WIRING[:2]
    assert "had removed, kept out: 1." in caplog.text
    assert desk.read("feb.csv", WIRING).documents == 2
    assert desk.read("feb.csv", WIRING, restore=True).documents == 3


def test_rows_without_ids_count_as_often_as_one_file_has_them(desk, a, b, merged):
    desk.read("jan.jsonl", [{"text": text} for text in "aab"], a)
    desk.read("feb.jsonl", [{"text": text} for text in "cabbb"], b)
    assert merged() == list("aabbbc")


def test_a_row_that_moved_has_its_later_name(desk, a, b, merged):
    desk.read("r.jsonl", [{"text": text} for text in "ab"], a)
    desk.read("r.jsonl", [{"text": text} for text in "nab"], b)
    merged()
    assert desk.documents() == [("r.jsonl:1", "n"), ("r.jsonl:2", "a"), ("r.jsonl:3", "b")]


def test_an_edited_file_or_row_is_there_once(desk, a, b, merged):
    for file in (a, b):
        desk.read("r.csv", "site,text\nA,It fell.\nB,Frost caused the leak.\n", file)
        desk.read("notes.txt", "The fire was caused by arson.", file)
    desk.read("r.csv", "site,text\nA,It fell.\nB,Rust caused the leak.\n", b)
    desk.read("notes.txt", "The fire was caused by wiring.", b)
    assert merged() == ["It fell.", "Rust caused the leak.", "The fire was caused by wiring."]


def test_how_a_source_was_read_comes_along(desk, a, b, merged):
    table = "id,text,fix\n1,It broke.,Glue held it.\n"
    desk.read("a.csv", table, a, text_fields=["text", "fix"])
    desk.read("notes.txt", "It fell.", b)
    merged()
    assert desk.read("a.csv", table).unchanged == 1
