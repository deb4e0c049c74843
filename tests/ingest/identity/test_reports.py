"""Rows with ids, in exports that overlap."""

import io
import shutil

import pytest

from whybase import WhybaseError

JAN = """\
id,status,text
T-1,open,The fire was caused by arson.
T-2,open,Frost caused the leak.
T-3,closed,Corrosion caused the leak.
"""
FEB = """\
id,status,text
T-1,closed,The fire was caused by a short circuit.
T-2,closed,Frost caused the leak.
T-3,closed,Corrosion caused the leak.
T-4,open,Corrosion caused the leak.
"""
MONTH_1 = """\
id,text
1,Frost caused the leak.
2,Arson caused the fire.
"""
MONTH_2 = """\
id,text
1,Cavitation caused the pump failure.
2,Ice caused the fall.
"""
TWO_FIELDS = """\
id,text,resolution
1,The pump stopped.,A worn bearing caused the pump failure.
2,The pipe leaked.,Frost caused the leak.
"""
AS_OF_FEB = [
    ("T-1", "The fire was caused by a short circuit."),
    ("T-2", "Frost caused the leak."),
    ("T-3", "Corrosion caused the leak."),
    ("T-4", "Corrosion caused the leak."),
]
STATUSES = "SELECT json_extract(metadata, '$.status') FROM documents ORDER BY name"


def counts(summary):
    return summary.added, summary.replaced, summary.unchanged, summary.documents


@pytest.mark.parametrize("name", ["feb.csv", "jan.csv"])
def test_a_newer_version_replaces_the_older(desk, name):
    desk.read("jan.csv", JAN)
    assert counts(desk.read(name, FEB)) == (3, 2, 1, 4)
    assert desk.documents() == AS_OF_FEB
    assert desk.select(STATUSES) == [("closed",)] * 3 + [("open",)]
    assert b"arson" not in desk.file.read_bytes()


def test_within_a_build_the_file_saved_later_wins(desk):
    jan, feb = desk.save("jan.csv", JAN), desk.save("feb.csv", FEB)
    assert counts(desk.build([feb, jan])) == (4, 0, 0, 4)
    assert desk.documents() == AS_OF_FEB


def test_an_older_export_that_turns_up_beside_a_newer_one_replaces_nothing(desk):
    desk.save("in/jan.csv", JAN)
    desk.read("in/feb.csv", FEB)
    desk.build(desk.folder / "in")
    assert desk.documents() == AS_OF_FEB


def test_a_fresh_copy_of_an_old_export_is_old(desk):
    desk.read("in/jan.csv", JAN)
    desk.save("in/feb.csv", FEB)
    desk.save("in/copy of jan.csv", JAN)
    desk.build(desk.folder / "in")
    assert desk.documents() == AS_OF_FEB


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("jan.csv", JAN),
        ("copy.csv", JAN),
        ("feb.csv", JAN),
        ("part.tsv", "Text\tID\tStatus\nThe fire was caused by arson.\tT-1\topen\n"),
    ],
)
def test_a_superseded_version_does_not_come_back(desk, name, content):
    desk.read("jan.csv", JAN)
    desk.read("feb.csv", FEB)
    summary = desk.read(name, content)
    assert (summary.added, desk.documents()) == (0, AS_OF_FEB)
    assert any(note.startswith("Superseded versions, kept out") for note in summary.notes)
    desk.read(name, content, replace=True)
    assert desk.documents()[0] == ("T-1", "The fire was caused by arson.")


def test_correcting_one_row_of_an_old_export_brings_back_no_other(desk):
    desk.read("jan.csv", JAN)
    desk.read("feb.csv", FEB)
    for _ in range(2):
        desk.read("jan.csv", JAN.replace("Corrosion", "Rust"))
        assert desk.documents() == [*AS_OF_FEB[:2], ("T-3", "Rust caused the leak."), AS_OF_FEB[3]]


def test_a_ticket_can_be_opened_again(desk):
    for name, content in [("jan", JAN), ("feb", FEB), ("mar", FEB.replace("2,closed", "2,open"))]:
        desk.read(f"{name}.csv", content)
    desk.read("feb.csv", FEB)
    assert desk.select(STATUSES) == [("closed",), ("open",), ("closed",), ("open",)]


def test_restarted_ids_stop_the_build_and_name_the_two_ways_on(desk):
    desk.read("export.csv", MONTH_1)
    before = desk.file.read_bytes()
    with pytest.raises(WhybaseError, match=r"export.csv.*--keep-both.*--replace"):
        desk.read("export.csv", MONTH_2)
    assert desk.file.read_bytes() == before
    assert counts(desk.read("export.csv", MONTH_2, replace=True)) == (2, 2, 0, 2)
    assert counts(desk.read("export.csv", MONTH_1)) == (0, 0, 0, 2)


@pytest.mark.parametrize(("name", "options"), [("export.csv", {"keep_both": True}), ("b.csv", {})])
def test_two_series_with_the_same_ids_are_edited_apart(desk, name, options):
    desk.read("export.csv", MONTH_1 + "3,Wind caused the outage.\n")
    assert counts(desk.read(name, MONTH_2, **options)) == (2, 0, 0, 5)
    later = MONTH_2.replace("Ice", "Oil") + "3,A rat chewed a cable.\n"
    assert counts(desk.read(name, later)) == (2, 1, 1, 6)
    assert [text for name, text in desk.documents() if name != "1"] == [
        *("Arson caused the fire.", "Oil caused the fall."),
        *("A rat chewed a cable.", "Wind caused the outage."),
    ]


def test_the_wording_of_a_form_does_not_make_reports_related(desk):
    def forms(*faults):
        form = "Thank you for calling the help desk. Please describe the fault below: {}."
        return [{"id": n, "text": form.format(fault)} for n, fault in enumerate(faults)]

    desk.read("north.jsonl", forms("printer jams", "screen flickers", "mouse is lost"))
    summary = desk.read("south.jsonl", forms("phone is dead", "disk is full", "fan rattles"))
    assert counts(summary) == (3, 0, 0, 6)


def test_one_rewritten_report_among_others_is_replaced(desk):
    desk.read("jan.csv", JAN)
    summary = desk.read("feb.csv", JAN.replace("Frost caused the leak", "Closed as a duplicate"))
    assert counts(summary) == (1, 1, 2, 3)


def test_keep_both_replaces_nothing(desk):
    desk.read("jan.csv", JAN)
    assert counts(desk.read("feb.csv", FEB, keep_both=True)) == (3, 0, 1, 6)
    assert counts(desk.read("feb.csv", FEB)) == (0, 0, 4, 6)
    with pytest.raises(WhybaseError, match="opposites"):
        desk.read("feb.csv", FEB, keep_both=True, replace=True)


def test_two_streams_are_two_sources(desk, monkeypatch):
    for content in (MONTH_1, MONTH_2, MONTH_2.replace("Ice", "Oil")):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
        summary = desk.build("-")
    assert counts(summary) == (1, 1, 1, 4)


def test_rows_that_share_an_id_in_one_export_all_stay(desk):
    rows = "id,text\n1,The pump stopped.\n1,A seal had worn.\n1,A seal had worn.\n"
    assert counts(desk.read("a.csv", rows)) == (2, 0, 0, 2)
    assert counts(desk.read("b.csv", rows + "1,It was mended.\n")) == (1, 0, 2, 3)
    assert counts(desk.read("a.csv", rows)) == (0, 0, 2, 3)
    desk.read("c.csv", "id,text\n1,A belt had worn.\n1,It was mended.\n")
    assert desk.texts() == ["A belt had worn.", "It was mended.", "The pump stopped."]


def test_blanked_text_is_gone_and_stays_gone(desk):
    desk.read("jan.csv", JAN)
    blanked = JAN.replace("The fire was caused by arson.", "")
    assert counts(desk.read("feb.csv", blanked)) == (0, 1, 2, 2)
    assert counts(desk.read("jan.csv", JAN)) == (0, 0, 2, 2)
    assert b"arson" not in desk.file.read_bytes()
    assert counts(desk.build([{"id": "a", "text": "Rain fell."}])) == (1, 0, 0, 3)
    assert counts(desk.build([{"id": "a", "text": " "}], text_fields="text")) == (0, 1, 0, 2)


def test_an_old_blank_row_does_not_erase_the_text_that_came_later(desk):
    blank = JAN.replace("The fire was caused by arson.", "")
    for name, content in [("jan.csv", blank), ("feb.csv", FEB), ("jan.csv", blank)]:
        desk.read(name, content)
    assert desk.documents() == AS_OF_FEB


def test_an_export_that_lost_its_text_erases_nothing(desk):
    desk.read("a.csv", JAN)
    with pytest.raises(WhybaseError, match="--replace"):
        desk.read("a.csv", "id,status,text\nT-1,open,\nT-2,open,\nT-3,open,\nT-4,open,It fell.\n")


@pytest.mark.parametrize("name", ["a.csv", "next month.csv"])
def test_the_file_remembers_how_a_source_was_read(desk, name):
    desk.read("a.csv", TWO_FIELDS, text_fields=["text", "resolution"])
    summary = desk.read(name, TWO_FIELDS + "3,It fell.,Ice did it.\n")
    assert counts(summary) == (1, 0, 2, 3)
    assert desk.documents()[2] == ("3", "It fell. Ice did it.")
    assert "Read as before, with --text-field text --text-field resolution." in summary.notes


def test_another_text_field_reads_the_same_reports_afresh(desk):
    desk.read("a.csv", TWO_FIELDS)
    assert counts(desk.read("a.csv", TWO_FIELDS, text_fields="resolution")) == (2, 2, 0, 2)
    assert desk.documents()[1] == ("2", "Frost caused the leak.")


def test_a_moved_knowledge_base_still_knows_its_source(desk):
    numbered = MONTH_1.replace("id,", "Number,")
    desk.read("export.csv", numbered)
    (desk.folder / "elsewhere").mkdir()
    desk.file = shutil.move(desk.file, desk.folder / "elsewhere" / "kb.db")
    assert counts(desk.read("export.csv", numbered.replace("Frost", "Rust"))) == (1, 1, 1, 2)
    assert desk.select("SELECT DISTINCT source FROM document_sources") == [("../export.csv",)]
    with pytest.raises(WhybaseError, match="--keep-both"):
        desk.read("export.csv", MONTH_2.replace("id,", "Number,"))


def test_naming_the_id_field_late_undoes_the_doubling(desk):
    jan, feb = (content.replace("id,", "tag,") for content in (JAN, FEB))
    desk.read("jan.csv", jan)
    assert desk.read("feb.csv", feb).documents == 6
    desk.read("feb.csv", feb, id_field="tag")
    assert desk.documents() == AS_OF_FEB
    assert desk.read("jan.csv", jan).added == 0


def test_a_table_is_one_source_whether_or_not_it_is_named(desk):
    database = desk.folder / "desk.sqlite"
    desk.select("CREATE TABLE tickets AS SELECT 1 AS id, 'Rain fell.' AS text", database)
    desk.build(database)
    desk.select("UPDATE tickets SET text = 'Snow fell.'", database)
    desk.build(f"{database}:TICKETS")
    assert desk.documents() == [("1", "Snow fell.")]
    assert desk.remove("1", source=database) == 1


def test_how_a_column_is_typed_makes_no_new_version(desk):
    first = "id,day,text\n1,01/02/2024,Frost caused the leak.\n"
    desk.read("jan.csv", first)
    assert counts(desk.read("feb.csv", first + "2,25/02/2024,It fell.\n")) == (1, 0, 1, 2)


def test_a_dry_run_tells_what_a_build_then_does_and_writes_nothing(desk):
    assert counts(desk.read("jan.csv", JAN, dry_run=True)) == (3, 0, 0, 3)
    assert [path.name for path in desk.folder.iterdir()] == ["jan.csv"]
    desk.read("jan.csv", JAN)
    before = desk.file.read_bytes()
    summary = desk.read("feb.csv", FEB, dry_run=True)
    assert desk.file.read_bytes() == before
    [table] = summary.preview.tables
    assert (table.source, table.text, table.id, table.fields) == (
        "feb.csv",
        ["text"],
        "id",
        ["status"],
    )
    assert [(shown.name, shown.text) for shown in summary.preview.documents] == AS_OF_FEB[:3]
    assert counts(summary) == counts(desk.read("feb.csv", FEB)) == (3, 2, 1, 4)


def test_a_stock_phrase_does_not_make_reports_related(desk):
    def survey(day, remark):
        texts = ["No comment.", "No comment.", "No comment.", remark]
        return [{"id": n, "day": day, "text": text} for n, text in enumerate(texts)]

    desk.read("may.jsonl", survey(1, "The soup was cold."))
    assert desk.read("june.jsonl", survey(2, "Parking is dear.")).documents == 8


def test_an_id_is_the_same_without_its_leading_zeros(desk):
    desk.read("jan.csv", JAN.replace("T-", "00"))
    desk.read("feb.csv", FEB.replace("T-", ""))
    desk.read("jan.csv", JAN.replace("T-", "00"))
    assert desk.documents() == [(name[2:], text) for name, text in AS_OF_FEB]


def test_ids_that_differ_only_in_zeros_within_one_export_both_stay(desk):
    rows = "id,text\n1,Frost caused the leak.\n01,A rat chewed a cable.\n"
    desk.read("a.csv", rows)
    assert counts(desk.read("a.csv", rows.replace("Frost", "Rust"))) == (1, 1, 1, 2)
    assert desk.remove("01") == 1
    assert desk.read("a.csv", rows.replace("Frost", "Rust")).documents == 1


def test_text_fields_are_remembered_for_an_export_with_more_columns(desk):
    desk.read("a.csv", TWO_FIELDS, text_fields=["text", "resolution"])
    desk.read("other.csv", "id,text\nX,It rained.\n")
    desk.read("b.csv", "id,text,resolution,by,team,site\n3,It fell.,Ice did it.,Al,A,Mill\n")
    assert desk.documents()[2] == ("3", "It fell. Ice did it.")


def test_two_short_reports_whose_causes_are_both_corrected(desk):
    desk.read("jan.csv", MONTH_1)
    corrected = MONTH_1.replace("Frost", "A cracked gasket").replace("Arson", "A faulty heater")
    assert counts(desk.read("feb.csv", corrected)) == (2, 2, 0, 2)


def test_an_old_export_that_was_saved_again_in_other_spellings_is_old(desk):
    desk.read("jan.csv", JAN)
    desk.read("feb.csv", FEB)
    respelt = JAN.replace("status", "state")
    assert (desk.read("jan.csv", respelt).added, desk.documents()) == (0, AS_OF_FEB)
    assert desk.read("feb.csv", FEB.replace("status", "state")).replaced == 4
    desk.read("mar.csv", respelt + "T-5,open,It fell.\n")
    assert desk.documents()[0] == ("T-1", "The fire was caused by arson.")
