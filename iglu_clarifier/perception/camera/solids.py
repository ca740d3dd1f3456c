"""An object as the camera finds it."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

import numpy as np
from shapely import Polygon

from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.transforms import Array
from iglu_clarifier.scene.vocabulary import CUBE, UNKNOWN, WALL, SiteName

ROUND = ("cylinder", "bowl")
_CIRCLE = np.exp(1j * np.linspace(0, math.tau, 24, endpoint=False))
_SQUARE = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])


@dataclass(eq=False)
class Solid:
    """Upright, in metres in the table's frame. A prism's ridge runs along its y."""

    shape: str
    center: Array
    # Its footprint, along its own x and y.
    sides: tuple[float, float]
    yaw: float
    top: float
    bottom: float = 0.0
    rgb: Array = field(default_factory=lambda: np.zeros(3))
    color: str = UNKNOWN
    # Whether only its place in a stack tells that it is there.
    is_inferred: bool = False

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def seat(self) -> float:
        return self.bottom + WALL if self.shape == "bowl" else self.top

    def outline(self, margin: float = 0.0) -> Array:
        unit = _CIRCLE if self.shape in ROUND else _SQUARE
        own = unit.real * (self.sides[0] / 2 + margin) + 1j * unit.imag * (
            self.sides[1] / 2 + margin
        )
        turned = own * np.exp(1j * self.yaw)
        return np.asarray(np.column_stack([turned.real, turned.imag]) + self.center)

    def corners(self, margin: float = 0.0, bottom: float | None = None) -> Array:
        outline, low = self.outline(margin), self.bottom if bottom is None else bottom
        return np.vstack(
            [np.column_stack([outline, np.full(len(outline), z)]) for z in (low, self.top)]
        )

    def covers(self, points: Array, margin: float = 0.0) -> Array:
        """Whether each (x, y) is in its footprint."""
        own = ((points - self.center) @ (1, 1j)) * np.exp(-1j * self.yaw)
        if self.shape in ROUND:
            return np.asarray(np.abs(own) <= self.sides[0] / 2 + margin)
        inside = np.abs(own.real) <= self.sides[0] / 2 + margin
        return np.asarray(inside & (np.abs(own.imag) <= self.sides[1] / 2 + margin))

    def shared_with(self, other: Solid) -> float:
        """The share of the smaller footprint that the other covers."""
        if (
            math.dist(self.center, other.center)
            > (math.hypot(*self.sides) + math.hypot(*other.sides)) / 2
        ):
            return 0.0
        # OpenCV's intersection is wrong where two edges lie on one line, as in a row.
        a, b = (Polygon(each.outline()) for each in (self, other))
        return float(a.intersection(b).area / min(a.area, b.area))

    def block(self) -> Block:
        position = [round(float(n), 4) for n in (*self.center, (self.top + self.bottom) / 2)]
        size = [round(float(n), 4) for n in (*self.sides, self.height)]
        period = math.pi / 2 if self.shape == CUBE else math.pi
        yaw = 0.0 if self.shape in ROUND else round(math.remainder(self.yaw, period), 3)
        return Block.at(
            position, SiteName(self.color), shape=SiteName(self.shape), size=size, yaw=yaw
        )
