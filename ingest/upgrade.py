"""`upgrade`: brings a file to the current format, and reads its stored text again."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from whybase import schema
from whybase.database.connection import open_as_stored
from whybase.database.opening import reading
from whybase.database.store import Store
from whybase.errors import WhybaseError
from whybase.ingest.fields.retyping import as_written
from whybase.ingest.identity.format_1 import presumed_hash
from whybase.ingest.links.extractors import refuse_unknown
from whybase.ingest.recount import recount
from whybase.ingest.sources import Document, ReadLog
from whybase.ingest.sources.cleaning import stored_text
from whybase.ingest.sources.cleaning.joined_lines import with_quoted_lines
from whybase.ingest.storage.documents import READ_TABLES, replace_text
from whybase.ingest.storage.extractor_settings import extractor_for
from whybase.ingest.storage.rows import save_settings
from whybase.ingest.storage.user_columns import user_columns_kept
from whybase.ingest.storage.user_tables import user_objects
from whybase.ingest.storage.workspace import Workspace, attach, workspace
from whybase.ingest.workers.progress import Progress, Watcher, unwatched
from whybase.ingest.workers.setup import Setup, set_up
from whybase.ingest.workers.splitting import Admitted
from whybase.schema import versions

_DOCUMENT = """
    SELECT v.text_hash, d.* FROM documents d
    LEFT JOIN document_versions v ON v.document_id = d.id WHERE d.id = ?"""
_RENUMBERED = "Sentences and links have new ids, which your own tables may hold. Documents do not."


@dataclass(frozen=True)
class UpgradeSummary:
    format_before: int
    format: int
    documents: int  # that were read again: none with `keep_links`, or in a packed file
    causal_links_before: int
    causal_links: int
    seconds: float
    notes: list[str]


def upgrade(
    path: str | Path,
    *,
    keep_links: bool = False,
    extractor: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Watcher | None = None,
) -> UpgradeSummary:
    """Migrate the file, extract its links again from the text that it holds, and recount.

    `extractor` changes the file's own, and reads text that was built with `parse=False` too.
    With `keep_links`, or on a packed file, only migrate. The file changes once, at the end. If the
    upgrade is interrupted, the same call resumes it.
    """
    started, path, watch = time.monotonic(), Path(path), progress or unwatched
    refuse_unknown(extractor)
    with closing(open_as_stored(path)) as connection:
        format_before = schema.format_of(connection)
    documents, notes = 0, []
    with ExitStack() as stack:
        space = stack.enter_context(workspace(path))
        old = stack.enter_context(reading(path, rederive=False))
        links_before = _causal_links(old)
        if old.setting("packed"):
            keep_links = True
            notes.append(f"{path} is packed, so it lacks the text to read again. Its links stay.")
        if keep_links and extractor:
            reason = "is packed" if old.setting("packed") else "keeps its links (--keep-links)"
            raise WhybaseError(f"{path} {reason}, so --extractor cannot read its text again.")
        if not keep_links:
            chosen = extractor or (extractor_for(old, None) if "links" in old.layers else None)
            setup = stack.enter_context(
                set_up(space.folder, old, extractor=chosen, workers=workers, scheduler=scheduler)
            )
        with space.transaction(rederive=keep_links) as store:
            if not keep_links:
                if extractor:
                    store.connection.execute("UPDATE documents SET parsed = 1 WHERE NOT parsed")
                notes += _read_again(store, space, setup, watch)
                documents = store.setting("documents")
            links = _causal_links(store)
            watch(Progress("Saving", 0, None))
    seconds = time.monotonic() - started
    return UpgradeSummary(
        format_before, schema.FORMAT_VERSION, documents, links_before, links, seconds, notes
    )


class _StoredDocuments:
    """Gives a file's documents as their source did, each under the id that it has."""

    def __init__(self, store: Store, log: ReadLog) -> None:
        self._store = store
        self._log = log
        places = store.rows("SELECT document_id, row FROM document_sources")
        self._places = dict(map(tuple, places))

    def runs(self) -> Iterator[tuple[bool, Iterator[Admitted]]]:
        """In the order of their sentences, split where `build --no-parse` began or ended."""
        rows = self._store.rows("SELECT parsed, id FROM documents ORDER BY first_sentence, id")
        self._log.total_bytes = len(rows)  # progress is counted in documents
        for parsed, run in groupby(rows, itemgetter(0)):
            yield bool(parsed), (self._read(id_) for _, id_ in run)

    def _read(self, id_: int) -> Admitted:
        self._log.bytes_read += 1
        [row] = self._store.rows(_DOCUMENT, [id_])
        sentences = self._store.rows(
            "SELECT paragraph, text FROM sentences WHERE id BETWEEN ? AND ?",
            [row["first_sentence"], row["last_sentence"]],
        )
        text = stored_text(row["original"], map(tuple, sentences))
        if not row["text_hash"]:
            text = with_quoted_lines(text)
        fields = as_written(row["metadata"], row["as_written"])
        document = Document("", row["name"], row["title"], text, fields, self._places.get(id_))
        digest = row["content_hash"] if row["text_hash"] else presumed_hash(document)
        return Admitted(id_, digest, document)


def _read_again(store: Store, space: Workspace, setup: Setup, watch: Watcher) -> list[str]:
    """Replace the sentences and links with a new reading, and recount. Returns the notes."""
    with space.draft() as draft:
        resumed = _draft_documents(store, draft, setup, watch)
    attach(store, draft.path, "draft")
    with user_columns_kept(store, READ_TABLES):
        replace_text(store, "draft")
    # It named what found the links of format 1.
    store.connection.execute("DELETE FROM settings WHERE name = 'parser'")
    save_settings(store, **setup.settings, extractor_version=versions.EXTRACTOR)
    recount(store, setup.pool, watch)
    notes = [f"Batches taken from an interrupted upgrade: {resumed:,}."] if resumed else []
    if any(row["type"] == "table" for row in user_objects(store)):
        notes.append(_RENUMBERED)
    return notes


def _draft_documents(store: Store, draft: Store, setup: Setup, watch: Watcher) -> int:
    """Draft every document as a build would. Returns how many batches came from checkpoints."""
    log = ReadLog()
    stored = _StoredDocuments(store, log)
    intake = setup.intake(draft, log, store)
    for parsed, documents in stored.runs():
        intake.extractor = setup.extractor if parsed else None
        intake.run(documents, setup.pool, watch)
    return intake.resumed_batches


def _causal_links(store: Store) -> int:
    return store.value("SELECT count(*) FROM causal_claims WHERE NOT cause_unknown")
