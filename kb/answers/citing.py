"""Turns links into answers, and an answer back into the sentences behind it."""

import json
import sqlite3
from collections.abc import Sequence
from itertools import compress

import numpy as np

from whybase.answers.links import Links, Relation
from whybase.answers.results import Answer, Citations, Evidence, Tally
from whybase.database.integer_arrays import tally
from whybase.database.store import Store

# The clearest evidence is chosen from this many statements; reading more is slow and gains little.
_MAX_CANDIDATES = 12
# Long enough to show its setting, and it fits two lines of a terminal.
_IDEAL_SENTENCE_CHARS = 90
# Evidence that scores less than this is shown after the rest.
_SURE_SCORE = 0.7
# One document gives even odds; each further one, and each further pattern, halves the doubt.
_DOUBT = 0.5
# However often one pattern fires, it may be misreading the same turn of phrase every time.
_TRUST_IN_ONE_PATTERN = 0.8

_THIN_STATEMENTS = 2
_WORDINGS = 5

_PARTS = {
    "causal_claims": """pattern, hedged, kind, score, cause_unknown,
        cause_shift, cause_start, cause_end, effect_shift, effect_start, effect_end""",
    "temporal_claims": """signal, 0, 'sequence', NULL, 0,
        earlier_shift, earlier_start, earlier_end, 0, later_start, later_end""",
}
_CLAIMS = """
    SELECT d.name, s.id, s.text, {parts}
    FROM json_each(?) wanted
    JOIN {table} c ON c.id = wanted.value
    JOIN sentences s ON s.id = c.sentence_id
    JOIN documents d ON d.id = s.document_id
    ORDER BY wanted.key
"""
_WORDED = (
    "SELECT c.id FROM json_each(?) CROSS JOIN main.concepts c ON c.id = value WHERE phrase = ?"
)
_SENTENCES_BEFORE = "SELECT text FROM sentences WHERE id >= ?1 + ?2 AND id < ?1 ORDER BY id"


def answer_from(
    store: Store,
    relation: Relation,
    phrase: str,
    links: Links,
    examples: int,
    beneath: Sequence[Tally] = (),
) -> Answer:
    """The links as one answer, with up to `examples` of them as evidence."""
    patterns, documents = tally(links.pattern, links.document_id)
    doubt = np.prod(1 - _TRUST_IN_ONE_PATTERN * (1 - _DOUBT ** documents.astype(float)))
    claims: list[int] = []
    shown: list[Evidence] = []
    if "sentences" in store.layers:
        claims, shown = _clearest_first(store, relation.claims_table, links, examples)
    concept_of = dict(zip(links.claim.tolist(), links.other.tolist(), strict=True))
    concepts = tuple(map(concept_of.__getitem__, claims))
    implied = int(links.implied.sum())
    return Answer(
        phrase=phrase,
        count=len(links),
        documents=len(links.documents),
        stated=0 if relation.is_temporal else len(links) - implied,
        implied=implied,
        hedged=int(links.hedged.sum()),
        patterns=len(patterns),
        confidence=round(1 - float(doubt), 3),
        thin=len(links) <= _THIN_STATEMENTS,
        wordings=tuple(wording.phrase for wording in beneath[:_WORDINGS]),
        beneath=tuple(beneath),
        evidence=tuple(shown),
        citations=Citations(relation.claims_table, tuple(claims), concepts, store.state),
    )


def evidence(
    store: Store,
    answer: Answer,
    offset: int = 0,
    limit: int | None = None,
    wording: str | None = None,
) -> tuple[Evidence, ...]:
    """The statements behind an answer, one for each that it counts, the clearest first."""
    store.require("sentences", "A search for evidence")
    claims, concepts = answer.citations.claims, answer.citations.concepts
    if wording is not None:
        worded = {id for (id,) in store.rows(_WORDED, [json.dumps(sorted(set(concepts))), wording])}
        claims = tuple(compress(claims, map(worded.__contains__, concepts)))
    return tuple(_read(store, answer.citations.table, claims[offset:][:limit]))


def _clearest_first(
    store: Store, table: str, links: Links, examples: int
) -> tuple[list[int], list[Evidence]]:
    """All the claims, and the first few as evidence. Firm ones in the commonest wording lead."""
    _, wording, uses = np.unique(links.other, return_inverse=True, return_counts=True)
    order = np.lexsort([links.claim, links.implied, links.hedged, -uses[wording]])
    claims = links.claim[order].tolist()
    if not examples:
        return claims, []
    size = max(_MAX_CANDIDATES, examples)
    commonest = int(uses.max())

    def evidence_sort_key(entry: tuple[int, Evidence]) -> tuple:
        place, item = entry
        misfit = abs(len(item.sentence) - _IDEAL_SENTENCE_CHARS)
        is_doubtful = item.score is not None and item.score < _SURE_SCORE
        weakness = place >= commonest, item.hedged, is_doubtful, item.kind == "implied"
        return *weakness, misfit, item.document, item.sentence

    ranked = sorted(enumerate(_read(store, table, claims[:size])), key=evidence_sort_key)
    claims[:size] = [claims[place] for place, _ in ranked]
    return claims, [item for _, item in ranked[:examples]]


def _read(store: Store, table: str, claims: Sequence[int]) -> list[Evidence]:
    query = _CLAIMS.format(table=table, parts=_PARTS[table])
    return [_evidence(store, row) for row in store.rows(query, [json.dumps(claims)])]


def _evidence(store: Store, row: sqlite3.Row) -> Evidence:
    document, sentence_id, sentence, pattern, hedged, kind, score, unknown, *ends = row
    # Each end is (shift, start, end). A shift of -1 is the sentence before the claim's own.
    cause_at, effect_at = ends[:3], ends[3:]
    reach = min(shift for shift, _, _ in (cause_at, effect_at))
    earlier = store.rows(_SENTENCES_BEFORE, [sentence_id, reach]) if reach else []
    texts = [*(text for (text,) in earlier), sentence]

    def span(shift: int, start: int, end: int) -> tuple[int, int]:
        lead = sum(len(text) + 1 for text in texts[: shift - reach])
        return lead + start, lead + end

    cause = None if unknown else span(*cause_at)
    passage = " ".join(texts)
    return Evidence(passage, document, pattern, cause, span(*effect_at), bool(hedged), kind, score)
