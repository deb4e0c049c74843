"""The reader's rates of learning, and its loss on labelled passages."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from recipe.reader.examples import Example, Rows, Verdict
from recipe.reader.model import Model
from recipe.tuning.encoder import PADDING
from recipe.tuning.loop import Item, batches, descend, padded
from whybase.ingest.links.reader.decoding import find_spans
from whybase.ingest.links.reader.network import (
    BEGINS,
    CAUSE_UNKNOWN,
    INSIDE,
    LINKED,
    OUTSIDE,
    SPAN_TAGS,
)

BATCH_TOKENS = 1_200
# Each layer learns at this share of the rate of the one above; the new heads at a multiple.
LAYER_DECAY, HEAD_RATE = 0.92, 4
# Early in training the tagger finds spans everywhere.
MAX_FOUND_SPANS = 16
# Linked, implied, hedged, negated. Denials are rare, and matter most.
VERDICT_WEIGHTS = (2.0, 0.7, 1.5, 4.0)

# Without a processor's own bfloat16, emulating it is several times as slow as float32.
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()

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
    """Tune every weight, the upper layers fastest."""
    encoder = [model.input_norm, *model.layers]
    groups = [
        {"params": list(part.parameters()), "lr": rate * LAYER_DECAY**depth}
        for depth, part in enumerate(reversed(encoder))
    ]
    heads = [each for name, each in model.named_parameters() if not name.startswith(_ENCODER)]
    groups.append({"params": heads, "lr": rate * HEAD_RATE})
    steps = [batch for _ in range(epochs) for batch in batches(examples, BATCH_TOKENS)]
    model.train(dropout)
    in_bfloat16 = torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16)
    descend(groups, steps, in_bfloat16(lambda batch: loss(model, batch) / BATCH_TOKENS))


def labelled_loss(model: Model, batch: list[Example]) -> Tensor:
    """The loss on the tags, plus that on every pair of candidate spans that do not overlap."""
    ids = padded(batch)
    vectors = model(ids)
    tags = model.tags(vectors).float()
    wanted = np.zeros(tags.shape, np.float32)
    for row, example in zip(wanted, batch, strict=True):
        for first, end in example.spans:
            row[first, BEGINS] = row[first + 1 : end, INSIDE] = 1
        for first, end in example.unexplained:
            row[first:end, CAUSE_UNKNOWN] = 1
    wanted[..., OUTSIDE] = 1 - wanted[..., [BEGINS, INSIDE]].max(axis=-1)
    loss = tag_loss(tags[ids != PADDING], torch.from_numpy(wanted)[ids != PADDING])

    spans: list[Rows] = []
    pairs, verdicts = [], []
    for number, example in enumerate(batch):
        found = find_spans(example.tokens, 0, tags[number, : len(example.ids)].detach().numpy())
        candidates = list(enumerate(_candidates(example, found).items(), len(spans)))
        shift = number * ids.shape[1]  # `judge` lays the batch end to end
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
    """The loss on tokens' tags. `wanted` holds probabilities, a row for each token."""
    spans = functional.cross_entropy(logits[:, SPAN_TAGS], wanted[:, SPAN_TAGS], reduction="sum")
    unknown = _binary_loss(logits[:, CAUSE_UNKNOWN], wanted[:, CAUSE_UNKNOWN])
    return spans + (unknown * (1 - wanted[:, OUTSIDE])).sum()


def pair_loss(logits: Tensor, wanted: Tensor) -> Tensor:
    """The loss on pairs' verdicts. Kind and stance count only where there is a link."""
    losses = _binary_loss(logits, wanted) * torch.tensor(VERDICT_WEIGHTS)
    return losses[:, LINKED].sum() + (losses[:, LINKED + 1 :] * wanted[:, [LINKED]]).sum()


def _binary_loss(logits: Tensor, wanted: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")


def _candidates(example: Example, found: list[Rows]) -> dict[Rows, Rows | None]:
    """Each span to judge, and the labelled one that it stands for.

    The tagger's own spans take the place of those that they match, as they will when reading.
    Two match if they share a third of the longer one.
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
    """How many tokens two spans share; 0 or less if none."""
    return min(one[1], other[1]) - max(one[0], other[0])
