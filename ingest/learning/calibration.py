"""Measures how well a classifier's confidence matches its accuracy, and makes it match."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize_scalar
from scipy.special import logsumexp

# The usual number. More would leave a few hundred answers too thinly spread.
_BINS = 10


def calibration_error(confidence: ArrayLike, correct: ArrayLike, *, lowest: float = 0) -> float:
    """The expected gap between confidence and accuracy, over equal bins from `lowest` to 1."""
    gaps = np.subtract(confidence, correct)
    by_bin, _ = np.histogram(confidence, _BINS, (lowest, 1), weights=gaps)
    return float(np.abs(by_bin).sum() / max(len(gaps), 1))


def best_scale(
    leads: np.ndarray, weights: np.ndarray, bounds: tuple[float, float], prior_weight: float = 0
) -> float:
    """Temperature scaling: the factor on all scores that makes the right answers likeliest.

    `leads` has a row for each held-out example: the right answer's score less each answer's.
    `prior_weight` draws the factor towards 1.
    """

    def loss(factor: float) -> float:
        surprise = logsumexp(-factor * leads, axis=1)
        return float(weights @ surprise + prior_weight * (factor - 1) ** 2)

    return float(minimize_scalar(loss, bounds=bounds).x)
