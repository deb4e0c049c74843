"""Reads every source to its end before anything is parsed, keeping the documents on disk."""

import pickle
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from whybase.ingest.identity.hashes import content_hash, text_hash
from whybase.ingest.identity.source_records import SourceRecords
from whybase.ingest.identity.versions import Version
from whybase.ingest.sources import Document, ReadLog
from whybase.ingest.workers.progress import Progress, Watcher

_PROGRESS_EVERY_DOCUMENTS = 500


@dataclass
class Export:
    """What one source holds now."""

    source: str
    label: str
    path: Path | None  # unless it is a pipe, a corpus or Python's
    saved: float
    rows: list[Version] = field(default_factory=list)
    # The rows that have neither text nor an id, by their places.
    blank_rows: dict[int | None, Callable[[], Document]] = field(default_factory=dict)
    id_field: str | None = None


def read_exports(
    documents: Iterable[Document],
    records: SourceRecords,
    spool: IO[bytes],
    log: ReadLog,
    watch: Watcher,
) -> list[Export]:
    """One export for each source. Its documents wait in `spool`, a file that must stay open."""
    exports: dict[str, Export] = {}
    words = 0
    for number, document in enumerate(documents):
        if number % _PROGRESS_EVERY_DOCUMENTS == 0:
            watch(Progress("Reading", words, log.fraction))
        source, text = document.source, document.text
        if source not in exports:
            path = records.file_of(source)
            saved = path.stat().st_mtime if path else time.time()
            exports[source] = Export(source, records.label(source), path, saved)
        export = exports[source]
        has_words = any(map(str.isalnum, text))
        if text and not has_words:
            log.skip("no words", document.name)
        place = {export.label: document.row}
        load = partial(_unspool, spool, spool.tell())
        pickle.dump(document, spool)
        if document.row and not has_words:
            export.blank_rows[document.row] = load
        else:
            hashes = content_hash(document), text_hash(text)
            row = Version(document.name, *hashes, place, load if has_words else None)
            row.length = len(text)
            export.rows.append(row)
        words += text.count(" ") + 1
    records.note({source: log.tables.get(source) for source in exports})
    for source in exports.keys() & log.tables.keys():
        exports[source].id_field = log.tables[source].id
    return list(exports.values())


def _unspool(spool: IO[bytes], offset: int) -> Document:
    spool.seek(offset)
    return pickle.load(spool)
