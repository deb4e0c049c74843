"""What `build --dry-run` shows of the sources."""

from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from whybase.ingest.identity.exports import Export
from whybase.ingest.identity.versions import with_text
from whybase.ingest.sources import ReadLog
from whybase.ingest.sources.cleaning import cleaned

_DOCUMENTS_SHOWN = 3


@dataclass(frozen=True)
class TablePreview:
    source: str
    text: list[str]  # the columns taken as text
    id: str | None
    title: str | None
    fields: list[str]  # all the others


@dataclass(frozen=True)
class DocumentPreview:
    name: str
    title: str | None
    text: str
    fields: dict[str, Any]


@dataclass(frozen=True)
class Preview:
    tables: list[TablePreview]
    documents: list[DocumentPreview]  # the first few, as read


def preview(exports: list[Export], log: ReadLog) -> Preview:
    tables = []
    for export in exports:
        if table := log.tables.get(export.source):
            others = [c for c in table.all if c not in (*table.text, table.id, table.title)]
            tables.append(TablePreview(export.label, table.text, table.id, table.title, others))
    # One document from each source in turn, so that the few show as many sources as they can.
    in_turn = zip_longest(*(with_text(export.rows) for export in exports))
    rows = islice((row for turn in in_turn for row in turn if row), _DOCUMENTS_SHOWN)
    documents = [row.document for row in rows]
    return Preview(
        tables, [DocumentPreview(d.name, d.title, cleaned(d.text), d.metadata) for d in documents]
    )
