"""Applies the rule of identity to the documents of another knowledge base."""

from whybase.ingest.identity.equal_rows import Equals, equal_by_fields, equal_plain_rows
from whybase.ingest.identity.hashes import plain_fields
from whybase.ingest.identity.likeness import are_related
from whybase.ingest.identity.removals import Removals
from whybase.ingest.identity.series import (
    by_id,
    by_series,
    nearest_series,
    replaced,
    series_continued,
    were_never_compared,
)
from whybase.ingest.identity.versions import Version, Versions, with_text


class Merger:
    """Gathers the versions of one file after another."""

    def __init__(self, removals: Removals) -> None:
        self.versions = Versions([])
        self.removals = removals
        self._equal: Equals = {}  # of the file being joined, to ours
        self._shared: set[Version] = set()  # both sides of those
        self.kept_out = 0  # documents of one file that another had removed

    def join(self, theirs: list[Version], their_removals: Removals) -> None:
        ours = list(self.versions.all)
        for version in _give_ids(ours, Versions(theirs)):
            self.versions.add(version)
        _give_ids(theirs, self.versions)
        equal = equal_plain_rows([v for v in with_text(theirs) if v.is_plain_row], self.versions)
        for version in with_text(theirs):
            if not version.is_plain_row and (twin := self._equal_by_name(version)):
                equal[version] = twin
        self._equal, self._shared = equal, {*equal, *equal.values()}
        for version in self._removed(ours, their_removals):
            self.versions.discard(version)
        removed = self._removed(theirs, self.removals)
        self.removals.extend(their_removals.all)
        theirs = [version for version in theirs if version not in removed]
        self._join_reports([version for version in theirs if version.has_id])
        self._join_others([version for version in theirs if not version.has_id])

    def _equal_by_name(self, theirs: Version) -> Version | None:
        named = [v for v in with_text(self.versions.named(theirs.name)) if not v.is_plain_row]
        for ours in named:
            if ours.content_hash == theirs.content_hash:
                return ours
        old = (ours for ours in named if ours.is_of_format_1 or theirs.is_of_format_1)
        same_text = [ours for ours in old if ours.text_key == theirs.text_key]
        return equal_by_fields([theirs], lambda _: same_text).get(theirs) if same_text else None

    def _removed(self, held: list[Version], by: Removals) -> set[Version]:
        """Those of `held` that the other side has removed."""
        held = [version for version in held if version not in self._shared]
        removed = {version for version in held if not version.is_plain_row and by.matching(version)}
        removed.update(by.matching_plain_rows([v for v in held if v.is_plain_row]))
        self.kept_out += len(with_text(removed))
        return removed

    def _join_reports(self, theirs: list[Version]) -> None:
        their_series = by_series(theirs)
        # All are compared first, so that two series of one file are never joined.
        continued = {
            own: series_continued(by_id(held), self.versions) for own, held in their_series.items()
        }
        taken = {version.series for version in self.versions.all}
        before = set(self.versions.all)
        for own, held in their_series.items():
            related, usual = continued[own], own
            # An unrelated series of ours may have the same number. The sign must stay.
            while usual in taken and usual not in related:
                usual += 1 if own > 0 else -1
            taken.add(usual)
            for name, versions in by_id(held).items():
                ours = [v for v in self.versions.with_id(name) if v in before]
                ours = [version for version in ours if version.series in related]
                series = nearest_series(versions[0], ours) or max(related, default=usual)
                ours = [
                    v for v in ours if v.series == series or were_never_compared(v.series, series)
                ]
                self._join_report(ours, versions, series)

    def _join_report(self, ours: list[Version], theirs: list[Version], series: int) -> None:
        """Join two sides' versions of one report. The newer side supersedes what it replaces."""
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
        """Join rows without ids and whole files. Only one side may know that they were edited."""
        edited = {version.content_hash for version in theirs if version.superseded}
        for version in theirs:
            content = version.content_hash
            if version.superseded:
                for ours in with_text(self.versions.equal_to(content)):
                    if ours not in self._shared:
                        ours.supersede(version.superseded)
            is_old = self.versions.has_superseded(content) and content not in edited
            if version in self._equal or not (is_old or self._loses_to_our_file(version)):
                self._add(version, self._equal.get(version))

    def _loses_to_our_file(self, version: Version) -> bool:
        """Whether we have a later version of the file at this path. An earlier one is discarded."""
        for source in version.places if version.is_whole_file else ():
            for ours in self.versions.read_from(source):
                is_one_file = ours.is_whole_file and ours.name == version.name
                if is_one_file and are_related(ours.text, version.text):
                    if ours.first_read > version.first_read:
                        return True
                    self.versions.discard(ours)
        return False

    def _add(self, version: Version, twin: Version | None) -> None:
        """Add one of their versions, or fold it into `twin`, which is our equal of it."""
        if twin:
            if version.has_text and (not twin.has_text or version.parsed > twin.parsed):
                twin.take_text_of(version)
                twin.content_hash = version.content_hash
            if version.is_plain_row and twin.shares_a_source(version):
                twin.name = max(twin, version, key=lambda one: one.first_read).name
            twin.superseded = version.superseded and twin.superseded
            twin.first_read = min(twin.first_read, version.first_read)
            twin.places |= (
                version.places if twin.is_plain_row else dict.fromkeys(version.places, twin.row)
            )
        self.versions.add(twin or version)


def _give_ids(held: list[Version], other: Versions) -> list[Version]:
    """Name the rows that one file read from a source without ids, and the other with them."""
    named = []
    with_ids = {source for version in other.all if version.has_id for source in version.places}
    for version in with_text(held):
        if version.is_plain_row and with_ids.intersection(version.places):
            values = plain_fields(version.document.metadata).values()
            for rival in with_text(v for value in values for v in other.with_id(value)):
                if rival.shares_a_source(version) and are_related(rival.text, version.text):
                    version.take_id(rival.name)
                    named.append(version)
                    break
    return named


def _recency(side: list[Version], other: list[Version]) -> tuple[bool, int]:
    """A key that is greater for the newer side.

    That is the one that has superseded what the other holds, or else the one built later.
    """
    superseded = {version.content_hash for version in side if version.superseded}
    has_seen_more = any(v.content_hash in superseded for v in other if not v.superseded)
    return has_seen_more, _last_change(side)


def _last_change(versions: list[Version]) -> int:
    return max(version.last_change for version in versions)
