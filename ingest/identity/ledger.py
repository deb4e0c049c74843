"""What a file knows of its documents, and what one build has done to that so far."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache

from whybase.database.store import Store
from whybase.ingest.fields.conventions import DECLARED
from whybase.ingest.fields.retyping import respell
from whybase.ingest.identity.exports import Export
from whybase.ingest.identity.removals import Removal, Removals
from whybase.ingest.identity.source_records import SourceRecords
from whybase.ingest.identity.versions import Version, Versions, load_versions, save_versions
from whybase.ingest.sources.cleaning.joined_lines import needs_its_lines

_VALUES_OF_FIELD = """
SELECT documents.id, CAST(value AS TEXT) FROM documents, json_each(metadata)
WHERE instr(metadata, json_quote(?1)) AND key = ?1"""


@dataclass(frozen=True)
class Choices:
    """The options of `build` that bear on identity."""

    parse: bool = False
    replace: bool = False
    keep_both: bool = False
    restore: bool = False


class Ledger:
    """`store` is the file as it was. It is only read."""

    def __init__(self, store: Store, records: SourceRecords, choices: Choices) -> None:
        self.records, self.choices = records, choices
        self.versions = Versions(load_versions(store, records.relabel))
        self.removals = Removals(store)
        self.stored = {v.document_id: v for v in self.versions.all if v.load}
        self.met: set[Version] = set()  # each version that some row turned out to be
        self.refreshed: set[Version] = set()  # to be stored again, though its source is as it was
        self._respelt: dict[Version, Version] = {}  # each takes its fields anew from a row
        self.counts: Counter[str] = Counter()  # for the summary, by the words that it uses
        moments = (max(v.first_read, v.superseded or 0) for v in self.versions.all)
        # A clock that was set back must not make this build the earlier one.
        self.now = self.started = max(time.time_ns() // 1000, *moments, 0)
        self.latest_series = {
            source: version.series
            for version in sorted(self.versions.all, key=lambda version: version.first_read)
            for source, row in version.places.items()
            if row is None
        }
        self.stored_by_field = cache(lambda field: self._group_by(store, field))

    def first_saved(self, export: Export) -> float:
        """A copy of an export that was read before is as old as the original."""
        known = (self.versions.equal_to(row.content_hash) for row in export.rows)
        times = (min((v.saved for v in equal if v.saved), default=export.saved) for equal in known)
        return min(export.saved, max(times, default=export.saved))

    def begin(self, export: Export) -> None:
        self.now += 1
        for row in export.rows:
            row.first_read, row.series, row.saved = self.now, -self.now, export.saved

    def meet(self, row: Version, version: Version | None) -> None:
        """Take a row as `version`, or else as a new one."""
        if version is None:
            version = row
        else:
            is_read_alike = version.load and version.text_key == row.text_hash
            keeps_links = self.choices.parse or not version.parsed
            if is_read_alike and not version.text_hash and keeps_links:
                is_read_alike = not needs_its_lines(row.document.text)
            lacks_links = version.document_id and self.choices.parse and not version.parsed
            if version.load and (lacks_links if is_read_alike else not version.text_hash):
                self.refreshed.add(version)
            if lacks_links or not is_read_alike:
                version.take_text_of(row)
            elif not version.text_hash or _declares_more(row, version):
                self._respelt[version] = row
            here = [source for source in version.places if not self.records.has_vanished(source)]
            version.places = {source: version.places[source] for source in here} | row.places
            version.text_hash, version.saved = row.text_hash, version.saved or row.saved
        self.versions.add(version)
        self.met.add(version)

    def keeps_out(self, removals: list[Removal]) -> bool:
        """Whether a row that matches these removals stays out."""
        if removals and self.choices.restore:
            self.removals.forget(removals)
            self.counts["Restored"] += 1
        elif removals:
            self.counts["Removed earlier, and kept out (--restore lets them in)"] += 1
        return bool(removals) and not self.choices.restore

    def count_outdated(self, rows: int) -> None:
        self.counts["Superseded versions, kept out (--replace brings them back)"] += rows

    def remove(self, version: Version) -> None:
        """Take out a document with the traces of its earlier versions, which name it."""
        named = self.versions.named(version.name)
        earlier = [v for v in named if not v.load and (v.series == version.series or v.row)]
        self.removals.remember(version, earlier)
        for gone in [version, *earlier]:
            self.versions.discard(gone)

    def incoming(self) -> list[Version]:
        """The versions that have yet to be stored."""
        return [v for v in self.versions.all if v.load and v.document_id is None]

    def outgoing(self) -> list[Version]:
        """The stored versions whose text is to go."""
        present = self.versions.all
        return [v for id_, v in self.stored.items() if v.document_id != id_ or v not in present]

    def notes(self) -> list[str]:
        refreshed = "Documents that had not changed, but were parsed or read afresh"
        counts = {**self.counts, refreshed: len(self.refreshed)}
        recalled = sorted(options.as_typed() for options in self.records.recalled)
        return [
            *(f"Read as before, with {options}." for options in recalled if options),
            *(f"{words}: {count:,}." for words, count in counts.items() if count),
        ]

    def save(self, store: Store) -> None:
        """Once the incoming documents are in `store`, take out the others and record the rest."""
        save_versions(store, self.versions.all)
        for version, row in self._respelt.items():
            if version.document_id:
                respell(store, version.document_id, row.document)
        self.removals.save(store)
        self.records.save(store, self.versions.all)

    def _group_by(self, store: Store, field: str) -> dict[str, list[Version]]:
        found = defaultdict(list)
        for id_, value in store.rows(_VALUES_OF_FIELD, [field]):
            found[value].append(self.stored[id_])
        return found


def _declares_more(row: Version, version: Version) -> bool:
    """Whether the row comes with a --date-order or --decimal-mark that the version lacks."""
    declared = DECLARED.keys() & row.document.notation
    return bool(declared) and not declared.issubset(version.document.notation)
