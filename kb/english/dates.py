"""Dates as people, spreadsheets and programs write them."""

import re
from datetime import UTC, date, datetime, time, timedelta

_MONTHS = (
    "january february march april may june july august september october november december"
).split()
_YEAR = r"(?P<year>\d{4}|\d\d)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_NAME = r"(?P<month>[a-z]{3,9})\.?"
_CLOCK = (
    r"(?:(?:T|[ ,:]+(?:at )?)(?P<hour>\d\d?)(?P<clock>:\d\d(?::\d\d(?:[.,]\d+)?)?)"
    r" ?(?:(?P<half>[ap])\.?m\.?)? ?(?P<zone>Z|[A-Z]{2,3}T|UTC)?(?P<offset>[-+]\d\d(?::?\d\d)?)?)?"
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_DAYS = (
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    rf"(?P<either>\d\d?)[-/](?P<other>\d\d?)[-/]{_YEAR}",
    # 31.01.24 is a date, but 3.1.24 is a version.
    rf"(?=.{{3,5}}\.\d{{4}}|\d\d\.\d\d\.)(?P<either>\d\d?)\.(?P<other>\d\d?)\.{_YEAR}",
    rf"{_DAY}[-/. ]*{_NAME}[-/, ]*{_YEAR}",
    rf"{_NAME}[-/ ]{_DAY}[-/, ]+{_YEAR}",
)
_YEAR_LAST = rf"{_WEEKDAY}{_NAME} {_DAY}{_CLOCK} (?P<year>\d{{4}})"  # as Unix and Java print it
_WHOLE_MONTHS = (
    r"(?P<year>[12]\d{3})[-/](?P<month>\d\d?)",
    r"(?P<month>\d\d?|[a-z]{3,9})\.?[-/ ](?P<year>[12]\d{3})",
)
_SHAPES = [
    re.compile(shape, re.IGNORECASE | re.ASCII)
    for shape in (*(_WEEKDAY + day + _CLOCK for day in _DAYS), _YEAR_LAST, *_WHOLE_MONTHS)
]
# Reports look back further than ahead: PHMSA's have pipes from "1/1/46". A pivot that moved with
# the clock would make two builds differ.
_FIRST_TWO_DIGIT_YEAR = 1940

# Spreadsheets count days from this one. Five digits up to 69999 cover 1927 to 2091.
_DAY_ZERO = datetime(1899, 12, 30)
DAY_NUMBER = re.compile(r"[1-6]\d{4}(?:\.\d+)?", re.ASCII)
_RUN_TOGETHER = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)?", re.ASCII)
_UNIX_TIME = re.compile(r"(1\d{9}|[6-9]\d{8})(?:\d{3}|\.\d+)?", re.ASCII)  # or in milliseconds


def dates(text: str) -> tuple[str | None, str | None]:
    """A day, time or month in ISO form: read with the month first, and with the day first."""
    text = " ".join(text.split())
    parts = next((found.groupdict() for shape in _SHAPES if (found := shape.fullmatch(text))), {})
    if "either" in parts:
        either, other = parts["either"], parts["other"]
        return _iso(either, other, parts), _iso(other, either, parts)
    iso = _iso(parts["month"], parts.get("day"), parts) if parts else None
    return iso, iso


def numbered_date(text: str) -> str | None:
    """The ISO form of 202401, 20240131, a Unix time or a spreadsheet's number for a day."""
    if DAY_NUMBER.fullmatch(text):
        moment = _DAY_ZERO + timedelta(seconds=round(float(text) * 86_400))
        return moment.isoformat().removesuffix("T00:00:00")
    if seconds := _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(int(seconds[1]), UTC).isoformat()
    parts = _RUN_TOGETHER.fullmatch(text)
    return dates("-".join(filter(None, parts.groups())))[0] if parts else None


def period(text: str) -> tuple[datetime, datetime] | None:
    """The first and last moments of a year, month, day or time, unless it has two readings."""
    if re.fullmatch(r"[12]\d{3}", text, re.ASCII):
        return datetime(int(text), 1, 1), datetime.combine(date(int(text), 12, 31), time.max)
    readings = {iso for iso in (*dates(text), numbered_date(text)) if iso}
    if len(readings) != 1:
        return None
    iso = readings.pop()
    is_month = iso.count("-") == 1
    first = last = datetime.fromisoformat(iso + "-01" * is_month)
    if is_month:
        last = (first + timedelta(31)).replace(day=1) - timedelta(1)
    return first, last if "T" in iso else datetime.combine(last, time.max)


def _iso(month: str, day: str | None, parts: dict[str, str]) -> str | None:
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year = _FIRST_TWO_DIGIT_YEAR + (year - _FIRST_TWO_DIGIT_YEAR) % 100
    named = (n for n, name in enumerate(_MONTHS, 1) if name.startswith(month.lower()))
    try:
        whole_day = date(year, int(month) if month.isdigit() else next(named, 0), int(day or 1))
        if not parts.get("hour"):
            return whole_day.isoformat() if day else whole_day.isoformat().removesuffix("-01")
        hour = int(parts["hour"])
        if parts["half"] and hour <= 12:
            hour = hour % 12 + 12 * (parts["half"] in "pP")
        offset = parts["offset"] or "Z" * ((parts["zone"] or "").upper() in ("Z", "UTC", "GMT"))
        clock = time.fromisoformat(f"{hour:02}{parts['clock']}{offset}")
        return datetime.combine(whole_day, clock).isoformat()
    except ValueError:
        return None
