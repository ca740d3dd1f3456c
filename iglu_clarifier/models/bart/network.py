"""BART in torch, shared by training and merging."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import BartForConditionalGeneration

from iglu_clarifier.errors import ModelError


def load_bart(base: Path, decoder_layers: Sequence[int] = (), **config: Any) -> Any:
    """With just these layers of its decoder, if any are named. It runs once for each token."""
    model: Any = BartForConditionalGeneration.from_pretrained(base, **config)
    decoder = model.model.decoder
    if not set(decoder_layers) <= set(range(len(decoder.layers))):
        raise ModelError(f"the base model has no decoder layers {list(decoder_layers)}")
    if decoder_layers:
        decoder.layers = torch.nn.ModuleList(decoder.layers[n] for n in decoder_layers)
        model.config.decoder_layers = len(decoder_layers)
        for number, layer in enumerate(decoder.layers):  # Each finds its cache by this.
            layer.self_attn.layer_idx = layer.encoder_attn.layer_idx = number
    return model
