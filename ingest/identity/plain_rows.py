"""Rows without ids. One that equals a stored row is not added again."""

from collections.abc import Iterator

from whybase.ingest.identity.exports import Export
from whybase.ingest.identity.ledger import Ledger
from whybase.ingest.identity.likeness import are_related
from whybase.ingest.identity.removals import Removal
from whybase.ingest.identity.source_records import is_file_label
from whybase.ingest.identity.twins import Twins, have_equal_fields
from whybase.ingest.identity.versions import Version, Versions


def take_plain_rows(ledger: Ledger, export: Export) -> None:
    rows = [row for row in export.rows if row.row]
    if not rows:
        return
    found = equal_rows(rows, ledger.versions)
    edited = _supersede_edited(ledger, export, rows, found) if is_file_label(export.label) else ()
    spent: set[Removal] = set()
    for row in rows:
        if row in found:
            _meet_equal(ledger, row, found[row])
            continue
        removals = ledger.removals.matching(row, spent=spent)
        spent.update(removals)
        if ledger.keeps_out(removals):
            continue
        is_old = any(version.superseded for version in ledger.versions.equal_to(row.content_hash))
        if is_old and row.row not in edited and not ledger.choices.replace:
            ledger.count_outdated(1)
        else:
            ledger.meet(row, None)


def equal_rows(rows: list[Version], versions: Versions) -> dict[Version, Version]:
    """Each row's stored equal. None serves twice, so a row held three times counts three times."""
    found: dict[Version, Version] = {}
    unclaimed: dict[str, Iterator[Version]] = {}
    for row in rows:
        if row.content_hash not in unclaimed:
            equal = (version for version in versions.equal_to(row.content_hash) if version.load)
            own_first = sorted(equal, key=lambda version: not version.shares_a_source(row))
            unclaimed[row.content_hash] = iter(own_first)
        if version := next(unclaimed[row.content_hash], None):
            found[row] = version
    taken = set(found.values())
    twins = Twins(lambda key: [v for v in versions.with_text(key) if v.row and v not in taken])
    for row in rows:
        if row not in found and (version := twins.take(row)):
            found[row] = version
    return found


def _meet_equal(ledger: Ledger, row: Version, version: Version) -> None:
    if version.row is None:  # it has an id, which this reading lacks
        row.places = dict.fromkeys(row.places)
    elif row.name.rpartition(":")[0] == version.name.rpartition(":")[0] or all(
        map(ledger.records.has_vanished, version.places)
    ):
        version.name = row.name  # it has moved
    if version.content_hash != row.content_hash:
        has_more_fields = len(row.document.metadata) > len(version.document.metadata)
        if has_more_fields or not version.text_hash:
            ledger.versions.rehash(version, row.content_hash)
        if has_more_fields:
            version.take_text_of(row)
    ledger.meet(row, version)


def _supersede_edited(
    ledger: Ledger, export: Export, rows: list[Version], found: dict[Version, Version]
) -> set[int | None]:
    """Returns the places of the rows that were corrected or blanked where they stood.

    That is believed only of a source that has kept some rows, and has lost none in any other way.
    """
    taken = set(found.values())
    earlier = [v for v in ledger.versions.read_from(export.label) if v.row and v.load]
    lost = {version: version.places[export.label] for version in earlier if version not in taken}
    new = {row.row: row for row in rows if row not in found}

    def was_edited(version: Version, place: int | None) -> bool:
        if row := new.get(place):
            is_corrected = have_equal_fields(version, row.document)
            return row.text_key == version.text_key or (
                is_corrected and are_related(version.text, row.text)
            )
        return place in export.blank_rows and have_equal_fields(version, export.blank_rows[place]())

    if taken.isdisjoint(earlier) or not all(map(was_edited, lost, lost.values())):
        ledger.counts["Rows without ids that their source no longer has, kept"] += len(lost)
        return set()
    for version in lost:
        version.supersede(ledger.now)
    return set(lost.values())
