import pytest

from whybase import WhybaseError
from whybase.answers.filters.conditions import documents_where
from whybase.answers.rates.periods import divide

COLUMNS = {
    "day": ["2024-02-29", "2023-11-30", "2024-01-01", ""],
    "when": ["2023-12-31T23:30:00-05:00", "2024-01-01 00:10", "2024-01-31 09:30", "unknown"],
    "month": ["202402", "202311", "202401", "202401"],
    "code": [202402, 202311, 202401, 202401],
    "year": [2024, 2021, 2024, "unknown"],
    "built": [2001, 2002, 2003, 2003],
    "term": ["2024-Q1", "Q3 2023", "2024Q1", ""],
    "stray": ["1900-01-01", "2024-01-05", "2024-02-05", "2024-02-06"],
    "depth": [1850, 2000, 1900, 2000],
    "cost": [25000, 31000, 2000, 45000],
    "opened": ["01/02/2024", "03/04/2024", "05/06/2024", "07/08/2024"],
    "tags": ["Ice; High wind", "high wind|Fog (thick; low);", "Ice", "R&amp;D"],
    "part": ["HAND (NOT WRIST OR FINGERS)", "Smith, John", "N/A", "EYE (LEFT; RIGHT)"],
    "remark": ["Pump failed; replaced seal", "Left early; no cover found", "ok", "ok"],
}


@pytest.fixture(scope="module")
def store(build_kb):
    rows = [{name: values[at] for name, values in COLUMNS.items()} for at in range(4)]
    documents = [
        {"id": id, "text": "It rained.", **row} for id, row in zip("abcd", rows, strict=True)
    ]
    return build_kb(documents, parse=False).store


def names(store, ids):
    return "".join(store.value("SELECT name FROM documents WHERE id = ?", [int(id)]) for id in ids)


def groups(store, by):
    return [(value, names(store, ids)) for value, ids in divide(store, by, None).groups.items()]


@pytest.mark.parametrize(
    ("by", "expected", "periods"),
    [
        ("year(day)", [("2023", "b"), ("2024", "ac"), (None, "d")], "2023 2024"),
        ('Quarter( "Day" )', [("2023-Q4", "b"), ("2024-Q1", "ac"), (None, "d")], "2023-Q4 2024-Q1"),
        ("month(when)", [("2023-12", "a"), ("2024-01", "bc"), (None, "d")], "2023-12 2024-01"),
        (
            "month(month)",
            [("2023-11", "b"), ("2024-01", "cd"), ("2024-02", "a")],
            "2023-11 2023-12 2024-01 2024-02",
        ),
        (
            "month",
            [("202311", "b"), ("202401", "cd"), ("202402", "a")],
            "202311 202312 202401 202402",
        ),
        ("year(code)", [("2023", "b"), ("2024", "acd")], "2023 2024"),
        ("year(year)", [("2021", "b"), ("2024", "ac"), (None, "d")], "2021 2022 2023 2024"),
        ("year", [("2021", "b"), ("2024", "ac"), ("unknown", "d")], "2021 2022 2023 2024"),
        ("built", [("2001", "a"), ("2002", "b"), ("2003", "cd")], "2001 2002 2003"),
        ("term", [("2023-Q3", "b"), ("2024-Q1", "ac"), (None, "d")], "2023-Q3 2023-Q4 2024-Q1"),
        ("year(stray)", [("1900", "a"), ("2024", "bcd")], "1900 1901 to 2023 2024"),
        ("depth", [("1850", "a"), ("1900", "c"), ("2000", "bd")], ""),
    ],
)
def test_periods_come_in_time_order_with_their_gaps(store, by, expected, periods):
    assert groups(store, by) == expected
    assert " ".join(divide(store, by, None).periods) == periods


@pytest.mark.parametrize(
    ("by", "message"),
    [
        ("year(opened)", "could have the day or the month first"),
        ("year(cost)", 'needs dates, and "cost" holds values such as "25000"'),
        ("month(tags)", 'needs dates, and "tags" holds'),
        ("month(year)", r'holds whole years, so it has no months. Pass --by "year\(year\)"'),
        ("week(day)", r"--by has no week\(\)"),
        ("year(dya)", 'no field "dya"'),
    ],
)
def test_what_has_no_periods_is_refused(store, by, message):
    with pytest.raises(WhybaseError, match=message):
        divide(store, by, None)


def test_only_lists_of_labels_are_split(store):
    assert groups(store, "tags") == [
        ("Fog (thick; low)", "b"),
        ("High wind", "ab"),
        ("Ice", "ac"),
        ("R&amp;D", "d"),
    ]
    for field in ("part", "remark"):
        assert {value for value, _ in groups(store, field)} == set(COLUMNS[field])


def test_one_semicolon_in_a_field_of_free_text_splits_nothing(build_kb):
    notes = ["melted pipe; leaked", *(f"crack {number}" for number in range(30))]
    kb = build_kb([{"text": "It rained.", "note": note} for note in notes], parse=False)
    assert set(divide(kb.store, "note", None).groups) == set(notes)


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("tags = 'high wind'", "ab"),
        ("tags != 'ice'", "bd"),
        ("tags = 'ice' and tags = 'high wind'", "a"),
        ("tags in ('Fog (thick; low)', 'wind')", "b"),
        ("tags = 'Ice; High wind'", "a"),
        ("remark = 'replaced seal'", ""),
    ],
)
def test_a_condition_reaches_one_of_several_values(store, condition, expected):
    assert names(store, documents_where(store, condition)) == expected
