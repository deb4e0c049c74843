"""Files that are one document. Each is known by its path, and is whatever was last read there."""

from whybase.ingest.identity.exports import Export
from whybase.ingest.identity.ledger import Ledger
from whybase.ingest.identity.likeness import are_related
from whybase.ingest.identity.versions import Version, with_text


def take_whole_file(ledger: Ledger, export: Export) -> None:
    parts = [row for row in export.rows if row.is_whole_file]  # several, if it is very long
    if not parts:
        return
    earlier = [v for v in ledger.versions.read_from(export.label) if v.is_whole_file]
    for row in with_text(parts):
        if version := _same_file(ledger, row, earlier):
            version.name = row.name
            ledger.versions.rehash(version, row.content_hash)
            earlier = [other for other in earlier if other is not version]
        else:
            is_edit = any(are_related(other.text, row.text) for other in earlier)
            if ledger.keeps_out(ledger.removals.matching(row, edits=not is_edit)):
                continue
            earlier = earlier or _moved_and_edited(ledger, row)
        ledger.take(row, version)
    for version in earlier:
        version.places.pop(export.label, None)
        if ledger.has_lost_its_sources(version):
            ledger.versions.discard(version)


def _same_file(ledger: Ledger, row: Version, earlier: list[Version]) -> Version | None:
    """The same content at this path, under this name, or at a path that is no longer there."""
    for version in [*earlier, *ledger.versions.named(row.name)]:
        if version.is_whole_file and _is_same(version, row):
            return version
    alike = ledger.versions.same_text(row)
    return next((v for v in alike if _has_moved(ledger, v) and _is_same(v, row)), None)


def _is_same(version: Version, row: Version) -> bool:
    if version.is_of_format_1:
        return version.text_key == row.text_key
    return version.content_hash == row.content_hash


def _moved_and_edited(ledger: Ledger, row: Version) -> list[Version]:
    """The one file of this name that has gone from its path, if the row is an edit of it."""
    moved = [version for version in ledger.versions.named(row.name) if _has_moved(ledger, version)]
    return moved if len(moved) == 1 and are_related(moved[0].text, row.text) else []


def _has_moved(ledger: Ledger, version: Version) -> bool:
    return version.is_whole_file and ledger.has_lost_its_sources(version)
