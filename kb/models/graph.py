"""Writes ONNX graphs, and opens them in ONNX Runtime."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

Weights = Mapping[str, np.ndarray]

_RUNTIME_OPERATORS = {"DynamicQuantizeMatMul", "FusedMatMul", "Gelu"}
_RUNTIME_DOMAIN = "com.microsoft"
# Processors without VNNI add pairs of products in 16 bits, which full 8-bit weights overflow.
_LARGEST_WEIGHT = 63
LAYER_NORM_EPSILON = 1e-7
# Two sentences are too little work to share among more.
_MAX_THREADS = 4


class Graph:
    """A graph in the making. Each method adds nodes, and returns the name of their result."""

    def __init__(self, weights: Weights, *, by_token: bool = False) -> None:
        """`by_token` rounds each token to int8 on its own scale, which larger models need."""
        self.weights = weights
        self._by_token = by_token
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._inputs: list[Any] = []

    def input(self, name: str, dtype: type, shape: Sequence[int | str]) -> str:
        from onnx import helper

        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def apply(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        return self._add(operator, inputs, 1, attributes)[0]

    def split(self, value: str, parts: int) -> list[str]:
        return self._add("Split", [value], parts, {"axis": 0, "num_outputs": parts})

    def cast(self, value: str, dtype: type) -> str:
        from onnx import helper

        return self.apply("Cast", value, to=helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))

    def reshape(self, value: str, *shape: int) -> str:
        return self.apply("Reshape", value, np.array(shape, np.int64))

    def linear(self, value: str, name: str) -> str:
        weight, bias = self._parameters(name)
        return self.apply("Gemm", value, weight, bias, transB=1)

    def int8_linear(self, value: str, name: str) -> str:
        """Unless `by_token`, rows that are run together share a scale, and affect each other."""
        weight, bias = self._parameters(name)
        rounded, scale = round_to_int8(weight)
        if not self._by_token:
            return self.apply("DynamicQuantizeMatMul", value, rounded, scale, "", bias)
        peaks = self.apply("ReduceMax", self.apply("Abs", value), np.array([1], np.int64))
        product = self.apply(
            "DynamicQuantizeMatMul", self.apply("Div", value, peaks), rounded, scale
        )
        return self.apply("Add", self.apply("Mul", product, peaks), bias)

    def layer_norm(self, value: str, name: str) -> str:
        parameters = self._parameters(name)
        return self.apply("LayerNormalization", value, *parameters, epsilon=LAYER_NORM_EPSILON)

    def save(self, path: Path, *outputs: str) -> None:
        from onnx import TensorProto, helper

        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, results, self._constants)
        operator_sets = [helper.make_opsetid("", 18), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
        model = helper.make_model(graph, opset_imports=operator_sets, ir_version=8)
        path.write_bytes(model.SerializeToString())

    def _parameters(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def _add(
        self,
        operator: str,
        inputs: Sequence[str | np.ndarray],
        outputs: int,
        attributes: dict[str, Any],
    ) -> list[str]:
        from onnx import helper

        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        results = [f"{operator}_{len(self._nodes)}_{at}" for at in range(outputs)]
        domain = _RUNTIME_DOMAIN if operator in _RUNTIME_OPERATORS else ""
        self._nodes.append(helper.make_node(operator, names, results, domain=domain, **attributes))
        return results

    def _constant(self, value: np.ndarray) -> str:
        from onnx import numpy_helper

        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(value), name))
        return name


def round_to_int8(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A layer's weight as whole numbers, inputs by outputs, and the scale of each output."""
    scale = np.abs(weight).max(axis=1) / _LARGEST_WEIGHT
    return np.rint(weight.T / scale).astype(np.int8), scale


def open_session(path: Path, *, threaded: bool = False) -> "InferenceSession":
    """A build shares the cores out by process, so only a question's session is `threaded`."""
    # ONNX Runtime reports its use to its makers unless this is set before it starts.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import loky
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(loky.cpu_count(), _MAX_THREADS) if threaded else 1
    options.add_session_config_entry("session.force_spinning_stop", "1")  # rest between questions
    options.enable_mem_pattern = False  # it would keep a plan for every length of input
    options.log_severity_level = 3
    # On a CPU the fused operator takes five times as long as the two that it replaces.
    return onnxruntime.InferenceSession(
        path, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
    )
