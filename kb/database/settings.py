"""Reads the `settings` table, whose values are JSON."""

import json
import sqlite3
from typing import Any


def read_setting(connection: sqlite3.Connection, name: str, default: Any = None) -> Any:
    row = connection.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
    return default if row is None else json.loads(row[0])
