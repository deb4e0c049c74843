"""A linear model that spares the network the sentences that can hardly be part of a link."""

import math
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from whybase.models.tuned import STEP_SUFFIX

if TYPE_CHECKING:
    from tokenizers import Tokenizer

# Token ids are their own features, and pairs of them are hashed into the same range.
FEATURES = 1 << 18
_PAIR_MULTIPLIER = 1_000_003
# "The cause is unknown" and "this was ruled out" hold no span, but say how to take the one before.
_ALWAYS_READ = "cause causes reason reasons why ruled unrelated undetermined unexplained"


@dataclass(frozen=True)
class Gate:
    weights: np.ndarray  # a logistic regression's, for each feature
    min_logit: float

    @classmethod
    def load(cls, path: Path, min_probability: float, tokenizer: "Tokenizer") -> "Gate":
        with np.load(path, allow_pickle=False) as archive:
            weights = archive["gate"] * archive["gate" + STEP_SUFFIX]
        weights[tokenizer.encode(_ALWAYS_READ, add_special_tokens=False).ids] = np.inf
        return cls(weights, math.log(min_probability / (1 - min_probability)))

    def admits(self, ids: list[int]) -> bool:
        return bool(self.weights[features(ids)].sum() > self.min_logit)


def features(ids: list[int]) -> list[int]:
    """A sentence's features: 0 for the intercept, each token, and each two neighbours' hash."""
    pairs = (first * _PAIR_MULTIPLIER + second for first, second in pairwise(ids))
    return list({0, *ids, *(pair % FEATURES for pair in pairs)})
