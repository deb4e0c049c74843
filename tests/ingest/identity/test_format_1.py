"""A file of whybase 0.1.0 has other hashes, and may hold a report twice."""

import lzma
import shutil
from pathlib import Path

import pytest

from whybase.ingest import upgrade

MADE = Path(__file__).parent / "format-1"
SOURCES = ["jan.csv", "feb.csv", "plain.csv", "numbered.csv", "notes.txt"]
DOCUMENTS = 13  # T-1 and T-2 are there twice


@pytest.fixture(params=["as it is", "upgraded"])
def old(desk, request):
    desk.file.write_bytes(lzma.decompress((MADE / "kb.db.xz").read_bytes()))
    for name in SOURCES:
        desk.save(name, (MADE / name).read_text())
    if request.param == "upgraded":
        upgrade(desk.file, workers=1)
    return desk


@pytest.mark.parametrize("name", SOURCES)
def test_the_same_source_again_changes_nothing(old, name):
    for _ in range(2):
        summary = old.build(old.folder / name)
        assert (summary.added, summary.replaced, summary.documents) == (0, 0, DOCUMENTS)


def test_both_exports_again_leave_the_later_versions(old):
    old.build([old.folder / "feb.csv", old.folder / "jan.csv"])
    assert old.build(old.folder / "jan.csv").documents == DOCUMENTS - 2
    assert ("T-1", "The fire was caused by a short circuit.") in old.documents()


def test_the_next_version_replaces_both_doubles(old):
    summary = old.read("mar.csv", "id,status,text\nT-1,closed,The fire was caused by a rat.\n")
    assert (summary.added, summary.replaced) == (1, 2)


def test_a_column_that_is_now_an_id_names_the_old_rows_after_a_move(old):
    (old.folder / "elsewhere").mkdir()
    old.file = shutil.move(old.file, old.folder / "elsewhere" / "kb.db")
    summary = old.read("numbered.csv", (MADE / "numbered.csv").read_text().replace("worn", "slack"))
    assert (summary.added, summary.replaced, summary.unchanged) == (1, 1, 1)
    assert {("INC7", "A slack belt caused the jam."), ("INC8", "Ice caused the fall.")} < {
        *old.documents()
    }


def test_what_is_removed_from_it_stays_out(old):
    assert old.remove("T-4", "plain.csv:2", "plain.csv:5", "numbered.csv:2", "notes.txt") == 5
    assert old.build([old.folder / name for name in SOURCES[1:]]).documents == DOCUMENTS - 5


def test_a_merge_with_a_fresh_build_of_its_sources_doubles_nothing(old):
    before, fresh = old.file.rename(old.folder / "old.db"), old.folder / "fresh.db"
    old.build([old.folder / name for name in SOURCES], fresh)
    assert old.merge(before, fresh) == old.merge(fresh, before) == DOCUMENTS - 2


@pytest.mark.parametrize("name", ["t.csv", "next month.csv"])
def test_its_text_fields_are_told_from_the_stored_text(desk, name):
    desk.file.write_bytes(lzma.decompress((MADE / "text-fields.db.xz").read_bytes()))
    summary = desk.read(name, (MADE / "t.csv").read_text() + "4,open,It fell.,Ice did it.\n")
    assert (summary.added, summary.replaced, summary.unchanged) == (1, 0, 3)
    assert "Read as before, with --text-field resolution --text-field text." in summary.notes
    summary = desk.read("n.csv", (MADE / "n.csv").read_text())
    assert (summary.added, summary.replaced, summary.unchanged) == (0, 0, 2)
