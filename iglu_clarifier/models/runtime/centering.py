"""Centres BART's activations, which changes no output and makes int8 much more exact.

A few of BART's channels carry a large constant, which takes most of int8's range. So each layer
norm's mean output is taken out of its bias, and added back, in full precision, to the biases of
whatever reads it: the next linear layers, and the residual sum.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import torch
from tokenizers import Tokenizer

from iglu_clarifier.models.bart.prompts import (
    generator_input,
    generator_target,
    parser_input,
    parser_target,
)
from iglu_clarifier.models.runtime.interface import EOS, Matrix
from iglu_clarifier.models.store.adapter import Manifest
from iglu_clarifier.scene.description import describe
from iglu_clarifier.scene.objects import Block, Scene

# Any shift is exact, so a rough mean from a few samples is enough.
_SCENE = Scene([Block(0, 0, 0, "red"), Block(0, 0, 1, "red"), Block(1, 0, 1, "green")])
_SAMPLES = (
    ("Put a blue block on the red one.", "place 1 blue above the red", "Which red block?"),
    (
        "Facing north, remove the two highest green blocks and build a yellow tower to the left.",
        "face north ; remove 2 top green ; place tower ? yellow left of it",
        None,
    ),
    (
        "Make a row of four going east from the middle, then replace the last with purple.",
        "place row 4 ? at center going east ; replace last with purple",
        "What color should the row be?",
    ),
)


def center_activations(model: Any, tokenizer: Tokenizer, manifest: Manifest) -> None:
    links = list(_links(model))
    outputs: dict[Any, list[torch.Tensor]] = {norm: [] for norm, _, _ in links}
    hooks = [
        norm.register_forward_hook(lambda norm, _, output: outputs[norm].append(output[0]))
        for norm in outputs
    ]
    _run_samples(model, tokenizer, manifest, hooks)
    for norm, readers, residual in links:
        shift = torch.cat(outputs[norm]).median(dim=0).values
        norm.bias -= shift
        for reader in readers:
            bias = model.final_logits_bias if reader is model.lm_head else reader.bias
            bias += reader.weight @ shift
        if residual is not None:
            residual.bias += shift


def input_sizes(model: Any, tokenizer: Tokenizer, manifest: Manifest) -> dict[str, Matrix]:
    """For each linear layer, the root mean square of each channel that it reads."""
    names = {layer: n for n, layer in model.named_modules() if isinstance(layer, torch.nn.Linear)}
    inputs: dict[Any, list[torch.Tensor]] = {layer: [] for layer in names}
    hooks = [
        layer.register_forward_hook(lambda layer, given, _: inputs[layer].append(given[0][0]))
        for layer in names
    ]
    _run_samples(model, tokenizer, manifest, hooks)
    return {
        name: torch.cat(inputs[layer]).square().mean(dim=0).sqrt().numpy()
        for layer, name in names.items()
    }


def _run_samples(model: Any, tokenizer: Tokenizer, manifest: Manifest, hooks: list[Any]) -> None:
    for command, program, question in _SAMPLES:
        source, target = parser_input("", command), parser_target(program, manifest.language)
        if manifest.task == "generator":
            source = generator_input(manifest.input_format, describe(_SCENE), command)
            target = generator_target(question)
        model(
            input_ids=torch.tensor([tokenizer.encode(source).ids]),
            decoder_input_ids=torch.tensor([[EOS, *tokenizer.encode(target).ids[:-1]]]),
        )
    for hook in hooks:
        hook.remove()


def _links(model: Any) -> Iterator[tuple[Any, list[Any], Any]]:
    """Each layer norm, the linear layers that read it, and the one whose output joins it."""
    encoder, decoder = model.model.encoder, model.model.decoder
    crossing = [p for d in decoder.layers for p in (d.encoder_attn.k_proj, d.encoder_attn.v_proj)]
    for stack, last_readers in ((encoder, crossing), (decoder, [model.lm_head])):
        norm = stack.layernorm_embedding
        for layer in stack.layers:
            attention = layer.self_attn
            yield norm, [attention.q_proj, attention.k_proj, attention.v_proj], attention.out_proj
            norm = layer.self_attn_layer_norm
            if stack is decoder:
                yield norm, [layer.encoder_attn.q_proj], layer.encoder_attn.out_proj
                norm = layer.encoder_attn_layer_norm
            yield norm, [layer.fc1], layer.fc2
            norm = layer.final_layer_norm
        yield norm, last_readers, None
