"""Trains in two rounds: on everything but the hard pairs, and then briefly with them."""

from __future__ import annotations

import random
import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from safetensors.torch import load_file, save_file

from iglu_clarifier.models.store.adapter import WEIGHTS_FILE, Adapter
from iglu_clarifier.models.store.hub import sha256_of
from iglu_clarifier.research.training.job import Job

Item = TypeVar("Item")


class Mix(NamedTuple):
    """What an epoch holds."""

    # Of the usual pairs.
    share: float
    # How many times each hard pair comes.
    hard: float


FIRST_ROUND = Mix(1.0, 0)
# The usual pairs keep the model from forgetting them.
SECOND_ROUND = Mix(0.45, 3)
_SECOND_RATE = 0.4


def in_two_rounds(
    job: Job,
    epoch: Callable[[Mix, random.Random], Sequence[Item]],
    fit: Callable[[Job, Sequence[Sequence[Item]]], Adapter],
) -> Adapter:
    rng = random.Random(job.recipe.seed)
    epochs = [epoch(FIRST_ROUND, rng) for _ in range(job.recipe.epochs)]
    first = fit(replace(job, output=job.output / "first_round"), epochs)
    recipe = replace(job.recipe, learning_rate=job.recipe.learning_rate * _SECOND_RATE)
    last_epoch = epoch(SECOND_ROUND, random.Random(job.recipe.seed + 1))
    second = replace(job, output=job.output / "second_round", recipe=recipe, start=first)
    return mean_of(first, fit(second, [last_epoch]), job.output)


def mean_of(first: Adapter, second: Adapter, folder: Path) -> Adapter:
    """The weights halfway between, which read new commands better than either end does."""
    start, end = (load_file(each.folder / WEIGHTS_FILE) for each in (first, second))
    mean = {name: ((start[name].float() + x.float()) / 2).to(x.dtype) for name, x in end.items()}
    save_file(mean, folder / WEIGHTS_FILE)
    for path in second.folder.glob("*.txt"):
        shutil.copy(path, folder)
    manifest = replace(second.manifest, weights_sha256=sha256_of(folder / WEIGHTS_FILE))
    manifest.save(folder)
    return Adapter(folder.resolve(), manifest)
