"""Sums the extracted claims, and indexes them by concept for `causes` and its kin."""

from collections import defaultdict
from itertools import count
from typing import NamedTuple

import numpy as np

from whybase.answers.concepts import Concepts
from whybase.answers.links import Relation
from whybase.database.integer_arrays import Integers, read_columns
from whybase.database.store import Store
from whybase.ingest.counting.link_sums import FILL_HEADS
from whybase.ingest.storage.workspace import insert_columns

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


class _ClaimColumns(NamedTuple):
    """A table of claims, and the SQL for each part of one."""

    table: str
    first: str  # phrase, head and subject, joined by tabs
    second: str
    pattern: str
    hedged: str
    implied: str
    relation: str  # what the first is to the second; the reverse is the next number


def _wording(phrase: str, head: str, subject: str) -> str:
    return f"{phrase} || char(9) || {head} || char(9) || ifnull({subject}, '')"


_SOURCES = (
    _ClaimColumns(
        "causal_claims",
        _wording("cause", "cause_head", "cause_subject"),
        _wording("effect", "effect_head", "effect_subject"),
        "pattern",
        "hedged",
        "kind = 'implied'",
        f"""CASE WHEN cause_unknown THEN {Relation.UNKNOWN_CAUSE}
                 WHEN negated THEN {Relation.DENIED_CAUSE} ELSE {Relation.CAUSE} END""",
    ),
    _ClaimColumns(
        "temporal_claims",
        _wording("earlier_phrase", "earlier", "earlier_subject"),
        _wording("later_phrase", "later", "later_subject"),
        "signal",
        "0",
        "0",
        f"{Relation.EARLIER} + 0",
    ),
)


def index_links(store: Store) -> None:
    store.connection.execute(_SUM_CAUSAL)
    store.connection.execute(_SUM_TEMPORAL)
    wordings: dict[str, int] = defaultdict(count().__next__)
    claims = np.concatenate([_read_claims(store, source, wordings) for source in _SOURCES], axis=1)
    if not wordings:
        return
    first, second, relation, claim, sentence, pattern, hedged, implied = claims
    concept_of, is_empty = _store_concepts(store, wordings, np.bincount(claims[:2].ravel()))
    first, second = concept_of[first], concept_of[second]
    facts = np.stack([claim, _documents_of(store, sentence), pattern, hedged, implied])
    for code in Relation:
        reverse = code in (Relation.EFFECT, Relation.LATER, Relation.DENIED_EFFECT)
        concept, other = (first, second) if reverse else (second, first)
        chosen = relation == code - reverse
        if code == Relation.UNKNOWN_CAUSE:
            other = np.zeros_like(other)
        else:
            chosen &= ~is_empty[other]
        _store_links(store, code, concept[chosen], other[chosen], facts[:, chosen])


def _read_claims(store: Store, source: _ClaimColumns, wordings: dict[str, int]) -> Integers:
    """Eight rows, with a column for each claim. Numbers each new wording in `wordings`."""
    patterns: dict[str, int] = defaultdict(count().__next__)
    batches = [np.empty((8, 0), np.int64)]
    rows = f"main.{source.table} WHERE id > ?1 AND id <= ?1 + {_ROWS_PER_BATCH}"
    texts = ", ".join(f"group_concat({part}, char(10))" for part in source[1:4])
    last = store.value(f"SELECT ifnull(max(id), 0) FROM main.{source.table}")
    for start in range(0, last, _ROWS_PER_BATCH):
        firsts, seconds, names = store.rows(f"SELECT {texts} FROM {rows}", [start])[0]
        if firsts is None:
            continue
        numbers = [source.relation, "id", "sentence_id", source.hedged, source.implied]
        relation, claim, sentence, *flags = read_columns(store, numbers, rows, [start])
        first, second = _numbered(firsts, wordings), _numbered(seconds, wordings)
        pattern = _numbered(names, patterns)
        batches.append(np.stack([first, second, relation, claim, sentence, pattern, *flags]))
    claims = np.concatenate(batches, axis=1)
    alphabetical = np.argsort(np.argsort(list(patterns)))
    claims[5] = alphabetical[claims[5]]
    return claims


def _numbered(lines: str, numbers: dict[str, int]) -> Integers:
    return np.fromiter(map(numbers.__getitem__, lines.split("\n")), np.int64)


def _store_concepts(
    store: Store, wordings: dict[str, int], uses: Integers
) -> tuple[Integers, np.ndarray]:
    """Return each wording's concept, and whether each concept is too empty to be an answer."""
    reader = Concepts(store)
    rows = []
    for wording in wordings:
        concept, phrase = reader.read(*wording.split("\t"))
        rows.append("\t".join((*concept, phrase)))
    wordings.clear()

    ids = dict(zip(sorted(set(rows)), count(1)))
    concept_of = np.fromiter(map(ids.__getitem__, rows), np.int64)
    rows = list(ids)
    totals = np.bincount(concept_of, uses).astype(np.int64)
    is_empty = [True]
    for start in range(0, len(rows), _ROWS_PER_BATCH):
        cells = "\t".join(rows[start : start + _ROWS_PER_BATCH]).split("\t")
        heads, modifiers, actors, phrases = (cells[column::4] for column in range(4))
        numbers = range(start + 1, start + 1 + len(heads))
        columns = [numbers, heads, modifiers, actors, phrases, totals[numbers.start : numbers.stop]]
        insert_columns(store, "main.concepts", *columns)
        is_empty += map(reader.is_empty, heads, modifiers)
    store.connection.execute(FILL_HEADS)
    return concept_of, np.array(is_empty)


def _documents_of(store: Store, sentences: Integers) -> Integers:
    names = ["first_sentence", "id"]
    starts, ids = read_columns(store, names, "main.documents WHERE last_sentence >= first_sentence")
    order = np.argsort(starts)
    return ids[order][np.searchsorted(starts[order], sentences, "right") - 1]


def _store_links(
    store: Store, relation: Relation, concept: Integers, other: Integers, facts: Integers
) -> None:
    order = np.argsort(concept, kind="stable")
    for start in range(0, len(order), _ROWS_PER_BATCH):
        rows = order[start : start + _ROWS_PER_BATCH]
        claim, *rest = facts[:, rows]
        codes = [int(relation)] * len(rows)
        insert_columns(store, "main.concept_links", codes, concept[rows], claim, other[rows], *rest)
