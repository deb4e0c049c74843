"""Exports as the usual tools write them."""

import csv
import io
import json
import random
from pathlib import Path

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest

from whybase.errors import WhybaseError
from whybase.ingest.sources.cleaning import PART_BREAK, cleaned

EXPORTS = Path(__file__).with_name("exports")


@pytest.mark.parametrize("deleted_row", [None, 1, 2])
@pytest.mark.parametrize("line", ["{}", "{},", ",{}"])
def test_qualtrics_gives_only_responses(read, save, deleted_row, line):
    rows = map(line.format, (EXPORTS / "qualtrics.csv").read_text().splitlines())
    documents = read(save("a.csv", "\n".join(r for n, r in enumerate(rows) if n != deleted_row)))
    assert [(d.name, d.text[:11], d.metadata["Q1"]) for d in documents] == [
        ("R_q00x", "I cancelled", "2"),
        ("R_q01x", "Late delive", "10"),
        ("R_q02x", "We left bec", "7"),
    ]


def test_qualtrics_legacy_export_gives_only_responses(texts, save):
    rows = "V1,V2,Q1\nResponseID,ResponseSet,What caused the delay?\nR_1,Default,The bus was late."
    assert texts(save("a.csv", rows)) == ["The bus was late."]


def test_surveymonkey_gives_only_responses(read, save):
    assert [d.name for d in read(EXPORTS / "surveymonkey.csv")] == ["101", "102"]
    moved = "What failed?,Respondent ID\nOpen-Ended Response,\nThe soup was cold.,7"
    assert [d.name for d in read(save("a.csv", moved))] == ["7"]
    rows = "Respondent ID,Rate,,Say what went wrong.\n,Food,Staff,Open-Ended Response\n"
    [document] = read(save("a.csv", f"{rows}7,2,5,It was cold."))
    assert document.metadata == {"Rate Food": "2", "Rate Staff": "5"}


def test_jira_s_description_and_comments_are_text(read, texts):
    description, comments = EXPORTS / "jira-description.json", EXPORTS / "jira-comments.json"
    assert texts(description) == [f"Freezer alarm{PART_BREAK}A faulty thermostat caused the thaw."]
    assert texts(description, "description") == ["A faulty thermostat caused the thaw."]
    first, _ = read(comments)
    assert first.text.startswith(f"Badge fault{PART_BREAK}A flat battery caused")
    assert "battery" not in json.dumps(first.metadata)


def test_jira_s_rich_text_keeps_its_lists_and_loses_its_code(texts, save):
    def node(kind, *content):
        children = [{"type": "text", "text": c} if isinstance(c, str) else c for c in content]
        return {"type": kind, "content": children}

    items = (node("listItem", node("paragraph", cause)) for cause in ("ice", "wind"))
    blocks = node("paragraph", "Due", " to:"), node("bulletList", *items), node("codeBlock", "x()")
    issue = {"key": "A-1", "fields": {"summary": "Leak", "description": node("doc", *blocks)}}
    [text] = texts(save("a.json", json.dumps(issue)))
    assert cleaned(text) == "Leak\n\nDue to: ice, wind."


def test_a_record_of_type_doc_is_not_taken_for_jira_s_rich_text(texts, save):
    assert texts(save("a.csv", "id,type,content\n1,doc,The seal wore out.\n")) == [
        "The seal wore out."
    ]
    assert texts([{"file": {"type": "doc", "content": "It is down."}}]) == ["It is down."]


def test_a_record_that_is_all_rich_text_is_read(texts):
    paragraph = {"type": "paragraph", "content": [{"type": "text", "text": "It is down."}]}
    assert texts([{"type": "doc", "content": [paragraph]}]) == ["It is down."]


@pytest.mark.parametrize("fields", [(), ["updates[].message"], ["updates.message"], ["updates"]])
def test_text_in_a_list_of_objects(read, fields):
    updates = [{"at": 1, "message": "It is down."}, {"at": 2}, {"at": 3, "message": "It is up."}]
    [document] = read([{"title": "Outage", "updates": updates}], *fields)
    assert document.text == f"It is down.{PART_BREAK}It is up."
    assert document.metadata == {"updates": [{"at": 1}, {"at": 2}, {"at": 3}]}
    assert "message" in updates[0]


def test_a_report_s_own_text_comes_before_its_replies_unless_it_seldom_has_any(texts):
    replies = {"replies": [{"body": "We saw that too, and it went on for most of the week."}]}
    own = replies | {"note": "It is down."}
    assert texts([own]) == ["It is down."]
    assert texts([own, replies, replies])[0].startswith("We saw")


@pytest.mark.parametrize("fields", [(), ["NARR"], ["NARR1", "NARR2"]])
@pytest.mark.parametrize("trim", [str, str.rstrip])
def test_a_narrative_cut_into_columns_is_one_text(read, save, fields, trim):
    rng = random.Random(0)
    words = "THE TRAIN DERAILED AT A BROKEN SWITCH".split()
    narratives = [" ".join(rng.choices(words, k=rng.randint(3, 55))) for _ in range(30)]
    table = io.StringIO()
    csv.writer(table).writerows(
        [["YEAR", *(f"NARR{n}" for n in range(1, 16))]]
        + [[9, *(trim(text[n : n + 30]) for n in range(0, 450, 30))] for text in narratives]
    )
    documents = read(save("a.csv", table.getvalue()), *fields)
    assert [(d.text, d.metadata) for d in documents] == [(n, {"YEAR": "9"}) for n in narratives]


def test_numbered_answers_are_not_one_text(texts):
    record = {"Comment1": "The soup was cold and late.", "Comment2": "The staff were kind."}
    assert texts([record], "Comment1") == ["The soup was cold and late."]


def test_hidden_columns_stay_out_unless_named_and_hidden_rows_are_counted(read, tmp_path, log):
    workbook = openpyxl.Workbook()
    sheet = workbook.active
    sheet.append(["site", "ssn", "staff", "text"])
    sheet.append(["North", "000-00-0001", "S1", "Frost caused the leak."])
    sheet.append(["South", "000-00-0002", "S2", "Heat caused the fire."])
    sheet.column_dimensions.group("B", "C", hidden=True)
    sheet.row_dimensions[3].hidden = True
    workbook.save(tmp_path / "a.xlsx")
    assert [d.record.keys() for d in read(tmp_path / "a.xlsx")] == [{"site", "text"}] * 2
    assert '"ssn", "staff"' in log.notes[0]
    assert log.lines() == ["Read 1 (hidden rows): a.xlsx:Sheet:3."]
    assert [d.name for d in read(tmp_path / "a.xlsx", id_field="staff")] == ["S1", "S2"]


@pytest.mark.parametrize("sources", ["reports", "old reports", ["reports", "letters"]])
def test_a_missing_folder_is_not_a_text(read, sources):
    with pytest.raises(WhybaseError, match="reports does not exist"):
        read(sources)


def test_a_data_frame_s_index_names_its_rows_unless_it_only_counts_them(read):
    frame = pd.DataFrame({"code": [7, 9], "text": ["Rain fell.", "Mud came."]})

    def names(table):
        return [document.name for document in read(table)]

    assert names(frame.set_index("code")) == names(frame.set_index("code").text) == ["7", "9"]
    assert names(frame.set_axis(["a", "b"])) == ["a", "b"]
    assert names(frame.assign(id=["x", "y"]).set_index("code")) == ["x", "y"]
    assert names(frame[frame.code > 7]) == ["<python>:1"]


def test_a_pyarrow_table(read):
    table = pa.table({"id": ["a"], "text": ["Rain fell."]})
    for source in (table, table.to_batches()[0]):
        assert [(d.name, d.text) for d in read(source)] == [("a", "Rain fell.")]
