"""Applies the rule of identity to the documents of another knowledge base."""

from collections import defaultdict

from whybase.ingest.identity.likeness import are_related, cells
from whybase.ingest.identity.plain_rows import equal_rows
from whybase.ingest.identity.removals import Removal, Removals
from whybase.ingest.identity.series import by_id, nearest_series, replaced, series_continued
from whybase.ingest.identity.twins import Twins
from whybase.ingest.identity.versions import Version, Versions
from whybase.ingest.sources.document import WHOLE_FILE


class Merger:
    """Gathers the versions of one file after another."""

    def __init__(self, removals: Removals) -> None:
        self.versions = Versions([])
        self.removals = removals
        self._equal: dict[Version, Version] = {}  # of the file being joined, to ours
        self._shared: set[Version] = set()  # both sides of those
        self.kept_out = 0  # documents of one file that another had removed

    def join(self, theirs: list[Version], their_removals: Removals) -> None:
        ours = list(self.versions.all)
        for version in _give_ids(ours, Versions(theirs)):
            self.versions.add(version)
        _give_ids(theirs, self.versions)
        rows = [version for version in theirs if version.row and version.load]
        equal = equal_rows(rows, self.versions) | self._equal_by_name(theirs)
        self._equal, self._shared = equal, {*equal, *equal.values()}
        for version in self._removed(ours, their_removals):
            self.versions.discard(version)
        removed = self._removed(theirs, self.removals)
        self.removals.extend(their_removals.all)
        theirs = [version for version in theirs if version not in removed]
        self._join_reports([version for version in theirs if version.row is None])
        self._join_others([version for version in theirs if version.row is not None])

    def _equal_by_name(self, theirs: list[Version]) -> dict[Version, Version]:
        equal = {}
        for version in (v for v in theirs if v.load and not v.row):
            named = [v for v in self.versions.named(version.name) if v.load and not v.row]
            twin = next((v for v in named if v.content_hash == version.content_hash), None)
            unhashed = [v for v in named if not (v.text_hash and version.text_hash)]
            if twin := twin or Twins.among(unhashed).take(version):
                equal[version] = twin
        return equal

    def _removed(self, held: list[Version], by: Removals) -> set[Version]:
        """Those that the other side has removed. A row without an id is removed once for each."""
        removed: set[Version] = set()
        spent: set[Removal] = set()
        for version in (v for v in held if by.all and v not in self._shared):
            if matching := by.matching(version, spent=spent):
                removed.add(version)
                spent.update(matching if version.row else ())
                self.kept_out += bool(version.load)
        return removed

    def _join_reports(self, theirs: list[Version]) -> None:
        by_series = defaultdict(list)
        for version in theirs:
            by_series[version.series].append(version)
        # All are compared first, so that two series of one file are never joined.
        continued = {
            s: series_continued(by_id(held), self.versions) for s, held in by_series.items()
        }
        taken = {version.series for version in self.versions.all}
        before = set(self.versions.all)
        for own, held in by_series.items():
            related, usual = continued[own], own
            while usual in taken and usual not in related:
                usual += 1 if own > 0 else -1
            taken.add(usual)
            for name, versions in by_id(held).items():
                ours = [v for v in self.versions.with_id(name) if v in before]
                ours = [version for version in ours if version.series in related]
                series = nearest_series(versions[0], ours) or max(related, default=usual)
                ours = [v for v in ours if v.series == series or max(v.series, series) < 0]
                self._join_report(ours, versions, series)

    def _join_report(self, ours: list[Version], theirs: list[Version], series: int) -> None:
        if ours:
            are_ours_newer = _recency(ours, theirs) > _recency(theirs, ours)
            newer, older = (ours, theirs) if are_ours_newer else (theirs, ours)
            moment = max(_last_change(newer), _last_change(older))
            present = [version for version in newer if not version.superseded]
            past = {version.content_hash for version in newer if version.superseded}
            held = [version for version in older if not version.superseded]
            gone = {*replaced(held, present), *(v for v in held if v.content_hash in past)}
            for version in gone - self._shared:
                version.supersede(moment)
        by_hash = {version.content_hash: version for version in ours}
        for version in theirs:
            version.series = series
            self._add(version, self._equal.get(version) or by_hash.get(version.content_hash))

    def _join_others(self, theirs: list[Version]) -> None:
        """Rows without ids and whole files. Only one file may have seen that they were edited."""
        edited = {version.content_hash for version in theirs if version.superseded}
        for version in theirs:
            same = self.versions.equal_to(version.content_hash)
            for ours in same if version.superseded else ():
                if ours.load and ours not in self._shared:
                    ours.supersede(version.superseded or 0)
            is_old = any(ours.superseded for ours in same) and version.content_hash not in edited
            if version in self._equal or not (is_old or self._has_newer_file(version)):
                self._add(version, self._equal.get(version))

    def _has_newer_file(self, version: Version) -> bool:
        """Of two versions of the file at one path, keeps the one built later."""
        for source in version.places if version.row == WHOLE_FILE else ():
            for ours in self.versions.read_from(source):
                if ours.row == WHOLE_FILE and ours.name == version.name:
                    if not are_related(ours.text, version.text):
                        continue
                    if ours.first_read > version.first_read:
                        return True
                    self.versions.discard(ours)
        return False

    def _add(self, version: Version, twin: Version | None) -> None:
        if twin:
            if version.load and (not twin.load or version.parsed > twin.parsed):
                twin.take_text_of(version)
                twin.content_hash = version.content_hash
            if version.row and twin.shares_a_source(version):
                twin.name = max(twin, version, key=lambda one: one.first_read).name
            twin.superseded = version.superseded and twin.superseded
            twin.first_read = min(twin.first_read, version.first_read)
            twin.places |= version.places if twin.row else dict.fromkeys(version.places, twin.row)
        self.versions.add(twin or version)


def _give_ids(held: list[Version], other: Versions) -> list[Version]:
    """Name the rows that one file read from a source without ids, and the other with them."""
    named = []
    with_ids = {source for version in other.all if version.row is None for source in version.places}
    for version in (v for v in held if v.row and v.load and with_ids.intersection(v.places)):
        for value in cells(version.document.metadata).values():
            rivals = (v for v in other.with_id(value) if v.load and v.shares_a_source(version))
            if any(are_related(rival.text, version.text) for rival in rivals):
                version.name, version.places = value, dict.fromkeys(version.places)
                named.append(version)
                break
    return named


def _recency(side: list[Version], other: list[Version]) -> tuple[bool, int]:
    """A side that has superseded what the other holds is the newer; else the one built later."""
    superseded = {version.content_hash for version in side if version.superseded}
    has_seen_more = any(v.content_hash in superseded for v in other if not v.superseded)
    return has_seen_more, _last_change(side)


def _last_change(versions: list[Version]) -> int:
    return max(max(version.first_read, version.superseded or 0) for version in versions)
