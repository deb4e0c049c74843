"""How sure an accuracy is, and what the confident answers are worth."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.stats import binomtest

_THRESHOLDS = (0.5, 0.55, 0.6, 0.7, 0.8, 0.9)


@dataclass(frozen=True)
class CoverageStep:
    min_probability: float
    coverage: float  # the share of all questions that were answered at least so confidently
    accuracy: float  # on those


def confidence_interval(correct: Sequence[bool]) -> tuple[float, float]:
    """Wilson's, at 95%."""
    low, high = binomtest(sum(correct), len(correct)).proportion_ci(method="wilson")
    return float(low), float(high)


def coverage_curve(
    probabilities: Sequence[float], correct: Sequence[bool], questions: int
) -> list[CoverageStep]:
    """What is gained by trusting only the more confident answers."""
    trusted = {low: np.array(correct)[np.array(probabilities) >= low] for low in _THRESHOLDS}
    return [
        CoverageStep(low, len(kept) / questions, float(kept.mean()))
        for low, kept in trusted.items()
        if len(kept)
    ]
