"""python -m benchmarks.tracking: the time from a decoded BlockArray to the tracked scene."""

from __future__ import annotations

import random
import statistics
from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from benchmarks.measure import milliseconds, table
from iglu_clarifier.demo.bag import header, message, pose
from iglu_clarifier.formats.parameter_file import read_parameters
from iglu_clarifier.perception.detectors import open_detector
from iglu_clarifier.perception.intake import Intake
from iglu_clarifier.perception.placing import Placer
from iglu_clarifier.perception.poses import Pose
from iglu_clarifier.perception.scene_estimator import Perception
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.scene.vocabulary import COLORS
from iglu_clarifier.settings import Filtering

_FRAMES, _RATE, _NOISE, _DROPOUT = 600, 30, 0.002, 0.05
_COLUMNS, _SPACING = 32, 0.1


def frames(count: int) -> Iterator[tuple[float, Any]]:
    """Every other second a tenth of the objects are hidden, and one of them moves meanwhile."""
    rng, half = random.Random(0), _COLUMNS // 2
    spots = rng.sample(list(product(range(-half, half), repeat=2)), count + _FRAMES // _RATE)
    yaws = [rng.uniform(-3, 3) for _ in range(count)]
    for number in range(_FRAMES):
        second, part = divmod(number, _RATE)
        if second % 2 and not part:
            spots[0] = spots[count + second]
        blocks = []
        for index in range(count // 10 * (second % 2), count):
            if rng.random() > _DROPOUT:
                center = (*(n * _SPACING for n in spots[index]), 0.025)
                seen = pose([rng.gauss(n, _NOISE) for n in center], rng.gauss(yaws[index], 0.03))
                blocks.append(message("iglu_clarifier/Block", "", COLORS[index % 6], seen))
        time = 1 + number / _RATE
        yield time, message("iglu_clarifier/BlockArray", header(time), blocks)


def times_for(count: int, poses: str) -> list[float]:
    values = read_parameters(None, "clarifier") | {"blocks.poses": poses, "grid.size": [69, 69, 9]}
    detector = open_detector(values)
    placer = Placer("world", lambda *_: Pose(), detector.settings)
    intake = Intake.of(values, detector.labels)
    perception = Perception(GridFrame.of(values), 2.0, Filtering(), intake)

    def track(event: tuple[float, Any]) -> None:
        frame = detector.read(event[1], event[0])
        assert frame is not None
        perception.observe(placer.place(frame)[0], frame.stamp, event[0], camera=frame.camera)

    times = milliseconds(track, frames(count))
    assert perception.view is not None and len(perception.view.scene.blocks) >= count
    return times


def main() -> None:
    rows = []
    for count, poses in product((10, 100, 900), ("exact", "cells")):
        times = times_for(count, poses)
        figures = (statistics.median(times), np.percentile(times, 99), max(times))
        rows.append((count, poses, *(f"{figure:.1f}" for figure in figures)))
    table("Tracking one frame", ("objects", "poses", "median ms", "p99 ms", "slowest ms"), rows)


if __name__ == "__main__":
    main()
