"""Learns from the pairs that a corpus labels itself: adjacent sentences, with the marker removed.

Such pairs are plentiful but unlike true implicit relations, so they are not mixed into the
training data. A first model learns to guess the missing marker, and its guesses become features.
"""

import random
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator

from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from whybase.database.store import Store
from whybase.english.tokens import WORD, fold
from whybase.ingest.learning.auxiliary import AuxiliaryClassifier, cue_matrix
from whybase.relations.written import opening_marker

# Finer than the four relations: telling "for example" from "in fact" teaches more. Any other
# marker is grouped under its relation.
_GROUPS = {
    marker: group
    for group, markers in {
        "but": "but, yet, still",
        "and": "and",
        "contrast": "in contrast, by contrast, on the other hand, conversely, by comparison, "
        "on the contrary, instead, rather, meanwhile",
        "example": "for example, for instance",
        "restatement": "in fact, indeed, in other words, in short, specifically, in particular",
        "reason": "because, besides",
    }.items()
    for marker in markers.split(", ")
}
_UNMARKED = "none"
# About 200,000 pairs in all from 100M words, which take a minute and a half.
PAIRS_PER_GROUP = 25_000
# Fewer teach less than the labelled data does.
MIN_PAIRS = 5_000
# Rarer cues add rows to the model, and nothing to its F1.
_MIN_PAIRS_PER_CUE = 40
_SENTENCE_CHARS = range(20, 400)
_REGULARISATION = 0.3
# Stopping early regularises too, and saves minutes.
_ITERATIONS = 60


def fit_self_labelled(store: Store, corpus: Store) -> AuxiliaryClassifier | None:
    """A score for each group of markers, from the sentences of `corpus` if it has enough."""
    pairs = _sample(corpus)
    groups = [group for *_, group in pairs]
    if len(pairs) < MIN_PAIRS or len(set(groups)) < 2:
        return None
    cues, matrix = cue_matrix(store, corpus, (pair[:2] for pair in pairs), _MIN_PAIRS_PER_CUE)
    model = LogisticRegression(C=_REGULARISATION, class_weight="balanced", max_iter=_ITERATIONS)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(matrix, groups)
    return AuxiliaryClassifier(cues, model.coef_.T.astype(float), len(pairs))


def _sample(corpus: Store) -> list[tuple[str, str, str]]:
    """Up to PAIRS_PER_GROUP of each group, drawn evenly from the corpus in one pass."""
    chance = random.Random(0)
    seen: Counter[str] = Counter()
    kept = defaultdict(list)
    for first, second, group in _labelled_pairs(corpus):
        seen[group] += 1
        if seen[group] <= PAIRS_PER_GROUP:
            kept[group].append((first, second, group))
        elif (place := chance.randrange(seen[group])) < PAIRS_PER_GROUP:
            kept[group][place] = (first, second, group)
    return [pair for group in kept.values() for pair in group if all(map(WORD.search, pair))]


def _labelled_pairs(corpus: Store) -> Iterator[tuple[str, str, str]]:
    query = """
        SELECT a.text, b.text FROM sentences a JOIN sentences b ON b.id = a.id + 1
        WHERE b.document_id = a.document_id AND b.paragraph = a.paragraph"""
    for first, second in corpus.connection.execute(query):
        if len(first) in _SENTENCE_CHARS and len(second) in _SENTENCE_CHARS:
            text = fold(second)
            if marker := opening_marker(text):
                group = _GROUPS.get(marker.text, marker.relation)
                yield first, text.removeprefix(marker.text).lstrip(" ,"), group
            else:
                yield first, text, _UNMARKED
