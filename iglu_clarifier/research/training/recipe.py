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
    # Stop early, for trials.
    max_steps: int | None = None
