import datetime
import json
import random

import numpy as np
import pytest

from whybase.errors import WhybaseError
from whybase.ingest.sources import Document, inputs
from whybase.ingest.sources.cleaning import PART_BREAK
from whybase.ingest.sources.formats import json_records

LONG = "The pump failed because its seal had worn out during the long dry summer of that year."
RECORDS = [{"id": "a", "text": "Rain fell.", "year": 2020}, {"id": "b", "text": "Mud came."}]


def test_a_record_becomes_a_document(read, save, log):
    path = save("a.jsonl", '\n{"Title": " Storm ", "body": "Rain fell.", "tags": ["wet"]}\n')
    expected = Document(
        str(path.resolve()), "a.jsonl:2", "Storm", "Rain fell.", {"tags": ["wet"]}, 2
    )
    assert [document[:6] for document in read(path)] == [expected[:6]]
    assert log.notes == ['Taking the text of a.jsonl from "body".']


def test_the_field_with_far_the_most_text_is_taken(texts, log):
    assert texts([{"gist": "The pump failed.", "story": LONG, "kind": "loss of pressure"}]) == [
        LONG
    ]
    assert 'from "story". There is more in "gist"' in log.notes[0]


def test_two_likely_fields_are_listed_and_reading_stops(read):
    with pytest.raises(
        WhybaseError, match=r'several fields: "fault", "the fix".*--text-field fault'
    ):
        read([{"fault": LONG, "the fix": "We fitted a new seal and ran the pump again."}])


def test_several_fields_are_joined_in_the_order_given(texts):
    record = {"Fault": "It leaked.", "report": {"fix_note": "We mended it."}}
    assert texts([record], "report.fix note", "fault") == [f"We mended it.{PART_BREAK}It leaked."]
    assert record["report"] == {"fix_note": "We mended it."}


def test_a_missing_field_names_the_likely_one(read, save):
    with pytest.raises(WhybaseError, match=r'no field "text".*pass --text-field Narrative'):
        read(save("a.csv", f"n,Narrative\n1,{LONG}\n"), "text")


def test_each_file_needs_only_one_of_the_fields(texts, save):
    paths = [save("a.csv", "n,story\n1,It fell.\n"), save("b.jsonl", '{"body": "It rose."}')]
    assert texts(paths, "story", "body") == ["It fell.", "It rose."]


@pytest.mark.parametrize(
    ("fields", "name", "row"),
    [
        ({"id": 0}, "0", None),
        ({"_id": 17.0}, "17", None),
        ({"Ticket No.": "007"}, "007", None),
        ({"id": float("nan")}, "<python>:1", 1),
        ({"customer_id": 5}, "<python>:1", 1),
    ],
)
def test_only_the_record_s_own_id_names_it(read, fields, name, row):
    [document] = read([fields | {"text": "Rain fell."}])
    assert (document.name, document.row) == (name, row)


def test_metadata_is_safe_for_json(read):
    fields = {"nan": float("nan"), "day": datetime.date(2024, 1, 31), "n": np.int64(3), 4: b"x"}
    [document] = read([fields | {"text": "Rain fell.", "zip": "12345", "seen": "31 Jan 2024"}])
    assert json.loads(json.dumps(document.metadata, allow_nan=False)) == {
        "nan": None,
        "day": "2024-01-31",
        "n": 3,
        "4": None,
        "zip": "12345",
        "seen": "31 Jan 2024",
    }


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "export"])
@pytest.mark.parametrize(
    "saved",
    [
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        "\n".join(map(json.dumps, RECORDS)),
        "\n".join(json.dumps(record, indent=2) for record in RECORDS),
        json.dumps({"total": 2, "result": {"items": RECORDS}}, indent=2),
        json.dumps({record["id"]: {"text": record["text"]} for record in RECORDS}, indent=1),
        json.dumps(
            {"id": {"0": "a", "1": "b"}, "text": {"0": "Rain fell.", "1": "Mud came."}}, indent=1
        ),
    ],
)
def test_each_layout_of_json_gives_the_same_documents(read, save, name, saved):
    assert [(d.name, d.text) for d in read(save(name, saved))] == [
        ("a", "Rain fell."),
        ("b", "Mud came."),
    ]


def test_a_wrapper_on_one_line_is_opened(texts, save):
    path = save("a.json", json.dumps({"total": 2, "items": RECORDS}))
    assert texts(path) == ["Rain fell.", "Mud came."]


def test_one_object_with_a_list_in_it_is_one_record(texts, save):
    record = {"story": LONG, "replies": [{"note": "Thanks a lot."}]}
    assert texts(save("a.json", json.dumps(record))) == [LONG]


@pytest.mark.parametrize("seed", range(10))
def test_an_array_streams_whatever_the_block_size(read, save, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(inputs, "BLOCK_BYTES", rng.randint(8, 40))
    monkeypatch.setattr(json_records, "BLOCK_BYTES", rng.randint(8, 40))
    records = [{"text": 'a "]}, é' * rng.randint(1, 20), "n": [n, True]} for n in range(20)]
    path = save("a.json", json.dumps(records, indent=rng.choice([None, 1])))
    assert [{"text": d.text} | d.metadata for d in read(path)] == records


@pytest.mark.parametrize(
    ("saved", "problem"),
    [
        ('[\n{"text": "It fell."},\n{"text" "It rose."}\n]', "not valid JSON at line 3"),
        ('[{"text": "It fell."},', "is cut short"),
        ("[" * 100_000, "nested over the limit"),
    ],
    ids=["syntax", "cut", "deep"],
)
def test_a_broken_array_is_explained(read, save, saved, problem):
    with pytest.raises(WhybaseError, match=problem):
        read(save("a.json", saved))


def test_an_array_may_hold_what_python_and_people_write(read, save):
    saved = '```json\n// two\n[{"text": "It\tfell: NaN.", "a": NaN, "b": 1.5, "c": 1%s}]\n```'
    [document] = read(save("a.json", saved % ("0" * 20)))
    assert (document.text, document.metadata) == (
        "It fell: NaN.",
        {"a": None, "b": 1.5, "c": 10**20},
    )


def test_bad_records_are_skipped_and_counted(texts, save, log, monkeypatch):
    monkeypatch.setattr("whybase.ingest.sources.document.MAX_DOCUMENT_CHARS", 50)
    lines = [
        *["{broken"] * 5,
        '{"text": null}',
        "17",
        json.dumps({"text": LONG}),
        '{"text": "Deep.", "x": ' + "[" * 200 + "]" * 200 + "}",
        '{"text": "Deeper.", "x": ' + "[" * 100_000,
        '{"text": "Rain fell."}',
    ]
    assert texts(save("a.jsonl", "\n".join(lines))) == ["Rain fell."]
    assert sorted(log.lines()) == [
        "Skipped 1 (a document over 50 characters): a.jsonl:8.",
        "Skipped 1 (neither text nor a record): a.jsonl:7.",
        "Skipped 1 (no text): a.jsonl:6.",
        "Skipped 2 (nested over 100 levels deep): a.jsonl:10, a.jsonl:9.",
        "Skipped 5 (not valid JSON): a.jsonl:1, a.jsonl:2, a.jsonl:3 and more.",
    ]
