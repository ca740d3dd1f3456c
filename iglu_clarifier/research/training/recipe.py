"""The settings of one training run."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

FULL_LEARNING_RATE = 3e-5


class Pair(NamedTuple):
    source: str
    target: str


@dataclass(frozen=True)
class Recipe:
    epochs: int
    learning_rate: float
    # None fine-tunes every weight.
    lora_rank: int | None
    seed: int = 0
    batch_size: int = 16
    dropout: float = 0.1
    # How many other tokens' worth of loss the first token of a target carries.
    first_token_weight: float = 1.0
    # Those of BART's that are kept; all, if none is named.
    decoder_layers: tuple[int, ...] = ()
    # Whether LoRA's factors learn by Muon, and not by AdamW.
    muon: bool = False
    # Stop early, for trials.
    max_steps: int | None = None
