"""The source's own fields, which each document keeps as metadata."""

import json
import re
from collections import defaultdict
from typing import Any

import numpy as np

from whybase.database.caching import cached
from whybase.database.integer_arrays import Integers
from whybase.database.store import Store
from whybase.errors import WhybaseError

_OWN_COLUMNS = ("name", "title")
_NUMBER = re.compile(r"[-+]?(?:\d{1,3}(?:,\d{3})+|\d*)\.?\d*(?<=\d)(?:e[-+]?\d+)?", re.IGNORECASE)


@cached
def field_names(store: Store) -> list[str]:
    query = "SELECT DISTINCT key FROM documents, json_each(metadata) ORDER BY key"
    names = [name for (name,) in store.rows(query)]
    return names + [name for name in _OWN_COLUMNS if name not in names]


def find_field(store: Store, typed: str) -> str | None:
    """The field that was meant, whatever the letter case, spaces or underscores."""
    names = field_names(store)
    alike = (name for name in names if _folded(name) == _folded(typed))
    return typed if typed in names else next(alike, None)


def no_field(store: Store, typed: str, advice: str = "") -> WhybaseError:
    return WhybaseError(
        f'The documents have no field "{typed}".{advice} '
        f"The fields are: {', '.join(field_names(store))}."
    )


@cached
def field_values(store: Store, field: str) -> dict[int, str | None]:
    """Each document's value as text, in order of id. An empty value is None."""
    query = "SELECT id, metadata, name, title FROM documents ORDER BY id"
    return {
        id: _text({"name": name, "title": title, **json.loads(metadata)}.get(field))
        for id, metadata, name, title in store.rows(query)
    }


def documents_by(store: Store, typed: str) -> dict[str | None, Integers]:
    """The documents that have each value of a field, in the values' order, ignoring case."""
    store.require("sentences", "--by")
    field = find_field(store, typed)
    if field is None:
        raise no_field(store, typed)
    ids, spellings = defaultdict(list), defaultdict(set)
    for id, text in field_values(store, field).items():
        number = as_number(text)
        key = (text is None, number is None, number, (text or "").casefold())
        ids[key].append(id)
        spellings[key].add(text or "")
    return {min(spellings[key]) or None: np.array(ids[key]) for key in sorted(ids)}


def as_number(text: str | None) -> float | None:
    return float(text.replace(",", "")) if text and _NUMBER.fullmatch(text) else None


def _text(value: Any) -> str | None:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if value is None or isinstance(value, str):
        return (value or "").strip() or None
    return json.dumps(value, ensure_ascii=False)


def _folded(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").split())
