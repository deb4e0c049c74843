"""Finds the sentences behind a pair of words."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from whybase.choice import bigrams
from whybase.choice.features import FEATURES
from whybase.choice.scores import Pair
from whybase.database.store import Store
from whybase.english.tokens import WORD, fold

Span = tuple[int, int]

# The shortest of so many is shown, being the easiest to read.
_CANDIDATES = 20

_SENTENCE_AT = """
    (SELECT sentence_id FROM sentence_positions WHERE position <= {}
     ORDER BY position DESC LIMIT 1)"""
_PASSAGE = f"""
    SELECT group_concat(text, ' '), name FROM (
        SELECT text, name FROM sentences s JOIN documents d ON d.id = document_id
        WHERE s.id BETWEEN {_SENTENCE_AT.format("?1")} AND {_SENTENCE_AT.format("?2")}
        ORDER BY s.id)"""
_LINKS = "SELECT cause_text, effect_text, sentence, document FROM causal_links WHERE NOT negated"
_STATED = " AND kind = 'stated'"
_NEAR_POSITIONS = f"""
    AND id IN (SELECT id FROM causal_claims WHERE sentence_id IN (
        SELECT {_SENTENCE_AT.format("value")} FROM json_each(?)))"""
_SPELT_LIKE = """
    AND EXISTS (SELECT 1 FROM json_each(?) WHERE instr(lower(cause_text), value))
    AND EXISTS (SELECT 1 FROM json_each(?) WHERE instr(lower(effect_text), value))"""


@dataclass(frozen=True)
class Quote:
    sentence: str  # or a few in a row
    document: str
    cause_spans: tuple[Span, ...]
    effect_spans: tuple[Span, ...]


def quotes(store: Store, feature: str, pair: Pair, limit: int = 1) -> list[Quote]:
    """Passages that were counted for one of a feature's pairs, if the file still has them."""
    found = _passages(store, FEATURES[feature].evidence, pair) if pair.count else ()
    shortest = sorted(set(islice(found, _CANDIDATES)), key=lambda quote: (len(quote[0]), quote))
    return [
        Quote(text, document, _spans(store, text, pair.cause), _spans(store, text, pair.effect))
        for text, document in shortest[:limit]
    ]


def _passages(store: Store, kind: str | None, pair: Pair) -> Iterator[tuple[str, str]]:
    if kind in ("links", "stated links") and "sentences" in store.layers:
        yield from _links(store, pair, _LINKS + _STATED * (kind == "stated links"))
    elif kind in ("windows", "bigrams") and "positions" in store.layers:
        window = store.setting("window_tokens") if kind == "windows" else bigrams.WINDOW_TOKENS
        for first, last in bigrams.unit_index(store).meetings(pair.cause, pair.effect, window):
            yield tuple(store.rows(_PASSAGE, [int(first), int(last)])[0])


def _links(store: Store, pair: Pair, counted: str) -> Iterator[tuple[str, str]]:
    if "positions" in store.layers:
        index = bigrams.unit_index(store)
        places = np.unique(index.meetings(pair.cause, pair.effect, bigrams.WINDOW_TOKENS))
        links = store.rows(counted + _NEAR_POSITIONS, [json.dumps(places.tolist())])
    else:
        query = "SELECT json_group_array(form) FROM forms JOIN words ON id = word_id WHERE word = ?"
        spellings = [store.value(query, [lemma]) for lemma in (pair.cause, pair.effect)]
        links = store.rows(counted + _SPELT_LIKE, spellings)
    lemmas = store.morphology.lemmas
    for cause, effect, sentence, document in links:
        if pair.cause in lemmas(cause) and pair.effect in lemmas(effect):
            yield sentence, document


def _spans(store: Store, text: str, unit: str) -> tuple[Span, ...]:
    lemmas = set(WORD.findall(unit))
    return tuple(
        word.span()
        for word in WORD.finditer(text)
        if store.morphology.analyse(fold(word.group())).lemma in lemmas
    )
