"""Rows of an Excel workbook's sheets, with each cell as text."""

import re
import warnings
from collections.abc import Iterator
from datetime import date, datetime, time
from typing import Any

from whybase.ingest.sources.inputs import BLOCK_BYTES, Input
from whybase.ingest.sources.tables.cut_text import trimmed
from whybase.ingest.sources.tables.headers import Hidden, Row

ZIP_SIGNATURE = b"PK\x03\x04"
_KIND = "an Excel workbook"
_MAX_COLUMNS = 16_384
_HIDING_TAG = re.compile(rb"""<(?:\w+:)?(col|row)(\s[^<>]*?\bhidden=["'](?:1|true)["'][^<>]*)""")
_NUMBER_ATTRIBUTE = re.compile(rb"""\b(r|min|max)=["'](\d+)""")


class _Number(str):
    """The text of a cell that the workbook holds as a number."""


def sheets(file: Input) -> dict[str, tuple[Iterator[Row], Hidden]]:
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
                    [trimmed(unescape(v)) if isinstance(v, str) else _as_text(v) for v in values],
                )

    # openpyxl warns of each style and extension that it would lose on saving.
    warnings.filterwarnings("ignore", module="openpyxl")
    with file.parsing(_KIND):
        workbook = openpyxl.load_workbook(file.zipped(), read_only=True, data_only=True)
        chosen = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        if file.table:
            chosen = [workbook[file.find_table([sheet.title for sheet in workbook.worksheets])]]
        return {sheet.title: (rows(sheet), _hidden(sheet)) for sheet in chosen}


def _hidden(sheet: Any) -> Hidden:
    """The hidden columns and rows, from the XML: openpyxl leaves them out when it streams."""
    columns, rows, rest = set[int](), set[int](), b""
    with sheet._get_source() as xml:
        while block := xml.read(BLOCK_BYTES):
            tags, _, rest = (rest[-BLOCK_BYTES:] + block).rpartition(b">")
            for kind, attributes in _HIDING_TAG.findall(tags):
                numbers = {
                    name: int(value) for name, value in _NUMBER_ATTRIBUTE.findall(attributes)
                }
                if kind == b"row":
                    rows.add(numbers.get(b"r", 0))
                else:
                    columns.update(range(numbers[b"min"], min(numbers[b"max"], _MAX_COLUMNS) + 1))
    return Hidden(columns, rows)


def typed(cell: str) -> str | float:
    """The cell, but a number with three decimals as a float: the text 1.234 could be 1,234."""
    return float(cell) if isinstance(cell, _Number) and cell[-4:-3] == "." else cell


def _as_text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, float):
        return _Number(f"{value:.15g}")  # Excel's own precision
    return "" if value is None else str(value)
