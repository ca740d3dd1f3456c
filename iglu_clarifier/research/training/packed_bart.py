"""BART's forward pass on unpadded tokens, for training. Padding would be a third of its work."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch.nn import functional


class _Packed:
    """Sequences laid end to end. Only attention sees them side by side."""

    def __init__(self, rows: Sequence[Sequence[int]], device: torch.device) -> None:
        lengths = torch.tensor([len(row) for row in rows], device=device)
        self.tokens = torch.tensor([token for row in rows for token in row], device=device)
        self.real = torch.arange(max(map(len, rows)), device=device) < lengths[:, None]
        self.places = self.real.flatten().nonzero()[:, 0]
        self.positions = self.places % self.real.shape[1]

    def by_head(self, x: torch.Tensor, heads: int) -> torch.Tensor:
        padded = x.new_zeros(self.real.numel(), x.shape[1]).index_copy(0, self.places, x)
        return padded.view(*self.real.shape, heads, -1).transpose(1, 2)

    def packed(self, x: torch.Tensor) -> torch.Tensor:
        return x.transpose(1, 2).reshape(self.real.numel(), -1).index_select(0, self.places)


def decoder_states(
    model: Any, sources: Sequence[Sequence[int]], inputs: Sequence[Sequence[int]]
) -> torch.Tensor:
    """The last layer's output for each token of `inputs`, end to end."""
    encoder, decoder = model.model.encoder, model.model.decoder
    read, written = _Packed(sources, model.device), _Packed(inputs, model.device)
    rate = model.config.dropout if model.training else 0.0

    def joined(x: torch.Tensor, change: torch.Tensor, norm: Any) -> Any:
        return norm(x + functional.dropout(change, rate))

    def fed_forward(x: torch.Tensor, layer: Any) -> Any:
        change = _linear(layer.fc2, functional.gelu(_linear(layer.fc1, x)))
        return joined(x, change, layer.final_layer_norm)

    visible = read.real[:, None, None]
    memory = functional.dropout(_embedded(encoder, read), rate)
    for layer in encoder.layers:
        change = _attended(layer.self_attn, memory, read, memory, read, visible)
        memory = fed_forward(joined(memory, change, layer.self_attn_layer_norm), layer)
    earlier = read.real.new_ones(written.real.shape[1], written.real.shape[1]).tril()
    x = functional.dropout(_embedded(decoder, written), rate)
    for layer in decoder.layers:
        change = _attended(layer.self_attn, x, written, x, written, earlier)
        x = joined(x, change, layer.self_attn_layer_norm)
        change = _attended(layer.encoder_attn, x, written, memory, read, visible)
        x = fed_forward(joined(x, change, layer.encoder_attn_layer_norm), layer)
    return x


def _embedded(stack: Any, packed: _Packed) -> Any:
    table = stack.embed_positions
    positions = table.weight[packed.positions + table.offset]
    return stack.layernorm_embedding(stack.embed_tokens(packed.tokens) + positions)


def _attended(
    layer: Any, x: torch.Tensor, own: _Packed, memory: torch.Tensor, other: _Packed, mask: Any
) -> torch.Tensor:
    query = own.by_head(_linear(layer.q_proj, x), layer.num_heads)
    key = other.by_head(_linear(layer.k_proj, memory), layer.num_heads)
    value = other.by_head(_linear(layer.v_proj, memory), layer.num_heads)
    scores = (query @ key.transpose(2, 3) * layer.scaling).masked_fill(~mask, -torch.inf)
    return _linear(layer.out_proj, own.packed(scores.softmax(-1).to(value.dtype) @ value))


def _linear(layer: Any, x: torch.Tensor) -> torch.Tensor:
    y = functional.linear(x, layer.weight, layer.bias)
    if not hasattr(layer, "lora_A"):
        return y
    # In place, which spares three passes over the output.
    narrow, wide = layer.lora_A["default"](x), layer.lora_B["default"].weight
    return y.addmm_(narrow, wide.T.to(y.dtype), alpha=layer.scaling["default"])
