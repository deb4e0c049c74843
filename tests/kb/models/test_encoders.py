"""The graphs against the papers' formulas, token by token, on a small random encoder."""

import math

import numpy as np
import pytest

from whybase.models import deberta, encoder, roberta
from whybase.models.graph import Graph, open_session

WIDTH, HEADS, WIDE = 128, 2, 24


@pytest.fixture
def weights():
    random = np.random.default_rng(0)
    shapes = {"qkv": (3 * WIDTH, WIDTH), "mix": (WIDTH, WIDTH)}
    shapes |= {"widen": (WIDE, WIDTH), "narrow": (WIDTH, WIDE)}
    made = {
        "words": random.normal(size=(50, WIDTH)),
        "positions": random.normal(size=(len(deberta.DISTANCES), WIDTH)),
        "places": random.normal(size=(50, WIDTH)),
    }
    for name, shape in shapes.items():
        made[f"layers.0.{name}.weight"] = random.normal(size=shape) / shape[1] ** 0.5 * 1.5
        made[f"layers.0.{name}.bias"] = random.normal(size=shape[0]) / 10
    for name in ("input_norm", "layers.0.attention_norm", "layers.0.output_norm"):
        made[f"{name}.weight"], made[f"{name}.bias"] = np.ones(WIDTH), np.zeros(WIDTH)
    return {name: array.astype(np.float32) for name, array in made.items()}


def by_the_formula(weights, ids, heads=range(HEADS), neurons=range(WIDE), relative=True):
    def linear(name, values):
        return values @ weights[f"layers.0.{name}.weight"].T + weights[f"layers.0.{name}.bias"]

    def norm(values):
        return (values - values.mean(1, keepdims=True)) / values.std(1, keepdims=True)

    def position(i, j):
        return np.abs(deberta.DISTANCES - (i - j)).argmin()

    hidden = norm(weights["words"][ids] + (0 if relative else weights["places"][: len(ids)]))
    q, k, v = linear("qkv", hidden).reshape(-1, 3, HEADS, 64).transpose(1, 2, 0, 3)
    pq, pk, _ = linear("qkv", weights["positions"]).reshape(-1, 3, HEADS, 64).transpose(1, 2, 0, 3)
    mixed = np.zeros((len(ids), HEADS, 64))
    for h in heads:
        for i in range(len(ids)):
            apart = [position(i, j) for j in range(len(ids))]
            scores = k[h] @ q[h, i] + pk[h, apart] @ q[h, i] + (k[h] * pq[h, apart]).sum(1)
            shares = np.exp(scores / math.sqrt(3 * 64) if relative else k[h] @ q[h, i] / 8)
            mixed[i, h] = shares @ v[h] / shares.sum()
    hidden = norm(hidden + linear("mix", mixed.reshape(len(ids), WIDTH)))
    wide = linear("widen", hidden) * np.isin(np.arange(WIDE), neurons)
    return norm(hidden + linear("narrow", wide * (1 + np.vectorize(math.erf)(wide / 2**0.5)) / 2))


def by_the_graph(weights, ids, path, family=deberta, by_token=False):
    graph = Graph(weights, by_token=by_token)
    graph.save(path, family.add_encoder(graph))
    inputs = family.encoder_inputs(weights["words"].astype(np.float16), ids)
    return open_session(path).run(None, inputs)[0]


@pytest.mark.parametrize(
    ("heads", "neurons"), [([0, 1], range(WIDE)), ([1], [2, 3, 17]), ([], [5]), ([0], [])]
)
def test_the_graph_follows_the_formula_whatever_is_pruned(weights, tmp_path, heads, neurons):
    ids = list(range(40))
    kept = {"layers.0.heads": np.array(heads, int), "layers.0.neurons": np.array(neurons, int)}
    found = by_the_graph(encoder.pruned(weights, kept), ids, tmp_path / "encoder.onnx")
    # Vectors have unit variance, and int8 rounds each product.
    assert np.abs(found - by_the_formula(weights, ids, heads, neurons)).mean() < 0.03


def test_roberta_adds_each_place_to_its_word_and_attends_by_content(weights, tmp_path):
    ids = list(range(49, 20, -1))
    found = by_the_graph(weights, ids, tmp_path / "encoder.onnx", roberta, by_token=True)
    assert np.abs(found - by_the_formula(weights, ids, relative=False)).mean() < 0.03


@pytest.mark.parametrize(("by_token", "second_row"), [(True, [1.5, -1]), (False, [0.5, 0])])
def test_by_token_a_large_row_does_not_round_a_small_one_away(tmp_path, by_token, second_row):
    layer = {"layer.weight": np.eye(2, dtype="f"), "layer.bias": np.array([0.5, 0], "f")}
    graph = Graph(layer, by_token=by_token)
    graph.save(tmp_path / "g", graph.int8_linear(graph.input("x", np.float32, [2, 2]), "layer"))
    (found,) = open_session(tmp_path / "g").run(None, {"x": np.array([[900, 0], [1, -1]], "f")})
    assert found[1].tolist() == pytest.approx(second_row, abs=0.01)


def test_near_distances_are_exact_and_far_ones_are_rounded():
    distances = np.array([0, 1, -16, 24, -70, 5_000])
    assert deberta.DISTANCES[deberta.distance_ids(distances)].tolist() == [0, 1, -16, 25, -72, 128]
