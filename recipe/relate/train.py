"""Tunes `relate`'s language model. README.md, beside this file, gives the commands."""

import random
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from recipe.relate import pairs
from recipe.tuning import adapters
from recipe.tuning.encoder import Encoder
from recipe.tuning.loop import batches, begin, descend, padded
from whybase.models import roberta
from whybase.models.graph import LAYER_NORM_EPSILON, Weights
from whybase.models.pretrained import ROBERTA_BASE, obtain
from whybase.models.tuned import open_tokenizer
from whybase.relations.markers import MARKERS, RELATIONS
from whybase.relations.network import GAP, gap_ids

LAYERS, TUNED_LAYERS = 12, 8
BATCH_TOKENS = 640
# Rare relations weigh more, since macro F1 counts the four alike.
RELATION_WEIGHTS = {"comparison": 1.8, "contingency": 1.2, "expansion": 0.8, "temporal": 1.2}


class Example(NamedTuple):
    ids: list[int]
    markers: list[bool]  # whether each of MARKERS fits
    kin: list[bool]  # whether each has the relation of one that fits
    weight: float


class Model(Encoder):
    """As whybase.relations.network."""

    def __init__(self, weights: Weights) -> None:
        super().__init__(weights)
        width = self.words.shape[1]
        self.masked = nn.Linear(width, width)
        self.masked_norm = nn.LayerNorm(width, LAYER_NORM_EPSILON)
        self.markers = nn.Linear(width, len(MARKERS))
        self.start_from(weights)

    def log_chances(self, ids: Tensor) -> Tensor:
        filler = self.masked_norm(functional.gelu(self.masked(self(ids)[ids == GAP])))
        return self.markers(filler).log_softmax(1)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(path_type=Path))
@click.argument("out", type=click.Path(path_type=Path))
@click.option("--start", type=click.Path(path_type=Path), help="Go on from these weights.")
@click.option("--corpus", default=0, help="Pairs that the corpus labels itself.")
@click.option("--labelled", default=0, help="Model-labelled pairs of the corpus.")
@click.option("--written", default=0, help="Model-written pairs.")
@click.option("--gdtb", default=0, help="Passes over GDTB train.")
@click.option("--rate", default=5e-4)
@click.option("--threads", default=1)
def main(
    data: Path,
    out: Path,
    start: Path | None,
    corpus: int,
    labelled: int,
    written: int,
    gdtb: int,
    rate: float,
    threads: int,
) -> None:
    begin(threads, out)
    taught = pairs.gdtb(data) * gdtb
    taught += pairs.self_labelled(data, corpus) if corpus else []
    taught += random.sample(pairs.model_labelled(data), labelled) if labelled else []
    taught += random.sample(pairs.model_written(), written) if written else []

    base = obtain(ROBERTA_BASE)
    tokenizer, weights = open_tokenizer(base), roberta.pretrained_weights(base, range(LAYERS))
    model = Model(weights | _marker_head(weights["words"], tokenizer))
    adapters.adapt(model, model.markers, TUNED_LAYERS, start)
    steps = batches([_example(pair, tokenizer) for pair in taught], BATCH_TOKENS)
    descend(adapters.parameter_groups(model, rate), steps, lambda batch: _loss(model, batch))
    adapters.save(model, out)


def _marker_head(words: np.ndarray, tokenizer: Tokenizer) -> dict[str, np.ndarray]:
    """A marker of one token starts as RoBERTa has it, and a longer one among those of its sense."""
    ids = {m.text: tokenizer.encode(f" {m.text}", add_special_tokens=False).ids for m in MARKERS}
    rows = []
    for marker in MARKERS:
        kin = [other.text for other in MARKERS if other.relation == marker.relation]
        kin = next((row for row in pairs.MARKERS_OF.values() if marker.text in row), kin)
        single = [ids[text][0] for text in kin if len(ids[text]) == 1] or ids["specifically"]
        own = ids[marker.text]
        rows.append(words[own[0]] if len(own) == 1 else words[[*single, own[-1]]].mean(0))
    return {"markers.weight": np.array(rows), "markers.bias": np.zeros(len(rows), np.float32)}


def _example(pair: pairs.Pair, tokenizer: Tokenizer) -> Example:
    fits = [marker.text in pair.markers for marker in MARKERS]
    relations = {marker.relation for marker in MARKERS if marker.text in pair.markers}
    weight = np.mean([RELATION_WEIGHTS[name] for name in RELATIONS if name in relations]).item()
    kin = [marker.relation in relations for marker in MARKERS]
    return Example(gap_ids(tokenizer, pair.first, pair.second), fits, kin, weight)


def _loss(model: Model, batch: list[Example]) -> Tensor:
    """How unlikely it finds the markers that fit, and how unlikely their relation."""
    log_chances = model.log_chances(padded(batch))
    _, markers, kin, weights = zip(*batch, strict=True)
    wanted = ~torch.tensor([markers, kin])
    surprise = -log_chances.masked_fill(wanted, -torch.inf).logsumexp(2).sum(0)
    return (surprise * torch.tensor(weights)).sum() / (BATCH_TOKENS / 40)


if __name__ == "__main__":
    main()
