"""Puts a field's values in order, as its type says, to compare them or to group by them."""

import json
import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from datetime import UTC, datetime
from decimal import Decimal
from functools import cache, lru_cache
from itertools import chain
from typing import Any

import numpy as np

from whybase.answers.filters.fields import (
    Field,
    Value,
    field_values,
    grouping_field,
    naming_field,
    unsettled,
)
from whybase.answers.filters.several_values import split_values
from whybase.database.caching import cached
from whybase.database.integer_arrays import Integers, read_columns
from whybase.database.store import Store
from whybase.english.amounts import numbers
from whybase.english.dates import dates, period
from whybase.english.tokens import fold
from whybase.errors import WhybaseError

# Gives a value's place in one order, or None if it has none there: "unknown" among numbers.
Scale = Callable[[Value], Any]
# A Decimal is a number as the user spelt it, so that version 1.10 is not 1.1.
Operand = str | float | Decimal

_YEAR_FIRST = re.compile(r"[12]\d{3}\b")


def as_text(value: Value) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if isinstance(value, str) else json.dumps(value)


def as_number(value: Value) -> float | None:
    if not isinstance(value, str):
        return value
    truth = {"false": 0, "true": 1}.get(value.lower())
    if found := [number for number in (*numbers(value), truth) if number is not None]:
        return found[0]
    try:
        number = int(value) if value.isdigit() else float(value)  # 007, +5, 1e3
    except ValueError:
        return None
    return number if abs(number) < math.inf else None


def as_moment(value: Value) -> datetime | None:
    """When a date begins, by the clock of the place that wrote it."""
    found = period(as_text(value))
    return found and found[0].replace(tzinfo=None)


def _as_instant(value: Value) -> datetime | None:
    found = period(as_text(value))
    return found and found[0].replace(tzinfo=found[0].tzinfo or UTC)


def _as_code(value: Value) -> tuple[tuple[int, str], ...] | None:
    """A key that orders a code part by part, so that 1.10 comes after 1.9."""
    parts = re.split("[-./:]", as_text(value).removesuffix(".0"))
    digits = [part.lstrip("0") for part in parts]
    return tuple((len(part), part) for part in digits) if all(map(str.isdigit, parts)) else None


def _as_folded(value: Value) -> str:
    return fold(as_text(value))


def compared(store: Store, field: Field, operator: str, operands: list[Operand]) -> dict[int, bool]:
    """Whether each document's value is =, <, <=, > or >= any of the operands.

    A document with no value to compare is left out, which SQL then sees as null.
    """
    field = naming_field(store, field)
    met: set[int] = set()
    comparable: dict[Scale, list[int]] = {}
    for operand in operands:
        scale, first, last = _place(store, field, operator, operand)
        places, ids = _ordered(store, field, scale)
        start, end = bisect_left(places, first), bisect_right(places, last)
        ranges = {"<": (0, start), "<=": (0, end), "=": (start, end), ">=": (start, None)}
        met.update(ids[slice(*ranges.get(operator, (end, None)))])
        comparable[scale] = ids
    return dict.fromkeys(chain(*comparable.values()), False) | dict.fromkeys(met, True)


def documents_by(
    store: Store, typed: str, scope: Integers | None = None
) -> dict[str | None, Integers]:
    """The documents that have each value of a field, in the values' order, and last the rest."""
    store.require("sentences", "--by")
    field = grouping_field(store, typed)
    scale: Scale = {"date": as_moment, "code": _as_code}.get(field.type, as_number)
    groups: dict[tuple, tuple[set[str], dict[int, None]]] = {}

    @lru_cache(None, typed=True)  # 1.0 equals True, but is spelt otherwise
    def members_with(value: Value) -> dict[int, None]:
        place = None if field.ambiguous else scale(value)
        is_spelt = place is None or field.type == "code"
        key = value == "", place is None, place, _as_folded(value) if is_spelt else ""
        spellings, ids = groups.setdefault(key, (set(), {}))
        spellings.add(as_text(value))
        return ids

    values = field_values(store, field) | split_values(store, field)
    for id in every_document(store, scope).tolist():
        for value in values.get(id, [""]):
            members_with(value)[id] = None
    return {min(names) or None: np.array([*ids]) for _, (names, ids) in sorted(groups.items())}


def every_document(store: Store, scope: Integers | None = None) -> Integers:
    """Those of `scope`, or else of the file, ascending."""
    return _document_ids(store) if scope is None else scope


@cached
def _document_ids(store: Store) -> Integers:
    return np.sort(read_columns(store, ["id"], "documents")[0])


@cached
def _ordered(store: Store, field: Field, scale: Scale) -> tuple[list[Any], list[int]]:
    """The places that the field's values have on a scale, ascending, and their documents."""
    found, place = field_values(store, field), cache(scale)
    # A cell with several values is met by each of them, and as a whole.
    both = chain(found.items(), split_values(store, field).items())
    pairs = ((place(value), id) for id, values in both for value in values)
    ordered = sorted(pair for pair in pairs if pair[0] is not None)
    return [at for at, _ in ordered], [id for _, id in ordered]


def _place(store: Store, field: Field, operator: str, operand: Operand) -> tuple[Scale, Any, Any]:
    """The scale on which an operand meets a field, and its first and last places there."""
    text, is_quoted = str(operand).strip(), isinstance(operand, str)
    if is_quoted and _is_plain_text(store, field, operator, text):
        is_year = operator != "=" and _YEAR_FIRST.fullmatch(text)  # 2013 ends after 2013-Q4
        return _as_folded, fold(text), f"{text}\U0010ffff" if is_year else fold(text)
    if field.ambiguous:
        raise WhybaseError(unsettled(store, field))
    scale: Scale
    readings: tuple[Any, ...]
    first: Any
    if field.type == "date" or (field.type == "text" and _means_a_date(store, field, text)):
        wanted, example = "dates", "'2024', '2024-01', '2024-01-31' or '2024-01-31 09:30'"
        readings, (first, last) = dates(text), period(text) or (None, None)
        scale = _as_instant if first and first.tzinfo else as_moment
    else:
        wanted, example = "numbers", "1500 or 1.5, without quotes"
        scale = _as_code if field.type == "code" else as_number
        readings, first = numbers(text), scale(text)
        if not is_quoted and scale is as_number:
            readings, first = (None, None), int(text) if text.isdigit() else float(text)
        last = first
    if len(set(readings) - {None}) == 2 and scale is not _as_code:
        raise WhybaseError(f"'{text}' could be {readings[0]} or {readings[1]}. Write one of those.")
    if first is None:
        raise WhybaseError(f'"{field.name}" holds {wanted}, and {text!r} is none. Write {example}.')
    if (values := field_values(store, field)) and not _ordered(store, field, scale)[0]:
        raise WhybaseError(
            f'"{field.name}" holds text such as "{as_text(next(iter(values.values()))[0])[:40]}", '
            f"not {wanted}. Compare it with =, or match a part: like '%2010%'."
        )
    return scale, first, last


def _is_plain_text(store: Store, field: Field, operator: str, text: str) -> bool:
    """Whether a quoted operand is meant letter for letter, and not as a date or a number."""
    if field.type == "text":
        return operator == "=" or not _is_date_or_number(store, field, text)
    if operator != "=" or field.type == "code":
        return operator == "="
    if field.type == "date" and (period(text) or any(dates(text))):
        return False
    if field.type != "date" and as_number(text) is not None:
        return False
    return not any(map(str.isdigit, text)) or fold(text) in _ordered(store, field, _as_folded)[0]


def _is_date_or_number(store: Store, field: Field, text: str) -> bool:
    """Whether to compare a field of text by value. Letter for letter, "unknown" is after '2013'.

    Labels that all begin with their year, such as 2013-Q1, are in order as they are.
    """
    labels, _ = _ordered(store, field, _as_folded)
    is_number = numbers(text) != (None, None)
    return any(dates(text)) or (is_number and not all(map(_YEAR_FIRST.match, labels)))


def _means_a_date(store: Store, field: Field, text: str) -> bool:
    """Whether an operand of a text field is a date. 2013 is one only if some values are dates."""
    labels, _ = _ordered(store, field, _as_folded)
    return any(dates(text)) or bool(period(text) and any(any(dates(label)) for label in labels))
