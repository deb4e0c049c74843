"""DeBERTa v3's encoder (He et al. 2021): its weights under short names, and its graph.

The published model scores each token against 512 relative positions in every layer. Ours is tuned
with the 63 in DISTANCES, whose keys and queries are worked out once, when the graph is written.
"""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from whybase.models import encoder
from whybase.models.encoder import HEAD_SIZE
from whybase.models.graph import Graph, Weights

# Content with content, content with position and position with content are summed.
ATTENTION_SCALE = (3 * HEAD_SIZE) ** -0.5
_STEPS = [*range(17), 18, 20, 22, 25, 28, 32, 36, 41, 47, 54, 62, 72, 85, 100, 128]
DISTANCES = np.array(sorted({*_STEPS, *(-step for step in _STEPS)}))
_FARTHEST = _STEPS[-1]
_NEAREST = np.abs(np.arange(-_FARTHEST, _FARTHEST + 1)[:, None] - DISTANCES).argmin(axis=1)
# "[CLS]" and "[SEP]" in DeBERTa v3's vocabulary.
OPENING_ID, CLOSING_ID = 1, 2


def distance_ids(distances: np.ndarray) -> np.ndarray:
    """For each distance in tokens, the index of the nearest of DISTANCES."""
    return _NEAREST[np.clip(distances, -_FARTHEST, _FARTHEST) + _FARTHEST]


@lru_cache(512)
def distance_grid(tokens: int) -> np.ndarray:
    """`distance_ids` of row minus column, for a passage of this length."""
    positions = np.arange(tokens)
    return distance_ids(positions[:, None] - positions).astype(np.uint8)


def pretrained_weights(folder: Path, layers: Sequence[int]) -> dict[str, np.ndarray]:
    """The word table, the relative positions, the chosen layers and the pooler above them."""
    tables = {
        "words": "deberta.embeddings.word_embeddings",
        "positions": "deberta.encoder.rel_embeddings",
    }
    parts = encoder.layer_parts("deberta", ("query_proj", "key_proj", "value_proj"), layers)
    parts |= {"position_norm": ["deberta.encoder.LayerNorm"], "pooler": ["pooler.dense"]}
    weights = encoder.read_weights(folder, tables, parts)
    positions = weights["positions"][len(weights["positions"]) // 2 + DISTANCES]
    positions = (positions - positions.mean(1, keepdims=True)) / positions.std(1, keepdims=True)
    scale, shift = weights.pop("position_norm.weight"), weights.pop("position_norm.bias")
    return weights | {"positions": positions * scale + shift}


def add_encoder(graph: Graph) -> str:
    """Add the encoder of one unpadded passage. Its inputs are what `encoder_inputs` returns."""
    words = encoder.add_words(graph)
    grid = graph.cast(graph.input("distances", np.uint8, ["tokens", "tokens"]), np.int32)
    transposed_grid = graph.apply("Transpose", grid)

    def add_scores(layer: str, heads: int, queries: str, keys: str) -> str:
        def relative(content: str, positions: np.ndarray, ids: str) -> str:
            # ONNX Runtime makes equal nodes one, so this is done once for each number of heads.
            ids = graph.apply("Expand", ids, np.array([heads, 1, 1], np.int64))
            products = graph.apply("MatMul", content, positions)
            return graph.apply("GatherElements", products, ids, axis=2)

        position_queries, position_keys = _positions(graph.weights, layer)
        scores = graph.apply("FusedMatMul", queries, keys, transB=1, alpha=ATTENTION_SCALE)
        scores = graph.apply("Add", scores, relative(queries, position_keys, grid))
        of_keys = relative(keys, position_queries, transposed_grid)
        return graph.apply("Add", scores, graph.apply("Transpose", of_keys, perm=[0, 2, 1]))

    return encoder.add_layers(graph, words, add_scores)


def encoder_inputs(words: np.ndarray, ids: Sequence[int]) -> dict[str, np.ndarray]:
    return {"words": words[ids], "distances": distance_grid(len(ids))}


def _positions(weights: Weights, layer: str) -> np.ndarray:
    """The queries and the keys of DISTANCES, each of shape (heads, HEAD_SIZE, distances)."""
    # In double precision, so that every machine's BLAS rounds to the same graph.
    projected = weights["positions"].astype(np.float64) @ weights[f"{layer}.qkv.weight"].T
    projected = (projected + weights[f"{layer}.qkv.bias"]) * ATTENTION_SCALE
    by_role = projected.reshape(len(DISTANCES), 3, -1, HEAD_SIZE).transpose(1, 2, 3, 0)
    return by_role[:2].astype(np.float32)
