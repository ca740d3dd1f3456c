"""Fine-tunes BART on pairs of texts."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from transformers import BartForConditionalGeneration

from iglu_clarifier.models.bart.tokens import load_tokenizer
from iglu_clarifier.research.training.loop import grouped, optimise, with_lora
from iglu_clarifier.research.training.recipe import Pair, Recipe

_LORA_TARGETS = ["q_proj", "k_proj", "v_proj", "out_proj", "fc1", "fc2"]

Encoded = tuple[list[int], list[int]]


def fit(
    base: Path,
    epochs: Sequence[Sequence[Pair]],
    recipe: Recipe,
    checkpoint: Path,
    device: str,
    output_tokens: Sequence[int] | None = None,
    start_from: dict[str, torch.Tensor] | None = None,
) -> dict[str, torch.Tensor]:
    """Train on each epoch's pairs in turn, and return the trained tensors.

    `output_tokens` limits the softmax to the tokens that a target can hold.
    """
    torch.manual_seed(recipe.seed)
    model = BartForConditionalGeneration.from_pretrained(
        base,
        dropout=recipe.dropout,
        attention_dropout=0.0,
        activation_dropout=0.0,
        # On a CPU, and with sequences this short, it is a sixth faster than the fused kernel.
        attn_implementation="eager",
    )
    model = with_lora(model, recipe, _LORA_TARGETS).to(device)
    allowed = None if output_tokens is None else torch.tensor(sorted(output_tokens), device=device)

    def loss(group: list[Encoded], step: list[list[Encoded]]) -> torch.Tensor:
        tokens = sum(len(target) - 1 for each in step for _, target in each)
        return _summed_loss(model, group, recipe, allowed) / tokens

    steps = _steps(load_tokenizer(base), epochs, recipe)
    return optimise(model, steps, loss, recipe, checkpoint, start_from)


def _steps(
    tokenizer: Tokenizer, epochs: Sequence[Sequence[Pair]], recipe: Recipe
) -> list[list[list[Encoded]]]:
    def length(pair: Encoded) -> int:
        # Where the first token is a label, sorting by the target would make groups of one label.
        return len(pair[0]) + (len(pair[1]) if recipe.first_token_weight == 1 else 0)

    encoded = (
        [(tokenizer.encode(s).ids, tokenizer.encode(t).ids) for s, t in pairs] for pairs in epochs
    )
    return grouped(encoded, length, recipe)


def _summed_loss(
    model: Any, part: list[Encoded], recipe: Recipe, allowed: torch.Tensor | None
) -> torch.Tensor:
    pad = model.config.pad_token_id

    def padded(rows: list[list[int]]) -> torch.Tensor:
        tensors = [torch.tensor(row, device=model.device) for row in rows]
        return pad_sequence(tensors, batch_first=True, padding_value=pad)

    sources = padded([source for source, _ in part])
    inputs = padded([[model.config.decoder_start_token_id, *target[:-1]] for _, target in part])
    # Decoding is always given <s>, so it is not predicted here.
    labels = padded([target[1:] for _, target in part])
    hidden = model.model(
        input_ids=sources, attention_mask=sources != pad, decoder_input_ids=inputs, use_cache=False
    ).last_hidden_state[:, 1:]
    real = labels != pad
    weights = torch.ones_like(labels, dtype=torch.float32)
    weights[:, 0] = recipe.first_token_weight
    head, wanted = model.lm_head.weight, labels[real]
    if allowed is not None:
        head, wanted = head[allowed], torch.searchsorted(allowed, wanted)
    return (
        cross_entropy((hidden[real] @ head.T).float(), wanted, reduction="none") * weights[real]
    ).sum()
