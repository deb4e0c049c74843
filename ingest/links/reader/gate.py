"""A linear model that spares the network the sentences that can hardly be part of a link."""

import math
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from whybase.models.tuned import STEP_SUFFIX

FEATURES = 1 << 18
_PAIR_MULTIPLIER = 1_000_003


@dataclass(frozen=True)
class Gate:
    weights: np.ndarray  # a logistic regression's, for each feature
    min_logit: float

    @classmethod
    def load(cls, path: Path, min_probability: float) -> "Gate":
        with np.load(path, allow_pickle=False) as archive:
            weights = archive["gate"] * archive["gate" + STEP_SUFFIX]
        return cls(weights, math.log(min_probability / (1 - min_probability)))

    def admits(self, ids: list[int]) -> bool:
        return bool(self.weights[features(ids)].sum() > self.min_logit)


def features(ids: list[int]) -> list[int]:
    """Feature 0, which is the intercept, and each token and a hash of each two neighbours."""
    pairs = (first * _PAIR_MULTIPLIER + second for first, second in pairwise(ids))
    return list({0, *ids, *(pair % FEATURES for pair in pairs)})
