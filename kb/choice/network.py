"""The tuned language model of `choose`, which scores how plausibly one text leads to another.

recipe/choose/ trains it.
"""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from whybase.choice.clauses import Clause
from whybase.choice.scores import Pair, Score
from whybase.database.store import Store
from whybase.models import deberta
from whybase.models.graph import Graph, Weights, open_session
from whybase.models.pretrained import DEBERTA_BASE
from whybase.models.tuned import TunedModel, open_tokenizer, open_words, tidied

if TYPE_CHECKING:
    from tokenizers import Tokenizer

# Of each side, about 75 words. It was tuned on single sentences.
MAX_TOKENS = 96
_GRAPH_VERSION = 1
_GRAPH_FILE = "plausibility.onnx"


class Network:
    """Each pair is run alone, so swapping the alternatives swaps their scores exactly."""

    def __init__(self, folder: Path) -> None:
        self._tokenizer = open_tokenizer(folder)
        self._words = open_words(folder)
        self._session = open_session(folder / _GRAPH_FILE, threaded=True)

    def plausibility(self, cause: str, effect: str) -> float:
        """Only differences have a meaning: they are the log-odds of one pair against another."""
        ids = pair_ids(self._tokenizer, cause, effect)
        return self._session.run(None, deberta.encoder_inputs(self._words, ids))[0].item()


def pair_ids(tokenizer: "Tokenizer", cause: str, effect: str) -> list[int]:
    first, second = (
        tokenizer.encode(tidied(text), add_special_tokens=False).ids[:MAX_TOKENS]
        for text in (cause, effect)
    )
    return [deberta.OPENING_ID, *first, deberta.CLOSING_ID, *second, deberta.CLOSING_ID]


def _write_graph(weights: Weights, folder: Path) -> None:
    graph = Graph(weights, by_token=True)
    opening = graph.apply("Gather", deberta.add_encoder(graph), np.zeros(1, np.int64))
    pooled = graph.apply("Gelu", graph.linear(opening, "pooler"))
    graph.save(folder / _GRAPH_FILE, graph.linear(pooled, "plausibility"))


_CHANGES = Path(__file__).parent / "weights" / "choose.npz"
MODEL = TunedModel(DEBERTA_BASE, deberta.pretrained_weights, _CHANGES, _write_graph, _GRAPH_VERSION)


def language_model(store: Store, cause: Clause, effect: Clause) -> Score:
    """The network's score of the two whole texts. It reads nothing from the file."""
    return Score.sum_of(
        [Pair(cause.text, effect.text, _network().plausibility(cause.text, effect.text))]
    )


@cache
def _network() -> Network:
    """The first call on a machine downloads the pretrained model."""
    return MODEL.load(Network)
