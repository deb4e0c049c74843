"""How well a classifier's confidence matches its accuracy."""

import numpy as np
from numpy.typing import ArrayLike

# The usual number. More would leave a few hundred answers too thinly spread.
_BINS = 10


def calibration_error(confidence: ArrayLike, correct: ArrayLike, *, lowest: float = 0) -> float:
    """The expected gap between confidence and accuracy, over equal bins from `lowest` to 1."""
    gaps = np.subtract(confidence, correct)
    by_bin, _ = np.histogram(confidence, _BINS, (lowest, 1), weights=gaps)
    return float(np.abs(by_bin).sum() / max(len(gaps), 1))
