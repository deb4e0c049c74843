import json

import openpyxl
import pandas as pd
import pytest

from whybase import KnowledgeBase, WhybaseError
from whybase.english.dates import dates
from whybase.ingest import build, check, merge, remove

SAME = object()
# A field's name, its type, its cells, and what they become.
COLUMNS = [
    ("n", "number", ["2010", "12.0", "-7.5", "1.2E+3", "n/a"], [2010, 12, -7.5, 1200, None]),
    ("cost", "number", ["1,234", "$5.50", "(30)", "30-", ".5"], [1234, 5.5, -30, -30, 0.5]),
    ("Preis", "number", ["1.234", "12,5", "1\xa0234,5", "2 000"], [1234, 12.5, 1234.5, 2000]),
    ("price", "number", ["1.10", "2.50", "7.5", "unknown"], [1.1, 2.5, 7.5, "unknown"]),
    ("share", "number", ["5%", "12%"], SAME),
    ("zip", "code", ["10001", "2134", "02134"], SAME),
    ("card", "code", ["1234567890123456789", "12"], SAME),
    ("App Version", "code", ["1.10", "2"], SAME),
    ("app", "code", ["1.10", "1.1", "1.2"], SAME),
    ("lib", "code", ["1.10", "3.1.24"], SAME),
    ("fy", "code", ["2010/11", "2011/12", "2012/13"], SAME),
    ("shift", "code", ["9:30", "14:00"], SAME),
    ("uk", "date", ["01/02/2024", "31/01/2024"], ["2024-02-01", "2024-01-31"]),
    ("us", "date", ["1/2/24", "1/31/24 2:05 PM"], ["2024-01-02", "2024-01-31T14:05:00"]),
    ("de", "date", ["01.02.2024", "01.02.24", "-"], ["2024-02-01", "2024-02-01", None]),
    ("months", "date", ["Jan 2024", "02/2024"], ["2024-01", "2024-02"]),
    ("Event Date", "date", ["45322", "2024-02-01"], ["2024-01-31", "2024-02-01"]),
    ("month", "date", ["199901", "202412"], [199901, 202412]),
    ("candidates", "number", ["45322"], [45322]),
    ("cost to date", "number", ["45322", "800"], [45322, 800]),
    ("fatal", "boolean", ["TRUE", "false", "NaN"], [True, False, None]),
    ("site", "text", ["None", "TRUE", "North", "12", "0601-1200", "12E3"], SAME),
]


def add(path, *sources, **options):
    return build(path, sources, parse=False, workers=1, **options)


def column(path, name):
    with KnowledgeBase.open(path) as kb:
        rows = kb.sql("SELECT name, metadata FROM documents ORDER BY name")
    found = {row["name"]: json.loads(row["metadata"]) for row in rows}
    return {id: fields[name] for id, fields in found.items() if name in fields}


@pytest.fixture
def export(tmp_path):
    """Saves one field as a table. Each keyword is a report's id, with its cell."""

    def save(file, field="day", separator=",", **cells):
        rows = [("id", field, "text"), *((id, f'"{c}"', f"Leak {id}.") for id, c in cells.items())]
        (tmp_path / file).write_text("\n".join(map(separator.join, rows)), encoding="utf-8")
        return tmp_path / file

    return save


@pytest.fixture
def db(tmp_path):
    return tmp_path / "a.db"


def test_cells_get_their_types_from_the_whole_column(export, db):
    files = (
        export(f"{n}.csv", name, **{f"r{n}x{row}": cell for row, cell in enumerate(cells)})
        for n, (name, _, cells, _) in enumerate(COLUMNS)
    )
    add(db, *files)
    with KnowledgeBase.open(db) as kb:
        types = {row["name"]: row["type"] for row in kb.sql("SELECT * FROM fields")}
    assert {name: (types[name], list(column(db, name).values())) for name, *_ in COLUMNS} == {
        name: (kind, cells if values is SAME else values) for name, kind, cells, values in COLUMNS
    }


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        ("2024/2/1", "2024-02-01"),
        ("1-Feb-24", "2024-02-01"),
        ("01FEB1999", "1999-02-01"),
        ("February 1st, 2024 at 12:30 a.m.", "2024-02-01T00:30:00"),
        ("01/Feb/24 12:05 PM", "2024-02-01T12:05:00"),
        ("Thu, 01 Feb 2024 09:00:00 GMT", "2024-02-01T09:00:00+00:00"),
        ("2024-02-01T09:00:00.250-0500", "2024-02-01T09:00:00.250000-05:00"),
        ("2024-02-30", None),
        ("2024-02-01 25:00", None),
        ("1 Marble 2024", None),
        ("1.2.24", None),
    ],
)
def test_spellings_of_a_date(text, iso):
    assert dates(text) == (iso, iso)


def test_the_last_of_many_rows_settles_the_first(export, db):
    add(db, export("a.csv", **{f"r{n}": "01/03/2024" for n in range(1_200)}, z="13/03/2024"))
    assert set(column(db, "day").values()) == {"2024-03-01", "2024-03-13"}


def test_a_later_export_settles_an_earlier_one_until_it_is_removed(export, db):
    summary = add(db, export("jan.csv", a="02/01/2024"))
    assert any("02/01/2024" in note and "--date-order" in note for note in summary.notes)
    assert "--date-order" not in str(add(db, export("feb.csv", b="13/02/2024")).notes)
    assert column(db, "day") == {"a": "2024-01-02", "b": "2024-02-13"}
    remove(db, "b", workers=1)
    assert column(db, "day") == {"a": "02/01/2024"}


def test_exports_that_disagree_keep_their_own_orders_however_they_arrive(export, db, tmp_path):
    uk = export("uk.csv", a="02/01/2024", b="13/01/2024")
    us = export("us.csv", "Day", c="02/01/2024", d="01/13/2024")
    other = export("other.csv", e="02/01/2024")
    add(db, other, uk)
    add(tmp_path / "us.db", us)
    merge(tmp_path / "merged.db", [db, tmp_path / "us.db"], workers=1)
    add(db, us)
    for path in (db, tmp_path / "merged.db"):
        assert column(path, "day") == {"a": "2024-01-02", "b": "2024-01-13", "e": "02/01/2024"}
        assert column(path, "Day") == {"c": "2024-02-01", "d": "2024-01-13"}
    assert check(db, workers=1).ok


def test_the_way_out_of_an_ambiguity_works_and_lasts(export, db):
    source = export("a.csv", a="02/01/2024")
    add(db, source)
    with KnowledgeBase.open(db) as kb:
        with pytest.raises(WhybaseError, match=r"a\.csv --date-order day-first"):
            kb.find("leak", where="day >= '2024-02'")
        assert kb.find("leak", where="day like '02/%'").count == 1
        assert add(db, source, date_order="month-first").added == 0
        assert kb.find("leak", where="day >= '2024-02'").count == 1
    add(db, source, export("uk.csv", b="02/01/2024", c="13/01/2024"))
    assert column(db, "day") == {"a": "2024-02-01", "b": "2024-01-02", "c": "2024-01-13"}


def test_semicolons_speak_for_a_decimal_comma_unless_something_disagrees(export, db):
    german = export("de.csv", "cost", ";", a="1.500", b="800")
    add(db, german)
    assert column(db, "cost") == {"a": 1500, "b": 800}
    assert "--decimal-mark" in add(db, export("us.csv", "cost", c="2.5")).notes[-1]
    add(db, german, decimal_mark="comma")
    assert column(db, "cost") == {"a": 1500, "b": 800, "c": 2.5}


@pytest.mark.parametrize(("beside", "cost"), [("12,5", 1.5), ("1,3", 1500)])
def test_another_field_settles_a_comma_unless_it_may_be_a_list(db, beside, cost):
    add(db, {"id": "a", "text": "A leak.", "cost": "1,500", "other": beside})
    with KnowledgeBase.open(db) as kb:
        assert kb.find("leak", where=f"cost = {cost}").count == 1


def test_a_row_without_an_id_is_known_in_another_spelling(db, tmp_path):
    for name, days in {
        "uk.csv": ["01/02/2024", "13/02/2024"],
        "iso.csv": ["2024-02-01", "2024-02-13"],
        "later.csv": ["02/01/2024"],
    }.items():
        (tmp_path / name).write_text("day,text\n" + "".join(f"{day},A leak.\n" for day in days))
        add(db, tmp_path / name)
    assert sorted(column(db, "day").values()) == ["2024-01-02", "2024-02-01", "2024-02-13"]


def test_a_workbook_s_own_number_is_never_thousands(db, tmp_path):
    book = openpyxl.Workbook()
    for row in [("id", "cost", "text"), ("a", 1.234, "A leak."), ("b", "12,5", "A fire.")]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    add(db, tmp_path / "a.xlsx")
    assert column(db, "cost") == {"a": 1.234, "b": 12.5}


def test_a_format_with_types_keeps_its_strings_but_for_dates(db):
    nested = [{"due": "01/02/2024", "zip": "12345"}, {"due": "13/02/2024", "zip": "n/a"}]
    add(db, *({"id": n, "text": "A leak.", "more": more} for n, more in enumerate(nested)))
    assert list(column(db, "more").values()) == [
        {"due": "2024-02-01", "zip": "12345"},
        {"due": "2024-02-13", "zip": "n/a"},
    ]


def test_what_pandas_calls_missing_is_null(db):
    frame = pd.DataFrame({"id": ["a", "b"], "text": ["A leak.", "A fire."]})
    frame["day"] = pd.to_datetime(["2024-01-31 10:00", None])
    frame["count"] = pd.array([3, None], dtype="Int64")
    frame["site"] = pd.array(["North", None], dtype="string")
    build(db, frame, parse=False, workers=1)
    assert column(db, "day") == {"a": "2024-01-31T10:00:00", "b": None}
    assert column(db, "count") == {"a": 3, "b": None}
    assert column(db, "site") == {"a": "North", "b": None}
