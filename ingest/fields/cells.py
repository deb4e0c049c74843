"""What one value can mean, before its column is looked at."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from whybase.english.amounts import MISSING, numbers
from whybase.english.dates import dates, numbered_date

_MAX_CHARS = 60
_BOOLEANS = {"true": True, "false": False}
# Digits that are no number: 02134, sixteen or more of them, 1.2.3, 9:30.
_CODE = re.compile(r"\d+|\d+(?:\.\d+){2,}|\d+(?::\d\d){1,2}", re.ASCII)
_TWO_YEARS = re.compile(r"[12]\d(\d\d)[-/](\d\d)", re.ASCII)
_DOTTED_DATE = re.compile(r"\d\d?\.\d\d?\.")


class Cell(NamedTuple):
    """`kind` is number, date, dotted date, boolean, code, fiscal year, missing or text.

    A number has a reading with a decimal point and one with a comma, and a date with the month
    first and with the day first. None marks one that is impossible.
    """

    kind: str
    readings: tuple[Any, Any] = (None, None)

    @property
    def meanings(self) -> set[Any]:
        return set(self.readings) - {None}


_TEXT = Cell("text")


def read_cell(value: object) -> Cell:
    if isinstance(value, str):
        return _read_string(value.strip()) if len(value) <= _MAX_CHARS else _TEXT
    if isinstance(value, int | float):
        return Cell("boolean" if isinstance(value, bool) else "number", (value, value))
    return Cell("missing") if value is None else _TEXT


def spellings(text: str) -> list[str]:
    """The text, then each value that some column might make of it. "" is a missing one."""
    cell = read_cell(text)
    found = [text, *(str(reading).lower() for reading in cell.readings if reading is not None)]
    if cell.kind == "number" and (day := numbered_date(text)):
        found.append(day.lower())
    if cell.kind == "missing":
        found.append("")
    return list(dict.fromkeys(spelling.removesuffix("t00:00:00") for spelling in found))


def may_be_equal(one: str, other: str) -> bool:
    """Whether two spellings may be of one value: 01/02/2024 and 2024-02-01, but not 02/01/2024."""
    first, second = read_cell(one), read_cell(other)
    if first.kind == second.kind != "number" and len(first.meanings) == len(second.meanings) == 2:
        return first == second
    return not set(spellings(one)).isdisjoint(spellings(other))


@lru_cache(100_000)
def _read_string(text: str) -> Cell:
    if MISSING.fullmatch(text):
        return Cell("missing")
    if (truth := _BOOLEANS.get(text.lower())) is not None:
        return Cell("boolean", (truth, truth))
    if (amounts := numbers(text)) != (None, None):
        return Cell("number", amounts)
    if (days := dates(text)) != (None, None):
        return Cell("dotted date" if _DOTTED_DATE.match(text) else "date", days)
    if (years := _TWO_YEARS.fullmatch(text)) and (int(years[1]) + 1) % 100 == int(years[2]):
        return Cell("fiscal year")
    return Cell("code") if _CODE.fullmatch(text) else _TEXT
