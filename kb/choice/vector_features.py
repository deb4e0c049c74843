"""Features from word vectors, which speak for pairs too rare to have been counted."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from whybase.choice.clauses import Clause
from whybase.choice.scores import Pair, Score
from whybase.database.feature_queries import Query
from whybase.database.store import Store
from whybase.database.vectors import Vector, decode_vector
from whybase.english.word_classes import ABSENCES

# Cosines beyond about 1/4 add little: a cause is related to its effect, not a synonym of it.
_COSINE_SATURATION = 4
# One clearly good or bad word, at about 0.5, then sets most of a clause's mood.
_MOOD_SATURATION = 2


class _WordVector(NamedTuple):
    vector: Vector  # of length 1
    connotation: float


def same_topic(store: Store, cause: Clause, effect: Clause) -> Score:
    """The cosine of the two sides' summed vectors. Each pair of words scores its part of it."""
    causes, effects = (_scaled_vectors(store, clause) for clause in (cause, effect))
    pairs = [Pair(a, b, float(x @ y)) for a, x in causes.items() for b, y in effects.items()]
    return Score.sum_of(pairs, _query(cause.weights), _query(effect.weights))


def related_words(store: Store, cause: Clause, effect: Clause) -> Score:
    """The mean likeness of two different words, one from each side."""
    causes, effects = (_entries(store, clause.weights) for clause in (cause, effect))
    pairs = [
        Pair(a, b, math.tanh(_COSINE_SATURATION * x.vector @ y.vector))
        for a, x in causes.items()
        for b, y in effects.items()
        if a != b
    ]
    mean = sum((cause.shares[p.cause] * effect.shares[p.effect] * p.score for p in pairs), 0.0)
    return Score.of(mean, pairs, _query(cause.weights), _query(effect.weights))


def same_mood(store: Store, cause: Clause, effect: Clause) -> Score:
    """Above 0 where both sides sound good or both sound bad, and below where they differ."""
    sides = [_connotations(store, clause) for clause in (cause, effect)]
    queries = _query(cause.content), _query(effect.content)
    if not all(sides):
        return Score.sum_of([], *queries)
    first, second = (math.tanh(_MOOD_SATURATION * sum(side.values())) for side in sides)
    strongest = [max(side, key=lambda word: abs(side[word])) for side in sides]
    return Score.sum_of([Pair(strongest[0], strongest[1], first * second)], *queries)


def _connotations(store: Store, clause: Clause) -> dict[str, float]:
    """Weighted, and reversed for the words after a negation."""
    entries = _entries(store, clause.content)
    found, negated = {}, False
    for word in clause.words:
        negated |= word.lemma in ABSENCES
        if word.lemma in entries:
            score = entries[word.lemma].connotation * clause.weight(word.lemma)
            found[f"not {word.lemma}" if negated else word.lemma] = -score if negated else score
    return found


def _scaled_vectors(store: Store, clause: Clause) -> dict[str, Vector]:
    """The words' weighted vectors, scaled so that their sum has length 1."""
    entries = _entries(store, clause.weights)
    weighted = {word: clause.weights[word] * entry.vector for word, entry in entries.items()}
    length = np.linalg.norm(sum(weighted.values())) or 1
    return {word: vector / length for word, vector in weighted.items()}


def _entries(store: Store, lemmas: Iterable[str]) -> dict[str, _WordVector]:
    return {
        word: _WordVector(decode_vector(bytes.fromhex(digits)), connotation)
        for word, connotation, digits in _query(lemmas).rows(store)
    }


def _query(lemmas: Iterable[str]) -> Query:
    return Query("word_vectors", {"lemmas": list(lemmas)})
