"""One object's pose and size, averaged so that they change only when the object does."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Sequence
from statistics import fmean, median_low

from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.scene.frame import Point
from iglu_clarifier.scene.vocabulary import CUBE

# x, y, z, the yaw as an arc, and the three sides, all in metres.
_Sample = tuple[float, ...]
_WINDOW = 64
# A sample has strayed if it is off by this many metres plus this many deviations of the noise.
_LEAST_MOVE, _STRAY_DEVIATIONS = 0.001, 4.0
# The same two for a full window's mean, whose own deviation is an eighth of the noise's.
_LEAST_DRIFT, _DRIFT_DEVIATIONS = 0.0005, 0.8
# The median size of a second difference of white noise, in deviations.
_JERK_PER_DEVIATION = 1.652
_DECIMALS = 5


class PoseFilter:
    def __init__(self, seen: Detection, radius: float, is_round: bool) -> None:
        """A yaw counts as the arc that it turns at `radius`. A round thing's does not count."""
        self._radius, self._round, self._yaw = radius, is_round, seen.yaw
        self._mean = self._sample(seen)
        self._samples: deque[_Sample] = deque(maxlen=_WINDOW)
        # Second differences measure the noise, and are blind to an even motion.
        self._jerks: list[deque[float]] = [deque(maxlen=_WINDOW) for _ in self._mean]
        # How many of the latest samples have strayed from the mean.
        self.strays = 0
        # Whether the mean is of a few samples only.
        self._rough = True

    @property
    def pose(self) -> tuple[Point, float, Point]:
        """The centre, the yaw and the size."""
        x, y, z, _, length, width, height = (round(n, _DECIMALS) + 0.0 for n in self._mean)
        yaw = round(math.remainder(self._mean[3] / self._radius, math.tau), _DECIMALS) + 0.0
        return (x, y, z), yaw, (length, width, height)

    @property
    def has_drifted(self) -> bool:
        """Whether a full window's mean is clearly better than the one that stands."""
        if len(self._samples) < _WINDOW or self.strays:
            return False
        deviations = 0.0 if self._rough else _DRIFT_DEVIATIONS
        return self._differ(_mean(self._samples), self._mean, _LEAST_DRIFT, deviations)

    def add(self, seen: Detection, in_stream: bool) -> None:
        """Reports that are far apart in time say nothing about the noise."""
        if not in_stream:
            self._samples.clear()
        sample = self._sample(seen)
        self.strays = self.strays + 1 if self._differ(sample, self._mean) else 0
        if len(self._samples) >= 2:
            steps = zip(self._jerks, self._samples[-2], self._samples[-1], sample, strict=True)
            for jerks, first, second, third in steps:
                jerks.append(abs(first - 2 * second + third))
        self._samples.append(sample)

    def is_still(self, count: int) -> bool:
        """Whether the latest `count` samples show one pose."""
        latest = list(self._samples)[-count:]
        mean, half = _mean(latest), len(latest) // 2
        if any(self._differ(sample, mean) for sample in latest):
            return False
        early, late = _mean(latest[: half or 1]), _mean(latest[half:])
        return not self._differ(early, late, deviations=6 / math.sqrt(len(latest)))

    def settle(self, count: int = _WINDOW) -> None:
        """Take the mean of the latest `count` samples, and drop those before."""
        self._samples = deque(list(self._samples)[-count:], maxlen=_WINDOW)
        self._mean, self.strays = _mean(self._samples) or self._mean, 0
        self._yaw, self._rough = self._mean[3] / self._radius, len(self._samples) < _WINDOW // 2

    def _sample(self, seen: Detection) -> _Sample:
        """A detector may give any of the turns under which a shape looks the same."""
        period = math.pi / 2 if seen.label.shape in (CUBE, "cuboid") else math.pi
        turns = round((seen.yaw - self._yaw) / period)
        length, width, height = seen.size
        if turns % 2 and period < math.pi:
            length, width = width, length
        arc = 0.0 if self._round else (seen.yaw - turns * period) * self._radius
        return (*seen.position, arc, length, width, height)

    def _differ(
        self,
        one: _Sample,
        other: _Sample,
        least: float = _LEAST_MOVE,
        deviations: float = _STRAY_DEVIATIONS,
    ) -> bool:
        for a, b, jerks in zip(one, other, self._jerks, strict=True):
            beyond = abs(a - b) - least
            if beyond > 0 and beyond > deviations * median_low(jerks or [0]) / _JERK_PER_DEVIATION:
                return True
        return False


def _mean(samples: Sequence[_Sample]) -> _Sample:
    return tuple(map(fmean, zip(*samples, strict=True)))
