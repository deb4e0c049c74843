"""DeBERTa v3's encoder (He et al. 2021): its weights under short names, and its graph.

The published model scores each token against 512 relative positions in every layer. Ours is tuned
with the 63 in DISTANCES, whose keys and queries are worked out once, when the graph is written.
"""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from whybase.models.graph import Graph, Weights
from whybase.models.pretrained import WEIGHTS_FILE

HEAD_SIZE = 64
# Content with content, content with position and position with content are summed.
ATTENTION_SCALE = (3 * HEAD_SIZE) ** -0.5
_STEPS = [*range(17), 18, 20, 22, 25, 28, 32, 36, 41, 47, 54, 62, 72, 85, 100, 128]
DISTANCES = np.array(sorted({*_STEPS, *(-step for step in _STEPS)}))
_FARTHEST = _STEPS[-1]
_NEAREST = np.abs(np.arange(-_FARTHEST, _FARTHEST + 1)[:, None] - DISTANCES).argmin(axis=1)

_LAYER_PARTS = {
    "qkv": [f"attention.self.{role}_proj" for role in ("query", "key", "value")],
    "mix": ["attention.output.dense"],
    "attention_norm": ["attention.output.LayerNorm"],
    "widen": ["intermediate.dense"],
    "narrow": ["output.dense"],
    "output_norm": ["output.LayerNorm"],
}


def distance_ids(distances: np.ndarray) -> np.ndarray:
    """For each distance in tokens, the index of the nearest of DISTANCES."""
    return _NEAREST[np.clip(distances, -_FARTHEST, _FARTHEST) + _FARTHEST]


@lru_cache(512)
def distance_grid(tokens: int) -> np.ndarray:
    """`distance_ids` of row minus column, for a passage of this length."""
    positions = np.arange(tokens)
    return distance_ids(positions[:, None] - positions).astype(np.uint8)


def pretrained_weights(folder: Path, layers: Sequence[int]) -> dict[str, np.ndarray]:
    """The word table, the relative positions and the chosen layers, numbered from 0."""
    from safetensors import safe_open

    parts = {"input_norm": ["embeddings.LayerNorm"]}
    for ours, theirs in enumerate(layers):
        for part, names in _LAYER_PARTS.items():
            parts[f"layers.{ours}.{part}"] = [f"encoder.layer.{theirs}.{name}" for name in names]

    with safe_open(folder / WEIGHTS_FILE, "numpy") as file:

        def read(name: str) -> np.ndarray:
            return file.get_tensor(f"deberta.{name}")

        positions = read("encoder.rel_embeddings.weight")
        positions = positions[len(positions) // 2 + DISTANCES]
        positions = (positions - positions.mean(1, keepdims=True)) / positions.std(1, keepdims=True)
        return {
            "words": read("embeddings.word_embeddings.weight"),
            "positions": positions * read("encoder.LayerNorm.weight")
            + read("encoder.LayerNorm.bias"),
            **{
                f"{part}.{kind}": np.concatenate([read(f"{name}.{kind}") for name in names])
                for part, names in parts.items()
                for kind in ("weight", "bias")
            },
        }


def pruned(weights: Weights, kept: Weights) -> dict[str, np.ndarray]:
    """The weights with only some heads and neurons: `kept` has their numbers, layer by layer."""
    result = dict(weights)
    for layer in layer_names(weights):
        width = len(weights[f"{layer}.qkv.bias"]) // 3
        neurons, heads = kept[f"{layer}.neurons"], kept[f"{layer}.heads"]
        of_heads = (heads[:, None] * HEAD_SIZE + np.arange(HEAD_SIZE)).ravel()
        of_roles = np.concatenate([of_heads + role * width for role in range(3)])
        for part, rows in [("qkv", of_roles), ("widen", neurons)]:
            for name in (f"{layer}.{part}.weight", f"{layer}.{part}.bias"):
                result[name] = weights[name][rows]
        for part, columns in [("mix", of_heads), ("narrow", neurons)]:
            result[f"{layer}.{part}.weight"] = weights[f"{layer}.{part}.weight"][:, columns]
    return result


def layer_names(weights: Weights) -> list[str]:
    return [f"layers.{at}" for at in range(sum(name.endswith(".qkv.bias") for name in weights))]


def add_encoder(graph: Graph) -> str:
    """Add the encoder of one unpadded passage. Its inputs are what `encoder_inputs` returns."""
    width = graph.weights["words"].shape[1]
    words = graph.input("words", np.float16, ["tokens", width])
    grid = graph.input("distances", np.uint8, ["tokens", "tokens"])
    grid = graph.cast(grid, np.int32)
    grids = grid, graph.apply("Transpose", grid)
    hidden = graph.layer_norm(graph.cast(words, np.float32), "input_norm")

    def add_and_norm(hidden: str, inner: str | None, output: str, norm: str) -> str:
        """A block that was pruned to nothing leaves only its bias."""
        added = graph.int8_linear(inner, output) if inner else graph.weights[f"{output}.bias"]
        return graph.layer_norm(graph.apply("Add", hidden, added), norm)

    for layer in layer_names(graph.weights):
        attended = _attend(graph, hidden, layer, *grids)
        hidden = add_and_norm(hidden, attended, f"{layer}.mix", f"{layer}.attention_norm")
        wide = _widen(graph, hidden, layer)
        hidden = add_and_norm(hidden, wide, f"{layer}.narrow", f"{layer}.output_norm")
    return hidden


def encoder_inputs(words: np.ndarray, ids: Sequence[int]) -> dict[str, np.ndarray]:
    """The word table stays outside the graph, so that workers share one mapped copy."""
    return {"words": words[ids], "distances": distance_grid(len(ids))}


def _widen(graph: Graph, hidden: str, layer: str) -> str | None:
    if not graph.weights[f"{layer}.widen.bias"].size:
        return None
    return graph.apply("Gelu", graph.int8_linear(hidden, f"{layer}.widen"))


def _attend(graph: Graph, hidden: str, layer: str, grid: str, transposed_grid: str) -> str | None:
    heads = graph.weights[f"{layer}.qkv.bias"].size // (3 * HEAD_SIZE)
    if not heads:
        return None
    position_queries, position_keys = _positions(graph.weights, layer)
    by_head = graph.reshape(graph.int8_linear(hidden, f"{layer}.qkv"), -1, 3 * heads, HEAD_SIZE)
    queries, keys, values = graph.split(graph.apply("Transpose", by_head, perm=[1, 0, 2]), 3)

    def relative(content: str, positions: np.ndarray, ids: str) -> str:
        # ONNX Runtime makes equal nodes one, so this is done once for each number of heads.
        ids = graph.apply("Expand", ids, np.array([heads, 1, 1], np.int64))
        return graph.apply("GatherElements", graph.apply("MatMul", content, positions), ids, axis=2)

    scores = graph.apply("FusedMatMul", queries, keys, transB=1, alpha=ATTENTION_SCALE)
    scores = graph.apply("Add", scores, relative(queries, position_keys, grid))
    of_keys = relative(keys, position_queries, transposed_grid)
    scores = graph.apply("Add", scores, graph.apply("Transpose", of_keys, perm=[0, 2, 1]))
    mixed = graph.apply("MatMul", graph.apply("Softmax", scores), values)
    return graph.reshape(graph.apply("Transpose", mixed, perm=[1, 0, 2]), -1, heads * HEAD_SIZE)


def _positions(weights: Weights, layer: str) -> np.ndarray:
    """The queries and the keys of DISTANCES, each of shape (heads, HEAD_SIZE, distances)."""
    # In double precision, so that every machine's BLAS rounds to the same graph.
    projected = weights["positions"].astype(np.float64) @ weights[f"{layer}.qkv.weight"].T
    projected = (projected + weights[f"{layer}.qkv.bias"]) * ATTENTION_SCALE
    by_role = projected.reshape(len(DISTANCES), 3, -1, HEAD_SIZE).transpose(1, 2, 3, 0)
    return by_role[:2].astype(np.float32)
