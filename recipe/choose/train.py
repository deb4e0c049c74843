"""Tunes `choose`'s language model. README.md, beside this file, gives the commands."""

import random
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from recipe.choose import questions
from recipe.tuning import adapters
from recipe.tuning.encoder import Encoder
from recipe.tuning.loop import batches, begin, descend, padded
from whybase.choice.network import pair_ids
from whybase.models import deberta, encoder
from whybase.models.graph import Weights
from whybase.models.pretrained import DEBERTA_BASE, obtain
from whybase.models.tuned import open_tokenizer

LAYERS, TUNED_LAYERS = 12, 8
# Of the longest pair of each question, so a batch has two to four times as many.
BATCH_TOKENS = 320
# The rows of the published classifier.
_CONTRADICTION, _ENTAILMENT = 0, 1
# Its logits are far surer than it is right about causes.
_STARTING_SCALE = 0.25


class Tokens(NamedTuple):
    ids: list[int]


class Example(NamedTuple):
    pairs: list[Tokens]  # the right ones, and then as many wrong ones

    @property
    def ids(self) -> list[int]:
        return max((pair.ids for pair in self.pairs), key=len)


class Model(Encoder):
    """As whybase.choice.network."""

    def __init__(self, weights: Weights) -> None:
        super().__init__(weights)
        width = self.words.shape[1]
        self.pooler, self.plausibility = nn.Linear(width, width), nn.Linear(width, 1)
        self.start_from(weights)

    def scores(self, ids: Tensor) -> Tensor:
        return self.plausibility(functional.gelu(self.pooler(self(ids)[:, 0])))[:, 0]


@click.command(help=__doc__)
@click.argument("data", type=click.Path(path_type=Path))
@click.argument("out", type=click.Path(path_type=Path))
@click.option("--start", type=click.Path(path_type=Path), help="Go on from these weights.")
@click.option("--e-care", default=0, help="Questions from e-CARE.")
@click.option("--social", default=0, help="Questions from Social IQa.")
@click.option("--links", default=0, help="Questions made from labelled links.")
@click.option("--twins", default=0, help="Passes over the model-written twins.")
@click.option("--rate", default=4e-4)
@click.option("--threads", default=1)
def main(
    data: Path,
    out: Path,
    start: Path | None,
    e_care: int,
    social: int,
    links: int,
    twins: int,
    rate: float,
    threads: int,
) -> None:
    begin(threads, out)
    taught = questions.twins() * twins if twins else []
    taught += random.sample(questions.e_care(data), e_care)
    taught += random.sample(questions.social_iqa(data), social)
    taught += random.sample(questions.report_links(data), links)

    base = obtain(DEBERTA_BASE)
    tokenizer = open_tokenizer(base)
    model = Model(deberta.pretrained_weights(base, range(LAYERS)) | _entailment_head(base))
    adapters.adapt(model, model.plausibility, TUNED_LAYERS, start)
    steps = batches([_example(contrast, tokenizer) for contrast in taught], BATCH_TOKENS)
    descend(adapters.parameter_groups(model, rate), steps, lambda batch: _loss(model, batch))
    adapters.save(model, out)


def _entailment_head(base: Path) -> dict[str, np.ndarray]:
    """The score starts as entailment less contradiction."""
    rows = encoder.read_weights(base, {"rows": "classifier"}, {})["rows"]
    row = (rows[[_ENTAILMENT]] - rows[[_CONTRADICTION]]) * _STARTING_SCALE
    return {"plausibility.weight": row, "plausibility.bias": np.zeros(1, np.float32)}


def _example(contrast: questions.Contrast, tokenizer: Tokenizer) -> Example:
    pairs = (*contrast.right, *contrast.wrong)
    return Example([Tokens(pair_ids(tokenizer, *pair)) for pair in pairs])


def _loss(model: Model, batch: list[Example]) -> Tensor:
    scores = model.scores(padded([pair for example in batch for pair in example.pairs]))
    losses = []
    for of_example in scores.split([len(example.pairs) for example in batch]):
        right, wrong = of_example.chunk(2)
        losses.append(functional.softplus(wrong - right[:, None]).mean() * len(right))
    return torch.stack(losses).sum() / (BATCH_TOKENS / 20)


if __name__ == "__main__":
    main()
