"""Scores for predicted relations, their baselines, and the significance of a difference."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import accuracy_score, f1_score

from whybase.english.tokens import tokenize
from whybase.ingest.learning.calibration import calibration_error
from whybase.ingest.learning.datasets.labelled_pairs import Example
from whybase.ingest.learning.significance import accuracy_p_value, confusion_p_value
from whybase.relations.classifier import Prediction
from whybase.relations.markers import RELATIONS

_FIRST_WORD_RULE = {"to": "contingency", "and": "temporal"}


@dataclass(frozen=True)
class YesNo:
    """One relation against the rest."""

    f1: float
    accuracy: float

    @classmethod
    def of(cls, truth: np.ndarray, said: np.ndarray) -> "YesNo":
        if not len(truth):
            return cls(0.0, 0.0)
        return cls(float(f1_score(truth, said, zero_division=0)), accuracy_score(truth, said))


@dataclass(frozen=True)
class Overall:
    accuracy: float
    macro_f1: float


@dataclass(frozen=True)
class Scores:
    n: int
    accuracy: float
    macro_f1: float
    f1: dict[str, float]
    class_accuracy: dict[str, float]
    binary: dict[str, YesNo] | None  # each classifier's own answers, as the paper scores them
    always_yes: dict[str, YesNo]
    first_word_rule: Overall
    confusion: dict[str, dict[str, int]]  # true relation -> predicted relation -> count
    calibration_error: float


@dataclass(frozen=True)
class Difference:
    """Another model's scores, and the chance of a gap so wide between two equally good models."""

    n: int
    accuracy: float
    macro_f1: float
    accuracy_p_value: float
    p_value: float  # for macro F1


def score(examples: Sequence[Example], predictions: Sequence[Prediction]) -> Scores:
    truth = np.array([example.relation for example in examples], str)
    said = np.array([prediction.relation for prediction in predictions], str)
    by_class = {r: YesNo.of(truth == r, said == r) for r in RELATIONS}
    binary = None
    if predictions and predictions[0].binary:
        yes = np.array([[p.scores[r] > 0 for p in predictions] for r in RELATIONS])
        binary = {r: YesNo.of(truth == r, row) for r, row in zip(RELATIONS, yes, strict=True)}
    confusion = _confusion(truth, said)
    by_rule = [_FIRST_WORD_RULE.get(tokenize(e.second)[0], "expansion") for e in examples]
    confidence = [max(prediction.probabilities.values()) for prediction in predictions]
    return Scores(
        n=len(examples),
        **vars(_overall(confusion)),
        f1={relation: scores.f1 for relation, scores in by_class.items()},
        class_accuracy={relation: scores.accuracy for relation, scores in by_class.items()},
        binary=binary,
        always_yes={r: YesNo.of(truth == r, np.ones(len(truth), bool)) for r in RELATIONS},
        first_word_rule=_overall(_confusion(truth, by_rule)),
        confusion={
            relation: dict(zip(RELATIONS, row, strict=True))
            for relation, row in zip(RELATIONS, confusion.tolist(), strict=True)
        },
        calibration_error=calibration_error(confidence, truth == said),
    )


def compare(truth: Sequence[str], ours: Sequence[str], theirs: Sequence[str]) -> Difference:
    items = list(zip(truth, ours, theirs, strict=True))
    scores = _overall(_confusion(truth, theirs))
    right = [a == true for true, a, _ in items], [b == true for true, _, b in items]
    p_values = accuracy_p_value(*right), confusion_p_value(_macro_f1, RELATIONS, items)
    return Difference(len(truth), scores.accuracy, scores.macro_f1, *p_values)


def _confusion(truth: Sequence[str] | np.ndarray, said: Sequence[str] | np.ndarray) -> np.ndarray:
    counts = Counter(zip(truth, said, strict=True))
    return np.array([[counts[true, answer] for answer in RELATIONS] for true in RELATIONS])


def _overall(confusion: np.ndarray) -> Overall:
    accuracy = confusion.trace() / confusion.sum().clip(1)
    return Overall(float(accuracy), float(_macro_f1(confusion)))


def _macro_f1(confusions: np.ndarray) -> np.ndarray:
    """Of each matrix in a stack. A relation that is neither true nor predicted scores 0."""
    right = np.diagonal(confusions, axis1=-2, axis2=-1)
    return (2 * right / (confusions.sum(axis=-1) + confusions.sum(axis=-2)).clip(1)).mean(axis=-1)
