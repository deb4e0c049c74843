"""Teaches a smaller model to give a larger one's vectors, tags and verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from recipe.reader.examples import Example, Rows
from recipe.reader.model import Model
from recipe.reader.training import pair_loss, tag_loss
from recipe.tuning.encoder import PADDING
from recipe.tuning.loop import padded
from whybase.ingest.links.reader.decoding import find_spans, ordered_pairs
from whybase.ingest.links.reader.network import CAUSE_UNKNOWN, SPAN_TAGS, Network

# Of the mean squared error of a token's vector, against the loss on its tags.
VECTOR_WEIGHT = 1.0


@dataclass
class Lesson:
    """A passage, and what the teacher made of it."""

    ids: list[int]
    sentence_lengths: list[int]
    vectors: Tensor
    tags: Tensor  # probabilities
    spans: list[Rows]
    pairs: np.ndarray
    verdicts: Tensor  # probabilities


def lesson(teacher: Network, example: Example) -> Lesson:
    vectors, tags = teacher.tag(example.ids)
    spans = find_spans(example.tokens, 0, tags)
    pairs = ordered_pairs(len(spans))
    verdicts = teacher.judge(vectors, np.array(spans), pairs)
    logits = torch.from_numpy(tags)
    return Lesson(
        example.ids,
        example.tokens.lengths,
        torch.from_numpy(vectors).bfloat16(),
        torch.hstack([logits[:, SPAN_TAGS].softmax(1), logits[:, [CAUSE_UNKNOWN]].sigmoid()]),
        spans,
        pairs,
        torch.from_numpy(verdicts).sigmoid(),
    )


def distilling_loss(model: Model, batch: Sequence[Lesson]) -> Tensor:
    ids = padded(batch)
    vectors = model(ids)
    real = vectors[ids != PADDING]
    loss = tag_loss(model.tags(real).float(), torch.cat([each.tags for each in batch]))
    errors = real - torch.cat([each.vectors for each in batch])
    loss = loss + VECTOR_WEIGHT * errors.square().mean(1).sum()

    spans: list[Rows] = []
    pairs = []
    for number, each in enumerate(batch):
        shift = number * ids.shape[1]
        pairs.append(each.pairs + len(spans))
        spans += [(first + shift, end + shift) for first, end in each.spans]
    if not any(map(len, pairs)):
        return loss
    logits = model.judge(vectors, spans, np.concatenate(pairs))
    return loss + pair_loss(logits, torch.cat([each.verdicts for each in batch]))
