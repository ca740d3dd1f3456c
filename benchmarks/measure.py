"""Timing, and the workload that every contender gets."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import TypeVar

import numpy as np

from iglu_clarifier.research.data.iglu import Row, read_split
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.vocabulary import COLORS

Item = TypeVar("Item")
SCENE_SIZES = (10, 100, 1089)
SCALING_COMMAND = "Remove all the red blocks."


@dataclass(frozen=True)
class Workload:
    """The first dev rows that the shipped generator finds clear, and those it finds unclear."""

    clear: list[Row]
    unclear: list[Row]

    @classmethod
    def of(cls, data: Path, clear: Sequence[int], unclear: Sequence[int]) -> Workload:
        rows = read_split(data, "dev")
        return cls([rows[i] for i in clear], [rows[i] for i in unclear])


def milliseconds(action: Callable[[Item], object], items: Iterable[Item]) -> list[float]:
    times = []
    for item in items:
        start = time.perf_counter()
        action(item)
        times.append(1000 * (time.perf_counter() - start))
    return times


def summary(times: Sequence[float]) -> str:
    return f"{statistics.median(times):.0f} / {np.percentile(times, 95):.0f}"


def scene_of(count: int) -> Scene:
    cells = list(product(range(9), range(-5, 6), range(-5, 6)))[:count]
    return Scene(Block(x, y, z, COLORS[i % len(COLORS)]) for i, (z, y, x) in enumerate(cells))


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [header, ["---"] * len(header), *rows]
    print(
        f"\n{title}\n",
        *(f"| {' | '.join(map(str, line))} |" for line in lines),
        sep="\n",
        flush=True,
    )
