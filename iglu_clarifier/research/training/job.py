"""What one `train` command was asked to do."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from iglu_clarifier.errors import ModelError
from iglu_clarifier.models.store.adapter import Adapter
from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.research.data.outside import Outside
from iglu_clarifier.research.training.recipe import Recipe


@dataclass(frozen=True)
class Job:
    rows: Sequence[Row]
    recipe: Recipe
    output: Path
    device: str
    # For the manifest.
    data: str
    command: str
    outside: Outside | None = None
    # The adapter to train on from, in place of the bare base model.
    start: Adapter | None = None

    @property
    def torch_device(self) -> str:
        if self.device == "cuda" and not torch.cuda.is_available():
            raise ModelError("the device is cuda, but torch finds no CUDA device")
        return "cuda" if self.device != "cpu" and torch.cuda.is_available() else "cpu"
