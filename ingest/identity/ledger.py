"""What a file knows of its documents, and what one build has done to that so far."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from whybase.database.store import Store
from whybase.ingest.fields.conventions import DECLARED
from whybase.ingest.fields.retyping import respell
from whybase.ingest.identity.exports import Export
from whybase.ingest.identity.likeness import form_wording, wording
from whybase.ingest.identity.removals import Removal, Removals
from whybase.ingest.identity.source_records import SourceRecords
from whybase.ingest.identity.stored_versions import load_versions, save_versions
from whybase.ingest.identity.versions import Version, Versions, with_text
from whybase.ingest.sources.cleaning.joined_lines import needs_its_lines

_FORM_SAMPLE = 20  # documents, to tell the wording that most of them have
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


class DocumentCounts(NamedTuple):
    added: int
    replaced: int
    unchanged: int
    documents: int


class Ledger:
    """`store` is the file as it was. It is only read."""

    def __init__(self, store: Store, records: SourceRecords, choices: Choices) -> None:
        self.records, self.choices = records, choices
        self.versions = Versions(load_versions(store, records.relabel))
        self.removals = Removals(store)
        self.stored = {v.document_id: v for v in with_text(self.versions.all)}
        self._met: set[Version] = set()  # each version that some row turned out to be
        self._refreshed: set[Version] = set()  # to be stored again, though its source is as it was
        self._respelt: dict[Version, Version] = {}  # each takes its fields anew from a row
        self.counts: Counter[str] = Counter()  # for the summary, by the words that it uses
        moments = (version.last_change for version in self.versions.all)
        # A clock that was set back must not make this build the earlier one.
        self.now = self.started = max(time.time_ns() // 1000, *moments, 0)
        self.latest_series = {  # by source
            source: version.series
            for version in sorted(self.versions.all, key=lambda version: version.first_read)
            if version.has_id
            for source in version.places
        }
        # Given a field's name, the stored versions by their values in it.
        self.stored_by_field = cache(lambda field: self._group_by(store, field))

    def first_saved(self, export: Export) -> float:
        """When the export was saved. A copy of one that was read before is as old as that."""
        known = (self.versions.equal_to(row.content_hash) for row in export.rows)
        times = (min((v.saved for v in equal if v.saved), default=export.saved) for equal in known)
        return min(export.saved, max(times, default=export.saved))

    def begin(self, export: Export) -> None:
        """Give the export a moment of its own, and its rows a series until they join another."""
        self.now += 1
        for row in export.rows:
            row.first_read, row.series, row.saved = self.now, -self.now, export.saved

    def take(self, row: Version, equal: Version | None) -> None:
        """Take a row as the version that it equals, or else as a new one."""
        if equal:
            self._read_again(equal, row)
            here = {s: at for s, at in equal.places.items() if not self.records.has_vanished(s)}
            equal.places = here | row.places
            equal.text_hash, equal.saved = row.text_hash, equal.saved or row.saved
        self.versions.add(equal or row)
        self._met.add(equal or row)

    def refresh(self, version: Version, row: Version) -> None:
        """Store it again, though its source is as it was."""
        self._refreshed.add(version)
        version.take_text_of(row)

    def has_lost_its_sources(self, version: Version) -> bool:
        return all(map(self.records.has_vanished, version.places))

    def keeps_out(self, removals: list[Removal]) -> bool:
        """Whether a row that matches these removals stays out. --restore forgets them instead."""
        if removals and self.choices.restore:
            self.removals.forget(removals)
            self.counts["Restored"] += 1
        elif removals:
            self.counts["Removed earlier, and kept out (--restore lets them in)"] += 1
        return bool(removals) and not self.choices.restore

    def count_outdated(self, rows: int) -> None:
        self.counts["Superseded versions, kept out (--replace brings them back)"] += rows

    def remove(self, documents: Iterable[Version]) -> None:
        """Remove documents, with the traces of their earlier versions, which would name them."""
        latest = list(self.stored.values())[-_FORM_SAMPLE:]
        form = form_wording([wording(version.text) for version in latest])
        for version in documents:
            past = (v for v in self.versions.named(version.name) if not v.has_text)
            earlier = [v for v in past if v.series == version.series or v.is_plain_row]
            self.removals.remember(version, earlier, form)
            for gone in [version, *earlier]:
                self.versions.discard(gone)

    def incoming(self) -> list[Version]:
        """The versions that have yet to be stored."""
        return [version for version in with_text(self.versions.all) if version.document_id is None]

    def outgoing(self) -> list[Version]:
        """The stored versions whose text is to go."""
        present = self.versions.all
        return [v for id_, v in self.stored.items() if v.document_id != id_ or v not in present]

    def tally(self) -> DocumentCounts:
        incoming, outgoing = set(self.incoming()), set(self.outgoing())
        stored = self.stored.values()
        return DocumentCounts(
            added=len(incoming - self._refreshed),
            replaced=len(outgoing - (incoming & self._refreshed)),
            unchanged=len(self._met.intersection(stored) - outgoing),
            documents=len(stored) + len(incoming) - len(outgoing),
        )

    def notes(self) -> list[str]:
        refreshed = "Documents that had not changed, but were parsed or read afresh"
        counts = {**self.counts, refreshed: len(self._refreshed)}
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

    def _read_again(self, version: Version, row: Version) -> None:
        """Keep what is stored, unless the row now gives other sentences, links or fields."""
        if not version.has_text or version.text_key != row.text_hash:
            version.take_text_of(row)
        elif self._gains_by_parsing(version, row):
            self.refresh(version, row)
        elif version.is_of_format_1 or _declares_more(row, version):
            self._respelt[version] = row

    def _gains_by_parsing(self, version: Version, row: Version) -> bool:
        """Whether the stored text would get other links or sentences if it were read again."""
        if version.document_id and version.parsed != self.choices.parse:
            return self.choices.parse  # it would get its links, or else lose them
        return version.is_of_format_1 and needs_its_lines(row.text)

    def _group_by(self, store: Store, field: str) -> dict[str, list[Version]]:
        found = defaultdict(list)
        for id_, value in store.rows(_VALUES_OF_FIELD, [field]):
            found[value].append(self.stored[id_])
        return found


def _declares_more(row: Version, version: Version) -> bool:
    """Whether the row comes with a --date-order or --decimal-mark that the version lacks."""
    declared = DECLARED.keys() & row.document.notation
    return bool(declared) and not declared.issubset(version.document.notation)
