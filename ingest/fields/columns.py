"""The type of a field, from all its values, and the form in which each is stored."""

import re
from collections import Counter
from functools import cached_property
from typing import Any

from whybase.english.dates import DAY_NUMBER, numbered_date
from whybase.ingest.fields.cells import Cell

_DATE_NAME = re.compile(r"\bdate\b")
_TIME_NAME = re.compile(r"\b(?:date|day|month|period|(?:date)?time|timestamp|created|updated|at)\b")
_VERSION_NAME = re.compile(r"\b(?:ver|versions?|release|firmware|revision|section)$")
_VERSION = re.compile(r"\d\d?(?:\.(?:0|[1-9]\d?))?")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_PANDAS_NULLS = ("NaT", "<NA>")


class Column:
    """The type of one field, which is known once every value has been added, in any order."""

    def __init__(self, name: str) -> None:
        self._name = " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)).lower()
        self._kinds: Counter[str] = Counter()
        self._numbers_are_dates = bool(_TIME_NAME.search(self._name))  # until one is no date
        self._has_points = self._has_several_points = False
        self._versions: set[str] | None = set()  # until a number cannot be one

    def add(self, value: Any, cell: Cell) -> None:
        self._kinds[cell.kind.removeprefix("dotted ")] += 1
        if cell.kind == "code":
            self._has_several_points |= "." in value
        elif cell.kind == "number":
            text = str(value)
            self._numbers_are_dates = self._numbers_are_dates and self._is_numbered_date(text)
            self._has_points |= "." in text
            if self._versions is not None and _VERSION.fullmatch(text):
                self._versions.add(text)
            else:
                self._versions = None

    @cached_property
    def type(self) -> str:
        kinds = self._kinds
        half = (kinds.total() - kinds["missing"]) / 2
        if kinds["fiscal year"] and kinds["fiscal year"] + kinds["date"] > half:
            return "code"  # beside 2012-13, 2011-12 is no month
        if kinds["date"] + (kinds["number"] if self._numbers_are_dates else 0) > half:
            return "date"
        if kinds["number"] + kinds["code"] > half:
            return "code" if self._holds_codes() else "number"
        return "boolean" if kinds["boolean"] > half else "text"

    def stored(self, value: str, cell: Cell, meaning: Any, *, untyped: bool) -> Any:
        """The value to store for a string.

        In a format with types, such as JSON, a string stays as it is unless it would be misread.
        """
        if cell.kind == "missing":
            is_null = value in _PANDAS_NULLS or (untyped and self.type != "text")
            return None if is_null else value
        if meaning is None or self.type == "code":
            return value
        if cell.kind.endswith("date"):
            if not _ISO_DAY.match(meaning):  # "May 2024" or 2011-12 is a month only among dates
                return meaning if self.type == "date" else value
            return value if _ISO_DAY.match(value) and not untyped else meaning
        has_day_numbers = untyped and self.type == "date" and self._numbers_are_dates
        if has_day_numbers and DAY_NUMBER.fullmatch(value):
            return numbered_date(value)
        is_misread = cell.readings[0] not in (None, meaning)
        is_converted = untyped and self.type != "text" and "%" not in value
        return meaning if is_misread or is_converted else value

    def _is_numbered_date(self, text: str) -> bool:
        # Five digits under "time" are more likely seconds than a day.
        is_day_number = DAY_NUMBER.fullmatch(text)
        return bool(_DATE_NAME.search(self._name) if is_day_number else numbered_date(text))

    def _holds_codes(self) -> bool:
        """Whether the numbers are versions, or codes with leading zeros, such as postcodes."""
        if not self._has_points:
            return self._kinds["code"] > 0
        versions = self._versions or set()
        has_1_1_and_1_10 = any("." in text and f"{text}0" in versions for text in versions)
        shows_versions = self._has_several_points or has_1_1_and_1_10
        return bool(versions and (shows_versions or _VERSION_NAME.search(self._name)))
