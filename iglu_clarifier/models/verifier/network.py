"""The verifier in torch: BERT with one score for each token. The first is the whole pair's."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import BertForTokenClassification
from transformers.utils import logging as transformers_logging


def batch_of(
    pairs: Sequence[tuple[list[int], list[int]]], device: str | torch.device
) -> dict[str, torch.Tensor]:
    """From each pair's tokens and their types."""
    ids, types = (
        pad_sequence(list(map(torch.tensor, rows)), True) for rows in zip(*pairs, strict=True)
    )
    batch = {"input_ids": ids, "token_type_ids": types, "attention_mask": ids != 0}
    return {name: tensor.to(device) for name, tensor in batch.items()}


def bare_network(base: Path, dropout: float = 0.0) -> Any:
    """Its two outputs are doubt about the token, and the fit of the pair."""
    verbosity = transformers_logging.get_verbosity()
    # It would warn that the output layer is new.
    transformers_logging.set_verbosity_error()
    try:
        return BertForTokenClassification.from_pretrained(
            base,
            num_labels=2,
            ignore_mismatched_sizes=True,
            hidden_dropout_prob=dropout,
            attention_probs_dropout_prob=0.0,
            attn_implementation="eager",
        )
    finally:
        transformers_logging.set_verbosity(verbosity)
