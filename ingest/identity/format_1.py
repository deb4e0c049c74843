"""Makes up for what format 1 did not record: its sources' columns, and when they were read."""

from collections.abc import Iterable
from pathlib import Path

from whybase.ingest.identity.hashes import content_hash
from whybase.ingest.identity.versions import Version
from whybase.ingest.sources import Document
from whybase.ingest.sources.document import WHOLE_FILE

# The migration gives each source a small number for a moment, which tells only their order.
_EARLIEST_MOMENT = 10**12


def presumed_hash(document: Document) -> str:
    """As if the columns were id, title and text.

    Where they were not, the next build knows the row by its text and fields, and hashes it again.
    """
    if document.row == WHOLE_FILE:
        return content_hash(document)
    name = document.name if document.row is None else None
    usual = {"id": name, "title": document.title, "text": document.text}
    return content_hash(document._replace(record=usual | document.metadata))


def presume_moments(versions: Iterable[Version], file: Path) -> None:
    """As if they were read when `file` last changed, to compare them with another file's."""
    last_change = file.stat().st_mtime_ns // 1000
    for version in versions:
        if version.first_read < _EARLIEST_MOMENT:
            version.first_read += last_change
