"""The reader's network in torch, with the names that whybase.ingest.links.reader.network reads."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from whybase.ingest.links.reader.network import between
from whybase.models.deberta import ATTENTION_SCALE, DISTANCES, HEAD_SIZE, distance_grid, layer_names
from whybase.models.graph import LAYER_NORM_EPSILON, Weights

DROPOUT = 0.1
FROZEN = ("words", "positions")

# Drawing a new mask for each layer is slow on a CPU, so we cut from this one.
_KEPT = torch.from_numpy(np.random.default_rng(0).random(4_000_000) > DROPOUT)
_MASK = (_KEPT / (1 - DROPOUT)).bfloat16()


class Dropout(nn.Module):
    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        start = np.random.randint(len(_MASK) - values.numel())
        return values * _MASK[start : start + values.numel()].view(values.shape)


class Layer(nn.Module):
    def __init__(self, width: int, attended: int, wide: int) -> None:
        super().__init__()
        self.qkv, self.mix = nn.Linear(width, 3 * attended), nn.Linear(attended, width)
        self.widen, self.narrow = nn.Linear(width, wide), nn.Linear(wide, width)
        self.attention_norm = nn.LayerNorm(width, LAYER_NORM_EPSILON)
        self.output_norm = nn.LayerNorm(width, LAYER_NORM_EPSILON)
        self.dropout = Dropout()

    def forward(self, hidden: Tensor, positions: Tensor, grid: Tensor, padding: Tensor) -> Tensor:
        # A block that was pruned to nothing leaves only its bias.
        added: Tensor = self.mix.bias
        if self.mix.in_features:
            added = self.dropout(self.mix(self._attend(hidden, positions, grid, padding)))
        hidden = self.attention_norm(hidden + added)
        added = self.narrow.bias
        if self.narrow.in_features:
            added = self.dropout(self.narrow(functional.gelu(self.widen(hidden))))
        return self.output_norm(hidden + added)

    def _attend(self, hidden: Tensor, positions: Tensor, grid: Tensor, padding: Tensor) -> Tensor:
        size, tokens, _ = hidden.shape
        heads = self.mix.in_features // HEAD_SIZE
        by_head = self.qkv(hidden).view(size, tokens, 3, heads, HEAD_SIZE).permute(2, 3, 0, 1, 4)
        queries, keys, values = by_head.contiguous()
        by_role = self.qkv(positions).view(-1, 3, heads, HEAD_SIZE).permute(1, 2, 3, 0)
        position_queries, position_keys, _ = by_role

        def relative(content: Tensor, table: Tensor, ids: Tensor) -> Tensor:
            scores = (content.view(heads, -1, HEAD_SIZE) @ table).view(heads, size, tokens, -1)
            return scores.gather(3, ids.expand(heads, size, tokens, tokens))

        scores = queries @ keys.mT + relative(queries, position_keys, grid)
        scores = scores + relative(keys, position_queries, grid.T).mT
        mixed = (scores * ATTENTION_SCALE + padding).softmax(-1) @ values
        return mixed.permute(1, 2, 0, 3).reshape(size, tokens, -1)


class Model(nn.Module):
    words: Tensor
    positions: Tensor

    def __init__(self, weights: Weights) -> None:
        """Start from these weights. Parts that they lack start at random."""
        super().__init__()
        for name in FROZEN:
            self.register_buffer(name, torch.from_numpy(weights[name]), persistent=False)
        width = self.words.shape[1]
        self.input_norm = nn.LayerNorm(width, LAYER_NORM_EPSILON)
        self.layers = nn.ModuleList(
            Layer(width, len(weights[f"{name}.qkv.bias"]) // 3, len(weights[f"{name}.widen.bias"]))
            for name in layer_names(weights)
        )
        self.dropout = Dropout()
        self.tags = nn.Linear(width, 4)
        self.cause, self.effect = nn.Linear(3 * width, width), nn.Linear(3 * width, width)
        self.both, self.between = nn.Linear(width, width), nn.Linear(width, width)
        self.distance = nn.Embedding(len(DISTANCES), width)
        nn.init.normal_(self.distance.weight, std=0.1)
        self.verdict = nn.Linear(width, 4)
        given = {name: torch.from_numpy(array) for name, array in weights.items()}
        self.load_state_dict(given, strict=False)

    def forward(self, ids: Tensor) -> Tensor:
        """Each token's vector."""
        padding = ((ids == 0) * -1e4).bfloat16()[None, :, None, :]
        grid = torch.from_numpy(distance_grid(ids.shape[1])).long()
        hidden = self.dropout(self.input_norm(self.words[ids]))
        for layer in self.layers:
            hidden = layer(hidden, self.positions, grid, padding)
        return hidden

    def judge(self, vectors: Tensor, spans: Sequence[tuple[int, int]], pairs: np.ndarray) -> Tensor:
        """As `Network.judge`, over a batch's vectors laid end to end."""
        rows = np.array(spans)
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

    def arrays(self) -> dict[str, np.ndarray]:
        tensors = {**dict(self.named_buffers()), **self.state_dict()}
        return {name: tensor.numpy() for name, tensor in tensors.items()}
