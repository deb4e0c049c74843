"""The reader's two graphs: one tags tokens, and one judges pairs of spans.

recipe/reader/model.py has the same network in torch, for training.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from whybase.models import deberta
from whybase.models.graph import Graph, Weights, open_session
from whybase.models.tuned import open_words

GRAPH_VERSION = 2
# The columns of `Network.tag`. Those in SPAN_TAGS exclude each other.
TAG_COLUMNS = 4
OUTSIDE, BEGINS, INSIDE, CAUSE_UNKNOWN = range(TAG_COLUMNS)
SPAN_TAGS = slice(CAUSE_UNKNOWN)
# The columns of `Network.judge`, each a yes or no of its own.
VERDICT_COLUMNS = 4
LINKED, IMPLIED, HEDGED, NEGATED = range(VERDICT_COLUMNS)

_TAGGER_FILE, _JUDGE_FILE = "tagger.onnx", "judge.onnx"


class Network:
    """Each passage is run alone and unpadded, so its result never depends on its batch."""

    def __init__(self, folder: Path) -> None:
        self._words = open_words(folder)
        self._tagger = open_session(folder / _TAGGER_FILE)
        self._judge = open_session(folder / _JUDGE_FILE)

    def tag(self, ids: Sequence[int]) -> list[np.ndarray]:
        """Each token's vector, and its four logits."""
        return self._tagger.run(None, deberta.encoder_inputs(self._words, ids))

    def judge(self, vectors: np.ndarray, spans: np.ndarray, pairs: np.ndarray) -> np.ndarray:
        """Four logits for each (cause, effect) in `pairs`, which index the (first, end) `spans`."""
        if not len(pairs):
            return np.zeros((0, VERDICT_COLUMNS), np.float32)
        first, end = spans.T
        gap_first, gap_end, distances = between(spans, pairs)
        inputs = {
            "vectors": vectors,
            "first": np.ascontiguousarray(first),
            "last": end - 1,
            "within": _averaging(first, end, len(vectors)),
            "between": _averaging(gap_first, gap_end, len(vectors)),
            "distance": distances,
            "cause": np.ascontiguousarray(pairs[:, 0]),
            "effect": np.ascontiguousarray(pairs[:, 1]),
        }
        return self._judge.run(None, inputs)[0]


def between(spans: np.ndarray, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Where the tokens between each pair start and end, and the id of its signed distance."""
    cause, effect = spans[pairs[:, 0]], spans[pairs[:, 1]]
    first, end = np.minimum(cause[:, 1], effect[:, 1]), np.maximum(cause[:, 0], effect[:, 0])
    direction = np.sign(cause[:, 0] - effect[:, 0])
    return first, end, deberta.distance_ids(direction * (end - first + 1))


def write_graphs(weights: Weights, folder: Path) -> None:
    graph = Graph(weights)
    vectors = deberta.add_encoder(graph)
    graph.save(folder / _TAGGER_FILE, vectors, graph.linear(vectors, "tags"))
    _write_judge(Graph(weights), folder / _JUDGE_FILE)


def _averaging(first: np.ndarray, end: np.ndarray, tokens: int) -> np.ndarray:
    """A matrix whose rows take the mean of the tokens from each `first` up to its `end`."""
    positions = np.arange(tokens)
    shares = 1 / np.maximum(end - first, 1, dtype=np.float32)
    return ((first[:, None] <= positions) & (positions < end[:, None])) * shares[:, None]


def _write_judge(graph: Graph, path: Path) -> None:
    vectors = graph.input("vectors", np.float32, ["tokens", graph.weights["words"].shape[1]])

    def rows(table: str | np.ndarray, name: str, count: str) -> str:
        return graph.apply("Gather", table, graph.input(name, np.int64, [count]))

    def means(name: str, count: str) -> str:
        return graph.apply("MatMul", graph.input(name, np.float32, [count, "tokens"]), vectors)

    ends = [rows(vectors, name, "spans") for name in ("first", "last")]
    spans = graph.apply("Concat", *ends, means("within", "spans"), axis=1)
    cause, effect = (
        rows(graph.int8_linear(spans, role), role, "pairs") for role in ("cause", "effect")
    )
    both = graph.int8_linear(graph.apply("Mul", cause, effect), "both")
    gap = graph.int8_linear(means("between", "pairs"), "between")
    distance = rows(graph.weights["distance.weight"], "distance", "pairs")
    hidden = graph.apply("Gelu", graph.apply("Sum", cause, effect, both, gap, distance))
    graph.save(path, graph.linear(hidden, "verdict"))
