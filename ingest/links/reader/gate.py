"""A linear model that spares the network the sentences that can hardly be part of a link."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

FEATURES = 1 << 18
_PAIR_MULTIPLIER = 1_000_003


@dataclass(frozen=True)
class Gate:
    weights: np.ndarray  # of each feature; the threshold is folded into that of feature 0

    def admits(self, ids: list[int]) -> bool:
        return bool(self.weights[features(ids)].sum() > 0)


def features(ids: list[int]) -> list[int]:
    """Feature 0, and a hash of each of a sentence's tokens and of each two neighbours."""
    pairs = (first * _PAIR_MULTIPLIER + second for first, second in pairwise(ids))
    return list({0, *ids, *(pair % FEATURES for pair in pairs)})
