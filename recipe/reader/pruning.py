"""Finds the heads and neurons that give least for their time, and takes them out."""

from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter

import numpy as np
import torch
from torch import nn

from recipe.reader.distilling import Lesson, distilling_loss
from recipe.reader.model import Model
from recipe.tuning.loop import batches
from whybase.models.encoder import HEAD_SIZE, layer_names
from whybase.models.graph import Weights

# In ONNX Runtime a head takes about as long as this many neurons, on passages of 150 tokens.
HEAD_COST = 340
# Neurons go in groups, which suits the matrix kernels.
NEURON_GROUP = 64
# Small batches tell the units apart better than a few large ones.
_BATCH_TOKENS = 300


def all_units(weights: Weights) -> dict[str, np.ndarray]:
    """The numbers of every head and neuron, as `encoder.pruned` takes them."""
    units = {}
    for layer in layer_names(weights):
        units[f"{layer}.heads"] = np.arange(weights[f"{layer}.mix.weight"].shape[1] // HEAD_SIZE)
        units[f"{layer}.neurons"] = np.arange(weights[f"{layer}.narrow.weight"].shape[1])
    return units


def cost(units: Weights) -> int:
    """The time that these units take, in neurons."""
    return sum(len(each) * (HEAD_COST if ".heads" in name else 1) for name, each in units.items())


def best_units(model: Model, lessons: Sequence[Lesson], budget: float) -> dict[str, np.ndarray]:
    """The most important units whose `cost` is within the budget."""
    groups = []
    for name, importance in _importances(model, lessons).items():
        size = 1 if ".heads" in name else NEURON_GROUP
        for group in np.argsort(-importance).reshape(-1, size):
            price = cost({name: group})
            groups.append((importance[group].sum() / price, price, name, group))
    kept: dict[str, list[int]] = {name: [] for name in all_units(model.arrays())}
    for _, price, name, group in sorted(groups, key=itemgetter(0), reverse=True):
        if price <= budget:
            budget -= price
            kept[name] += list(group)
    return {name: np.array(sorted(units), np.int64) for name, units in kept.items()}


def _importances(model: Model, lessons: Sequence[Lesson]) -> dict[str, np.ndarray]:
    """The squared change in loss that the gradient foretells if a unit goes (Molchanov 2019)."""
    totals: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(()))

    def add(name: str, output: nn.Linear, size: int) -> None:
        if output.weight.grad is not None:
            change = (output.weight * output.weight.grad).sum(0).view(-1, size).sum(1)
            totals[name] = totals[name] + change.square().detach().numpy()

    model.eval()
    for batch in batches(lessons, _BATCH_TOKENS):
        with torch.autocast("cpu", torch.bfloat16):
            loss = distilling_loss(model, batch)
        loss.backward()
        for number, layer in enumerate(model.layers):
            add(f"layers.{number}.heads", layer.mix, HEAD_SIZE)
            add(f"layers.{number}.neurons", layer.narrow, 1)
        model.zero_grad()
    return totals
