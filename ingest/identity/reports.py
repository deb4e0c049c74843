"""Rows with ids. An id names one report in a series, and its newer version replaces the older."""

from whybase.errors import WhybaseError
from whybase.ingest.identity.exports import Export
from whybase.ingest.identity.ledger import Ledger
from whybase.ingest.identity.likeness import are_related
from whybase.ingest.identity.series import (
    Reports,
    by_id,
    nearest_series,
    replaced,
    series_continued,
)
from whybase.ingest.identity.source_records import STANDARD_INPUT
from whybase.ingest.identity.twins import Twins
from whybase.ingest.identity.versions import Version

# For each row of a report, the version that it equals, if any.
Known = dict[Version, Version | None]


def take_reports(ledger: Ledger, export: Export) -> None:
    reports: Reports = {}
    for name, written in by_id(row for row in export.rows if row.row is None).items():
        rows = list({row.content_hash: row for row in written}.values())
        repeats = len(written) - len(rows)
        ledger.counts["Documents read twice, with the same id and content, kept once"] += repeats
        ledger.counts["Rows that share their id with another, all kept"] += len(rows) - 1
        _recognise(ledger, export, rows)
        if rows := [row for row in rows if not _was_removed(ledger, row)]:
            reports[name] = rows
    if not reports:
        return
    related, usual = _series_of(ledger, export, reports)
    known = [_known_versions(ledger, rows, related) for rows in reports.values()]
    for report in _without_the_outdated(ledger, export, known):
        _take_report(ledger, report, related, usual)


def _recognise(ledger: Ledger, export: Export, rows: list[Version]) -> None:
    """Claim the documents that were stored without this id, or with a hash of format 1."""
    name = rows[0].name
    for version in ledger.stored_by_field(export.id_field).get(name, ()) if export.id_field else ():
        if not version.load or (version.name == name and version.row is None):
            continue
        same = next((row for row in rows if row.content_hash == version.content_hash), None)
        if same or (version.row and rows[0].load and are_related(version.text, rows[0].text)):
            version.name, version.places = name, dict.fromkeys(version.places)
            if same and version.text_hash:  # so that its fields no longer hold the id
                version.take_text_of(same)
                ledger.refreshed.add(version)
            ledger.versions.add(version)
    if unhashed := [v for v in ledger.versions.with_id(name) if v.load and not v.text_hash]:
        twins = Twins.among(unhashed)
        for row in rows:
            if twin := twins.take(row):
                ledger.versions.rehash(twin, row.content_hash)


def _was_removed(ledger: Ledger, row: Version) -> bool:
    if not ledger.removals.all:
        return False
    present = [version for version in ledger.versions.with_id(row.name) if version.load]
    if any(version.content_hash == row.content_hash for version in present):
        return False
    edits_another = bool(row.load) and any(are_related(v.text, row.text) for v in present)
    return ledger.keeps_out(ledger.removals.matching(row, edits=not edits_another))


def _series_of(ledger: Ledger, export: Export, reports: Reports) -> tuple[set[int], int]:
    """The series that an export continues, and the one that its new ids join."""
    related = series_continued(reports, ledger.versions)
    held = [version for name in reports for version in ledger.versions.with_id(name)]
    # Two streams are not one source.
    own = {v.series for v in held if export.label in v.places and export.label != STANDARD_INPUT}
    if ledger.choices.keep_both:
        hashes = {row.content_hash for rows in reports.values() for row in rows}
        related -= {v.series for v in held if v.load and v.content_hash not in hashes}
    elif own and not own & related:
        if not ledger.choices.replace:
            raise WhybaseError(_conflict(export, held))
        related.add(max(own))
    elif held and not related:
        taken = len({version.name for version in held if version.load})
        ledger.counts["Ids that another source uses for unrelated text, both kept"] += taken
    latest = None if held else ledger.latest_series.get(export.label)
    usual = max(own & related or related, default=latest or ledger.now)
    ledger.latest_series[export.label] = usual
    return related, usual


def _conflict(export: Export, held: list[Version]) -> str:
    example = next(version.name for version in held if export.label in version.places)
    return (
        f'Most ids that were read from {export.label} before, such as "{example}", now come with '
        "unrelated text or none, so nothing was changed. If these are other reports under the same "
        "ids, pass --keep-both. If they are new versions of the old ones, pass --replace."
    )


def _known_versions(ledger: Ledger, rows: list[Version], related: set[int]) -> Known:
    """A document of another series counts too, so that equal ones are stored once."""
    held = [v for v in ledger.versions.with_id(rows[0].name) if v.load or v.series in related]
    held.sort(key=lambda version: (not version.superseded, version.series in related))
    by_hash = {version.content_hash: version for version in held}
    return {row: by_hash.get(row.content_hash) for row in rows}


def _without_the_outdated(ledger: Ledger, export: Export, reports: list[Known]) -> list[Known]:
    """Leave out superseded versions, unless the export is the later: a ticket can be reopened.

    It is the later if it also holds a version that was first read then or since. So it is if it
    holds one never seen, unless this very file had the superseded version when it was last read.
    """
    versions = [version for report in reports for version in report.values()]
    age = max((version.first_read for version in versions if version), default=0)
    has_news = None in versions and not ledger.choices.restore

    def is_outdated(version: Version | None) -> bool:
        if ledger.choices.replace or not (version and version.superseded):
            return False
        if not age < version.superseded <= ledger.started:
            return False
        holding = [v for v in ledger.versions.with_id(version.name) if export.label in v.places]
        return not has_news or (version in holding and all(v.superseded for v in holding))

    current = []
    for report in reports:
        if outdated := list(filter(is_outdated, report.values())):
            ledger.count_outdated(len(outdated))
            for version in filter(None, outdated):
                version.places[export.label] = None
        else:
            current.append(report)
    if len(current) < len(reports):  # an old export stays old, whatever was corrected in it
        for row in export.rows:
            row.first_read = age
    return current


def _take_report(ledger: Ledger, report: Known, related: set[int], usual: int) -> None:
    first, known = next(iter(report)), set(filter(None, report.values()))
    held = ledger.versions.with_id(first.name)
    present = [v for v in held if v.series in related and not v.superseded]
    series = nearest_series(first, [v for v in held if v in known and v.series in related])
    series = series or nearest_series(first, present) or usual
    is_newer = any(version is None or version.superseded for version in report.values())
    older = replaced([version for version in present if version.series == series], list(report))
    # Those that were stored before their ids were compared may be versions of one another.
    for rival in (v for v in present if v.series != series and max(v.series, series) < 0):
        if rival not in known and (is_newer or any(_precedes(rival, v, first) for v in known)):
            older.append(rival)
    for version in older:
        version.supersede(ledger.now)
    for row, equal in report.items():
        row.series = series
        ledger.meet(row, equal)


def _precedes(rival: Version, version: Version, row: Version) -> bool:
    """Both built and saved earlier, since format 1 read a folder in alphabetical order."""
    return rival.first_read < version.first_read and 0 < rival.saved < (version.saved or row.saved)
