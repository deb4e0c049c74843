"""What every transformer encoder here has in common: its layers' weights, and their graph."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np

from whybase.models.graph import Graph, Weights
from whybase.models.pretrained import WEIGHTS_FILE

HEAD_SIZE = 64
# Adds the attention scores of a layer, given its name, number of heads, queries and keys.
AddScores = Callable[[str, int, str, str], str]


def layer_parts(prefix: str, qkv: Sequence[str], layers: Sequence[int]) -> dict[str, list[str]]:
    """Our name for each part of the chosen layers, renumbered from 0, and its published names."""
    parts = {
        "qkv": [f"attention.self.{name}" for name in qkv],
        "mix": ["attention.output.dense"],
        "attention_norm": ["attention.output.LayerNorm"],
        "widen": ["intermediate.dense"],
        "narrow": ["output.dense"],
        "output_norm": ["output.LayerNorm"],
    }
    return {"input_norm": [f"{prefix}.embeddings.LayerNorm"]} | {
        f"layers.{ours}.{part}": [f"{prefix}.encoder.layer.{theirs}.{name}" for name in names]
        for ours, theirs in enumerate(layers)
        for part, names in parts.items()
    }


def read_weights(
    folder: Path, tables: Mapping[str, str], parts: Mapping[str, Sequence[str]]
) -> dict[str, np.ndarray]:
    """Published arrays under our names. A table is one array, and a part a weight and a bias."""
    from safetensors import safe_open

    with safe_open(folder / WEIGHTS_FILE, "numpy") as file:
        return {ours: file.get_tensor(f"{name}.weight") for ours, name in tables.items()} | {
            f"{ours}.{kind}": np.concatenate([file.get_tensor(f"{name}.{kind}") for name in names])
            for ours, names in parts.items()
            for kind in ("weight", "bias")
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


def add_layers(graph: Graph, embedded: str, add_scores: AddScores) -> str:
    """Add the layers that turn one unpadded passage's embeddings into its vectors."""
    hidden = graph.layer_norm(embedded, "input_norm")

    def add_and_norm(hidden: str, inner: str | None, output: str, norm: str) -> str:
        """A block that was pruned to nothing leaves only its bias."""
        added = graph.int8_linear(inner, output) if inner else graph.weights[f"{output}.bias"]
        return graph.layer_norm(graph.apply("Add", hidden, added), norm)

    for layer in layer_names(graph.weights):
        attended = _attend(graph, hidden, layer, add_scores)
        hidden = add_and_norm(hidden, attended, f"{layer}.mix", f"{layer}.attention_norm")
        wide = _widen(graph, hidden, layer)
        hidden = add_and_norm(hidden, wide, f"{layer}.narrow", f"{layer}.output_norm")
    return hidden


def add_words(graph: Graph) -> str:
    """The input of word embeddings. Their table stays outside, so workers share one mapped copy."""
    width = graph.weights["words"].shape[1]
    return graph.cast(graph.input("words", np.float16, ["tokens", width]), np.float32)


def _widen(graph: Graph, hidden: str, layer: str) -> str | None:
    if not graph.weights[f"{layer}.widen.bias"].size:
        return None
    return graph.apply("Gelu", graph.int8_linear(hidden, f"{layer}.widen"))


def _attend(graph: Graph, hidden: str, layer: str, add_scores: AddScores) -> str | None:
    heads = graph.weights[f"{layer}.qkv.bias"].size // (3 * HEAD_SIZE)
    if not heads:
        return None
    by_head = graph.reshape(graph.int8_linear(hidden, f"{layer}.qkv"), -1, 3 * heads, HEAD_SIZE)
    queries, keys, values = graph.split(graph.apply("Transpose", by_head, perm=[1, 0, 2]), 3)
    shares = graph.apply("Softmax", add_scores(layer, heads, queries, keys))
    mixed = graph.apply("MatMul", shares, values)
    return graph.reshape(graph.apply("Transpose", mixed, perm=[1, 0, 2]), -1, heads * HEAD_SIZE)
