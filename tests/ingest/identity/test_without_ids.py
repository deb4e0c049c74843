"""Rows without ids, and files that are one document."""

import shutil

import pytest

FROST, RUST, FLOOD = (f"{cause} caused the leak." for cause in ("Frost", "Rust", "A flood"))
TABLE = "text,fix,day\nIt broke.,Glue.,1\nIt leaked.,Tape.,2"


def rows(*texts):
    return [{"text": text} for text in texts]


@pytest.mark.parametrize("name", ["jan.jsonl", "feb.jsonl"])
@pytest.mark.parametrize(
    ("now", "kept"),
    [
        ("new a b c", "a b c new"),  # a row inserted at the top
        ("b c d", "a b c d"),  # a rolling export
        ("x y z", "a b c x y z"),
        ("a a a b c", "a a a b c"),
        ("x b z", "a b c x z"),  # another export, with one stock phrase in common
    ],
)
def test_rows_are_neither_lost_nor_doubled(desk, name, now, kept):
    desk.read("jan.jsonl", rows("a", "b", "c"))
    for _ in range(2):
        desk.read(name, rows(*now.split()))
        assert desk.texts() == kept.split()


def test_exports_that_overlap_in_one_build(desk):
    desk.save("in/jan.csv", f"site,text\nA,{FROST}\nB,{RUST}\n")
    desk.save("in/feb.csv", f"site,text\nC,{FLOOD}\nA,{FROST}\nB,{RUST}\nC,{FROST}\n")
    desk.build(desk.folder / "in")
    assert desk.texts() == [FLOOD, FROST, FROST, RUST]


def test_a_row_that_has_moved_is_named_after_its_new_place(desk):
    desk.read("r.jsonl", rows("a", "b"))
    desk.read("r.jsonl", rows("new", "a", "b"))
    assert desk.documents() == [("r.jsonl:1", "new"), ("r.jsonl:2", "a"), ("r.jsonl:3", "b")]


@pytest.mark.parametrize(("edited", "kept"), [(FLOOD, [FLOOD, "It fell."]), ("", ["It fell."])])
def test_a_row_that_is_corrected_or_blanked_where_it_stands(desk, edited, kept):
    old = f"site,text\nA,It fell.\nB,{FROST}\n"
    desk.read("r.csv", old)
    desk.read("r.csv", old.replace(FROST, edited))
    desk.read("old copy.csv", old)
    assert desk.texts() == kept
    desk.read("r.csv", old, replace=True)
    assert FROST in desk.texts()


@pytest.mark.parametrize(
    ("now", "fields", "documents"),
    [
        (TABLE, ["text", "fix"], 2),
        (TABLE, ["fix"], 2),
        ("text,fix,day,by\nIt fell.,,3,Al\nIt broke.,Glue.,1,Al\nIt leaked.,Tape.,2,Bo", [], 3),
        ("text,day\nIt broke.,1\nIt leaked.,2", [], 2),
        ("text,fix,day\nIt broke.,Glue.,8\nIt leaked.,Tape.,9", [], 4),  # it happened again
    ],
)
def test_rows_read_with_other_columns(desk, now, fields, documents):
    desk.read("rows.csv", TABLE)
    summary = desk.read("rows.csv", now, text_fields=fields)
    assert summary.documents == documents
    assert any("no longer has, kept: 2" in note for note in summary.notes) == (documents == 4)
    assert desk.read("first.csv", TABLE).documents == documents


def test_a_row_is_the_same_in_another_format(desk):
    desk.read("a.csv", f'Day,Cost,text\n31/01/2024,"1,500",{FROST}\n')
    record = {"text": FROST, "cost": 1500.0, "day": "2024-01-31"}
    assert desk.read("b.jsonl", [record, {**record, "cost": 15}]).documents == 2


def test_a_file_is_whatever_was_last_read_at_its_path(desk):
    desk.read("other.txt", RUST)
    for text in (FROST, "Something else entirely.", FROST, ""):
        desk.read("notes.txt", text)
        assert desk.texts() == sorted(filter(None, [text, RUST]))


def test_files_of_one_name_are_told_apart_however_they_are_given(desk):
    north, south = (desk.save(f"{folder}/index.txt", FROST) for folder in ("north", "south"))
    desk.build(north)
    desk.build(desk.folder)
    assert desk.documents() == [("north/index.txt", FROST), ("south/index.txt", FROST)]
    south.write_text(RUST)
    desk.build(south)
    assert desk.texts() == [FROST, RUST]


def test_editing_a_copy_loses_nothing(desk):
    for name, text in [("a/notes.txt", FROST), ("b/notes.txt", FROST), ("b/notes.txt", RUST)]:
        desk.read(name, text)
    assert desk.texts() == [FROST, RUST]


def test_files_that_move_or_are_renamed_are_not_doubled(desk):
    for name in "abc":
        desk.save(f"old/{name}.txt", FROST)
    desk.build(desk.folder / "old")
    new = shutil.move(desk.folder / "old", desk.folder / "new")
    (new / "b.txt").rename(new / "z.txt")
    (new / "c.txt").write_text(RUST)
    desk.build(new)
    assert desk.documents() == [("a.txt", FROST), ("c.txt", RUST), ("z.txt", FROST)]
    sources = desk.select("SELECT source FROM document_sources")
    assert sources == [("new/a.txt",), ("new/c.txt",), ("new/z.txt",)]


def test_rows_are_the_same_under_renamed_columns_and_take_the_later_names(desk):
    desk.save("in/jan.csv", f"site,text\nA,{FROST}\n")
    desk.save("in/feb.csv", f"Place,Description\nB,{FROST}\nA,{FROST}\n")
    assert desk.build(desk.folder / "in").documents == 2
    assert desk.build(desk.folder / "in").unchanged == 2
    fields = desk.select("SELECT metadata FROM documents ORDER BY 1")
    assert fields == [('{"Place": "A"}',), ('{"Place": "B"}',)]
