"""The reader's network in torch, with the names that whybase.ingest.links.reader.network reads."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from recipe.tuning.encoder import Encoder
from whybase.ingest.links.reader.network import TAG_COLUMNS, VERDICT_COLUMNS, between
from whybase.models.deberta import DISTANCES
from whybase.models.graph import Weights


class Model(Encoder):
    def __init__(self, weights: Weights) -> None:
        """Start from these weights. Parts that they lack start at random."""
        super().__init__(weights)
        width = self.words.shape[1]
        self.tags = nn.Linear(width, TAG_COLUMNS)
        self.cause, self.effect = nn.Linear(3 * width, width), nn.Linear(3 * width, width)
        self.both, self.between = nn.Linear(width, width), nn.Linear(width, width)
        self.distance = nn.Embedding(len(DISTANCES), width)
        nn.init.normal_(self.distance.weight, std=0.1)
        self.verdict = nn.Linear(width, VERDICT_COLUMNS)
        self.start_from(weights)

    def judge(self, vectors: Tensor, spans: Sequence[tuple[int, int]], pairs: np.ndarray) -> Tensor:
        """As `Network.judge`, over a batch's vectors laid end to end."""
        rows = np.array(spans)
        # Running sums, so that the mean of any stretch is one subtraction.
        sums = functional.pad(vectors.cumsum(1), (0, 0, 1, 0))[:, :-1].flatten(0, 1)
        vectors = vectors.flatten(0, 1)

        def mean(first: np.ndarray, end: np.ndarray) -> Tensor:
            return (sums[end] - sums[first]) / torch.from_numpy(end - first).clamp(min=1)[:, None]

        first, end = rows.T
        described = torch.hstack([vectors[first], vectors[end - 1], mean(first, end)])
        cause, effect = self.cause(described)[pairs[:, 0]], self.effect(described)[pairs[:, 1]]
        *gap, distances = between(rows, pairs)
        context = self.between(mean(*gap)) + self.distance(torch.from_numpy(distances))
        hidden = functional.gelu(cause + effect + self.both(cause * effect) + context)
        return self.verdict(hidden).float()
