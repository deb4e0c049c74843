"""Divides the documents as `--by` says: by a field's values, or into years, quarters or months."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from whybase.answers.filters.fields import (
    Field,
    Value,
    field_values,
    find_field,
    grouping_field,
    unsettled,
)
from whybase.answers.filters.ordering import as_text, documents_by, every_document
from whybase.database.caching import cached
from whybase.database.integer_arrays import Integers
from whybase.database.store import Store
from whybase.english.dates import DAY_NUMBER, dates, period
from whybase.errors import WhybaseError

MONTHS_IN = {"year": 12, "quarter": 3, "month": 1}
_CALL = re.compile(r"\s*(\w+)\s*\((.*)\)\s*")
_YEAR = re.compile(r"1[89]\d\d|20\d\d", re.ASCII)
_YEAR_NAME = re.compile(r"year|(?<![a-z])(?:yr|fy|yyyy)(?![a-z])", re.IGNORECASE)
_QUARTER = re.compile(r"(?=.*\b([12]\d{3})(?!\d))(?=.*q([1-4]))[-/ q\d]{6,7}", re.IGNORECASE)
# A longer gap is listed as one period, so that a stray 1900-01-01 does not add 1,400 months.
_LONGEST_GAP = 24


class Dated(NamedTuple):
    month: int  # the first that it covers, counted from year 0
    months: int  # that it covers; 0 for a day or a time


class Division(NamedTuple):
    groups: dict[str | None, Integers]  # in order, and last the documents with no value
    periods: tuple[str, ...] = ()  # the groups that are periods, and the gaps between them
    is_time: bool = False
    notes: tuple[str, ...] = ()


def divide(store: Store, by: str, scope: Integers | None) -> Division:
    store.require("sentences", "--by")
    call = None if find_field(store, by) else _CALL.fullmatch(by)
    if call and call[1].lower() in MONTHS_IN:
        name = call[2].strip()
        field = grouping_field(store, name if find_field(store, name) else name.strip("\"'`[]"))
        unit = call[1].lower()
    elif call and find_field(store, call[2].strip()):
        raise WhybaseError(f"--by has no {call[1]}(). It has year(), quarter() and month().")
    else:
        field, unit = grouping_field(store, by), None
    return _of_all(store, field, unit) if scope is None else _divide(store, field, unit, scope)


def _divide(store: Store, field: Field, unit: str | None, scope: Integers) -> Division:
    return _by_period(store, field, unit, scope) if unit else _by_value(store, field, scope)


@cached
def _of_all(store: Store, field: Field, unit: str | None) -> Division:
    return _divide(store, field, unit, every_document(store))


def _by_period(store: Store, field: Field, unit: str, scope: Integers) -> Division:
    if field.ambiguous and (field.type != "text" or any(dates(field.ambiguous))):
        raise WhybaseError(unsettled(store, field))
    found, months = dates_of(store, field), MONTHS_IN[unit]
    if not found:
        example = next((as_text(own[0]) for own in field_values(store, field).values()), "")
        held = f'values such as "{example[:40]}"' if example else "no values"
        raise WhybaseError(
            f'{unit}() needs dates, and "{field.name}" holds {held}. '
            "`info` lists the fields with their types."
        )
    if (finest := min(dated.months for dated in found.values())) > months:
        coarser = _unit_of(finest)
        raise WhybaseError(
            f'"{field.name}" holds whole {coarser}s, so it has no {unit}s. '
            f'Pass --by "{coarser}({field.name})".'
        )
    members: dict[int, list[int]] = {}
    undated = []
    for id in scope.tolist():
        if id in found and found[id].months <= months:
            members.setdefault(found[id].month // months, []).append(id)
        else:
            undated.append(id)
    labels = {number: _label(number, unit) for number in sorted(members)}
    groups: dict[str | None, Integers] = {labels[n]: np.array(members[n]) for n in labels}
    if undated:
        groups[None] = np.array(undated)
    return Division(groups, _with_gaps(labels, unit), True)


def _by_value(store: Store, field: Field, scope: Integers) -> Division:
    """A group for each value as it is written. They are periods if all are years, say."""
    groups = documents_by(store, field.name, scope)
    sizes = {dated.months for dated in dates_of(store, field).values()}
    if field.ambiguous or not sizes:
        return Division(groups)
    if len(sizes) > 1 or sizes == {0}:
        advice = f'For a trend, pass --by "year({field.name})", or quarter() or month().'
        is_time = field.type == "date"
        return Division(groups, (), is_time, (advice,) * is_time)
    (months,) = sizes
    if not _holds_periods(store, field, months):
        return Division(groups)
    read = {value: _read(value, field) for value in groups if value}
    numbered = sorted((dated.month // months, value) for value, dated in read.items() if dated)
    labels = dict(numbered)
    if len(labels) < len(numbered):  # one period, spelt in two ways
        return _by_period(store, field, _unit_of(months), scope)
    in_order = {value: groups[value] for value in labels.values()} | groups
    return Division(in_order, _with_gaps(labels, _unit_of(months)), True)


def _holds_periods(store: Store, field: Field, months: int) -> bool:
    """Whether values that can be read as periods are meant so. Depths of 1850 and 2000 are not."""
    found, values = dates_of(store, field), field_values(store, field)
    if field.type == "date" or (months == 12 and _YEAR_NAME.search(field.name)):
        return True
    if field.type == "text":
        return 2 * len(found) > len(values)
    numbers = {dated.month // months for dated in found.values()}
    is_dense = len(numbers) > 2 and 2 * len(numbers) > max(numbers) - min(numbers)
    return is_dense and len(found) == len(values)


@cached
def dates_of(store: Store, field: Field) -> dict[int, Dated]:
    """Each document's earliest date. Among numbers, a few that look like dates are not."""
    values, read = field_values(store, field), cache(lambda value: _read(value, field))
    earliest = {id: min(filter(None, map(read, own)), default=None) for id, own in values.items()}
    found = {id: dated for id, dated in earliest.items() if dated}
    return found if field.type in ("date", "text") or 2 * len(found) > len(values) else {}


def _read(value: Value, field: Field) -> Dated | None:
    text = as_text(value)
    if _YEAR.fullmatch(text):
        return Dated(12 * int(text), 12)
    if quarter := _QUARTER.fullmatch(text):
        return Dated(12 * int(quarter[1]) + 3 * (int(quarter[2]) - 1), 3)
    # A cost of 25000 is no spreadsheet's day, and the fiscal year 2011-12 is no December.
    is_other = DAY_NUMBER.fullmatch(text) or (field.type == "code" and not text.isdigit())
    if len(text) <= 4 or (is_other and field.type != "date") or not (found := period(text)):
        return None
    first, last = found
    return Dated(12 * first.year + first.month - 1, int(last.day > first.day))


def _unit_of(months: int) -> str:
    return next(unit for unit, size in MONTHS_IN.items() if size == months)


def _label(number: int, unit: str) -> str:
    year, part = divmod(number, 12 // MONTHS_IN[unit])
    return f"{year}" + {"year": "", "quarter": f"-Q{part + 1}", "month": f"-{part + 1:02}"}[unit]


def _with_gaps(labels: dict[int, str], unit: str) -> tuple[str, ...]:
    """The labels in order, with those of the empty periods between them."""
    periods: list[str] = []
    is_run_together = all(map(str.isdigit, labels.values()))  # 199901

    def names(numbers: Iterable[int]) -> list[str]:
        return [_label(n, unit).replace("-", "" if is_run_together else "-") for n in numbers]

    previous = min(labels, default=0)
    for number, label in labels.items():
        gap = range(previous + 1, number)
        is_long = len(gap) > _LONGEST_GAP
        periods += [" to ".join(names([gap[0], gap[-1]]))] if is_long else names(gap)
        periods.append(label)
        previous = number
    return tuple(periods)
