"""The source's own fields, which each document keeps as metadata, and their values."""

import difflib
import json
import os
import shlex
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from whybase.database.caching import cached
from whybase.database.store import Store
from whybase.english.amounts import MISSING
from whybase.english.dates import dates
from whybase.errors import WhybaseError

Value = str | float  # a boolean is 0 or 1

_LISTED_IN_AN_ERROR = 30
_TEXT = """
    SELECT group_concat(s.text, ' ') FROM documents d
    JOIN sentences s ON s.id BETWEEN first_sentence AND last_sentence WHERE d.id = ?"""


class Field(NamedTuple):
    """A row of the table `fields`. An "object" has no row: it is what holds nested fields."""

    name: str
    type: str
    documents: int = 0
    ambiguous: str | None = None
    ambiguous_in: str | None = None


# Every document has these, unless its source has a field of the same name.
NAME, TITLE, TEXT = Field("name", "text"), Field("title", "text"), Field("text", "text")


@lru_cache(10_000)
def field_key(name: str) -> str:
    """Names that differ only in letter case, spaces or underscores are one field."""
    return " ".join(name.lower().replace("_", " ").split())


@cached
def fields(store: Store) -> list[Field]:
    query = f"SELECT {', '.join(Field._fields)} FROM fields ORDER BY name"
    return [Field(*row) for row in store.rows(query)]


def field_names(store: Store) -> list[str]:
    return [field.name for field in fields(store)]


@cached
def fields_by_key(store: Store) -> dict[str, Field]:
    """Every field that a question may name, by its `field_key`."""
    names = field_names(store)
    holders = {name[:end] for name in names for end, mark in enumerate(name) if mark == "."}
    found = [*(Field(name, "object") for name in holders), NAME, TITLE, TEXT, *fields(store)]
    return {field_key(field.name): field for field in found}


def find_field(store: Store, typed: str) -> Field | None:
    exact = (field for field in fields(store) if field.name == typed)
    return next(exact, fields_by_key(store).get(field_key(typed)))


def grouping_field(store: Store, typed: str) -> Field:
    """The field whose values `--by` means by this name. An unknown name is an error."""
    if (field := find_field(store, typed)) is None:
        raise no_field(store, typed)
    return naming_field(store, field)


def naming_field(store: Store, field: Field) -> Field:
    """The field itself or, for an object such as {"id": 3, "name": "Open"}, its name."""
    if field.type != "object":
        return field
    for label in ("name", "displayName", "value"):
        if (inner := find_field(store, f"{field.name}.{label}")) and inner.type != "object":
            return inner
    inside = [name for name in field_names(store) if name.startswith(f"{field.name}.")]
    listed = ", ".join(inside[:_LISTED_IN_AN_ERROR])
    raise WhybaseError(f'"{field.name}" holds other fields. Name one of them: {listed}.')


def no_field(store: Store, typed: str, advice: str = "") -> WhybaseError:
    key, names = field_key(typed), field_names(store)
    if len(names) > _LISTED_IN_AN_ERROR:
        names.sort(key=lambda name: -difflib.SequenceMatcher(None, key, field_key(name)).ratio())
        names[_LISTED_IN_AN_ERROR:] = ["others that `info` lists"]
    return WhybaseError(
        f'The documents have no field "{typed}".{advice} '
        f"The fields are: {', '.join([*names, 'name (the id)', 'title', 'text'])}."
    )


def unsettled(store: Store, field: Field) -> str:
    """Why a field cannot be compared, and the way out."""
    example, source = field.ambiguous or "", field.ambiguous_in or ""
    doubt, option = "the day or the month first", "--date-order day-first (or month-first)"
    if not any(dates(example)):
        doubt, option = "a decimal mark or thousands", "--decimal-mark point (or comma)"
    if store.setting("packed"):
        again = f"read {source} again into the file that this was packed from, with"
    elif source.startswith("<"):
        again = "build the same records again with"
    else:
        paths = shlex.join([str(store.path), os.path.normpath(store.path.parent / source)])
        again = f"read it again: whybase build {paths}"
    return (
        f'"{field.name}" cannot be compared: {source} has values such as {example}, which could '
        f"have {doubt}, and nothing settles which. To say which, {again} {option}."
    )


@cached
def field_values(store: Store, field: Field) -> dict[int, list[Value]]:
    """The values of each document that has any. Only a list gives several."""
    if field in (NAME, TITLE):
        rows = store.rows(f"SELECT id, {field.name} FROM documents WHERE {field.name} NOT NULL")
        return {id: [value] for id, value in rows}
    if field == TEXT:
        raise WhybaseError("The text can only be searched, as in: text like '%helicopter%'.")
    key = field_key(field.name)
    spellings = [field.name, *(name for name in field_names(store) if field_key(name) == key)]
    found = {}
    query = "SELECT id, metadata FROM documents WHERE metadata != '{}'"
    for id, metadata in store.connection.execute(query):
        record = json.loads(metadata)
        for name in spellings:
            values = list(values_at(record, name))
            if field.type != "text":
                values = [value for value in values if not MISSING.fullmatch(str(value))]
            if values:
                found[id] = values
                break
    return found


def document_text(store: Store, id: int) -> str:
    return store.value(_TEXT, [id])


def values_at(node: Any, name: str | None) -> Iterator[Value]:
    """The non-empty values under a dotted name in JSON or, with no name, in `node` itself."""
    if isinstance(node, list):
        for item in node:
            yield from values_at(item, name)
    elif name is None:
        value = json.dumps(node, ensure_ascii=False) if isinstance(node, dict) else node
        if (value := value.strip() if isinstance(value, str) else value) not in (None, ""):
            yield value
    elif isinstance(node, dict):
        yield from values_at(node.get(name), None)
        if "." in name:  # a key may hold a dot too
            for key in filter(lambda key: name.startswith(f"{key}."), node):
                yield from values_at(node[key], name[len(key) + 1 :])
