"""Batches of token ids, and the training loop."""

import random
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Protocol, TypeVar

import numpy as np
import torch

from recipe.tuning.encoder import PADDING

WARM_UP_SHARE = 0.05


class HasIds(Protocol):
    @property
    def ids(self) -> list[int]: ...


Item = TypeVar("Item", bound=HasIds)
Batch = TypeVar("Batch")


def begin(threads: int, out: Path | None = None) -> None:
    """Seed by the name of the output, so that a run repeats and the next round draws anew."""
    torch.set_num_threads(threads)
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(zlib.crc32(out.name.encode()) if out else 0)


def batches(examples: Sequence[Item], tokens: int) -> list[list[Item]]:
    """Examples of about one length together, so that little is padding, in a random order."""

    def fill() -> Iterator[list[Item]]:
        batch: list[Item] = []
        for example in sorted(examples, key=lambda each: len(each.ids) + 3 * np.random.rand()):
            batch.append(example)
            if len(batch) * len(example.ids) >= tokens:
                yield batch
                batch = []
        if batch:
            yield batch

    filled = list(fill())
    np.random.shuffle(filled)
    return filled


def padded(batch: Sequence[HasIds]) -> torch.Tensor:
    longest = max(len(example.ids) for example in batch)
    return torch.tensor([each.ids + [PADDING] * (longest - len(each.ids)) for each in batch])


def descend(
    groups: list[dict[str, Any]], steps: Sequence[Batch], loss: Callable[[Batch], torch.Tensor]
) -> None:
    """AdamW on groups of parameters, each with a rate that rises and then falls to nothing."""
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
    parameters = [parameter for group in groups for parameter in group["params"]]
    warm_up = WARM_UP_SHARE * len(steps)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser,
        lambda step: min((step + 1) / warm_up, (len(steps) - step) / (len(steps) - warm_up)),
    )
    started, losses = time.monotonic(), []
    for step, batch in enumerate(steps, 1):
        value = loss(batch)
        value.backward()
        torch.nn.utils.clip_grad_norm_(parameters, 2, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        losses.append(value.item())
        if step % 50 == 0:
            seconds, recent = time.monotonic() - started, np.mean(losses[-50:])
            print(f"step {step} of {len(steps)}: loss {recent:.3f}, {seconds:.0f} s", flush=True)
