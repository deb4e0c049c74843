"""The tuned language model of `relate`, which scores each marker in the gap between two texts.

recipe/relate/ trains it.
"""

import math
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from whybase.models import roberta
from whybase.models.graph import Graph, Weights, open_session
from whybase.models.pretrained import ROBERTA_BASE
from whybase.models.tuned import TunedModel, open_tokenizer, open_words, tidied
from whybase.relations.markers import MARKERS, RELATIONS

if TYPE_CHECKING:
    from tokenizers import Tokenizer

# On each side of the gap, about 45 words.
MAX_TOKENS = 56
GAP = 50_264  # RoBERTa's <mask>
# Calibrates the probabilities. From recipe/relate/calibrate.py.
SHARPNESS = 0.7
_OPENING, _CLOSING = 0, 2
_GRAPH_VERSION = 1
_GRAPH_FILE = "markers.onnx"


class Network:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = open_tokenizer(folder)
        self._words = open_words(folder)
        self._session = open_session(folder / _GRAPH_FILE, threaded=True)

    def marker_chances(self, first: str, second: str) -> dict[str, float]:
        """Each marker's probability of being the one that belongs between the two texts."""
        ids = gap_ids(self._tokenizer, first, second)
        inputs = roberta.encoder_inputs(self._words, ids)
        inputs["gap"] = np.array([ids.index(GAP)], np.int64)
        chances = self._session.run(None, inputs)[0][0].tolist()
        return {marker.text: chance for marker, chance in zip(MARKERS, chances, strict=True)}


def gap_ids(tokenizer: "Tokenizer", first: str, second: str) -> list[int]:
    """The tokens of "FIRST, <mask> SECOND"."""
    before, after = (
        tokenizer.encode(text, add_special_tokens=False).ids
        for text in (f" {tidied(first)},", f" {tidied(second)}")
    )
    return [_OPENING, *before[-MAX_TOKENS:], GAP, *after[:MAX_TOKENS], _CLOSING]


def _write_graph(weights: Weights, folder: Path) -> None:
    graph = Graph(weights, by_token=True)
    gap = graph.apply("Gather", roberta.add_encoder(graph), graph.input("gap", np.int64, [1]))
    filler = graph.layer_norm(graph.apply("Gelu", graph.linear(gap, "masked")), "masked_norm")
    graph.save(folder / _GRAPH_FILE, graph.apply("Softmax", graph.linear(filler, "markers")))


_CHANGES = Path(__file__).parent / "weights" / "relate.npz"
MODEL = TunedModel(ROBERTA_BASE, roberta.pretrained_weights, _CHANGES, _write_graph, _GRAPH_VERSION)


def marker_chances(first: str, second: str) -> dict[str, float]:
    return _network().marker_chances(first, second)


def relation_scores(chances: dict[str, float]) -> dict[str, float]:
    """Log-odds, from the chance that one of each relation's markers belongs in the gap."""
    return {
        relation: SHARPNESS
        * math.log(sum(chances[m.text] for m in MARKERS if m.relation == relation))
        for relation in RELATIONS
    }


@cache
def _network() -> Network:
    """The first call on a machine downloads the pretrained model."""
    return MODEL.load(Network)
