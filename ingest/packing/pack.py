"""`pack`: makes a small file to ship, which answers questions but cannot be recounted."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from whybase import schema
from whybase.database.interrupts import interruptible
from whybase.database.opening import reading
from whybase.database.outdated import scratch_copy
from whybase.database.store import Store
from whybase.errors import WhybaseError
from whybase.ingest.packing.pruned_associations import pack_associations
from whybase.ingest.packing.pruned_links import pack_answers
from whybase.ingest.packing.pruned_markers import pack_markers
from whybase.ingest.packing.pruned_words import pack_window_pairs, pack_words
from whybase.ingest.packing.shared_rows import drop_unshared
from whybase.ingest.rederive import index_phrases
from whybase.ingest.storage.rows import copy_tables, save_settings
from whybase.ingest.storage.user_columns import copy_user_columns, user_columns
from whybase.ingest.storage.user_tables import copy_user_objects, user_objects
from whybase.ingest.storage.workspace import PRUNED, attached, refuse_existing, workspace

# What fewer documents share may tell of one person.
_FEWEST_DOCUMENTS = 3


@dataclass(frozen=True)
class Budget:
    """The most rows to keep of each kind. These make a file of about 35 MB as xz."""

    words: int = 60_000
    window_pairs: int = 2_700_000
    marker_pairs: int = 2_400_000
    associations: int = 2_800_000
    answers: int = 300_000


@dataclass(frozen=True)
class PackSummary:
    bytes_before: int
    bytes_after: int
    notes: list[str]


def pack(
    path: str | Path,
    out: str | Path,
    *,
    text: bool = True,
    min_documents: int | None = None,
    budget: Budget | None = None,
    leave_out: str | Iterable[str] = (),
) -> PackSummary:
    """Write the most telling counts of `path` to the new file `out`, without the positional index.

    With `text` it keeps the documents' fields and the sentences that are evidence for a link.
    Without, it keeps only what `min_documents` share: by default, three.
    Counts that involve a lemma in `leave_out` are dropped.
    """
    path, out, budget = Path(path), Path(out), budget or Budget()
    leave_out = [leave_out] if isinstance(leave_out, str) else leave_out
    refuse_existing(out)
    if text and min_documents is not None:
        raise WhybaseError("--min-documents would hide nothing in a file with text. Add --no-text.")
    if min_documents is None:
        min_documents = 1 if text else _FEWEST_DOCUMENTS
    with reading(path, rederive=False) as original:
        must_prune = min_documents > original.setting("min_documents", 1)
        if must_prune and original.setting("packed"):
            raise WhybaseError(
                f"{path} is packed, so it lacks the text to tell what {min_documents} documents "
                "share. Pack the file that it was packed from or, for public text, pass "
                "--min-documents 1."
            )
        filled = [t for t in schema.tables("categories") if original.value(f"SELECT 1 FROM {t}")]
    must_drop_aliases = "aliases" in filled and not text
    notes = []
    rare_words: list[str] = []
    with workspace(out) as space:
        full = path
        if must_prune or must_drop_aliases:
            full = space.folder / PRUNED  # the workspace deletes it
            with _editable_copy(path, full) as copy:
                if must_drop_aliases:  # they are written out in the concepts' phrases
                    copy.connection.execute("DELETE FROM aliases")
                    index_phrases(copy)
                if must_prune:
                    rare_words = drop_unshared(copy, min_documents)
        with space.draft() as store, attached(store, full, "full"), interruptible(store.connection):
            _copy_within_budget(store, budget, [*leave_out, *rare_words], text=text)
            if must_prune:
                save_settings(store, min_documents=min_documents)
                notes.append(
                    f"Left out the words, phrases and pairs that fewer than {min_documents} "
                    "documents share. For public text, --min-documents 1 keeps them."
                )
            if text:
                copy_user_columns(store, "full")
                copy_user_objects(store, "full")
            else:
                objects = [row["name"] for row in user_objects(store, "full")]
                if own := filled + objects + user_columns(store, "full"):
                    notes.append(f"Left out your own {', '.join(own)}, which may hold text.")
        space.publish([path])
    return PackSummary(path.stat().st_size, out.stat().st_size, notes)


@contextmanager
def _editable_copy(path: Path, copy_path: Path) -> Iterator[Store]:
    """An up-to-date copy of the file, in one transaction."""
    with reading(path) as original:
        copy = scratch_copy(original.connection, copy_path)
    with closing(copy), interruptible(copy):
        copy.execute("BEGIN")
        yield Store(copy, copy_path)
        copy.execute("COMMIT")


def _copy_within_budget(store: Store, budget: Budget, leave_out: list[str], *, text: bool) -> None:
    """Fill whybase's own tables from the file attached as `full`. Words limit all later steps."""
    copy_tables(store, "full", schema.tables("file", "lexicons", "imports", "models"))
    lost = {"positions"} if text else {"positions", "sentences"}
    save_settings(store, packed=True, layers=sorted(store.layers - lost))
    if text:
        _copy_evidence(store)
        copy_tables(store, "full", schema.tables("categories"))
    pack_words(store, budget.words, leave_out, text=text)
    pack_window_pairs(store, budget.window_pairs)
    pack_markers(store, budget.marker_pairs)
    pack_answers(store, budget.answers, text=text)
    pack_associations(store, budget.associations)


def _copy_evidence(store: Store) -> None:
    """Copy every document and claim, and the sentences that a claim cites."""
    copy_tables(store, "full", ["documents"], but="original")
    copy_tables(store, "full", ["document_sources", "fields", *schema.tables("links")])
    cited = """
        SELECT s.id FROM causal_claims CROSS JOIN full.sentences s
        ON s.id BETWEEN sentence_id + min(cause_shift, effect_shift) AND sentence_id
        UNION SELECT sentence_id FROM temporal_claims
        UNION SELECT sentence_id + earlier_shift FROM temporal_claims"""
    copy_tables(store, "full", ["sentences"], f"WHERE id IN ({cited})")
