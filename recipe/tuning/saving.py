"""Writes a trained model as the file of changes that whybase.models.tuned reads."""

from pathlib import Path

import numpy as np

from recipe.tuning.encoder import FROZEN
from whybase.models.graph import Weights
from whybase.models.tuned import STEP_SUFFIX

# Rounding steps, in standard deviations. They leave at most four and six bits, and cost no F1.
CHANGE_STEP, NEW_WEIGHT_STEP = 0.4, 0.05
# Anything smaller is kept exactly.
MIN_ROUNDED_SIZE = 5_000


def changes(trained: Weights, pretrained: Weights) -> dict[str, np.ndarray]:
    arrays = {}
    for name in (name for name in trained if name not in FROZEN):
        step = CHANGE_STEP if name in pretrained else NEW_WEIGHT_STEP
        arrays |= rounded(name, trained[name] - pretrained.get(name, 0), step)
    return arrays


def rounded(name: str, values: np.ndarray, deviations: float) -> dict[str, np.ndarray]:
    if values.size < MIN_ROUNDED_SIZE:
        return {name: values}
    step = np.float32(max(deviations * values.std(), np.abs(values).max() / 127))
    # At random, since rounding to the nearest would undo the small moves of a short round.
    steps = np.floor(values / step + np.random.random(values.shape)).clip(-127, 127)
    return {name: steps.astype(np.int8), name + STEP_SUFFIX: np.asarray(step)}


def save(path: Path, arrays: Weights) -> None:
    np.savez_compressed(path, allow_pickle=False, **arrays)
