"""A CSV, TSV or xlsx file as people save it: any separator, a title on top, empty rows."""

from collections.abc import Collection, Iterator
from itertools import chain, islice
from pathlib import Path

from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.tables.column_names import name_key
from whybase.ingest.sources.tables.csv_rows import delimited_rows
from whybase.ingest.sources.tables.headers import (
    SAMPLE_ROWS,
    Hidden,
    Row,
    Table,
    as_table,
    filled_rows,
)
from whybase.ingest.sources.tables.xlsx_rows import ZIP_SIGNATURE, sheets

__all__ = ["Row", "Table", "column", "main_rows", "read_rows", "read_table", "tables"]


def read_rows(path: Path | str) -> list[Row]:
    """Every filled row, header or not."""
    with Input(path) as file:
        return list(main_rows(file))


def read_table(path: Path | str, expected: Collection[str] = ()) -> Table:
    """The column names and the rows below them. `expected` names help to find the header."""
    return as_table(read_rows(path), expected)


def column(table: Table, *names: str) -> int | None:
    """The position of the first of these names that the table has, however it is spelt."""
    keys = [name_key(name) for name in table.names]
    return next((keys.index(key) for key in map(name_key, names) if key in keys), None)


def tables(
    file: Input, expected: Collection[str] = (), header_row: int | None = None
) -> list[Table]:
    """One streaming table for each sheet."""
    return [
        as_table(rows, expected, sheet, header_row)._replace(hidden=hidden)
        for sheet, (rows, hidden) in _sheets(file).items()
    ]


def main_rows(file: Input) -> Iterator[Row]:
    """Stream the filled rows of a text table, or of a workbook's fullest sheet."""
    streams = [filled_rows(rows) for rows, _ in _sheets(file).values()]
    samples = {rows: list(islice(rows, SAMPLE_ROWS)) for rows in streams}
    fullest = max(streams, key=lambda rows: sum(len(r.cells) for r in samples[rows]), default=None)
    return chain(samples[fullest], fullest) if fullest else iter(())


def _sheets(file: Input) -> dict[str, tuple[Iterator[Row], Hidden]]:
    if file.head.startswith(ZIP_SIGNATURE):
        return sheets(file)
    return {"": (delimited_rows(file), Hidden())}
