"""RoBERTa's encoder (Liu et al. 2019): its weights under short names, and its graph."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from whybase.models import encoder
from whybase.models.graph import Graph

ATTENTION_SCALE = encoder.HEAD_SIZE**-0.5
# The rows before this one are for padding.
_FIRST_PLACE = 2


def pretrained_weights(folder: Path, layers: Sequence[int]) -> dict[str, np.ndarray]:
    """The word table, the absolute places, the chosen layers and the head that fills a mask."""
    tables = {"words": "word", "places": "position", "segments": "token_type"}
    tables = {ours: f"roberta.embeddings.{name}_embeddings" for ours, name in tables.items()}
    parts = encoder.layer_parts("roberta", ("query", "key", "value"), layers)
    parts |= {"masked": ["lm_head.dense"], "masked_norm": ["lm_head.layer_norm"]}
    weights = encoder.read_weights(folder, tables, parts)
    weights["places"] = weights["places"][_FIRST_PLACE:] + weights.pop("segments")
    return weights


def add_encoder(graph: Graph) -> str:
    """Add the encoder of one unpadded passage. Its inputs are what `encoder_inputs` returns."""
    words = encoder.add_words(graph)
    places = graph.input("places", np.int64, ["tokens"])
    embedded = graph.apply("Add", words, graph.apply("Gather", graph.weights["places"], places))

    def add_scores(layer: str, heads: int, queries: str, keys: str) -> str:
        return graph.apply("FusedMatMul", queries, keys, transB=1, alpha=ATTENTION_SCALE)

    return encoder.add_layers(graph, embedded, add_scores)


def encoder_inputs(words: np.ndarray, ids: Sequence[int]) -> dict[str, np.ndarray]:
    return {"words": words[ids], "places": np.arange(len(ids), dtype=np.int64)}
