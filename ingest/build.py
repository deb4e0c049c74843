"""`build`: creates a knowledge base from text, or adds text to one."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from whybase import schema
from whybase.answers import first_questions
from whybase.database.connection import connect
from whybase.database.opening import reading
from whybase.database.outdated import upgrade_advice
from whybase.database.starter import starter_path
from whybase.database.store import Store
from whybase.errors import WhybaseError
from whybase.ingest.fields.retyping import ambiguities, retype
from whybase.ingest.identity import take_exports
from whybase.ingest.identity.exports import read_exports
from whybase.ingest.identity.ledger import Choices, Ledger
from whybase.ingest.identity.source_records import SourceRecords
from whybase.ingest.identity.versions import Version
from whybase.ingest.links.extractors import refuse_unknown
from whybase.ingest.preview import Preview, preview
from whybase.ingest.recount import recount, refuse_packed
from whybase.ingest.sources import ReadLog, ReadOptions, Sources, read_sources
from whybase.ingest.storage.documents import append_documents
from whybase.ingest.storage.extractor_settings import extractor_for, mark_if_mixed
from whybase.ingest.storage.rows import copy_tables, save_settings
from whybase.ingest.storage.workspace import attach, attached, workspace
from whybase.ingest.workers.progress import Progress, Watcher, unwatched
from whybase.ingest.workers.setup import set_up
from whybase.ingest.workers.splitting import Admitted
from whybase.schema import versions

MARKER_PATTERNS = ("all", "plain")


@dataclass(frozen=True)
class BuildSummary:
    added: int  # documents, counting new versions of old ones
    replaced: int  # old versions taken out
    unchanged: int
    documents: int  # from here on, totals for the whole file
    words: int
    causal_links: int
    temporal_links: int
    seconds: float
    notes: list[str]  # what was chosen, repaired, skipped or resumed
    preview: Preview | None = None  # of a dry run, which counts no new words or links
    questions: tuple[str, ...] = ()  # to ask first, as commands


def build(
    path: str | Path,
    sources: Sources,
    *,
    text_fields: Sequence[str] = (),
    id_field: str | None = None,
    header_row: int | None = None,
    cause_field: str | None = None,
    effect_field: str | None = None,
    date_order: str | None = None,
    decimal_mark: str | None = None,
    replace: bool = False,
    keep_both: bool = False,
    restore: bool = False,
    dry_run: bool = False,
    workers: int | None = None,
    parse: bool = True,
    extractor: str | None = None,
    scheduler: str | None = None,
    marker_patterns: str | None = None,
    progress: Watcher | None = None,
) -> BuildSummary:
    """Read `sources` (a path, or an iterable of paths, texts or dicts) into the file at `path`.

    Where ids come with unrelated text, `replace` takes them as new versions and `keep_both` as
    other reports. `restore` lets removed documents in again, and `dry_run` writes nothing.
    `extractor` is "accurate", "fast" or "patterns": by default the file's own, or else the first.

    The file changes once, at the end. If the build is interrupted, the same call resumes it.
    """
    started, path, watch = time.monotonic(), Path(path), progress or unwatched
    if marker_patterns not in (None, *MARKER_PATTERNS):
        raise WhybaseError(f"marker_patterns is {marker_patterns!r}. Use 'all' or 'plain'.")
    if replace and keep_both:
        raise WhybaseError("--replace and --keep-both are opposites. Give one of them.")
    refuse_unknown(extractor)
    if extractor and not parse:
        raise WhybaseError("--no-parse finds no causal links, so it takes no --extractor.")
    log = ReadLog()
    options = ReadOptions(
        text_fields, id_field, header_row, cause_field, effect_field, date_order, decimal_mark
    )
    with ExitStack() as stack:
        space = None if dry_run else stack.enter_context(workspace(path))
        before = stack.enter_context(_as_it_is(path))
        extractor = extractor_for(before, extractor) if parse else None
        records = SourceRecords(before, path, options)
        documents = read_sources(sources, records.options, log)
        is_new = not path.exists()
        if space:  # a missing model is told before any work
            origin = stack.enter_context(reading(starter_path())) if is_new else before
            setup = stack.enter_context(
                set_up(
                    space.folder, origin, extractor=extractor, workers=workers, scheduler=scheduler
                )
            )
        spool = stack.enter_context(TemporaryFile(dir=space.folder if space else None))
        exports = read_exports(documents, records, spool, log, watch)
        ledger = Ledger(before, records, Choices(parse, replace, keep_both, restore))
        take_exports(ledger, exports)
        incoming, outgoing = ledger.incoming(), ledger.outgoing()
        if not (outgoing or any(row.has_text for export in exports for row in export.rows)):
            found = ["No text was found in the sources.", *log.lines()]
            raise WhybaseError(" ".join([*found, "Check the paths, or pass --text-field."]))
        counts = ledger.tally()
        notes = [*log.notes, *log.lines(), *ledger.notes()]
        if space is None:
            seconds = time.monotonic() - started
            return BuildSummary(*counts, *_totals(before), seconds, notes, preview(exports, log))

        marker_patterns = marker_patterns or origin.setting("marker_patterns", "all")
        settings: dict[str, Any] = {**setup.settings, "marker_patterns": marker_patterns}
        settings |= mark_if_mixed(before, settings)

        def finish(store: Store) -> None:
            ledger.save(store)
            if incoming or outgoing or marker_patterns != store.setting("marker_patterns"):
                save_settings(store, **settings)
                recount(store, setup.pool, watch)
            else:  # its sources, or how they are read, may have changed
                retype(store)
            watch(Progress("Saving", 0, None))

        with space.draft() as draft:
            intake = setup.intake(draft, log, origin)
            intake.run(_admitted(ledger, incoming, log), setup.pool, watch)
            if is_new:
                _inherit_from_starter(draft)
                save_settings(draft, extractor_version=versions.EXTRACTOR)
                finish(draft)
        if is_new:
            space.publish(export.path for export in exports if export.path)
        else:
            with space.transaction() as store:
                attach(store, draft.path, "draft")
                append_documents(store, "draft")
                finish(store)

    if resumed := intake.resumed_batches:
        notes.append(f"Batches taken from an interrupted build, not parsed again: {resumed:,}.")
    with reading(path) as store:
        notes += filter(None, [*ambiguities(store), upgrade_advice(store)])
        questions, seconds = first_questions(store), time.monotonic() - started
        return BuildSummary(*counts, *_totals(store), seconds, notes, questions=questions)


def _admitted(ledger: Ledger, incoming: list[Version], log: ReadLog) -> Iterator[Admitted]:
    """Number the new documents after the stored ones. Progress is counted in their characters."""
    log.bytes_read, log.total_bytes = 0, sum(version.length for version in incoming)
    for number, version in enumerate(incoming, max(filter(None, ledger.stored), default=0) + 1):
        version.document_id = number
        log.bytes_read += version.length
        yield Admitted(number, version.content_hash, version.document._replace(name=version.name))


def _totals(store: Store) -> tuple[int, int, int]:
    return (
        store.setting("tokens", 0),
        store.value("SELECT count(*) FROM causal_claims WHERE NOT cause_unknown"),
        store.value("SELECT count(*) FROM temporal_claims"),
    )


def _inherit_from_starter(store: Store) -> None:
    """Lexicons and `choose` weights carry over. `relate` weights belong to their marker table."""
    with attached(store, starter_path(), "starter"):
        copy_tables(store, "starter", schema.tables("lexicons"))
        copy_tables(store, "starter", schema.tables("models"), "WHERE task = 'choose'")
    # `merge` lets these give way to a model that the user trained.
    store.connection.execute("UPDATE models SET settings = json_set(settings, '$.inherited', 1)")


@contextmanager
def _as_it_is(path: Path) -> Iterator[Store]:
    """The file, or an empty one if there is none yet."""
    if path.exists():
        with reading(path, rederive=False) as store:
            refuse_packed(store)
            yield store
    else:
        with closing(connect(None, scratch=True)) as connection:
            schema.create(connection)
            yield Store(connection, path)
