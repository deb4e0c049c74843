"""A removed document stays out."""

import pytest

from whybase import WhybaseError
from whybase.ingest import pack, remove

SECRET = "Zorblat fumes from the paint store made the night porter ill."
ROWS = f"id,status,text\nT-1,open,{SECRET}\nT-2,open,Frost caused the leak.\n"
KEPT_OUT = "Removed earlier, and kept out (--restore lets them in): 1."


@pytest.fixture
def removed(desk):
    desk.read("jan.csv", ROWS)
    desk.remove("T-1")
    return desk


@pytest.mark.parametrize("name", ["jan.csv", "feb.csv"])
@pytest.mark.parametrize(
    "change",
    [("", ""), ("open", "closed"), ("night porter", "cook"), ("ill.", "ill. " + "He left. " * 9)],
)
def test_it_stays_out_in_any_version_until_it_is_restored(removed, name, change):
    summary = removed.read(name, ROWS.replace(*change))
    assert (summary.documents, KEPT_OUT in summary.notes) == (1, True)
    assert removed.read(name, ROWS.replace(*change), restore=True).documents == 2
    assert removed.select("SELECT count(*) FROM removed_documents") == [(0,)]


def test_an_unrelated_report_under_its_id_comes_in(removed):
    removed.read("jan.csv", ROWS.replace(SECRET, "A rat chewed the cable."))
    removed.read("old.csv", ROWS)
    assert removed.texts() == ["A rat chewed the cable.", "Frost caused the leak."]


def test_its_earlier_versions_stay_out_too(desk):
    desk.read("jan.csv", ROWS)
    desk.read("feb.csv", ROWS.replace(SECRET, "Withdrawn."))
    desk.remove("T-1")
    assert KEPT_OUT in desk.read("jan.csv", ROWS, replace=True).notes
    assert not [trace for trace in (b"T-1", b"Zorblat") if trace in desk.file.read_bytes()]


def test_the_hashes_are_salted_and_a_packed_file_has_none(removed):
    other = removed.folder / "other.db"
    removed.read("jan.csv", ROWS, other)
    removed.remove("T-1", file=other)
    query = "SELECT name, text, versions, word_pairs FROM removed_documents"
    assert set(*removed.select(query)).isdisjoint(*removed.select(query, other))
    pack(other, removed.folder / "packed.db")
    assert removed.select(query, removed.folder / "packed.db") == []


def test_one_of_three_equal_rows(desk):
    rows = "site,text\n" + "A,It fell.\n" * 3
    desk.read("a.csv", rows)
    desk.remove("a.csv:3")
    assert desk.read("a.csv", rows).documents == 2
    assert desk.read("a.csv", rows + "B,It fell.\n").documents == 3
    assert desk.read("a.csv", rows, restore=True).documents == 4


def test_a_short_row_stays_out_when_its_table_gains_a_column_or_an_id(desk):
    desk.read("a.csv", "site,text\nA,It fell.\nB,It fell.\n")
    desk.remove("a.csv:2")
    assert desk.read("b.csv", "by,site,text\nAl,A,It fell.\nBo,B,It fell.\n").documents == 1
    assert desk.read("c.csv", "id,site,text\n1,A,It fell.\n").documents == 1


def test_a_row_without_an_id_stays_out_when_its_fields_change(desk):
    desk.read("a.csv", f"site,text\nA,{SECRET}\nB,It fell.\n")
    desk.remove("a.csv:2")
    assert desk.read("b.csv", f"site,by,text\nA,Al,{SECRET}\nB,Bo,It fell.\n").documents == 1


def test_a_file_stays_out_edited_or_renamed(desk):
    desk.read("in/a.txt", SECRET)
    desk.remove("a.txt")
    desk.save("in/a.txt", SECRET + " He is well now.")
    desk.save("in/b.txt", SECRET)
    assert desk.build(desk.folder / "in").documents == 0


@pytest.mark.parametrize("source", ["north", "north/a.csv"])
def test_a_whole_source_is_removed_but_for_what_another_holds(desk, source, caplog):
    desk.read("north/a.csv", ROWS)
    desk.read("south.csv", ROWS.replace("T-1", "T-3"))
    assert desk.remove(source=desk.folder / source) == 1
    assert [name for name, _ in desk.documents()] == ["T-2", "T-3"]
    assert "another source holds too, kept: 1" in caplog.text
    assert desk.remove(source=desk.folder / source, every_match=True) == 1
    assert desk.read("north/a.csv", ROWS).documents == 1
    with pytest.raises(WhybaseError, match=r"no document from.*Its sources are: south.csv"):
        desk.remove(source=desk.folder / source)


def test_an_empty_list_of_names_does_not_mean_the_whole_source(desk):
    desk.read("a.csv", ROWS)
    assert remove(desk.file, [], source=desk.folder / "a.csv", workers=1) == 0


def test_a_shared_name_needs_its_source(desk):
    first = desk.save("2023/r.jsonl", [{"id": 1, "text": "Rain fell."}])
    desk.build([first, desk.save("2024/r.jsonl", [{"id": 1, "text": "Snow fell."}])])
    with pytest.raises(WhybaseError, match=r"2 documents are named.*--source"):
        desk.remove("1")
    desk.remove("1", source=first)
    desk.read("2024/r.jsonl", [{"id": 1, "text": "Snow fell hard."}])
    assert desk.documents() == [("1", "Snow fell hard.")]


def test_a_name_that_one_source_used_twice_is_chosen_by_its_number(desk):
    desk.read("r.csv", "text\nRain fell.\n")
    desk.read("r.csv", "text\nA rat chewed the cable.\n")
    with pytest.raises(WhybaseError, match=r'"r.csv:2#2" \(A rat chewed'):
        desk.remove("r.csv:2")
    with pytest.raises(WhybaseError, match="no document"):
        desk.remove("r.csv:2#3")
    desk.remove("r.csv:2#2")
    assert desk.texts() == ["Rain fell."]


def test_a_short_report_stays_out_in_other_words(desk):
    desk.read("jan.csv", ROWS.replace(SECRET, "Ann Roe fainted from diabetes."))
    desk.remove("T-1")
    reworded = ROWS.replace(SECRET, "Diabetes made Ann Roe collapse.")
    assert desk.read("feb.csv", reworded).documents == 1


def test_the_wording_of_a_form_does_not_keep_an_unrelated_report_out(desk):
    def forms(*faults):
        form = "Thank you for calling the help desk. Please describe the fault below: {}."
        return [{"id": n, "text": form.format(fault)} for n, fault in enumerate(faults)]

    desk.read("north.jsonl", forms("the printer jams on card", "screen flickers", "no mouse"))
    desk.remove("0")
    assert desk.read("copy.jsonl", forms("the printer jams on thick card")).documents == 2
    assert desk.read("south.jsonl", forms("my phone is dead")).documents == 3


def test_a_row_without_an_id_stays_out_when_it_is_corrected(desk):
    rows = f"site,text\nA,{SECRET}\nB,It fell.\n"
    desk.read("a.csv", rows)
    desk.remove("a.csv:2")
    assert desk.read("a.csv", rows.replace("night", "day")).documents == 1


def test_a_short_row_stays_out_when_its_columns_are_renamed(desk):
    desk.read("a.csv", "site,text\nA,It fell.\nB,It fell.\n")
    desk.remove("a.csv:2")
    assert desk.read("b.csv", "place,details\nA,It fell.\nB,It fell.\n").documents == 1


def test_a_new_row_with_the_same_text_does_not_take_the_place_of_the_removed_one(desk):
    desk.read("a.csv", f"who,text\nAnn,{SECRET}\n")
    desk.remove("a.csv:2")
    desk.read("a.csv", f"who,text\nBo,{SECRET}\nAnn,{SECRET}\n")
    assert desk.select("SELECT metadata FROM documents") == [('{"who": "Bo"}',)]
