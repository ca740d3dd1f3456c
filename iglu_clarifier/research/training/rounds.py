"""Trains in two rounds: on everything but the hard pairs, and then briefly with them."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from iglu_clarifier.models.store.adapter import Adapter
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
    return fit(replace(job, recipe=recipe, start=first), [last_epoch])
