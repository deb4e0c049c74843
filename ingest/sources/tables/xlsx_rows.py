"""Rows of an Excel workbook's sheets, with each cell as text."""

import warnings
from collections.abc import Iterator
from datetime import date, datetime, time
from typing import Any

from whybase.ingest.sources.inputs import Input
from whybase.ingest.sources.tables.headers import Row

ZIP_SIGNATURE = b"PK\x03\x04"
_KIND = "an Excel workbook"


class _Number(str):
    pass


def sheets(file: Input) -> dict[str, Iterator[Row]]:
    """The rows of each visible sheet, or of the one that the user named."""
    import openpyxl
    from openpyxl.utils.escape import unescape

    def rows(sheet: Any) -> Iterator[Row]:
        # Some programs record a wrong size, which would cut the sheet short.
        sheet.reset_dimensions()
        with file.parsing(_KIND):
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                yield Row(
                    number,
                    [unescape(v).strip() if isinstance(v, str) else _as_text(v) for v in values],
                )

    # openpyxl warns of each style and extension that it would lose on saving.
    warnings.filterwarnings("ignore", module="openpyxl")
    with file.parsing(_KIND):
        workbook = openpyxl.load_workbook(file.zipped(), read_only=True, data_only=True)
    if not file.table:
        return {s.title: rows(s) for s in workbook.worksheets if s.sheet_state == "visible"}
    title = file.find_table([sheet.title for sheet in workbook.worksheets])
    return {title: rows(workbook[title])}


def typed(cell: str) -> str | float:
    """A number such as 1.234 as the workbook had it, since as text it could be thousands."""
    return float(cell) if isinstance(cell, _Number) and cell[-4:-3] == "." else cell


def _as_text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, float):
        return _Number(f"{value:.15g}")  # Excel's own precision
    return "" if value is None else str(value)
