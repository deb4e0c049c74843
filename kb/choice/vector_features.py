"""Features from word vectors, which speak for pairs too rare to have been counted."""

import json
import math
from typing import NamedTuple

import numpy as np

from whybase.choice.clauses import Clause
from whybase.choice.scores import Pair, Score, weighted_mean
from whybase.database.store import Store
from whybase.database.vectors import Vector, decode_vector
from whybase.english.word_classes import ABSENCES

# Cosines beyond about 1/4 add little: a cause is related to its effect, not a synonym of it.
_COSINE_SATURATION = 4
# One clearly good or bad word, at about 0.5, then sets most of a clause's mood.
_MOOD_SATURATION = 2

_VECTORS = """
    SELECT word, vector, coalesce(hundredths / 100.0, 0)
    FROM words JOIN word_vectors ON word_id = id LEFT JOIN connotations USING (word_id)
    WHERE word IN (SELECT value FROM json_each(?)) ORDER BY word"""


class _WordVector(NamedTuple):
    vector: Vector  # of length 1
    connotation: float


def same_topic(store: Store, cause: Clause, effect: Clause) -> Score:
    """The cosine of the two sides' summed vectors. Each pair of words scores its part of it."""
    causes, effects = (_scaled_vectors(store, clause) for clause in (cause, effect))
    return Score.sum_of(
        [Pair(a, b, float(x @ y)) for a, x in causes.items() for b, y in effects.items()]
    )


def related_words(store: Store, cause: Clause, effect: Clause) -> Score:
    """The mean likeness of two different words, one from each side."""
    causes, effects = (_entries(store, list(clause.weights)) for clause in (cause, effect))
    pairs = [
        Pair(a, b, math.tanh(_COSINE_SATURATION * x.vector @ y.vector))
        for a, x in causes.items()
        for b, y in effects.items()
        if a != b
    ]
    return weighted_mean(pairs, cause, effect)


def same_mood(store: Store, cause: Clause, effect: Clause) -> Score:
    """Above 0 where both sides sound good or both sound bad, and below where they differ."""
    sides = [_connotations(store, clause) for clause in (cause, effect)]
    if not all(sides):
        return Score.sum_of([])
    first, second = (math.tanh(_MOOD_SATURATION * sum(side.values())) for side in sides)
    strongest = [max(side, key=lambda word: abs(side[word])) for side in sides]
    return Score.sum_of([Pair(strongest[0], strongest[1], first * second)])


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
    entries = _entries(store, list(clause.weights))
    weighted = {word: clause.weights[word] * entry.vector for word, entry in entries.items()}
    length = np.linalg.norm(sum(weighted.values())) or 1
    return {word: vector / length for word, vector in weighted.items()}


def _entries(store: Store, lemmas: list[str]) -> dict[str, _WordVector]:
    rows = store.rows(_VECTORS, [json.dumps(lemmas)])
    return {word: _WordVector(decode_vector(blob), connotation) for word, blob, connotation in rows}
