"""BART as two ONNX graphs: the encoder, and a decoder that carries its keys and values along."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from iglu_clarifier.models.runtime.graph import Graph, Scaling
from iglu_clarifier.models.runtime.interface import Matrix


class BartGraphs:
    """`weights` are named as in transformers. Both graphs take embedded tokens."""

    def __init__(
        self,
        weights: Mapping[str, Matrix],
        input_sizes: Mapping[str, Matrix],
        heads: int,
        scaling: Scaling,
    ) -> None:
        self._weights, self._sizes = weights, input_sizes
        self._heads, self._scaling = heads, scaling
        self._graph = Graph(scaling)

    def write_encoder(self, path: Path) -> None:
        """Its outputs are what each decoder layer attends to."""
        graph = self._graph = Graph(self._scaling)
        x = self._norm(graph.input("embedded", np.float32, 3), "model.encoder.layernorm_embedding")
        mask = graph.input("mask", np.int32, 2)
        for layer in self._layers("encoder"):
            name = f"{layer}.self_attn"
            attended = self._attention(*self._projections(x, name), "", mask)[0]
            x = self._feed_forward(self._joined(x, attended, name), layer)
        names = [f"{n}.encoder_attn.{p}_proj" for n in self._layers("decoder") for p in "kv"]
        outputs = {}
        for n, value in enumerate(self._linears(x, names)):
            by_head = graph.op("Reshape", value, [0, 0, self._heads, -1])
            outputs[f"source{n}"] = graph.op("Transpose", by_head, perm=[0, 2, 1, 3])
        graph.save(path, outputs)

    def write_decoder(self, path: Path, tokens: Sequence[int]) -> None:
        """It gives the logits of `tokens` at the last position, and the keys and values so far."""
        graph = self._graph = Graph(self._scaling)
        x = self._norm(graph.input("embedded", np.float32, 3), "model.decoder.layernorm_embedding")
        mask, outputs = graph.input("mask", np.int32, 2), dict[str, str]()
        for n, layer in enumerate(self._layers("decoder")):
            pair = (2 * n, 2 * n + 1)
            past = [graph.input(f"past{i}", np.float32, 4) for i in pair]
            source = [graph.input(f"source{i}", np.float32, 4) for i in pair]
            name = f"{layer}.self_attn"
            attended, *present = self._attention(*self._projections(x, name), "", "", "", *past)
            outputs |= {f"present{i}": value for i, value in zip(pair, present, strict=True)}
            x = self._joined(x, attended, name)
            name = f"{layer}.encoder_attn"
            attended = self._attention(*self._linears(x, [f"{name}.q_proj"]), *source, "", mask)[0]
            x = self._feed_forward(self._joined(x, attended, name), layer)
        head, bias = self._weights["lm_head.weight"], self._weights["final_logits_bias"][0]
        last = graph.op("Gather", x, -1, axis=1)
        logits = graph.linear(last, head[list(tokens)], bias[list(tokens)], self._sizes["lm_head"])
        graph.save(path, {"logits": logits, **outputs})

    def _layers(self, stack: str) -> list[str]:
        count = sum(f".{stack}." in name and "fc1.bias" in name for name in self._weights)
        return [f"model.{stack}.layers.{n}" for n in range(count)]

    def _linears(self, x: str, names: Sequence[str]) -> list[str]:
        """Layers that read the same input are one product."""
        weight, bias = (
            np.concatenate([self._weights[f"{name}.{part}"] for name in names])
            for part in ("weight", "bias")
        )
        sizes = None if names[0].endswith("fc2") else self._sizes[names[0]]
        y, count = self._graph.linear(x, weight, bias, sizes), len(names)
        return self._graph.ops(count, "Split", y, axis=-1, num_outputs=count) if count > 1 else [y]

    def _projections(self, x: str, name: str) -> list[str]:
        return self._linears(x, [f"{name}.{part}_proj" for part in "qkv"])

    def _attention(self, *inputs: str) -> list[str]:
        """Query, key, value, bias, mask, attention bias, past key and past value."""
        has_past = len(inputs) == 8
        return self._graph.ops(
            3 if has_past else 1,
            "com.microsoft.MultiHeadAttention",
            *inputs,
            num_heads=self._heads,
            unidirectional=int(has_past),
        )

    def _norm(self, x: str, name: str) -> str:
        scale, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return self._graph.op("LayerNormalization", x, scale, bias)

    def _joined(self, x: str, attended: str, name: str) -> str:
        (mixed,) = self._linears(attended, [f"{name}.out_proj"])
        return self._norm(self._graph.op("Add", x, mixed), f"{name}_layer_norm")

    def _feed_forward(self, x: str, layer: str) -> str:
        (wide,) = self._linears(x, [f"{layer}.fc1"])
        (mixed,) = self._linears(self._graph.op("com.microsoft.Gelu", wide), [f"{layer}.fc2"])
        return self._norm(self._graph.op("Add", x, mixed), f"{layer}.final_layer_norm")
