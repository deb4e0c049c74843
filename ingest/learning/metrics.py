"""Scores for predicted relations, their baselines, and the significance of a difference."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from whybase.english.tokens import tokenize
from whybase.ingest.learning.calibration import calibration_error
from whybase.ingest.learning.datasets.labelled_pairs import Example
from whybase.relations.classifier import Prediction
from whybase.relations.markers import RELATIONS

# A p-value of 0.05 is then within 0.005 of the exact one.
_RANDOMISATIONS = 10_000
_FIRST_WORD_RULE = {"to": "contingency", "and": "temporal"}


@dataclass(frozen=True)
class YesNo:
    """One relation against the rest."""

    f1: float
    accuracy: float

    @classmethod
    def of(cls, truth: np.ndarray, said: np.ndarray) -> "YesNo":
        f1 = _ratio(2 * (truth & said).sum(), truth.sum() + said.sum())
        return cls(f1, _ratio((truth == said).sum(), len(truth)))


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
        accuracy=float(_accuracy(confusion)),
        macro_f1=float(_macro_f1(confusion)),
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
    """A paired, two-sided randomisation test: each item's two answers swap at random."""
    mine, other = _confusion(truth, ours), _confusion(truth, theirs)
    chance = np.random.default_rng(0)
    moved = np.zeros((_RANDOMISATIONS, *mine.shape))
    # Items with the same three labels are alike, so only how many of them swap matters.
    for labels, count in sorted(Counter(zip(truth, ours, theirs, strict=True)).items()):
        true, first, second = map(RELATIONS.index, labels)
        swapped = chance.binomial(count, 0.5, _RANDOMISATIONS)
        moved[:, true, first] -= swapped
        moved[:, true, second] += swapped
    p_values = []
    for measure in (_accuracy, _macro_f1):
        observed = abs(measure(mine) - measure(other))
        as_wide = np.abs(measure(mine + moved) - measure(other - moved)) >= observed - 1e-12
        p_values.append(float((as_wide.sum() + 1) / (_RANDOMISATIONS + 1)))
    return Difference(len(truth), float(_accuracy(other)), float(_macro_f1(other)), *p_values)


def _confusion(truth: Sequence[str] | np.ndarray, said: Sequence[str] | np.ndarray) -> np.ndarray:
    counts = Counter(zip(truth, said, strict=True))
    return np.array([[counts[true, answer] for answer in RELATIONS] for true in RELATIONS])


def _overall(confusion: np.ndarray) -> Overall:
    return Overall(float(_accuracy(confusion)), float(_macro_f1(confusion)))


def _accuracy(confusions: np.ndarray) -> np.ndarray:
    return np.trace(confusions, axis1=-2, axis2=-1) / confusions.sum(axis=(-2, -1)).clip(1)


def _macro_f1(confusions: np.ndarray) -> np.ndarray:
    """Over all four relations. One that is neither true nor predicted anywhere scores 0."""
    right = np.diagonal(confusions, axis1=-2, axis2=-1)
    return (2 * right / (confusions.sum(axis=-1) + confusions.sum(axis=-2)).clip(1)).mean(axis=-1)


def _ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else 0.0
