"""Decides, for each document that a build reads, whether the file already has it.

A document is its name and its content. Those without ids are matched by content within their
source, so inserting a row doubles nothing. A source that has lost rows, such as a rolling export,
takes none out of the file.
"""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from whybase.database.store import Store
from whybase.ingest.sources import Document
from whybase.ingest.storage.added_columns import Widening
from whybase.ingest.storage.replacements import (
    Entry,
    Unmatched,
    VanishedSources,
    edited_rows,
    replaced_by_name,
)

# Two streams are not versions of one another, whatever ids they share.
_STANDARD_INPUT = "<stdin>"


class Reference(NamedTuple):
    """A row of `document_sources`."""

    source: str
    document_id: int
    row: int | None


@dataclass
class Settlement:
    """How `document_sources` changes: `found` is written, and then `lapsed` is deleted."""

    found: list[Reference] = field(default_factory=list)
    lapsed: list[Reference] = field(default_factory=list)
    stranded_rows: int = 0  # without ids, and no longer in their source, but kept


@dataclass
class _Source:
    """What one source held before this build, and what it holds now."""

    label: str
    old: list[Entry]
    unmatched: Unmatched
    widening: Widening
    new: dict[int, Entry] = field(default_factory=dict)


def content_hash(document: Document) -> str:
    fields = json.dumps([document.title, document.metadata], sort_keys=True)
    return hashlib.sha256(f"{fields}{document.text}".encode()).hexdigest()[:32]


def source_label(source: str | Path, file: Path) -> str:
    """A path is kept relative to the file, so that the two can move together or be shared."""
    if not Path(source).is_absolute():
        return str(source)
    folder = file.resolve().parent
    if Path(source).anchor != folder.anchor:
        return Path(source).as_posix()
    return Path(os.path.relpath(source, folder)).as_posix()


def is_file_label(label: str) -> bool:
    return not label.startswith(("<", "nltk:"))


def entries_by_source(store: Store, where: str = "1", *values: str) -> dict[str, list[Entry]]:
    found = defaultdict(list)
    for source, *entry in store.rows(
        "SELECT source, id, name, content_hash, row"
        f" FROM main.document_sources JOIN main.documents ON id = document_id WHERE {where}"
        " ORDER BY source, row, id",
        values,
    ):
        found[source].append(Entry(*entry))
    return found


class Ledger:
    """`existing` is the file as it was or, for a new file, the empty draft."""

    def __init__(self, file: Path, existing: Store, *, parse: bool) -> None:
        self._file = file
        self._existing = existing
        self._parse = parse
        self._sources: dict[str, _Source] = {}
        self._drafted: dict[tuple[str, str], int] = {}
        self._last_id = existing.value("SELECT max(id) FROM documents") or 0
        self._is_empty = self._last_id == 0
        self.renamed: dict[int, str] = {}
        self.added = self.unchanged = self.repeated = self.reparsed = 0

    def admit(self, document: Document, digest: str) -> int | None:
        """Note a document. Returns the id to store it under, or None if it is stored already."""
        source = self._source(document.source)
        entry = Entry(self._last_id + 1, document.name, digest, document.row)
        if twin := self._drafted.get((entry.name, digest)):
            source.new[twin] = entry._replace(id=twin)
            self.repeated += 1
            return None
        stored = None if self._is_empty else self._match(source, entry)
        source.widening.see(document, stored)
        if stored is None:
            source.new[entry.id] = entry
            self.added += 1
        else:
            source.new[stored.id] = entry._replace(id=stored.id)
            if stored.name != entry.name:
                self.renamed[stored.id] = entry.name
            if not self._parse or self._is_parsed(stored):
                self.unchanged += 1
                return None
            self.reparsed += 1  # it is stored beside its unparsed twin, and takes its place
        self._last_id = self._drafted[entry.name, digest] = entry.id
        return entry.id

    def settle(self) -> Settlement:
        """Once everything is read: where each document was found, and which it replaces."""
        settlement = Settlement()
        for source in self._sources.values():
            label, old, new = source.label, source.old, list(source.new.values())
            if not old and is_file_label(label) and (moved := self._vanished.claim(new)):
                former_label, old = moved
                settlement.lapsed += _references(former_label, self._entries(former_label))
                settlement.found += _references(label, old)
            settlement.found += _references(label, new)
            if label != _STANDARD_INPUT:
                settlement.lapsed += _references(label, replaced_by_name(old, new))
            if is_file_label(label):
                missing = {entry for entry in old if entry.row and entry.id not in source.new}
                replaced = missing.intersection(source.widening.replaced() or edited_rows(old, new))
                settlement.lapsed += _references(label, replaced)
                settlement.stranded_rows += len(missing - replaced)
        return settlement

    def _source(self, name: str) -> _Source:
        if name not in self._sources:
            label = source_label(name, self._file)
            old = self._entries(label)
            rows = [entry for entry in old if entry.row and is_file_label(label)]
            self._sources[name] = _Source(
                label, old, Unmatched(old), Widening(self._existing, rows)
            )
        return self._sources[name]

    def _entries(self, label: str) -> list[Entry]:
        return entries_by_source(self._existing, "source = ?", label).get(label, [])

    def _match(self, source: _Source, entry: Entry) -> Entry | None:
        """Its old self in this source, or else a document of that name and content in any."""
        if stored := source.unmatched.take(entry):
            return stored
        query = "SELECT id FROM documents WHERE name = ? AND content_hash = ?"
        for (id_,) in self._existing.rows(query, [entry.name, entry.content_hash]):
            if entry.row is None or id_ not in source.new:
                return entry._replace(id=id_)
        return None

    def _is_parsed(self, entry: Entry) -> bool:
        return bool(self._existing.value("SELECT parsed FROM documents WHERE id = ?", [entry.id]))

    @cached_property
    def _vanished(self) -> VanishedSources:
        folder = self._file.resolve().parent
        labels = [
            label
            for (label,) in self._existing.rows("SELECT DISTINCT source FROM document_sources")
            if is_file_label(label) and not _is_on_disk(folder, label)
        ]
        return VanishedSources({label: self._entries(label) for label in labels})


def _is_on_disk(folder: Path, label: str) -> bool:
    """A label is FILE or FILE:TABLE."""
    return any(os.path.lexists(folder / path) for path in (label, label.rsplit(":", 1)[0]))


def _references(label: str, entries: Iterable[Entry]) -> list[Reference]:
    return [Reference(label, entry.id, entry.row) for entry in entries]
