"""Recognises rows without ids that have all changed at once, and lost nothing.

That happens when their table gains a column, or is read again with another --text-field.
"""

import json
from collections import deque
from typing import Any

from whybase.database.store import Store
from whybase.english.tokens import fold
from whybase.ingest.sources import Document
from whybase.ingest.storage.replacements import Entry

_CONTENT = """
SELECT title, metadata, (
    SELECT group_concat(text, ' ') FROM sentences WHERE id BETWEEN first_sentence AND last_sentence)
FROM documents WHERE id = ?
"""


class Widening:
    """Looks for each old row in turn, as it was or within a new row that has all its words."""

    def __init__(self, existing: Store, old_rows: list[Entry]) -> None:
        self._existing = existing
        self._awaited = deque(old_rows)
        self._awaited_words: set[str] | None = None
        self._widened: list[Entry] = []

    def see(self, document: Document, stored: Entry | None) -> None:
        """Take the source's next document, with its stored self if it is unchanged."""
        if not self._awaited:
            return
        if stored is None and self._is_within(document):
            self._widened.append(self._awaited[0])
        elif stored is None or stored.id != self._awaited[0].id:
            return
        self._awaited.popleft()
        self._awaited_words = None

    def replaced(self) -> list[Entry]:
        """The rows that were widened, provided that every old row was found."""
        return [] if self._awaited else self._widened

    def _is_within(self, document: Document) -> bool:
        if self._awaited_words is None:
            [(title, metadata, text)] = self._existing.rows(_CONTENT, [self._awaited[0].id])
            self._awaited_words = _words(title, json.loads(metadata), text)
        return self._awaited_words <= _words(document.title, document.metadata, document.text)


def _words(title: str | None, metadata: dict[str, Any], text: str) -> set[str]:
    """As they stand between spaces, so that a date or a code is one word."""
    return set(fold(" ".join([title or "", *map(str, metadata.values()), text])).split())
