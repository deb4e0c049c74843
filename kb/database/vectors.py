"""Cosines: of word vectors, which are stored as one signed byte a dimension, and of counts."""

import math
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]


def decode_vector(blob: bytes) -> Vector:
    """Scaled to length 1, so that a dot product is a cosine."""
    vector = np.frombuffer(blob, np.int8).astype(np.float64)
    return vector / np.sqrt(vector @ vector)


def cosine_of_counts(one: Counter[Any], other: Counter[Any]) -> float:
    """The cosine of two sparse vectors, neither of them empty."""
    shared = sum(count * other[key] for key, count in one.items())
    return shared / math.sqrt(sum(n * n for n in one.values()) * sum(n * n for n in other.values()))
