"""`--where`: chooses documents by an SQL condition on their fields.

Each comparison of a field with a constant is made by the field's type. SQLite does the rest, in an
empty database of its own, where a field is a function of the document's id.
"""

import json
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from decimal import Decimal
from functools import partial
from typing import Any

import numpy as np

from whybase.answers.filters.condition_syntax import KEYWORDS, Item, Quoted, parse, unreadable
from whybase.answers.filters.fields import (
    TEXT,
    Field,
    document_text,
    field_values,
    no_field,
    unsettled,
)
from whybase.answers.filters.ordering import Operand, as_number, compared, every_document
from whybase.database.caching import cached
from whybase.database.integer_arrays import Integers, parse_integers
from whybase.database.interrupts import interruptible
from whybase.database.store import Store
from whybase.errors import WhybaseError

_ALLOWED = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION)
_SEPARATORS = ("and", "or", ",", "case", "when", "then", "else", "end")
_SIGNS = ("=", "!=", "<", "<=", ">", ">=")
_OPERATORS = (*_SIGNS, "between", "in")
_MIRRORED = str.maketrans("<>", "><")
# These give text, which SQL ranks above every number: strftime('%Y', date) > 9999.
_DATE_PARTS = ("date", "datetime", "strftime", "substr", "substring")
_ARITHMETIC = ("+", "-", "*", "/", "%", "||")
_CONSTANTS = ("true", "false", "null", "current_date", "current_timestamp")


def scope_of(store: Store, where: str | None) -> Integers | None:
    """The documents that meet the condition or, with no condition, None for all."""
    return documents_where(store, where) if where else None


def documents_where(store: Store, condition: str) -> Integers:
    """The ids of the documents that meet the condition, in ascending order."""
    query = 'SELECT group_concat("#") FROM documents WHERE ({})'
    return np.sort(_evaluate(store, condition, query))


def documents_met_and_unknown(store: Store, condition: str) -> tuple[Integers, int]:
    """Those that meet the condition, and for how many it is null, found in one pass.

    Unlike `documents_where`, this tests both sides of every AND and OR.
    """
    query = "SELECT group_concat(ifnull(NOT NOT ({}), -1)) FROM documents"  # in the order of ids
    truth = _evaluate(store, condition, query)
    return every_document(store)[truth > 0], int((truth < 0).sum())


def _evaluate(store: Store, condition: str, query: str) -> Integers:
    """The integers that a query joins, with the condition's SQL in place of its braces."""
    store.require("sentences", "--where")
    items = parse(store, condition)
    with closing(sqlite3.connect(":memory:")) as scratch:
        scratch.execute('CREATE TABLE documents ("#" INTEGER PRIMARY KEY)')
        scratch.execute("INSERT INTO documents SELECT value FROM json_each(?)", [_ids(store)])
        scratch.set_authorizer(_only_reading)
        try:
            with interruptible(scratch):
                expression = _Translator(store, scratch).expression(items)
                return parse_integers(scratch.execute(query.format(expression)).fetchone()[0])
        except (sqlite3.Error, ValueError, RecursionError) as error:
            raise _explained(store, condition, error) from None


@cached
def _ids(store: Store) -> str:
    return json.dumps(every_document(store).tolist())


def _only_reading(action: int, *_: str | None) -> int:
    return sqlite3.SQLITE_OK if action in _ALLOWED else sqlite3.SQLITE_DENY


def _explained(store: Store, condition: str, error: Exception) -> WhybaseError:
    """The error to show. An unknown word, or a run of bare words, is taken for a mistyped field."""
    pattern = None
    if unknown := re.fullmatch(r"no such column: (.*)", str(error)):
        pattern = re.escape(unknown[1])
    elif second := re.fullmatch(r'near "(\w+)": syntax error', str(error)):
        word = rf"(?!(?:{'|'.join(KEYWORDS)})\b)[^\W\d]\w*"
        pattern = rf"\b(?:{word} )+(?={word}){second[1]}\b(?: {word})*"
    if typed := pattern and re.search(pattern, condition, re.IGNORECASE):
        advice = f" If it is a value, text values need quotes: '{typed[0]}'."
        return no_field(store, typed[0], advice)
    return unreadable(error)


class _Translator:
    """Writes a condition as SQL for the scratch database, and defines the functions it calls."""

    def __init__(self, store: Store, scratch: sqlite3.Connection) -> None:
        self._store = store
        self._scratch = scratch
        self._functions = 0

    def expression(self, items: list[Item]) -> str:
        parts = _split(items, _SEPARATORS)
        return " ".join(f"{self._predicate(part)} {separator}" for part, separator in parts)

    def _predicate(self, items: list[Item]) -> str:
        """The SQL for one test, which holds no AND or OR of its own but BETWEEN's."""
        match items:
            case ["not", *rest]:
                return f"NOT {self._predicate(rest)}"
            case [[Field() as field], *rest]:
                return self._predicate([field, *rest])
            case ["date" | "year", [Field(type="date") as field], str(sign), *rest] if (
                sign in _OPERATORS and not _has_field(rest)
            ):
                return self._predicate([field, sign, *rest])  # a day or a year is a period anyway
            case [Field() as field, "is", Quoted() | Decimal() as constant]:
                return f"({self._predicate([field, '=', constant])}) IS TRUE"
            case [Field() as field, "is", "not", Quoted() | Decimal() as constant]:
                return f"NOT {self._predicate([field, 'is', constant])}"
            case [Field() as field, "not", "between" | "in" | "like" as operator, *rest]:
                return f"NOT ({self._predicate([field, operator, *rest])})"
            case [Field() as field, "between", *rest] if "and" in rest:
                (low, _), (high, _), *_ = _split(rest, ("and",))
                ends = self._predicate([field, ">=", *low]), self._predicate([field, "<=", *high])
                return "({} AND {})".format(*ends)
            case [Field() as field, "in", list(listed)]:
                choices = [choice for choice, _ in _split(listed, (",",))]
                if all(map(_is_constant, choices)):
                    return self._comparison(field, "=", choices)
            case [Field() as field, str(sign), *rest] if sign in _SIGNS and _is_constant(rest):
                return self._comparison(field, sign, [rest])
            case [*rest, str(sign), Field() as field] if sign in _SIGNS and _is_constant(rest):
                return self._comparison(field, sign.translate(_MIRRORED), [rest])
            case [Field() as field, "like", Quoted(pattern)]:
                # SQLite ignores the case of ASCII letters only.
                value = self._reader(field, typed=False)
                lowered = self._call(lambda id: v.lower() if isinstance(v := value(id), str) else v)
                return f"{lowered} LIKE {self._sql(Quoted(pattern.lower()))}"
            case [Field() as field, "like" | "glob", *_] | [Field() as field, "is", *_, "null"]:
                value = self._reader(field, typed=False)
                return " ".join([self._call(value), *map(self._sql, items[1:])])
            case [str(name), list(), _, Decimal() | [Decimal(), *_], *_] if name in _DATE_PARTS:
                call, test = (" ".join(map(self._sql, part)) for part in (items[:2], items[2:]))
                return f"CAST({call} AS NUMERIC) {test}"
            case [Quoted(name), str(sign), *rest] if sign not in _ARITHMETIC and not _has_field(
                rest
            ):
                raise no_field(self._store, name)
        return " ".join(map(self._sql, items))

    def _comparison(self, field: Field, sign: str, constants: list[list[Item]]) -> str:
        if sign == "!=":
            return f"NOT {self._comparison(field, '=', constants)}"
        operands = [found for found in map(self._evaluated, constants) if found is not None]
        return self._call(compared(self._store, field, sign, operands).get)

    def _evaluated(self, constant: list[Item]) -> Operand | None:
        if len(constant) == 1 and isinstance(constant[0], Decimal):
            return constant[0]
        return self._scratch.execute(f"SELECT ({self.expression(constant)})").fetchone()[0]

    def _sql(self, item: Item) -> str:
        match item:
            case Field():
                return f"{self._call(self._reader(item, typed=True))} COLLATE NOCASE"
            case Quoted(text):
                return "'{}'".format(text.replace("'", "''"))
            case list():
                return f"({self.expression(item)})"
        return str(item)

    def _reader(self, field: Field, *, typed: bool) -> Callable[[int], Any]:
        """Gives a document's value as SQL sees it. Several are a JSON list."""
        if field == TEXT:
            if self._store.setting("packed"):
                raise WhybaseError(
                    f"{self._store.path.name} is packed, so it lacks most of the text. "
                    "Ask the file that it was packed from, or use `find`."
                )
            return partial(document_text, self._store)
        if typed and field.ambiguous and field.type != "text":
            raise WhybaseError(unsettled(self._store, field))
        values = {
            id: found[0] if len(found) == 1 else json.dumps(found, ensure_ascii=False)
            for id, found in field_values(self._store, field).items()
        }
        if typed and field.type in ("number", "boolean"):
            values = {id: as_number(value) for id, value in values.items()}  # type: ignore[misc]
        return values.get

    def _call(self, function: Callable[[int], Any]) -> str:
        """Register a function of a document's id, and return the SQL that calls it."""
        self._functions += 1
        self._scratch.create_function(f"#{self._functions}", 1, function)
        return f'"#{self._functions}"("#")'


def _split(items: list[Item], separators: tuple[str, ...]) -> Iterator[tuple[list[Item], Item]]:
    """Each part, with the separator after it. BETWEEN keeps its AND."""
    part: list[Item] = []
    for item in items:
        if item in separators and not (item == "and" and "between" in part and "and" not in part):
            yield part, item
            part = []
        else:
            part.append(item)
    yield part, ""


def _has_field(items: list[Item]) -> bool:
    """Whether a field is named anywhere among these."""
    return any(_has_field(i) if isinstance(i, list) else isinstance(i, Field) for i in items)


def _is_constant(items: list[Item]) -> bool:
    """Whether these make one value, the same for all documents: 5, -2 * 3, date('now')."""
    words = [
        item
        for item, after in zip(items, [*items[1:], None], strict=False)
        if isinstance(item, str) and (item == "in" or not isinstance(after, list))
    ]
    is_one_value = all(word in (*_ARITHMETIC, *_CONSTANTS) for word in words)
    return bool(items) and is_one_value and not _has_field(items)
