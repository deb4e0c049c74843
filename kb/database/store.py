"""An open file as the features see it: queries, settings and the words of a question."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from whybase import schema
from whybase.database.connection import explained
from whybase.database.settings import read_setting
from whybase.english.morphology import Entry, Morphology
from whybase.errors import WhybaseError

Parameters = Sequence[Any] | Mapping[str, Any]

# Ends a subquery that must be computed once, as MATERIALIZED would from SQLite 3.35.
ONCE = "LIMIT -1 OFFSET 0"

# What a file may hold, and how to get one that does. Each completes "FILE has no ...".
LAYERS = {
    "counts": "word counts. Add text with `whybase build`",
    "markers": "marker pairs. Add text with `whybase build`",
    "links": "parsed links. Build it without --no-parse",
    "sentences": "sentences: it was packed without text. Use a file made by `whybase build`",
    "positions": "positional index: it is packed. Use a file made by `whybase build`",
}


class Store:
    """Wraps a connection, read-only or writable."""

    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.connection = connection
        self.path = path
        self.absolute_path = path.absolute()  # the program may change its working folder
        self.state: tuple[int, ...] = ()  # the file's inode, size and time, in a FollowingStore
        self.stored_format = schema.FORMAT_VERSION  # less where `connection` is to a migrated copy
        # For `caching.cached` alone. Emptied when another program changes the file.
        self.cache: dict[Any, Any] = {}
        self._data_version = None

    def rows(self, query: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        return self.connection.execute(query, parameters).fetchall()

    def value(self, query: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        row = self.connection.execute(query, parameters).fetchone()
        return None if row is None else row[0]

    def setting(self, name: str, default: Any = None) -> Any:
        return read_setting(self.connection, name, default)

    @property
    def layers(self) -> set[str]:
        return set(self.setting("layers", []))

    @property
    def has_many_subjects(self) -> bool:
        """Whether its text is general, like the starter's, so that words keep to no one sense."""
        return bool(self.setting("many_subjects"))

    def require(self, layer: str, purpose: str) -> None:
        if layer not in self.layers:
            raise WhybaseError(f"{purpose} cannot run: {self.path.name} has no {LAYERS[layer]}.")

    @cached_property
    def morphology(self) -> Morphology:
        query = "SELECT lemma, pos, tag_count FROM dictionary WHERE form = ?"
        return Morphology(lambda form: [Entry(*row) for row in self.rows(query, [form])])

    def forget(self) -> None:
        """Drop everything remembered about the file's contents."""
        self.cache.clear()
        self.__dict__.pop("morphology", None)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Hold one state of the file, so that an answer never mixes two builds."""
        if self.connection.in_transaction:
            yield
            return
        with explained(self.path):
            self.connection.execute("BEGIN")
            try:
                version = self.value("PRAGMA data_version")
                if version != self._data_version:
                    self._data_version = version
                    self.forget()
                yield
            finally:
                self.connection.rollback()
