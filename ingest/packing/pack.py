"""`pack`: makes a small file to ship, which answers questions but cannot be recounted."""

import json
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from whybase import schema
from whybase.database.interrupts import interruptible
from whybase.database.opening import reading
from whybase.database.outdated import scratch_copy
from whybase.database.store import Store
from whybase.english.function_words import FUNCTION_WORDS
from whybase.errors import WhybaseError
from whybase.ingest.packing.pruned_associations import pack_associations
from whybase.ingest.packing.pruned_links import pack_answers
from whybase.ingest.packing.pruned_markers import pack_markers
from whybase.ingest.packing.shared_rows import drop_unshared
from whybase.ingest.rederive import index_phrases
from whybase.ingest.storage.rows import copy_tables, save_settings
from whybase.ingest.storage.user_columns import copy_user_columns, user_columns
from whybase.ingest.storage.user_tables import copy_user_objects, user_objects
from whybase.ingest.storage.workspace import PRUNED, attached, refuse_existing, workspace

# What fewer documents share may tell of one person.
_FEWEST_DOCUMENTS = 3
# Without the text, a rare word that is not in the dictionary is likely a name or a number that
# identifies its document.
_RAREST_UNKNOWN_WORD = 5
# Rare dictionary words are worth a point on e-CARE and rare names nothing, so the former go first.
_DICTIONARY_BOOST = 20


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
    leave_out: Iterable[str] = (),
) -> PackSummary:
    """Write the most telling counts of `path` to the new file `out`, without the positional index.

    With `text` it keeps the documents' fields and the sentences that are evidence for a link.
    Without, it keeps only what `min_documents` share: by default, three.
    Counts that involve a lemma in `leave_out` are dropped.
    """
    path, out, budget = Path(path), Path(out), budget or Budget()
    refuse_existing(out)
    if text and min_documents is not None:
        raise WhybaseError("--min-documents would hide nothing in a file with text. Add --no-text.")
    fewest = 1 if text else _FEWEST_DOCUMENTS if min_documents is None else min_documents
    notes = []
    with reading(path, rederive=False) as original:
        in_use = [t for t in schema.tables("categories") if original.value(f"SELECT 1 FROM {t}")]
    with workspace(out) as space:
        with (
            space.draft() as store,
            _attached_as_public(
                store, path, fewest, "aliases" in in_use and not text
            ) as rare_words,
            interruptible(store.connection),
        ):
            copy_tables(store, "full", schema.tables("file", "lexicons", "imports", "models"))
            lost = {"positions"} if text else {"positions", "sentences"}
            save_settings(store, packed=True, layers=sorted(store.layers - lost))
            if fewest > store.setting("min_documents", 1):
                save_settings(store, min_documents=fewest)
                notes.append(
                    f"Left out the words, phrases and pairs that fewer than {fewest} documents "
                    "share. For public text, --min-documents 1 keeps them."
                )
            if text:
                _copy_evidence(store)
                copy_tables(store, "full", schema.tables("categories"))
            _copy_words(store, budget.words, [*leave_out, *rare_words], text)
            _copy_window_pairs(store, budget.window_pairs)
            pack_markers(store, budget.marker_pairs)
            pack_answers(store, budget.answers, text=text)
            pack_associations(store, budget.associations)
            own = [row["name"] for row in user_objects(store, "full")]
            if text:
                copy_user_columns(store, "full")
                copy_user_objects(store, "full")
            elif own := in_use + own + user_columns(store, "full"):
                notes.append(f"Left out your own {', '.join(own)}, which may hold text.")
        space.publish([path])
    return PackSummary(path.stat().st_size, out.stat().st_size, notes)


@contextmanager
def _attached_as_public(
    draft: Store, path: Path, fewest: int, without_aliases: bool
) -> Iterator[list[str]]:
    """Attach as `full` what `fewest` documents share. Gives the words yet to be left out."""
    with ExitStack() as stack:
        rare_words = []
        with reading(path, rederive=False) as original:
            must_count = fewest > original.setting("min_documents", 1)
            if must_count and original.setting("packed"):
                raise WhybaseError(
                    f"{path} is packed, so it lacks the text to tell what {fewest} documents "
                    "share. Pack the file that it was packed from or, for public text, pass "
                    "--min-documents 1."
                )
        if must_count or without_aliases:
            pruned = draft.path.with_name(PRUNED)
            stack.callback(pruned.unlink, missing_ok=True)
            with reading(path) as original:
                copy = scratch_copy(original.connection, pruned)
            with closing(copy), interruptible(copy):
                copy.execute("BEGIN")
                store = Store(copy, pruned)
                if without_aliases:  # they are written out in the concepts' phrases
                    copy.execute("DELETE FROM aliases")
                    index_phrases(store)
                if must_count:
                    rare_words = drop_unshared(store, fewest)
                copy.execute("COMMIT")
            path = pruned
        with attached(draft, path, "full"):
            yield rare_words


def _copy_evidence(store: Store) -> None:
    copy_tables(store, "full", ["documents"], but="original")
    copy_tables(store, "full", ["document_sources", "fields", *schema.tables("links")])
    cited = """
        SELECT s.id FROM causal_claims CROSS JOIN full.sentences s
        ON s.id BETWEEN sentence_id + min(cause_shift, effect_shift) AND sentence_id
        UNION SELECT sentence_id FROM temporal_claims
        UNION SELECT sentence_id + earlier_shift FROM temporal_claims"""
    copy_tables(store, "full", ["sentences"], f"WHERE id IN ({cited})")


def _copy_words(store: Store, limit: int, leave_out: list[str], text: bool) -> None:
    copy_tables(
        store,
        "full",
        ["words"],
        """
        WHERE id IN (
            SELECT id FROM full.words
            WHERE word NOT IN (SELECT value FROM json_each(:leave_out))
              AND (count >= :rarest OR word IN (SELECT form FROM main.dictionary)
                   OR word IN (SELECT value FROM json_each(:function_words)))
            ORDER BY count * iif(word IN (SELECT form FROM main.dictionary), :boost, 1) DESC, word
            LIMIT :limit)
        """,
        {
            "leave_out": json.dumps(leave_out),
            "function_words": json.dumps(list(FUNCTION_WORDS)),
            "rarest": 1 if text else _RAREST_UNKNOWN_WORD,
            "boost": _DICTIONARY_BOOST,
            "limit": limit,
        },
    )
    copy_tables(store, "full", ["forms"], "WHERE word_id IN (SELECT id FROM main.words)")


def _copy_window_pairs(store: Store, limit: int) -> None:
    """Keep the pairs with the highest count times PMI, which serve `choose` better than the
    commonest do."""
    # CROSS JOIN keeps the scan in key order.
    scored = """
        SELECT word1, word2, p.count,
               p.count * ln(1.0 * p.count * :pairs / a.first_total / b.second_total) AS score
        FROM full.window_pairs p
        CROSS JOIN main.words a ON a.id = p.word1 CROSS JOIN main.words b ON b.id = p.word2"""
    values = {"pairs": store.setting("window_pairs")}
    scores = np.fromiter((row[3] for row in store.connection.execute(scored, values)), float)
    best_dropped = -np.inf
    if len(scores) > limit:
        best_dropped = np.sort(scores)[-limit - 1]
        save_settings(store, weak_pairs_dropped=True)
    kept = f"SELECT word1, word2, count FROM ({scored}) WHERE score > :cut"
    values["cut"] = float(best_dropped)
    store.connection.execute(f"INSERT INTO main.window_pairs {kept}", values)
