"""DeBERTa's and RoBERTa's encoders in torch, with the names that whybase.models reads."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from whybase.models import deberta, roberta
from whybase.models.encoder import HEAD_SIZE, layer_names
from whybase.models.graph import LAYER_NORM_EPSILON, Weights

DROPOUT = 0.1
FROZEN = ("words", "positions", "places")
PADDING = -1
# Attention scores, from a layer's projection, its queries and its keys.
Score = Callable[[nn.Module, Tensor, Tensor], Tensor]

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

    def forward(self, hidden: Tensor, score: Score) -> Tensor:
        # A block that was pruned to nothing leaves only its bias.
        added: Tensor = self.mix.bias
        if self.mix.in_features:
            added = self.dropout(self.mix(self._attend(hidden, score)))
        hidden = self.attention_norm(hidden + added)
        added = self.narrow.bias
        if self.narrow.in_features:
            added = self.dropout(self.narrow(functional.gelu(self.widen(hidden))))
        return self.output_norm(hidden + added)

    def _attend(self, hidden: Tensor, score: Score) -> Tensor:
        size, tokens, _ = hidden.shape
        heads = self.mix.in_features // HEAD_SIZE
        by_head = self.qkv(hidden).view(size, tokens, 3, heads, HEAD_SIZE).permute(2, 3, 0, 1, 4)
        queries, keys, values = by_head.contiguous()
        mixed = score(self.qkv, queries, keys).softmax(-1) @ values
        return mixed.permute(1, 2, 0, 3).reshape(size, tokens, -1)


class Encoder(nn.Module):
    """DeBERTa if the weights have relative `positions`, and RoBERTa if they have `places`."""

    words: Tensor
    positions: Tensor | None
    places: Tensor | None

    def __init__(self, weights: Weights) -> None:
        super().__init__()
        for name in FROZEN:
            table = torch.from_numpy(weights[name]) if name in weights else None
            self.register_buffer(name, table, persistent=False)
        width = self.words.shape[1]
        self.input_norm = nn.LayerNorm(width, LAYER_NORM_EPSILON)
        self.layers = nn.ModuleList(
            Layer(width, len(weights[f"{name}.qkv.bias"]) // 3, len(weights[f"{name}.widen.bias"]))
            for name in layer_names(weights)
        )
        self.dropout = Dropout()

    def start_from(self, weights: Weights) -> None:
        """Parts that the weights lack stay as they are."""
        given = {name: torch.from_numpy(array) for name, array in weights.items()}
        self.load_state_dict(given, strict=False)

    def forward(self, ids: Tensor) -> Tensor:
        """Each token's vector."""
        tokens = ids.shape[1]
        padding = ((ids == PADDING) * -1e4).bfloat16()[None, :, None, :]
        grid = torch.from_numpy(deberta.distance_grid(tokens)).long()

        def score(qkv: nn.Module, queries: Tensor, keys: Tensor) -> Tensor:
            scores = queries @ keys.mT
            if self.positions is None:
                return scores * roberta.ATTENTION_SCALE + padding
            by_role = qkv(self.positions).view(-1, 3, len(queries), HEAD_SIZE).permute(1, 2, 3, 0)
            position_queries, position_keys, _ = by_role
            scores = scores + _relative(queries, position_keys, grid)
            scores = scores + _relative(keys, position_queries, grid.T).mT
            return scores * deberta.ATTENTION_SCALE + padding

        embedded = self.words[ids] + (0 if self.places is None else self.places[:tokens])
        hidden = self.dropout(self.input_norm(embedded))
        for layer in self.layers:
            hidden = layer(hidden, score)
        return hidden

    def arrays(self) -> dict[str, np.ndarray]:
        tensors = {**dict(self.named_buffers()), **self.state_dict()}
        return {name: tensor.numpy() for name, tensor in tensors.items()}


def _relative(content: Tensor, table: Tensor, ids: Tensor) -> Tensor:
    heads, size, tokens, _ = content.shape
    scores = (content.view(heads, -1, HEAD_SIZE) @ table).view(heads, size, tokens, -1)
    return scores.gather(3, ids.expand(heads, size, tokens, tokens))
