"""Sums the extracted claims, and indexes them by concept for `causes` and its kin."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple

import numpy as np

from whybase.answers.links import Relation
from whybase.database.integer_arrays import Integers, read_columns
from whybase.database.store import Store
from whybase.ingest.grouping.categories import apply_categories
from whybase.ingest.grouping.concept_index import Indexed
from whybase.ingest.grouping.near_terms import LinkEnds
from whybase.ingest.grouping.wordings import start_grouping
from whybase.ingest.storage.rows import insert_columns
from whybase.ingest.workers.pool import Pool

# Bounds the text and the Python objects in memory at once.
_ROWS_PER_BATCH = 100_000

_SUM_CAUSAL = """
    INSERT INTO main.causal_pairs (cause, effect, count)
    SELECT cause, effect, count(*) FROM main.causal_claims
    WHERE NOT negated AND NOT cause_unknown GROUP BY effect, cause
"""
_SUM_TEMPORAL = """
    INSERT INTO main.temporal_pairs (earlier, later, count)
    SELECT earlier, later, count(*) FROM main.temporal_claims GROUP BY earlier, later
"""


class _Claims(NamedTuple):
    """Arrays with an entry for each claim. `first` is the cause or the earlier event."""

    first: Integers  # the number of its wording
    second: Integers
    pattern: Integers  # the rank of its name, in alphabetical order
    relation: Integers
    id: Integers
    hedged: Integers
    implied: Integers
    first_sentence: Integers
    second_sentence: Integers


class _ClaimSource(NamedTuple):
    """A table of claims, and the SQL for each part of one."""

    table: str
    first: str  # a wording: phrase, head and subject, joined by tabs
    second: str
    pattern: str
    hedged: str
    implied: str
    relation: str  # what the first is to the second; the reverse is the next number
    first_sentence: str
    second_sentence: str


def _wording(phrase: str, head: str, subject: str) -> str:
    return f"{phrase} || char(9) || {head} || char(9) || ifnull({subject}, '')"


_SOURCES = (
    _ClaimSource(
        "causal_claims",
        _wording("cause", "cause_head", "cause_subject"),
        _wording("effect", "effect_head", "effect_subject"),
        "pattern",
        "hedged",
        "kind = 'implied'",
        f"""CASE WHEN cause_unknown THEN {Relation.UNKNOWN_CAUSE}
                 WHEN negated THEN {Relation.DENIED_CAUSE} ELSE {Relation.CAUSE} END""",
        "sentence_id + cause_shift",
        "sentence_id + effect_shift",
    ),
    _ClaimSource(
        "temporal_claims",
        _wording("earlier_phrase", "earlier", "earlier_subject"),
        _wording("later_phrase", "later", "later_subject"),
        "signal",
        "0",
        "0",
        f"{Relation.EARLIER}",
        "sentence_id + earlier_shift",
        "sentence_id",
    ),
)


@contextmanager
def indexing_links(store: Store, pool: Pool) -> Iterator[None]:
    """Index the links by the end of the block, during which a worker may group their phrases.

    The words and their forms must be stored before it.
    """
    wordings: dict[str, int] = defaultdict(count().__next__)
    claims = _Claims(*np.hstack([_read_claims(store, source, wordings) for source in _SOURCES]))
    is_asserted = claims.relation == Relation.CAUSE
    ends = LinkEnds(claims.first[is_asserted], claims.second[is_asserted])
    uses = np.bincount(np.concatenate([claims.first, claims.second]))
    finish_grouping = start_grouping(store, pool, list(wordings), uses, ends)
    wordings.clear()
    store.connection.execute(_SUM_CAUSAL)
    store.connection.execute(_SUM_TEMPORAL)
    yield
    indexed = finish_grouping()
    apply_categories(store)
    _store_links(store, claims, indexed)


def _store_links(store: Store, claims: _Claims, indexed: Indexed) -> None:
    """Fill `claim_concepts`, and `concept_links` with each claim as seen from either end."""
    concept_of, is_vague = indexed
    first, second = concept_of[claims.first], concept_of[claims.second]
    is_causal = claims.relation != Relation.EARLIER
    _store_rows(store, "claim_concepts", np.stack([claims.id, first, second])[:, is_causal])

    documents = _documents_of(store, claims.second_sentence)
    facts = [documents, claims.pattern, claims.hedged, claims.implied]
    sentences = [claims.first_sentence, claims.second_sentence]
    of_first, of_second = np.split(_extents(store, np.concatenate(sentences)), 2, axis=1)
    for code in Relation:
        reverse = code in (Relation.EFFECT, Relation.LATER, Relation.DENIED_EFFECT)
        concept, other = (first, second) if reverse else (second, first)
        chosen = claims.relation == (code - 1 if reverse else code)
        if code == Relation.UNKNOWN_CAUSE:
            other = np.zeros_like(other)
        else:
            chosen &= ~is_vague[other]
        rows = np.flatnonzero(chosen)
        rows = rows[np.argsort(concept[rows], kind="stable")]
        columns = [concept, claims.id, other, *facts, *(of_first if reverse else of_second)]
        table = np.stack([np.full(len(rows), code), *(column[rows] for column in columns)])
        _store_rows(store, "concept_links", table)


def _read_claims(store: Store, source: _ClaimSource, wordings: dict[str, int]) -> Integers:
    """A row for each field of `_Claims`. Numbers each new wording in `wordings`."""
    patterns: dict[str, int] = defaultdict(count().__next__)
    batches = [np.empty((len(_Claims._fields), 0), np.int64)]
    rows = f"main.{source.table} WHERE id > ?1 AND id <= ?1 + {_ROWS_PER_BATCH}"
    worded = [source.first, source.second, source.pattern]
    texts = ", ".join(f"group_concat({part}, char(10))" for part in worded)
    sentences = [source.first_sentence, source.second_sentence]
    numbers = [source.relation, "id", source.hedged, source.implied, *sentences]
    last = store.value(f"SELECT ifnull(max(id), 0) FROM main.{source.table}")
    for start in range(0, last, _ROWS_PER_BATCH):
        firsts, seconds, names = store.rows(f"SELECT {texts} FROM {rows}", [start])[0]
        if firsts is None:
            continue
        first, second = _numbered(firsts, wordings), _numbered(seconds, wordings)
        pattern = _numbered(names, patterns)
        batches.append(
            np.stack([first, second, pattern, *read_columns(store, numbers, rows, [start])])
        )
    claims = np.concatenate(batches, axis=1)
    alphabetical = np.argsort(np.argsort(list(patterns)))
    pattern = _Claims(*claims).pattern
    pattern[:] = alphabetical[pattern]
    return claims


def _numbered(lines: str, numbers: dict[str, int]) -> Integers:
    return np.fromiter(map(numbers.__getitem__, lines.split("\n")), np.int64)


def _documents_of(store: Store, sentences: Integers) -> Integers:
    names = ["first_sentence", "id"]
    starts, ids = read_columns(store, names, "main.documents WHERE last_sentence >= first_sentence")
    order = np.argsort(starts)
    return ids[order][np.searchsorted(starts[order], sentences, "right") - 1]


def _extents(store: Store, sentences: Integers) -> Integers:
    """Two rows: where each sentence begins, and its tokens. Zeros in a packed file."""
    starts, ids = read_columns(store, ["position", "sentence_id"], "main.sentence_positions")
    if not len(ids):
        return np.zeros((2, len(sentences)), np.int64)
    # The last sentence runs on to the end, and a document's last takes in the gap after it.
    lengths = np.diff(starts, append=starts[-1] + store.setting("tokens"))
    places = np.minimum(np.searchsorted(ids, sentences), len(ids) - 1)
    return np.stack([starts[places], lengths[places]])


def _store_rows(store: Store, table: str, columns: Integers) -> None:
    for start in range(0, columns.shape[1], _ROWS_PER_BATCH):
        insert_columns(store, f"main.{table}", *columns[:, start : start + _ROWS_PER_BATCH])
