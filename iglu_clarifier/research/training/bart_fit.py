"""Fine-tunes BART on pairs of texts."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch.nn.functional import cross_entropy

from iglu_clarifier.models.bart.network import load_bart
from iglu_clarifier.models.bart.tokens import load_tokenizer
from iglu_clarifier.research.training.loop import grouped, optimise, with_lora
from iglu_clarifier.research.training.packed_bart import decoder_states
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
    model = load_bart(base, recipe.decoder_layers, dropout=recipe.dropout)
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
    encoded = (
        [(tokenizer.encode(s).ids, tokenizer.encode(t).ids) for s, t in pairs] for pairs in epochs
    )
    return grouped(encoded, None, recipe)


def _summed_loss(
    model: Any, part: list[Encoded], recipe: Recipe, allowed: torch.Tensor | None
) -> torch.Tensor:
    start = model.config.decoder_start_token_id
    hidden = decoder_states(model, [s for s, _ in part], [[start, *t[:-1]] for _, t in part])
    # Decoding is always given <s>, so it is not predicted here.
    places = torch.tensor([n for _, target in part for n in range(len(target))]).to(model.device)
    wanted = torch.tensor([token for _, target in part for token in target[1:]]).to(model.device)
    weights = torch.where(places[places > 0] == 1, recipe.first_token_weight, 1.0)
    head = model.lm_head.weight
    if allowed is not None:
        head, wanted = head[allowed], torch.searchsorted(allowed, wanted)
    losses = cross_entropy((hidden[places > 0] @ head.T).float(), wanted, reduction="none")
    return (losses * weights).sum()
