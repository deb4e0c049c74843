"""Documents from the rows of a CSV, TSV or xlsx file."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from whybase.ingest.sources.decoding import head_text
from whybase.ingest.sources.document import SEMICOLONS, UNTYPED, Document
from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.layout import choose_layout
from whybase.ingest.sources.options import Wanted
from whybase.ingest.sources.records import Record, Records
from whybase.ingest.sources.tables.column_names import name_key, text_keys
from whybase.ingest.sources.tables.csv_rows import find_separator
from whybase.ingest.sources.tables.table import Table, tables
from whybase.ingest.sources.tables.xlsx_rows import ZIP_SIGNATURE, typed


def read_spreadsheet(file: Input, wanted: Wanted) -> Iterator[Document]:
    """Read the sheet with most text, and every other that has the same text columns."""
    has_semicolons = (
        not file.head.startswith(ZIP_SIGNATURE) and find_separator(head_text(file)) == ";"
    )
    notation = (UNTYPED, SEMICOLONS) if has_semicolons else (UNTYPED,)
    sheets = {
        table.sheet: Records(
            file.source, file.name, _records(file, table, wanted), notation=notation
        )
        for table in tables(file, wanted.field_names, wanted.header_row)
    }
    sheets = {title: records for title, records in sheets.items() if records.sample}
    if not sheets and wanted.header_row:
        problem = f"has no column names in row {wanted.header_row} with data below them"
        raise file.unreadable(f"{problem}. Check --header-row")
    if not sheets:
        raise file.unreadable("has no rows of data. Check that the export finished")
    # Width counts too, so that a wordy sheet of notes does not outweigh a small table.
    main = max(sheets.values(), key=lambda s: s.profile.words(wanted) * len(s.sample[0].value))
    text_names = [name for (name,) in choose_layout(main.profile, wanted, file.log).text]
    alike = replace(wanted, text_fields=text_names, all_required=False)
    rows_before = 0  # so that no two documents of the workbook have the same place
    for title, records in sheets.items():
        if records is not main and not records.profile.words(alike):
            file.log.skip(f'a sheet with no text under "{text_names[0]}"', f"{file.name}:{title}")
            continue
        if title:  # so a row has one name, whether its workbook or its sheet was asked for
            records.label = f"{file.name}:{title}"
        row = 0
        for document in records.documents(alike, file.log):
            row = document.row or row
            yield document._replace(row=document.row and rows_before + row)
        rows_before += row + 1


def _records(file: Input, table: Table, wanted: Wanted) -> Iterator[Record]:
    if table.header and table.header.line > 1:
        message = f"The column names of {file.name} are taken from row {table.header.line}."
        file.log.note(message, topic="rows above the header")
    width = len(table.names)
    hidden = _hidden_names(file, table, wanted)
    for line, cells in table.rows:
        fields: dict[str, Any] = dict(zip(table.names, cells, strict=False))
        if table.sheet:
            fields |= {f"column {n}": cell for n, cell in enumerate(cells[width:], width + 1)}
            fields = {name: typed(cell) for name, cell in fields.items() if name not in hidden}
            if line in table.hidden.rows:
                file.log.hidden_rows.add("hidden rows", f"{file.name}:{table.sheet}:{line}")
        elif len(cells) > width:
            # A separator typed without quotes, which can be put back only if the text comes last.
            tail = ", ".join(cells[width - 1 :])
            if any(cell.count(" ") > tail.count(" ") for cell in cells[: width - 1]):
                file.log.skip("more cells than columns", file.place(line))
                continue
            file.log.repair("extra cells, joined to the last column", file.place(line))
            fields[table.names[-1]] = tail
        yield Record(line, fields)


def _hidden_names(file: Input, table: Table, wanted: Wanted) -> set[str]:
    """The hidden columns that no option names, which are left out."""
    names = dict(enumerate(table.names, 1))
    named = set(map(name_key, wanted.field_names))
    hidden = {names.get(number, f"column {number}") for number in table.hidden.columns}
    hidden = {name for name in hidden if not named & text_keys(name)}
    if listed := ", ".join(f'"{name}"' for name in table.names if name in hidden):
        file.log.note(f"Left out the hidden columns of {file.name}: {listed}. Unhide any you want.")
    return hidden
