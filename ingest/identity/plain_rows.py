"""Rows without ids. One that equals a stored row is not added again."""

from whybase.ingest.identity.equal_rows import Equals, equal_plain_rows, have_equal_fields
from whybase.ingest.identity.exports import Export
from whybase.ingest.identity.hashes import plain_fields
from whybase.ingest.identity.ledger import Ledger
from whybase.ingest.identity.likeness import are_related
from whybase.ingest.identity.source_records import is_file_label
from whybase.ingest.identity.versions import Version, with_text


def take_plain_rows(ledger: Ledger, export: Export) -> None:
    rows = [row for row in export.rows if row.is_plain_row]
    if not rows:
        return
    found = equal_plain_rows(rows, ledger.versions)
    edited = _supersede_edited(ledger, export, rows, found) if is_file_label(export.label) else ()
    removed = ledger.removals.matching_plain_rows([row for row in rows if row not in found])
    for row in rows:
        if row in found:
            _take_equal(ledger, row, found[row])
            continue
        if ledger.keeps_out(removed.get(row, [])):
            continue
        is_old = ledger.versions.has_superseded(row.content_hash)
        if is_old and row.row not in edited and not ledger.choices.replace:
            ledger.count_outdated(1)
        else:
            ledger.take(row, None)


def _take_equal(ledger: Ledger, row: Version, version: Version) -> None:
    if version.has_id:  # it has an id, which this reading lacks
        row.places = dict.fromkeys(row.places)
    elif _table_of(row) == _table_of(version) or ledger.has_lost_its_sources(version):
        version.name = row.name  # it has moved
    if version.content_hash != row.content_hash:
        if _has_better_fields(row, version):
            version.take_text_of(row)
            ledger.versions.rehash(version, row.content_hash)
        elif version.is_of_format_1:
            ledger.versions.rehash(version, row.content_hash)
    ledger.take(row, version)


def _table_of(row: Version) -> str:
    """A row's name without its number: "a.csv" for "a.csv:7"."""
    return row.name.rpartition(":")[0]


def _has_better_fields(row: Version, version: Version) -> bool:
    """Whether the row has more fields, or comes from a later export that renames them."""
    new, old = (plain_fields(one.document.metadata).keys() for one in (row, version))
    is_renamed = len(new) == len(old) and new != old and row.saved > version.saved
    return len(new) > len(old) or is_renamed


def _supersede_edited(
    ledger: Ledger, export: Export, rows: list[Version], found: Equals
) -> set[int | None]:
    """Supersede the rows that were corrected or blanked where they stood, and return their places.

    That is believed only of a source that has kept some rows, and has lost none in any other way.
    """
    taken = set(found.values())
    earlier = [v for v in with_text(ledger.versions.read_from(export.label)) if v.is_plain_row]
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
