"""The training loop, and the loss on labelled passages."""

import time
from collections.abc import Callable, Sequence

import numpy as np
import torch
from model import Model
from torch import Tensor
from torch.nn import functional

from examples import Example, Item, Rows, Verdict, batches, padded
from whybase.ingest.links.reader.decoding import find_spans
from whybase.ingest.links.reader.network import BEGINS, CAUSE_UNKNOWN, INSIDE, LINKED

BATCH_TOKENS = 1_200
# Each layer learns at this share of the rate of the one above; the new heads at a multiple.
LAYER_DECAY, HEAD_RATE = 0.92, 4
WARM_UP_SHARE = 0.05
# Early in training the tagger finds spans everywhere.
MAX_FOUND_SPANS = 16
# Linked, implied, hedged, negated. Denials are rare, and matter most.
VERDICT_WEIGHTS = (2.0, 0.7, 1.5, 4.0)

# Without a processor's own bfloat16, emulating it is twenty times as slow as float32.
HAS_BFLOAT16 = torch.ops.mkldnn._is_mkldnn_bf16_supported()

_ENCODER = ("input_norm", "layers")
NO_LINK = Verdict(False, False, False, False)


def fit(
    model: Model,
    examples: Sequence[Item],
    loss: Callable[[Model, list[Item]], Tensor],
    *,
    epochs: int,
    rate: float,
    dropout: bool = True,
) -> None:
    """AdamW, with a rate that rises and then falls to nothing."""
    encoder = [model.input_norm, *model.layers]
    groups = [
        {"params": list(part.parameters()), "lr": rate * LAYER_DECAY**depth}
        for depth, part in enumerate(reversed(encoder))
    ]
    heads = [each for name, each in model.named_parameters() if not name.startswith(_ENCODER)]
    groups.append({"params": heads, "lr": rate * HEAD_RATE})
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
    steps = [batch for _ in range(epochs) for batch in batches(examples, BATCH_TOKENS)]
    warm_up = WARM_UP_SHARE * len(steps)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser,
        lambda step: min((step + 1) / warm_up, (len(steps) - step) / (len(steps) - warm_up)),
    )
    started, losses = time.monotonic(), []
    model.train(dropout)
    for step, batch in enumerate(steps, 1):
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            value = loss(model, batch) / BATCH_TOKENS
        value.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 2, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        losses.append(value.item())
        if step % 50 == 0:
            seconds, recent = time.monotonic() - started, np.mean(losses[-50:])
            print(f"step {step} of {len(steps)}: loss {recent:.3f}, {seconds:.0f} s", flush=True)


def labelled_loss(model: Model, batch: list[Example]) -> Tensor:
    ids = padded(batch)
    vectors = model(ids)
    tags = model.tags(vectors).float()
    wanted = np.zeros(tags.shape, np.float32)
    for row, example in zip(wanted, batch, strict=True):
        for first, end in example.spans:
            row[first, BEGINS] = row[first + 1 : end, INSIDE] = 1
        for first, end in example.unexplained:
            row[first:end, CAUSE_UNKNOWN] = 1
    wanted[..., 0] = 1 - wanted[..., [BEGINS, INSIDE]].max(axis=-1)
    loss = tag_loss(tags[ids > 0], torch.from_numpy(wanted)[ids > 0])

    spans: list[Rows] = []
    pairs, verdicts = [], []
    for number, example in enumerate(batch):
        found = find_spans(example.tokens, 0, tags[number, : len(example.ids)].detach().numpy())
        candidates = list(enumerate(_candidates(example, found).items(), len(spans)))
        shift = number * ids.shape[1]
        spans += [(first + shift, end + shift) for _, ((first, end), _) in candidates]
        for cause_at, (cause, true_cause) in candidates:
            for effect_at, (effect, true_effect) in candidates:
                if _shared(cause, effect) <= 0:
                    pairs.append((cause_at, effect_at))
                    verdicts.append(example.links.get((true_cause, true_effect), NO_LINK))
    if not pairs:
        return loss
    logits = model.judge(vectors, spans, np.array(pairs))
    return loss + pair_loss(logits, torch.tensor(verdicts).float())


def tag_loss(logits: Tensor, wanted: Tensor) -> Tensor:
    """`wanted` holds probabilities, a row for each token."""
    of_spans = slice(CAUSE_UNKNOWN)
    spans = functional.cross_entropy(logits[:, of_spans], wanted[:, of_spans], reduction="sum")
    unknown = _binary_loss(logits[:, CAUSE_UNKNOWN], wanted[:, CAUSE_UNKNOWN])
    return spans + (unknown * (1 - wanted[:, 0])).sum()


def pair_loss(logits: Tensor, wanted: Tensor) -> Tensor:
    """Kind and stance count only where there is a link."""
    losses = _binary_loss(logits, wanted) * torch.tensor(VERDICT_WEIGHTS)
    return losses[:, LINKED].sum() + (losses[:, LINKED + 1 :] * wanted[:, [LINKED]]).sum()


def _binary_loss(logits: Tensor, wanted: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")


def _candidates(example: Example, found: list[Rows]) -> dict[Rows, Rows | None]:
    """Each span to judge, and the labelled one that it stands for.

    The tagger's own spans take the place of those that they match, as they will when reading.
    """
    candidates: dict[Rows, Rows | None] = {span: span for span in example.spans}
    for span in found[:MAX_FOUND_SPANS]:
        match = max(example.spans, key=lambda true: _shared(span, true), default=None)
        if match and 3 * _shared(span, match) >= max(span[1] - span[0], match[1] - match[0]):
            candidates.pop(match, None)
        else:
            match = None
        candidates[span] = match
    return candidates


def _shared(one: Rows, other: Rows) -> int:
    return min(one[1], other[1]) - max(one[0], other[0])
