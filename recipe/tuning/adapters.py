"""Tunes a large encoder on a CPU: low-rank changes (Hu et al. 2021) to layers frozen in int8."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from recipe.tuning import saving
from recipe.tuning.encoder import Encoder
from whybase.models.graph import round_to_int8
from whybase.models.tuned import DOWN_SUFFIX, STEP_SUFFIX, UP_SUFFIX

RANK = 16
_PARTS = ("qkv", "mix", "widen", "narrow")
_ZERO_BYTE = 128


class Adapted(nn.Module):
    """A linear layer that stays as it is, beside a product of two thin matrices that learns."""

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.in_features = frozen.in_features
        rounded, self.scale = map(torch.from_numpy, round_to_int8(frozen.weight.detach().numpy()))
        self.forwards = _Int8Matrix(rounded, self.scale)
        self.backwards = _Int8Matrix(rounded.T, torch.ones(self.in_features))
        self.bias = frozen.bias.detach()
        self.down = nn.Parameter(torch.randn(rank, self.in_features) * 2 / self.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, rank))

    def forward(self, values: Tensor) -> Tensor:
        rows = values.flatten(0, -2)
        product = _FrozenProduct.apply(rows, self)
        if len(self.down):
            product = product.addmm_(rows @ self.down.T, self.up.T)
        return product.view(*values.shape[:-1], -1)


class _Int8Matrix:
    """Multiplies through oneDNN, which is two or three times as fast as float32."""

    def __init__(self, rounded: Tensor, scale: Tensor) -> None:
        self._packed = torch.ops.onednn.qlinear_prepack(rounded.T.contiguous(), None)
        self._scale, self._zeros = scale, torch.zeros(len(scale), dtype=torch.long)

    def times(self, rows: Tensor) -> Tensor:
        steps = torch.maximum(rows.amax(1, True), -rows.amin(1, True)).clamp_(min=1e-30) / 127
        whole = (rows * (1 / steps)).add_(_ZERO_BYTE + 0.5).to(torch.uint8)
        operands = whole, 1.0, _ZERO_BYTE, self._packed, self._scale, self._zeros, None
        as_floats = 1.0, 0, torch.float32, "none", [], ""
        return torch.ops.onednn.qlinear_pointwise(*operands, *as_floats).mul_(steps)


class _FrozenProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, layer: Adapted) -> Tensor:
        context.layer = layer
        return layer.forwards.times(rows).add_(layer.bias)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return context.layer.backwards.times(gradient * context.layer.scale), None


def adapt(model: Encoder, head: nn.Module, tuned_layers: int, start: Path | None) -> None:
    """Freeze all but `head`, and give the upper layers adapters: new ones, or those of `start`.

    The layers below are only run forwards, in half the time.
    """
    model.eval().requires_grad_(False)
    head.requires_grad_(True)
    for depth, layer in enumerate(reversed(model.layers)):
        for part in _PARTS:
            setattr(layer, part, Adapted(getattr(layer, part), RANK * (depth < tuned_layers)))
    if start:
        with np.load(start) as stored, torch.no_grad():
            for name, parameter in _tuned(model).items():
                parameter.copy_(torch.from_numpy(stored[name] * stored.get(name + STEP_SUFFIX, 1)))


def parameter_groups(model: Encoder, rate: float) -> list[dict[str, Any]]:
    return [{"params": list(_tuned(model).values()), "lr": rate}]


def save(model: Encoder, path: Path) -> None:
    arrays = {"layers": np.arange(len(model.layers))}
    for name, parameter in _tuned(model).items():
        arrays |= saving.rounded(name, parameter.detach().numpy(), saving.NEW_WEIGHT_STEP)
    saving.save(path, arrays)


def _tuned(model: Encoder) -> dict[str, nn.Parameter]:
    """What learns, under its name in a file of changes."""
    return {
        name.replace(UP_SUFFIX, f".weight{UP_SUFFIX}").replace(
            DOWN_SUFFIX, f".weight{DOWN_SUFFIX}"
        ): each
        for name, each in model.named_parameters()
        if each.requires_grad and each.numel()
    }
