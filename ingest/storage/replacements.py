"""Tells which of a source's old documents its new ones replace. In doubt, both stay."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

from whybase.ingest.sources.document import WHOLE_FILE


class Entry(NamedTuple):
    """A document as one source holds it."""

    id: int
    name: str
    content_hash: str
    row: int | None  # as in Document

    @property
    def identity(self) -> tuple[str | None, str]:
        """What stays the same when its source is renamed, or gains a row above it."""
        return self.name if self.row is None else None, self.content_hash


class Unmatched:
    """Entries that can each be matched once, so that two equal rows stay two."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries: defaultdict[tuple[str | None, str], deque[Entry]] = defaultdict(deque)
        for entry in entries:
            self._entries[entry.identity].append(entry)

    def take(self, wanted: Entry) -> Entry | None:
        alike = self._entries.get(wanted.identity)
        return alike.popleft() if alike else None


class VanishedSources:
    """Sources that are no longer on the disk, and may turn up under another path."""

    def __init__(self, entries: Mapping[str, list[Entry]]) -> None:
        self._entries = dict(entries)
        self._by_id = {e.id: label for label, held in entries.items() for e in held}
        self._by_content = {e.identity: label for label, held in entries.items() for e in held}

    def claim(self, new: list[Entry]) -> tuple[str, list[Entry]] | None:
        """The label and entries of the source most of whose documents are among `new`.

        An entry that is among them is given in its new form.
        """
        labels = (self._by_id.get(e.id) or self._by_content.get(e.identity) for e in new)
        votes = Counter(label for label in labels if label and label in self._entries)
        if not votes:
            return None
        label = max(votes, key=votes.__getitem__)
        old = self._entries[label]
        if 2 * votes[label] <= len(old):
            return None
        unmatched = Unmatched(new)
        twins = [unmatched.take(entry) for entry in old]
        if 2 * twins.count(None) >= len(old):  # the votes came from one row, repeated
            return None
        del self._entries[label]
        return label, [twin or entry for twin, entry in zip(twins, old, strict=True)]


def replaced_by_name(old: list[Entry], new: list[Entry]) -> list[Entry]:
    """Earlier versions of a document that has an id of its own, or is a whole file."""

    def slot(entry: Entry) -> str | int:
        return entry.name if entry.row is None else entry.row

    ids = {entry.id for entry in new}
    taken = {slot(entry) for entry in new if entry.row in (None, WHOLE_FILE)}
    return [entry for entry in old if slot(entry) in taken and entry.id not in ids]


def edited_rows(old: list[Entry], new: list[Entry]) -> list[Entry]:
    """Rows without ids whose place, between the same unchanged neighbours, new rows have taken.

    A source that has lost rows, or changed most of them, is another export and edits nothing.
    """
    old, new = ([entry for entry in entries if entry.row] for entries in (old, new))
    places = {entry.id: place for place, entry in enumerate(new)}
    anchors = [(place, places[entry.id]) for place, entry in enumerate(old) if entry.id in places]
    gaps = pairwise([(-1, -1), *anchors, (len(old), len(new))])
    has_lost_rows = any(end[1] - start[1] < end[0] - start[0] for start, end in gaps)
    if has_lost_rows or 2 * len(anchors) < len(old):
        return []
    return [entry for entry in old if entry.id not in places]
