"""Reads word vectors, which are stored as one signed byte a dimension."""

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]


def decode_vector(blob: bytes) -> Vector:
    """Scaled to length 1, so that a dot product is a cosine."""
    vector = np.frombuffer(blob, np.int8).astype(np.float64)
    return vector / np.sqrt(vector @ vector)
