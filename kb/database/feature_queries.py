"""A query from schema/features/ with its parameters: to run, or to print for pasting."""

import json
import re
import sqlite3
from dataclasses import dataclass
from typing import Any

from whybase import schema
from whybase.database.store import Store

# Comments and strings are passed over; the group is a parameter's name.
_PARAMETER = re.compile(r"--.*|'[^']*'|:(\w+)")
_CALLS_LN = re.compile(r"\bln\(")
_LN_ADVICE = "-- It calls ln(), which whybase always has, and most sqlite3 shells from 3.35.\n"
# A longer list is printed an item to a line, since a terminal limits the length of a pasted one.
_MAX_LITERAL_CHARS = 500


@dataclass(frozen=True)
class Query:
    name: str  # of its file
    parameters: dict[str, Any]  # a list or a dict goes in as JSON

    def rows(self, store: Store) -> list[sqlite3.Row]:
        values = {
            name: json.dumps(value) if isinstance(value, list | dict) else value
            for name, value in self.parameters.items()
        }
        return store.rows(schema.feature_query(self.name), values)

    @property
    def sql(self) -> str:
        """The same text, with each parameter's value written in its place."""
        text = schema.feature_query(self.name).strip()
        filled = _PARAMETER.sub(lambda m: _literal(self.parameters[m[1]]) if m[1] else m[0], text)
        return _LN_ADVICE * bool(_CALLS_LN.search(text)) + filled


def _literal(value: Any) -> str:
    if isinstance(value, list | dict):
        text = json.dumps(value)
        value = text if len(text) <= _MAX_LITERAL_CHARS else json.dumps(value, indent=2)
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return "NULL" if value is None else repr(value)
