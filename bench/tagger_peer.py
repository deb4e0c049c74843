"""The reader's peer: a BERT-base tagger in int8. A module, so that workers find it.

It gets every saving that our own graph has, reads no text twice, and stops at its tags.
"""

import math
from functools import cache
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from whybase.models.graph import Graph, open_session

REPOSITORY, REVISION = "google-bert/bert-base-uncased", "86b5e0934494bd15c9632b12f734a8a67f723594"
LAYERS, HEADS, WIDTH = 12, 12, 768
# Its fastest length, token for token.
PASSAGE_TOKENS = 128


def write_graph(path: Path) -> None:
    weights = {
        name.replace("gamma", "weight").replace("beta", "bias"): array
        for name, array in load_file(_fetched("model.safetensors")).items()
    }
    graph = Graph(weights | {"tags.weight": np.ones((3, WIDTH), "f"), "tags.bias": np.ones(3, "f")})
    words, positions = (
        graph.apply(
            "Gather",
            weights[f"bert.embeddings.{kind}_embeddings.weight"],
            graph.input(kind, np.int64, ["tokens"]),
        )
        for kind in ("word", "position")
    )
    hidden = graph.layer_norm(graph.apply("Add", words, positions), "bert.embeddings.LayerNorm")
    for layer in (f"bert.encoder.layer.{number}" for number in range(LAYERS)):
        hidden = _output(graph, _attend(graph, hidden, layer), hidden, f"{layer}.attention.output")
        wide = graph.apply("Gelu", graph.int8_linear(hidden, f"{layer}.intermediate.dense"))
        hidden = _output(graph, wide, hidden, f"{layer}.output")
    graph.save(path, graph.linear(hidden, "tags"))


def tag(graph: Path, texts: list[str]) -> None:
    session, tokenizer = _load(graph)
    for text in texts:
        ids = np.array(tokenizer.encode(text).ids)
        for passage in np.array_split(ids, math.ceil(len(ids) / PASSAGE_TOKENS)):
            session.run(None, {"word": passage, "position": np.arange(len(passage))})


def _attend(graph: Graph, hidden: str, layer: str) -> str:
    def by_head(role: str) -> str:
        projected = graph.int8_linear(hidden, f"{layer}.attention.self.{role}")
        split = graph.reshape(projected, -1, HEADS, WIDTH // HEADS)
        return graph.apply("Transpose", split, perm=[1, 0, 2])

    scale = 1 / math.sqrt(WIDTH // HEADS)
    scores = graph.apply("FusedMatMul", by_head("query"), by_head("key"), transB=1, alpha=scale)
    mixed = graph.apply("MatMul", graph.apply("Softmax", scores), by_head("value"))
    return graph.reshape(graph.apply("Transpose", mixed, perm=[1, 0, 2]), -1, WIDTH)


def _output(graph: Graph, inner: str, hidden: str, name: str) -> str:
    added = graph.apply("Add", graph.int8_linear(inner, f"{name}.dense"), hidden)
    return graph.layer_norm(added, f"{name}.LayerNorm")


@cache
def _load(graph: Path) -> tuple:
    return open_session(graph), Tokenizer.from_file(_fetched("tokenizer.json"))


def _fetched(name: str) -> str:
    return hf_hub_download(REPOSITORY, name, revision=REVISION)
