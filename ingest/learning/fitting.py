"""Fits a recipe to labelled pairs, and reduces every step to one weight for each feature."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.preprocessing import StandardScaler

from whybase.database.weights import Weights
from whybase.ingest.learning.auxiliary import AuxiliaryClassifier
from whybase.ingest.learning.calibration import best_scale
from whybase.ingest.learning.datasets.labelled_pairs import Example
from whybase.ingest.learning.recipes import Binary, FourWay, Recipe
from whybase.relations.classifier import INTERCEPT, Prediction
from whybase.relations.families import Features
from whybase.relations.feature_groups import CUES, group_of
from whybase.relations.markers import RELATIONS

# A cue of one example alone would only memorise it.
_MIN_EXAMPLES_PER_CUE = 2
# Cue weights are rounded to this, which halves them in xz and moves a probability by under 0.01.
_CUE_PRECISION = 1 / 64
_CALIBRATION_FOLDS = 5
# With fewer, the held-out scores are too noisy to calibrate by.
_MIN_EXAMPLES_TO_CALIBRATE = 100
# The log-odds of a relation that the training data lacks.
_NEVER = -20.0
_MAX_ITERATIONS = 1000


@dataclass(frozen=True)
class Fit:
    weights: Weights
    means: dict[str, float]
    binary: bool

    def predict(self, features: Features) -> Prediction:
        return Prediction.of(features, self.weights, self.means, binary=self.binary)


def fit(
    recipe: Recipe,
    examples: Sequence[Example],
    features: Sequence[Features],
    auxiliary: AuxiliaryClassifier | None = None,
) -> Fit:
    if isinstance(recipe, Binary):
        return _fit_binary(recipe, examples, features)
    return _fit_four_way(
        recipe, examples, features, auxiliary if recipe.auxiliary_strength else None
    )


class _Measures:
    """The features that every example has, standardised."""

    def __init__(self, features: Sequence[Features], groups: Collection[str]) -> None:
        self.names = [name for name in features[0] if group_of(name) in set(groups) - {CUES}]
        values = np.array([[row[name] for name in self.names] for row in features])
        scaler = StandardScaler()
        self.matrix = scaler.fit_transform(values)
        self.means = dict(zip(self.names, scaler.mean_.tolist(), strict=True))
        self.scales = 1 / scaler.scale_


def _fit_binary(recipe: Binary, examples: Sequence[Example], features: Sequence[Features]) -> Fit:
    weights: Weights = {}
    for relation, groups in recipe.by_relation.items():
        truth = [example.relation == relation for example in examples]
        if not any(truth):
            weights[relation] = {INTERCEPT: _NEVER}
            continue
        measures = _Measures(features, groups)
        model = LogisticRegression(
            C=recipe.regularisation, class_weight="balanced", max_iter=_MAX_ITERATIONS
        ).fit(measures.matrix, truth)
        weights[relation] = _named(measures.names, model.coef_[0] * measures.scales)
        weights[relation][INTERCEPT] = float(model.intercept_[0])
    return Fit(weights, _Measures(features, recipe.groups).means, binary=True)


class _Cues:
    """The cues that are common enough to weigh, and the auxiliary classifier's scores."""

    def __init__(
        self, features: Sequence[Features], recipe: FourWay, auxiliary: AuxiliaryClassifier | None
    ) -> None:
        used = CUES in recipe.strengths
        counts = Counter(
            name for row in features for name in row if used and group_of(name) == CUES
        )
        own = sorted(name for name, count in counts.items() if count >= _MIN_EXAMPLES_PER_CUE)
        self.names = sorted({*own, *(auxiliary.cues if auxiliary else ())})
        vectorizer = DictVectorizer().fit([dict.fromkeys(self.names, 1)])
        values = vectorizer.transform(features)

        def picking(names: list[str]) -> sparse.csr_array:
            places = [vectorizer.vocabulary_[name] for name in names]
            return sparse.eye_array(len(self.names), format="csr")[:, places]

        # The matrix is values @ mapping, so its weights map back to the cues' own.
        self.mapping = picking(own) * recipe.strengths.get(CUES, 0)
        if auxiliary:
            from_auxiliary = picking(auxiliary.cues) @ auxiliary.weights
            from_auxiliary *= (
                recipe.auxiliary_strength / StandardScaler().fit(values @ from_auxiliary).scale_
            )
            self.mapping = sparse.hstack(
                [self.mapping, sparse.csr_array(from_auxiliary)], format="csr"
            )
        self.matrix = values @ self.mapping


def _fit_four_way(
    recipe: FourWay,
    examples: Sequence[Example],
    features: Sequence[Features],
    auxiliary: AuxiliaryClassifier | None,
) -> Fit:
    measures, cues = _Measures(features, recipe.groups), _Cues(features, recipe, auxiliary)
    strengths = np.array([recipe.strengths[group_of(name)] for name in measures.names])
    matrix = sparse.hstack(
        [sparse.csr_array(measures.matrix * strengths), cues.matrix], format="csr"
    )
    labels = np.array([RELATIONS.index(example.relation) for example in examples])
    emphasis = np.array([1 if e.between_sentences else recipe.within_sentence for e in examples])

    coefficients, intercepts = _regress(recipe, matrix, labels, emphasis)
    sharpness = _calibrate(recipe, matrix, labels, emphasis, examples)
    of_measures, of_cues = np.split(coefficients * sharpness, [len(measures.names)])
    of_measures *= (strengths * measures.scales)[:, None]
    of_cues = np.round(cues.mapping @ of_cues / _CUE_PRECISION) * _CUE_PRECISION
    weights = {
        relation: {
            **_named(measures.names, of_measures[:, label]),
            **_named(cues.names, of_cues[:, label]),
            INTERCEPT: float(intercepts[label] * sharpness) if label in labels else _NEVER,
        }
        for label, relation in enumerate(RELATIONS)
    }
    return Fit(weights, measures.means, binary=False)


def _regress(
    recipe: FourWay, matrix: sparse.csr_array, labels: np.ndarray, emphasis: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Coefficients (columns by relations) and intercepts."""
    coefficients = np.zeros((matrix.shape[1], len(RELATIONS)))
    intercepts = np.full(len(RELATIONS), _NEVER)
    present, counts = np.unique(labels, return_counts=True)
    intercepts[present] = recipe.prior * np.log(counts / counts.mean())
    if len(present) > 1:
        model = LogisticRegression(C=recipe.regularisation, max_iter=_MAX_ITERATIONS)
        balance = (counts.mean() / counts)[present.searchsorted(labels)]
        model.fit(matrix, labels, sample_weight=balance * emphasis / emphasis.mean())
        # Given two classes, scikit-learn scores only the second.
        scored = present[-len(model.coef_) :]
        coefficients[:, scored] = model.coef_.T
        intercepts[scored] += model.intercept_
    return coefficients, intercepts


def _calibrate(
    recipe: FourWay,
    matrix: sparse.csr_array,
    labels: np.ndarray,
    emphasis: np.ndarray,
    examples: Sequence[Example],
) -> float:
    """The factor on all scores that makes documents held out of training likeliest."""
    if len(examples) < _MIN_EXAMPLES_TO_CALIBRATE:
        return 1.0
    documents = [example.document for example in examples]
    if len(set(documents)) < _CALIBRATION_FOLDS:
        documents = list(map(str, range(len(examples))))
    scores = np.zeros((len(labels), len(RELATIONS)))
    folds = GroupKFold(_CALIBRATION_FOLDS)
    for kept, held in folds.split(matrix, groups=documents):
        coefficients, intercepts = _regress(recipe, matrix[kept], labels[kept], emphasis[kept])
        scores[held] = matrix[held] @ coefficients + intercepts
    right = scores[np.arange(len(labels)), labels]
    return best_scale(right[:, None] - scores, emphasis, (0.1, 5))


def _named(names: Sequence[str], weights: np.ndarray) -> dict[str, float]:
    return {name: weight for name, weight in zip(names, weights.tolist(), strict=True) if weight}
