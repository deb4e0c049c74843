"""A linear SVM that starts from prior weights, and the slope that turns its margins into odds.

scikit-learn's draws weights towards 0 and lets them change sign, so a few questions would undo
a good model.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from whybase.choice.features import Feature
from whybase.ingest.learning.calibration import best_scale

Floats = NDArray[np.float64]

# The cost of doubling a prior weight, or of zeroing it, in questions that sit on the boundary.
_PRIOR_QUESTIONS = 20
# Squared hinge loss fits a margin of about 2p - 1, which is half the log odds.
_PRIOR_SLOPE = 2.0
_FOLDS = 10


class Examples(NamedTuple):
    """One entry for each question."""

    differences: Floats  # the right alternative's features less the wrong one's
    breadth: Floats  # see Clauses.breadth
    importance: Floats
    groups: NDArray[np.int64]  # questions of one group stay in one fold


class SvmFit(NamedTuple):
    weights: Floats
    slope: float
    held_out_log_odds: Floats  # of each right answer, by weights that never saw its group


def fit(examples: Examples, features: Sequence[Feature]) -> SvmFit:
    """Fit to every question, and calibrate by cross-validation (Platt's method, no intercept)."""
    rows, breadth, importance, groups = examples
    margins = np.zeros(len(rows))
    for fold in np.unique(groups % _FOLDS):
        out = groups % _FOLDS == fold
        margins[out] = breadth[out] * (rows[out] @ _weights(rows[~out], importance[~out], features))
    leads = np.column_stack([np.zeros(len(rows)), _PRIOR_SLOPE * margins])
    slope = _PRIOR_SLOPE * best_scale(leads, importance, (0.01, 10), _PRIOR_QUESTIONS)
    return SvmFit(_weights(rows, importance, features), slope, slope * margins)


def _weights(rows: Floats, importance: Floats, features: Sequence[Feature]) -> Floats:
    priors = np.array([feature.prior for feature in features])
    scaled = rows * priors

    def loss(factors: Floats) -> tuple[float, Floats]:
        shortfall, drift = np.maximum(1 - scaled @ factors, 0), factors - 1
        value = importance @ shortfall**2 + _PRIOR_QUESTIONS * drift @ drift
        return value, 2 * (_PRIOR_QUESTIONS * drift - (importance * shortfall) @ scaled)

    bounds = [(1, 1) if feature.fixed else (0, None) for feature in features]
    return priors * minimize(loss, np.ones(len(priors)), jac=True, bounds=bounds).x
