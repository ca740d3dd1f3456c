"""Builds ONNX graphs node by node, with linear layers in int8.

ONNX Runtime's own dynamic quantisation gives a whole batch one scale, so a verdict would depend on
what shares its batch, and BART's few loud channels would drown the rest.
"""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import numpy as np
import onnx
from onnx import helper, numpy_helper

from iglu_clarifier.models.runtime.interface import Matrix

_OPSETS = {"": 18, "com.microsoft": 1}
_IR_VERSION = 9
# Without VNNI, x86 sums two products in 16 bits, which full 8-bit weights would overflow.
_WEIGHT_LEVELS = 64
# GELU never falls below -0.17, so few levels need lie under zero.
_GELU_ZERO = 16
_GELU_LEAST_PEAK = 0.17 * (255 - _GELU_ZERO) / _GELU_ZERO
_TINY = np.float32(1e-9)
_BLOCK = 32

# What shares one int8 scale. Blocks are several times more exact, and slower on many tokens.
Scaling = Literal["rows", "blocks"]


class Graph:
    """Values are passed around by name."""

    def __init__(self, scaling: Scaling) -> None:
        self._scaling = scaling
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._inputs: list[Any] = []

    def input(self, name: str, dtype: type, rank: int) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, kind, [None] * rank))
        return name

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        return self.ops(1, kind, *inputs, **attributes)[0]

    def ops(self, count: int, kind: str, *inputs: Any, **attributes: Any) -> list[str]:
        """An operator with `count` outputs. An input that is no name becomes a constant."""
        domain, _, kind = kind.rpartition(".")
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        outputs = [f"{kind}{len(self._nodes)}_{n}" for n in range(count)]
        self._nodes.append(helper.make_node(kind, names, outputs, domain=domain, **attributes))
        return outputs

    def linear(self, x: str, weight: Matrix, bias: Matrix, sizes: Matrix | None) -> str:
        """`sizes` has the typical size of each channel of `x`, or is None if GELU gave `x`.

        Each token is quantised by itself, so no result depends on what shares its batch.
        """
        if self._scaling == "blocks":
            product = self._by_blocks(x, weight)
        else:
            product = self._by_rows(x, weight, sizes)
        return self.op("Add", product, bias)

    def _by_blocks(self, x: str, weight: Matrix) -> str:
        blocks = weight.reshape(len(weight), -1, _BLOCK)
        scales = np.abs(blocks).max(axis=2, keepdims=True) / 127 + _TINY
        levels = (np.round(blocks / scales) + 128).astype(np.uint8)
        layout = {"N": weight.shape[0], "K": weight.shape[1], "bits": 8, "block_size": _BLOCK}
        # This level of accuracy computes in int8.
        return self.op(
            "com.microsoft.MatMulNBits", x, levels, scales.ravel(), accuracy_level=4, **layout
        )

    def _by_rows(self, x: str, weight: Matrix, sizes: Matrix | None) -> str:
        if sizes is None:
            zero = _GELU_ZERO
            peak = self.op("Max", self.op("ReduceMax", x, [-1]), np.float32(_GELU_LEAST_PEAK))
        else:
            # A loud channel shares its range with its weights, as in SmoothQuant.
            weight_sizes = np.sqrt(np.square(weight).mean(axis=0)) + _TINY
            balance = np.sqrt(np.maximum(sizes, np.median(sizes)) / weight_sizes)
            x, weight = self.op("Mul", x, 1 / balance), weight * balance
            zero, peak = 128, self.op("ReduceMax", self.op("Abs", x), [-1])
        scales = np.abs(weight).max(axis=1) / _WEIGHT_LEVELS + _TINY
        levels = np.round(weight.T / scales).astype(np.int8)
        step, offset = np.float32(1 / (255 - zero)), np.uint8(zero)
        unit = self.op("QuantizeLinear", self.op("Div", x, peak), step, offset)
        product = self.op("com.microsoft.MatMulIntegerToFloat", unit, levels, step, scales, offset)
        return self.op("Mul", product, peak)

    def save(self, path: Path, outputs: Mapping[str, str]) -> None:
        """The weights go into a file beside it, which the runtime maps into memory."""
        named = [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        results = [helper.make_tensor_value_info(n, onnx.TensorProto.FLOAT, None) for n in outputs]
        graph = helper.make_graph(
            self._nodes + named, path.stem, self._inputs, results, self._constants
        )
        opsets = [helper.make_opsetid(*pair) for pair in _OPSETS.items()]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)
        onnx.save(model, path, save_as_external_data=True, location=f"{path.stem}.weights")

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name
