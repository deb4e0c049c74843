"""Dates as people and spreadsheets write them."""

import re
from datetime import datetime, timedelta
from functools import lru_cache

# dateutil would make a date of almost anything, so only these shapes are given to it.
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"""(?: (?P<either_order> \d\d?[-/]\d\d?[-/]\d{{4}} )
           | (?P<day_first> \d\d?\.\d\d?\.\d{{4}} )
           | \d{{4}}[-/.]\d\d?[-/.]\d\d?
           | \d\d?[- ]{_MONTH}[-, ]+\d{{4}}
           | {_MONTH}[ ]\d\d?,?[ ]\d{{4}} )
        (?: [T, ]+\d\d?:\d\d (?::\d\d(?:\.\d+)?)? (?:[ ]?[AP]M)? (?:Z|[-+]\d\d:?\d\d)? )?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
# Spreadsheets count days from this one. Five digits up to 69999 cover 1927 to 2091.
_DAY_ZERO = datetime(1899, 12, 30)
_DAY_NUMBER = re.compile(r"[1-6]\d{4}(?:\.\d+)?", re.ASCII)
_SECONDS_A_DAY = 86_400


def dates(cell: str) -> tuple[str | None, str | None]:
    """The cell in ISO form if the month comes first, and if the day does."""
    shape = _DATE.fullmatch(cell)
    if shape is None:
        return None, None
    if not shape["either_order"]:
        date = cell if is_iso(cell) and ":" not in cell else _iso(cell, bool(shape["day_first"]))
        return date, date
    first, second, _ = map(int, re.split("[-/]", shape["either_order"]))
    return _iso(cell, False) if first <= 12 else None, _iso(cell, True) if second <= 12 else None


def is_iso(cell: str) -> bool:
    return bool(_ISO_DAY.match(cell))


def numbered_day(cell: str) -> str | None:
    """Read the number that a spreadsheet shows for a date that has lost its format."""
    if not _DAY_NUMBER.fullmatch(cell):
        return None
    moment = _DAY_ZERO + timedelta(seconds=round(float(cell) * _SECONDS_A_DAY))
    return moment.isoformat().removesuffix("T00:00:00")


@lru_cache(10_000)
def _iso(cell: str, day_first: bool) -> str | None:
    from dateutil import parser

    try:
        moment = parser.parse(cell, dayfirst=day_first)
        return moment.isoformat() if ":" in cell else moment.date().isoformat()
    except (ValueError, OverflowError):
        return None
