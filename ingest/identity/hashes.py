"""Hashes that are equal for equal documents, however their sources were saved."""

import hashlib
import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from whybase.ingest.sources import Document
from whybase.ingest.sources.document import WHOLE_FILE
from whybase.ingest.sources.tables.column_names import name_key

_HASH_DIGITS = 32
_column_key = lru_cache(10_000)(name_key)


def digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:_HASH_DIGITS]


def content_hash(document: Document) -> str:
    """A hash of the source's row, the same however its columns are ordered, typed or chosen."""
    if document.record is None:
        name = document.name if document.row is None else document.row == WHOLE_FILE
        return digest(name, document.title, text_hash(document.text), document.metadata)
    cells = [(_column_key(name), _spelt(value)) for name, value in document.record.items()]
    # A data frame's index is an id, but no cell.
    lacks_its_id = document.row is None and document.name not in (value for _, value in cells)
    return digest(lacks_its_id and document.name, sorted(cell for cell in cells if cell[1]))


def text_hash(text: str) -> str:
    """A hash of the text, the same before and after it is split into sentences."""
    return hashlib.sha256(without_spaces(text).encode()).hexdigest()[:_HASH_DIGITS]


def without_spaces(text: str) -> str:
    return "".join(text.split())


def plain_fields(fields: Mapping[str, Any]) -> dict[str, str]:
    """The fields, with one spelling for each name and each value."""
    return {_column_key(name): _spelt(value) for name, value in fields.items()}


def plain_cells(document: Document) -> dict[str, str]:
    """The `plain_fields` of its whole row, with the id, the text and the empty cells."""
    return plain_fields({**(document.record or {}), **document.metadata})


def _spelt(value: Any) -> str:
    """A value as text, the same whether it came as text, as a number or as a boolean."""
    if isinstance(value, list | dict):
        return json.dumps(value, sort_keys=True) if value else ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else " ".join(str(value).split())
    return text.lower() if text in ("True", "TRUE", "False", "FALSE") else text
