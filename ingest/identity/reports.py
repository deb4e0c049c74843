"""Rows with ids. An id names one report in a series, and its newer version replaces the older."""

from whybase.errors import WhybaseError
from whybase.ingest.identity.equal_rows import equal_by_fields
from whybase.ingest.identity.exports import Export
from whybase.ingest.identity.ledger import Ledger
from whybase.ingest.identity.likeness import are_related
from whybase.ingest.identity.series import (
    Reports,
    by_id,
    nearest_series,
    replaced,
    series_continued,
    were_never_compared,
)
from whybase.ingest.identity.versions import Version, with_text
from whybase.ingest.sources.document import STANDARD_INPUT

# For each row of a report, the version that it equals, if any.
Known = dict[Version, Version | None]


def take_reports(ledger: Ledger, export: Export) -> None:
    reports: Reports = {}
    for name, written in by_id(row for row in export.rows if row.has_id).items():
        rows = list({row.content_hash: row for row in written}.values())
        repeats = len(written) - len(rows)
        ledger.counts["Documents read twice, with the same id and content, kept once"] += repeats
        ledger.counts["Rows that share their id with another, all kept"] += len(rows) - 1
        if export.id_field:
            _give_id(ledger, rows, export.id_field)
        _rehash_format_1(ledger, rows)
        if rows := [row for row in rows if not _was_removed(ledger, row)]:
            reports[name] = rows
    if not reports:
        return
    continued, usual = _series_of(ledger, export, reports)
    known = [_known_versions(ledger, rows, continued) for rows in reports.values()]
    if not ledger.choices.replace and _is_old_but_respelt(ledger, known, continued):
        ledger.count_outdated(len(known))
        return
    for report in _without_the_outdated(ledger, export, known):
        _take_report(ledger, report, continued, usual)


def _give_id(ledger: Ledger, rows: list[Version], id_field: str) -> None:
    """Name the report's documents that were stored with its id as a mere field."""
    first = rows[0]
    for version in with_text(ledger.stored_by_field(id_field).get(first.name, ())):
        if version.has_id and version.name == first.name:
            continue
        equal = next((row for row in rows if row.content_hash == version.content_hash), None)
        may_be_older = version.is_plain_row and first.has_text
        if equal or (may_be_older and are_related(version.text, first.text)):
            version.take_id(first.name)
            if equal and not version.is_of_format_1:  # so that its fields no longer hold the id
                ledger.refresh(version, equal)
            ledger.versions.add(version)


def _rehash_format_1(ledger: Ledger, rows: list[Version]) -> None:
    """Give each document of format 1 the content hash of the row that it equals."""
    if old := [v for v in ledger.versions.with_id(rows[0].name) if v.is_of_format_1]:
        equal = equal_by_fields(rows, lambda row: [v for v in old if v.text_key == row.text_key])
        for row, version in equal.items():
            ledger.versions.rehash(version, row.content_hash)


def _was_removed(ledger: Ledger, row: Version) -> bool:
    if not ledger.removals.all:
        return False
    present = with_text(ledger.versions.with_id(row.name))
    if any(version.content_hash == row.content_hash for version in present):
        return False
    edits_another = row.has_text and any(are_related(v.text, row.text) for v in present)
    return ledger.keeps_out(ledger.removals.matching(row, edits=not edits_another))


def _series_of(ledger: Ledger, export: Export, reports: Reports) -> tuple[set[int], int]:
    """The series that an export continues, and the one that its new ids join."""
    continued = series_continued(reports, ledger.versions)
    held = [version for name in reports for version in ledger.versions.with_id(name)]
    # Two streams are not one source.
    own = {v.series for v in held if export.label in v.places and export.label != STANDARD_INPUT}
    if ledger.choices.keep_both:
        hashes = {row.content_hash for rows in reports.values() for row in rows}
        continued -= {v.series for v in with_text(held) if v.content_hash not in hashes}
    elif own and not own & continued:
        if not ledger.choices.replace:
            raise WhybaseError(_conflict(export, held))
        continued.add(max(own))
    elif held and not continued:
        taken = len({version.name for version in with_text(held)})
        ledger.counts["Ids that another source uses for unrelated text, both kept"] += taken
    latest = None if held else ledger.latest_series.get(export.label)
    usual = max(own & continued or continued, default=latest or ledger.now)
    ledger.latest_series[export.label] = usual
    return continued, usual


def _conflict(export: Export, held: list[Version]) -> str:
    example = next(version.name for version in held if export.label in version.places)
    return (
        f'Most ids that were read from {export.label} before, such as "{example}", now come with '
        "unrelated text or none, so nothing was changed. If these are other reports under the same "
        "ids, pass --keep-both. If they are new versions of the old ones, pass --replace."
    )


def _known_versions(ledger: Ledger, rows: list[Version], continued: set[int]) -> Known:
    """The version that each row equals. It may be of another series, so as to be stored once."""
    held = [v for v in ledger.versions.with_id(rows[0].name) if v.has_text or v.series in continued]
    held.sort(key=lambda version: (not version.superseded, version.series in continued))
    by_hash = {version.content_hash: version for version in held}  # the last is the best
    return {row: by_hash.get(row.content_hash) for row in rows}


def _is_old_but_respelt(ledger: Ledger, reports: list[Known], continued: set[int]) -> bool:
    """Whether most rows have changed, yet no text is new and some is superseded.

    So it is when a spreadsheet saves an old export again, with its dates written another way.
    """
    changed = [row for report in reports for row, equal in report.items() if equal is None]
    if len(changed) <= max(len(reports) / 2, 1):
        return False
    goes_back = False
    for row in changed:
        held = (v for v in ledger.versions.with_id(row.name) if v.series in continued)
        same_text = [version for version in held if version.text_key == row.text_key]
        if not same_text:
            return False
        goes_back |= all(0 < (v.superseded or 0) <= ledger.started for v in same_text)
    return goes_back


def _without_the_outdated(ledger: Ledger, export: Export, reports: list[Known]) -> list[Known]:
    """Leave out superseded versions, unless the export is the later: a ticket can be reopened.

    It is the later if it also holds a version that was first read then or since. So it is if it
    holds one never seen, unless this very file had the superseded version when it was last read.
    """
    if ledger.choices.replace:
        return reports
    versions = [version for report in reports for version in report.values()]
    newest = max((version.first_read for version in versions if version), default=0)
    has_news = None in versions and not ledger.choices.restore

    def is_outdated(version: Version) -> bool:
        if not (version.superseded and newest < version.superseded <= ledger.started):
            return False
        its_own = [v for v in ledger.versions.with_id(version.name) if export.label in v.places]
        return not has_news or (version in its_own and all(v.superseded for v in its_own))

    current = []
    for report in reports:
        if outdated := [version for version in report.values() if version and is_outdated(version)]:
            ledger.count_outdated(len(outdated))
            for version in outdated:
                version.places[export.label] = None
        else:
            current.append(report)
    if len(current) < len(reports):  # an old export stays old, whatever was corrected in it
        for row in export.rows:
            row.first_read = newest
    return current


def _take_report(ledger: Ledger, report: Known, continued: set[int], usual: int) -> None:
    """Take a report's rows into its series, and supersede the versions that they replace."""
    rows = list(report)
    held = [v for v in ledger.versions.with_id(rows[0].name) if v.series in continued]
    present = [version for version in held if not version.superseded]
    known = [version for version in held if version in report.values()]
    series = nearest_series(rows[0], known or present) or usual
    older = replaced([version for version in present if version.series == series], rows)
    doubles = (v for v in present if v.series != series and were_never_compared(v.series, series))
    for version in [*older, *(double for double in doubles if _precedes(double, report))]:
        version.supersede(ledger.now)
    for row, equal in report.items():
        row.series = series
        ledger.take(row, equal)


def _precedes(double: Version, report: Known) -> bool:
    """Whether a document that was stored beside a report's versions is an older one."""
    if double in report.values():
        return False
    # It must be saved earlier as well, since format 1 read a folder in alphabetical order.
    return any(
        version is None
        or version.superseded
        or (
            double.first_read < version.first_read
            and 0 < double.saved < (version.saved or row.saved)
        )
        for row, version in report.items()
    )
