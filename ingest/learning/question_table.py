"""Labelled questions as numbers: scored once, then fitted with any choice of features."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import DisjointSet

from whybase.choice.features import FEATURES
from whybase.choice.questions import Clauses
from whybase.database.store import Store
from whybase.english.tokens import tokenize
from whybase.ingest.learning import svm
from whybase.ingest.learning.datasets.copa import LabelledQuestion


class QuestionTable:
    """The questions of one or more files, in order."""

    def __init__(
        self, store: Store, files: Sequence[list[LabelledQuestion]], features: Iterable[str]
    ) -> None:
        items = [item for file in files for item in file]
        self.sizes = np.array([len(file) for file in files])
        # For each feature, the right alternative's value less the wrong one's.
        self.differences = {name: np.zeros(len(items)) for name in features}
        self.breadth = np.zeros(len(items))
        self.groups = _groups(items)
        for row, item in enumerate(items):
            clauses = Clauses.of(store, item.question)
            self.breadth[row] = clauses.breadth
            for name, (a, b) in clauses.scores(store, self.differences).items():
                self.differences[name][row] = (a.value - b.value) * (1 if item.answer == 1 else -1)

    def matrix(self, features: Sequence[str]) -> svm.Floats:
        return np.column_stack([self.differences[name] for name in features])

    def fit(self, features: Sequence[str]) -> svm.SvmFit:
        # A file counts by the root of its size, so that a large one does not drown a small one.
        importance = np.repeat(np.sqrt(self.sizes.max() / self.sizes), self.sizes)
        examples = svm.Examples(
            self.matrix(features), self.breadth, importance / importance.mean(), self.groups
        )
        return svm.fit(examples, [FEATURES[name] for name in features])

    def by_file(self, values: svm.Floats) -> list[svm.Floats]:
        return np.split(values, self.sizes.cumsum()[:-1])


def tied_accuracy(margins: svm.Floats) -> float:
    """The share of margins above 0, counting a tie as half."""
    return float((np.sign(margins.round(9)).mean() + 1) / 2)


def _groups(items: Sequence[LabelledQuestion]) -> NDArray[np.int64]:
    """Questions that share a sentence, as Balanced COPA's mirrors do, must share a fold."""
    sentences = [
        [tuple(tokenize(text)) for text in (item.question.premise, *item.question.alternatives)]
        for item in items
    ]
    linked = DisjointSet(sentence for three in sentences for sentence in three)
    for premise, *alternatives in sentences:
        for alternative in alternatives:
            linked.merge(premise, alternative)
    numbers: dict[tuple[str, ...], int] = {}
    return np.array([numbers.setdefault(linked[three[0]], len(numbers)) for three in sentences])
