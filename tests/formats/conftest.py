import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from whybase import schema
from whybase.database.connection import connect

FORMAT_1 = Path(__file__).parent / "format-1"


@pytest.fixture
def released(tmp_path):
    """Unpacks one of the files that whybase 0.1.0 made, and runs some SQL on it as a user might."""

    def unpack(kind="built", script=""):
        path = tmp_path / f"{kind}.db"
        path.write_bytes(lzma.decompress((FORMAT_1 / f"{kind}.db.xz").read_bytes()))
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script)
        return path

    return unpack


@pytest.fixture
def reports(tmp_path):
    """The source of those files, where they expect it."""
    path = tmp_path / "reports.jsonl"
    path.write_bytes((FORMAT_1 / path.name).read_bytes())
    return path


@pytest.fixture(scope="session")
def rows():
    def select(path, query):
        with closing(connect(path)) as connection:
            return list(map(tuple, connection.execute(query)))

    return select


@pytest.fixture(scope="session")
def contents(rows):
    """The rows of these parts' tables."""

    def read(path, *parts):
        return {
            table: sorted(
                rows(path, f"SELECT {', '.join(schema.columns(table))} FROM {table}"), key=repr
            )
            for table in schema.tables(*parts)
        }

    return read
