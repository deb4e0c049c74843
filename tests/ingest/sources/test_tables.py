import csv
import datetime
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest

from whybase.errors import WhybaseError
from whybase.ingest.sources.tables.table import column, read_rows, read_table


@pytest.fixture
def workbook(tmp_path):
    def write(**sheets):
        book = openpyxl.Workbook(write_only=True)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    return write


@pytest.mark.parametrize("seed", range(30))
def test_whatever_the_csv_module_writes_is_read_back(tmp_path, seed):
    rng = random.Random(seed)
    words = ["rain", "fell,", "so;", '"it"', "6'", "a|b", "line\nbreak", "é"]
    rows = [["id", "first", "second"]] + [
        [str(n), *(" ".join(rng.choices(words, k=rng.randint(1, 9))) for _ in range(2))]
        for n in range(rng.randint(1, 8))
    ]
    with (tmp_path / "a.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=rng.choice(",;\t|")).writerows(rows)
    assert [row.cells for row in read_rows(tmp_path / "a.csv")] == rows


def test_a_table_gives_names_and_numbered_rows(save):
    table = read_table(save("a.csv", "My pairs\n\nFirst Text;Label\nit rained;cause\n"), ["label"])
    assert table.names == ["First Text", "Label"]
    assert column(table, "arg1", "first_text") == 0
    assert list(table.rows) == [(4, ["it rained", "cause"])]


def test_a_table_with_no_header_keeps_its_first_row(read, save):
    documents = read(save("a.csv", "7,Rain fell all day.\n8,The seal wore out.\n"))
    assert [(d.name, d.row, d.metadata) for d in documents] == [
        ("a.csv:1", 1, {"column 1": "7"}),
        ("a.csv:2", 2, {"column 1": "8"}),
    ]


@pytest.mark.parametrize("title", ["", "Notes from the night shift.\n\n"])
def test_commas_in_a_single_column_are_punctuation(texts, save, title):
    lines = ["Rain fell, so it flooded.", "It dried.", "Wind, hail and snow came."]
    assert texts(save("a.csv", title + "\n".join(["Comment", *lines]))) == lines


def test_a_single_column_may_have_a_comma_in_every_row(texts, save):
    lines = ["printer broken, cannot print", "disk full, cannot save"]
    assert texts(save("a.csv", "\n".join(["Comment", *lines]))) == lines


def test_an_open_quote_does_not_swallow_the_rows_below(texts, save, log):
    path = save("a.csv", 'id,text\n1,"Rain fell.\n2,Mud came.\n3,"Wind, too."\n')
    assert texts(path) == ['"Rain fell.', "Mud came.", "Wind, too."]
    assert log.lines() == ["Repaired 1 (a stray quotation mark): a.csv:2."]


def test_quotes_in_an_unquoted_tsv_are_text(texts, save):
    lines = ['"Stop," he said.', '"It fell.', "Mud came.", 'It was wet."']
    rows = "".join(f"{n}\t{line}\n" for n, line in enumerate(lines))
    assert texts(save("a.tsv", "id\ttext\n" + rows)) == lines


def test_an_unquoted_comma_is_put_back_or_reported(texts, save, log):
    assert texts(save("a.csv", "id,text\n1,It fell, hard.\n2,It rose.\n")) == [
        "It fell, hard.",
        "It rose.",
    ]
    assert texts(save("b.csv", "text,year\nIt fell to earth, hard.,2010\nIt rose.,2011\n")) == [
        "It rose."
    ]
    assert log.skipped.examples == {"more cells than columns": ["b.csv:2"]}


def test_a_workbook_gives_every_sheet_that_has_the_text(read, workbook, log):
    header = [None, "Day", "Code", "Summary"]
    path = workbook(
        Notes=[["About"], ["Exported in May."]],
        North=[["Faults"], [], header, [None, datetime.date(2024, 1, 31), "007", "It wore out."]],
        South=[header, [], [], [None, None, 12.0, "Rain fell_x000D_\nall day."]],
    )
    assert [(d.name, d.text, d.metadata) for d in read(path)] == [
        ("a.xlsx:North:4", "It wore out.", {"Day": "2024-01-31", "Code": "007"}),
        ("a.xlsx:South:4", "Rain fell\r\nall day.", {"Code": "12"}),
    ]
    assert log.skipped.examples == {'a sheet with no text under "Summary"': ["a.xlsx:Notes"]}
    assert len({document.row for document in read(path)}) == 2
    assert [document.name for document in read(f"{path}:south")] == ["a.xlsx:South:4"]


def test_a_workbook_with_xml_entities_is_refused(read, workbook, tmp_path):
    plain = zipfile.ZipFile(workbook(Data=[["text"], ["Rain fell."]]))
    with plain, zipfile.ZipFile(tmp_path / "b.xlsx", "w") as changed:
        for name in plain.namelist():
            doctype = b'<!DOCTYPE x [<!ENTITY a "b">]><worksheet'
            changed.writestr(name, plain.read(name).replace(b"<worksheet", doctype))
    with pytest.raises(WhybaseError, match="cannot be read as an Excel workbook"):
        read(tmp_path / "b.xlsx")


@pytest.mark.parametrize(
    "layout",
    [
        "ref,kind,what\nA,comment,{}\nB,message,{}\nC,other,{}\n",
        "ref,what\n\nA,{}\nB,{}\nC,{}\n",
        "ref,what\nA,{}\nB,{}\nC,{}\n",
        "{}\n{}\n{}\n",
    ],
)
def test_a_row_without_a_full_stop_is_not_taken_for_the_header(texts, save, layout):
    rows = ["Pump broke down today", "Seal leaked on the floor", "Fan fell off, then broke"]
    assert texts(save("a.csv", layout.format(*rows))) == rows


def test_a_row_has_one_name_whether_its_workbook_or_its_sheet_is_read(read, workbook):
    path = workbook(Log=[["site", "text"], ["north", "Rain caused a flood."]])
    names = [[document.name for document in read(source)] for source in (path, Path(f"{path}:Log"))]
    assert names == [["a.xlsx:Log:2"]] * 2


def test_a_short_entry_in_a_list_without_a_header_loses_no_row(read, tmp_path):
    rows = [
        "pump failed because of rust",
        "belt slipped and then broke",
        "Notes",
        "fan hit the guard",
    ]
    (tmp_path / "list.csv").write_text("\n".join(rows))
    assert [document.text for document in read(tmp_path / "list.csv")] == rows
