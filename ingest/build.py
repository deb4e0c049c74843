"""`build`: creates a knowledge base from text, or adds text to one."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from whybase import schema
from whybase.database.outdated import advice
from whybase.database.starter import starter_path
from whybase.database.store import Store
from whybase.errors import WhybaseError
from whybase.ingest.recount import recount, refuse_packed
from whybase.ingest.sources import ReadLog, ReadOptions, Sources, read_sources
from whybase.ingest.storage.identity import Ledger, Settlement
from whybase.ingest.storage.inserts import append_documents, delete_orphans, fold_twins
from whybase.ingest.storage.workspace import (
    attach,
    attached,
    copy_tables,
    reading,
    save_settings,
    workspace,
)
from whybase.ingest.workers.extraction import Intake
from whybase.ingest.workers.pool import Pool
from whybase.ingest.workers.progress import Progress, Watcher, unwatched
from whybase.ingest.workers.setup import set_up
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


def build(
    path: str | Path,
    sources: Sources,
    *,
    text_fields: Sequence[str] = (),
    id_field: str | None = None,
    header_row: int | None = None,
    workers: int | None = None,
    parse: bool = True,
    scheduler: str | None = None,
    marker_patterns: str | None = None,
    progress: Watcher | None = None,
) -> BuildSummary:
    """Read `sources` (a path, or an iterable of paths, texts or dicts) into the file at `path`.

    The file changes once, at the end. If the build is interrupted, the same call resumes it.
    """
    started, path, watch = time.monotonic(), Path(path), progress or unwatched
    if marker_patterns not in (None, *MARKER_PATTERNS):
        raise WhybaseError(f"marker_patterns is {marker_patterns!r}. Use 'all' or 'plain'.")
    log = ReadLog()
    options = ReadOptions(text_fields, id_field, header_row)
    documents = read_sources(sources, options, log)
    with ExitStack() as stack:
        space = stack.enter_context(workspace(path))
        existing = stack.enter_context(_existing(path))
        origin = existing or stack.enter_context(reading(starter_path()))
        setup = stack.enter_context(
            set_up(space.folder, origin, parse=parse, workers=workers, scheduler=scheduler)
        )
        pool = setup.pool
        marker_patterns = marker_patterns or origin.setting("marker_patterns", "all")
        settings = {**setup.settings, "marker_patterns": marker_patterns}

        with space.draft() as draft:
            ledger = Ledger(path, existing or draft, parse=parse)
            intake = setup.intake(draft, ledger, log)
            intake.run(documents, pool, watch)
            if not (ledger.added or ledger.unchanged or ledger.reparsed):
                found = ["No text was found in the sources.", *log.lines()]
                raise WhybaseError(" ".join([*found, "Check the paths, or pass --text-field."]))
            settlement = ledger.settle()
            if existing is None:
                _inherit_from_starter(draft)
                save_settings(draft, extractor_version=versions.EXTRACTOR)
                replaced = _finish(draft, ledger, settlement, settings, pool, watch)
        if existing is None:
            space.publish()
        else:
            with space.transaction() as store:
                attach(store, draft.path, "draft")
                append_documents(store, "draft")
                replaced = _finish(store, ledger, settlement, settings, pool, watch)

    with reading(path) as store:
        return BuildSummary(
            ledger.added,
            replaced,
            ledger.unchanged,
            store.setting("documents"),
            store.setting("tokens"),
            store.value("SELECT count(*) FROM causal_claims WHERE NOT cause_unknown"),
            store.value("SELECT count(*) FROM temporal_claims"),
            time.monotonic() - started,
            [
                *log.notes,
                *log.lines(),
                *_notes(intake, ledger, settlement),
                *filter(None, [advice(store)]),
            ],
        )


def _finish(
    store: Store,
    ledger: Ledger,
    settlement: Settlement,
    settings: dict[str, str],
    pool: Pool,
    watch: Watcher,
) -> int:
    """Take out replaced documents, and recount if anything changed. Returns how many went."""
    write = store.connection.executemany
    write("INSERT OR REPLACE INTO document_sources VALUES (?, ?, ?)", settlement.found)
    lapsed = (reference[:2] for reference in settlement.lapsed)
    write("DELETE FROM document_sources WHERE source = ? AND document_id = ?", lapsed)
    write("UPDATE documents SET name = ?2 WHERE id = ?1", ledger.renamed.items())
    folded = fold_twins(store)
    replaced = delete_orphans(store)
    new_patterns = settings["marker_patterns"] != store.setting("marker_patterns")
    if ledger.added or folded or replaced or new_patterns:
        save_settings(store, **settings)
        recount(store, pool, watch)
    watch(Progress("Saving", 0, None))
    return replaced


def _inherit_from_starter(store: Store) -> None:
    """Lexicons and `choose` weights carry over. `relate` weights belong to their marker table."""
    with attached(store, starter_path(), "starter"):
        copy_tables(store, "starter", schema.tables("lexicons"))
        copy_tables(store, "starter", schema.tables("models"), "WHERE task = 'choose'")
    # `merge` lets these give way to a model that the user trained.
    store.connection.execute("UPDATE models SET settings = json_set(settings, '$.inherited', 1)")


def _notes(intake: Intake, ledger: Ledger, settlement: Settlement) -> Iterator[str]:
    for count, note in [
        (intake.wordless, "Skipped documents without words"),
        (ledger.repeated, "Documents read twice, with the same id and content, kept once"),
        (ledger.reparsed, "Documents parsed now that were first built with --no-parse"),
        (settlement.stranded_rows, "Rows without ids that their source no longer has, kept"),
        (intake.resumed_batches, "Batches taken from an interrupted build, not parsed again"),
    ]:
        if count:
            yield f"{note}: {count:,}."


@contextmanager
def _existing(path: Path) -> Iterator[Store | None]:
    if not path.exists():
        yield None
        return
    with reading(path, rederive=False) as store:
        refuse_packed(store)
        yield store
