"""Makes up for what format 1 did not record: its sources' columns, and when they were read."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from whybase.database.caching import cached
from whybase.database.store import Store
from whybase.ingest.identity.hashes import content_hash, without_spaces
from whybase.ingest.identity.stored_versions import stored_document
from whybase.ingest.identity.versions import Version
from whybase.ingest.sources import Document
from whybase.ingest.sources.document import WHOLE_FILE

# The migration gives each source a small number for a moment, which tells only their order.
_EARLIEST_MOMENT = 10**12
_FIRST_ROWS = """
SELECT source, document_id
FROM main.document_versions JOIN main.document_sources USING (document_id)
WHERE text_hash IS NULL AND row IS NOT ? ORDER BY document_id"""
_TEXTS_TRIED = 20


def presumed_text_fields(store: Store, label: str, rows: Sequence[Mapping[str, Any]]) -> list[str]:
    """The columns of `rows` that spell out the text of a stored document, if any do."""
    by_source = _first_rows(store)
    ids = by_source.get(label) or next(iter(by_source.values()), [])  # it may have been renamed
    texts = [without_spaces(stored_document(store, id_).text) for id_ in ids]
    tried = map(_strings, rows if texts else ())
    return max((_spelling(text, cells) for cells in tried for text in texts), key=len, default=[])


def presumed_hash(document: Document) -> str:
    """The content hash that a document would have if its columns were id, title and text.

    Where they were not, the next build knows the row by its text and fields, and hashes it again.
    """
    if document.row == WHOLE_FILE:
        return content_hash(document)
    name = document.name if document.row is None else None
    usual = {"id": name, "title": document.title, "text": document.text}
    return content_hash(document._replace(record=usual | document.metadata))


def presume_moments(versions: Iterable[Version], file: Path) -> None:
    """Date the versions of format 1 at the last change of `file`, to compare them in a merge."""
    last_change = file.stat().st_mtime_ns // 1000
    for version in versions:
        if version.first_read < _EARLIEST_MOMENT:
            version.first_read += last_change


@cached
def _first_rows(store: Store) -> dict[str, list[int]]:
    found: dict[str, list[int]] = defaultdict(list)
    for source, id_ in store.rows(_FIRST_ROWS, [WHOLE_FILE]):
        if len(found[source]) < _TEXTS_TRIED:
            found[source].append(id_)
    return found


def _strings(row: Mapping[str, Any]) -> dict[str, str]:
    return {name: without_spaces(cell) for name, cell in row.items() if isinstance(cell, str)}


def _spelling(text: str, cells: dict[str, str]) -> list[str]:
    """The names of the cells that make up `text`, in order."""
    names: list[str] = []
    while text:
        fitting = [
            n for n, cell in cells.items() if cell and text.startswith(cell) and n not in names
        ]
        if not fitting:
            return []
        names.append(max(fitting, key=lambda name: len(cells[name])))
        text = text.removeprefix(cells[names[-1]])
    return names
