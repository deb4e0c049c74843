"""`--where`: chooses documents by an SQL condition on their fields.

The condition runs in a database of its own, which holds a copy of those fields and nothing else.
"""

import re
import sqlite3
from contextlib import closing
from typing import NamedTuple

import numpy as np

from whybase.answers.fields import as_number, field_names, field_values, find_field, no_field
from whybase.database.integer_arrays import Integers
from whybase.database.store import Store
from whybase.database.user_sql import interruptible
from whybase.errors import WhybaseError

_ALLOWED = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION)
_QUOTED = r"""'(?:[^']|'')*'|"(?:[^"]|"")*"|`[^`]*`|\[[^\]]*\]"""
# A field may be called "In" or "End", but must then be quoted.
_KEYWORDS = {"and", "or", "not", "in", "is", "like", "between", "null", "true", "false"}
_ISO_DATE = re.compile(r"\d{4}-\d\d")

# What may follow a field.
_ORDERING = r"[<>]=?|(?:not\s+)?between"
_THEN_NUMBER = re.compile(rf"\s*(?:({_ORDERING})|[=!]=?|<>)\s*-?\.?\d", re.IGNORECASE)
_THEN_DATE = re.compile(rf"\s*(?:{_ORDERING})\s*['\"]{_ISO_DATE.pattern}", re.IGNORECASE)
_THEN_TEXT = re.compile(r"\s*(?:(?:not\s+)?(?:like|glob)\b|(?:[=!]=?|<>)\s*['\"])", re.IGNORECASE)
_THEN_COMPARISON = re.compile(r"\s*(?:[<>=!]|(?:not|like|glob|in|is|between)\b)", re.IGNORECASE)
_NUMBER_THEN = re.compile(r"\d\s*([<>]=?|[=!]?=)\s*$")
# SQL reads these as a subtraction and a division, and would compare with the result.
_BARE_DATE = re.compile(r"(?<![\w.])(?:\d{4}-\d\d?-\d\d?|\d\d?/\d\d?/\d{2,4})\b")


class _Column(NamedTuple):
    affinity: str
    values: list


def documents_where(store: Store, condition: str) -> Integers:
    """The ids of the documents that meet the condition, in ascending order."""
    store.require("sentences", "--where")
    expression, columns = _translated(store, condition)
    ids = [id for (id,) in store.rows("SELECT id FROM documents ORDER BY id")]
    declared = "".join(f", c{n} {c.affinity} COLLATE NOCASE" for n, c in enumerate(columns))
    with closing(sqlite3.connect(":memory:")) as scratch:
        scratch.execute(f'CREATE TABLE documents ("#" INTEGER PRIMARY KEY{declared})')
        rows = zip(ids, *(column.values for column in columns), strict=True)
        scratch.executemany(f"INSERT INTO documents VALUES (?{', ?' * len(columns)})", rows)
        scratch.set_authorizer(lambda action, *_: 0 if action in _ALLOWED else sqlite3.SQLITE_DENY)
        try:
            with interruptible(scratch):
                query = f'SELECT "#" FROM documents WHERE ({expression}\n) ORDER BY 1'
                return np.array([id for (id,) in scratch.execute(query)], np.int64)
        except (sqlite3.Error, ValueError) as error:
            if unknown := re.match(r"no such column: (.*)", str(error)):
                advice = f" If it is a value, text values need quotes: '{unknown[1]}'."
                raise no_field(store, unknown[1], advice) from None
            raise WhybaseError(
                f"--where cannot be read: {error}. Write one SQL condition, such as "
                f"\"year >= 2010 and state = 'Ohio'\", on: {', '.join(field_names(store))}."
            ) from None


def _translated(store: Store, condition: str) -> tuple[str, list[_Column]]:
    """The condition with a numbered column in place of each field, and those columns."""
    if date := _BARE_DATE.search(re.sub(_QUOTED, "", condition)):
        raise WhybaseError(f"A date needs quotes in --where: '{date.group()}'.")
    columns: list[_Column] = []

    def replace(found: re.Match[str]) -> str:
        token, following = found.group(), condition[found.end() :]
        name = token[1:-1] if found["quoted"] else token
        field = find_field(store, name)
        if token[0] in "'\"" and not _THEN_COMPARISON.match(following):
            # SQL's two kinds of quotes are easily mixed up, so go by where they stand.
            after_operator = condition[: found.start()].rstrip().endswith(("=", "<>"))
            if token[0] == "'" or after_operator or field is None:
                return "'" + name.replace(token[0] * 2, token[0]).replace("'", "''") + "'"
        if field is None:
            if token[0] == "'" and re.match(r"['\d]", token[1:]):
                return token  # '2010-01-01' <= date
            raise no_field(store, name)
        if mirrored := _NUMBER_THEN.search(condition, 0, found.start()):
            following = f"{mirrored[1]} 0"  # 100 < cost
        columns.append(_column(store, field, following))
        return f"c{len(columns) - 1}"

    return _tokens(store).sub(replace, condition), columns


def _tokens(store: Store) -> re.Pattern[str]:
    """Finds what is quoted, and the fields' names, spaces and all."""
    names = (
        name.replace("_", " ").split()
        for name in field_names(store)
        if name.lower() not in _KEYWORDS
    )
    spelt = [
        r"[\s_]+".join(map(re.escape, words))
        for words in names
        if any(map(str.isalpha, "".join(words)))
    ]
    bare = "|".join(sorted(spelt, key=len, reverse=True))
    return re.compile(rf"(?P<quoted>{_QUOTED})|(?<!\w)_*(?:{bare})(?![\w(])", re.IGNORECASE)


def _column(store: Store, field: str, following: str) -> _Column:
    """A field, typed to suit what it is compared with: a CSV file's numbers arrive as text."""
    texts = list(field_values(store, field).values())
    present = [text for text in texts if text]
    if _THEN_TEXT.match(following):
        return _Column("TEXT", texts)
    if {text.lower() for text in present} <= {"true", "false"}:
        return _Column("NUMERIC", [text and text.lower() == "true" for text in texts])
    if comparison := _THEN_NUMBER.match(following):
        numbers = [as_number(text) for text in texts]
        if any(number is not None for number in numbers):
            return _Column("NUMERIC", numbers)
        if comparison[1]:
            raise WhybaseError(
                f'"{field}" holds text such as "{present[0][:40]}", not numbers. '
                "Compare it with text in quotes."
            )
    if _THEN_DATE.match(following):
        dates = [text if text and _ISO_DATE.match(text) else None for text in texts]
        if not any(dates):
            raise WhybaseError(
                f'"{field}" holds values such as "{present[0][:40]}", which do not sort as dates. '
                "Match a part instead, as in: like '%2010%'."
            )
        return _Column("TEXT", dates)
    return _Column("NUMERIC", texts)
