"""Learns from pairs of a corpus that `neural` has scored, so that `default` needs no download.

Unlike the pairs that a corpus labels itself, these had no marker, as users' pairs have none.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from sklearn.linear_model import Ridge

from whybase.database.store import Store
from whybase.english.tokens import WORD, fold
from whybase.ingest.learning.auxiliary import AuxiliaryClassifier, cue_matrix
from whybase.relations.network import marker_chances, relation_scores
from whybase.relations.written import opening_marker

# Short pairs teach the most for the time that they take to score.
_SENTENCE_CHARS = range(20, 130)
# Fewer teach less than the labelled data does.
MIN_PAIRS = 1_000
_MIN_PAIRS_PER_CUE = 4
_RIDGE_PENALTY = 3

_PAIR = """
    SELECT a.text, b.text FROM sentences a JOIN sentences b ON b.id = a.id + 1
    WHERE a.id = ? AND b.document_id = a.document_id AND b.paragraph = a.paragraph"""


def fit_taught(store: Store, corpus: Store, count: int) -> AuxiliaryClassifier | None:
    """A linear model of the language model's four scores, from up to `count` pairs of `corpus`."""
    pairs = list(islice(unmarked_pairs(corpus), count))
    if len(pairs) < MIN_PAIRS:
        return None
    scores = np.array([list(relation_scores(marker_chances(*pair)).values()) for pair in pairs])
    cues, matrix = cue_matrix(store, corpus, pairs, _MIN_PAIRS_PER_CUE)
    model = Ridge(_RIDGE_PENALTY).fit(matrix, scores - scores.mean(axis=1, keepdims=True))
    return AuxiliaryClassifier(cues, model.coef_.T.astype(float), len(pairs))


def unmarked_pairs(corpus: Store) -> Iterator[tuple[str, str]]:
    """Adjacent sentences with no marker and no quotation, in a seeded random order."""
    last = corpus.value("SELECT ifnull(max(id), 0) FROM sentences")
    for place in np.random.default_rng(0).permutation(last):
        for first, second in corpus.rows(_PAIR, [int(place)]):
            if _is_plain(first) and _is_plain(second) and not opening_marker(fold(second)):
                yield first, second


def _is_plain(sentence: str) -> bool:
    is_quoted = any(mark in sentence for mark in '"“”')
    return len(sentence) in _SENTENCE_CHARS and not is_quoted and bool(WORD.search(sentence))
