"""The room that an object takes up on a table: a footprint between two heights, in metres."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any

import shapely

from iglu_clarifier.scene.grid import Point, cell_center
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.vocabulary import WALL, Thing

# Outlines that cross by less than this only touch.
_GRAZE = 1e-4
_ROUND_SIDES = 24
_FLAT_OF_ROUND = math.cos(math.pi / _ROUND_SIDES)


class Body:
    """It never changes. A search for room makes thousands, so it is kept light."""

    __slots__ = ("center", "core", "radius", "role", "size", "yaw")

    def __init__(self, center: Point, size: Point, yaw: float, role: Thing) -> None:
        self.center, self.size, self.yaw, self.role = center, size, yaw, role
        # The radii of a circle inside its footprint, and of the one around it.
        self.core = (size[0] if size[0] < size[1] else size[1]) / 2 * _FLAT_OF_ROUND
        self.radius: float = (max if role.round else math.hypot)(size[0], size[1]) / 2

    @classmethod
    def of(cls, block: Block, role: Thing, cell_size: float) -> Body:
        width, depth, height = block.size or role.size or (cell_size,) * 3
        center = block.position or cell_center(block.cell, cell_size)
        if block.position is None:  # It stands on the floor of its cell, however high it is.
            center = (*center[:2], block.z * cell_size + height / 2)
        return cls(center, (width, depth, height), block.yaw or 0.0, role)

    def at(self, x: float, y: float) -> Body:
        return Body((x, y, self.center[2]), self.size, self.yaw, self.role)

    @property
    def bottom(self) -> float:
        return self.center[2] - self.size[2] / 2

    @property
    def top(self) -> float:
        return self.center[2] + self.size[2] / 2

    @property
    def seat(self) -> float:
        """The height at which things rest on it, or in it."""
        return self.bottom + WALL if self.role.holds else self.top

    @property
    def footprint(self) -> Any:
        return self._outline(0.0)

    def extent(self, x: float, y: float) -> float:
        """How far it reaches from its centre along this unit vector."""
        if self.role.round:
            return self.radius
        along, across = self._on_own_axes(x, y)
        return (along * self.size[0] + across * self.size[1]) / 2

    def rim(self, x: float, y: float) -> float:
        """A ray from its centre along this unit vector stays inside it at least so far."""
        if self.role.round:
            return self.core
        along, across = self._on_own_axes(x, y)
        return 0.5 / max(along / self.size[0], across / self.size[1])

    def is_within(self, other: Body, gap: float) -> bool:
        if math.dist(self.center[:2], other.center[:2]) < self.core + other.core + gap:
            return True
        least, most = self._gap_bounds(other)
        return least < gap and (most < gap or self.footprint.distance(other.footprint) < gap)

    def overlaps(self, other: Body) -> bool:
        """Whether the footprints do more than touch."""
        least, most = self._gap_bounds(other)
        if least >= 0 or most < -2 * _GRAZE:
            return least < 0
        return bool(self._outline(_GRAZE).intersects(other.footprint))

    def covers(self, x: float, y: float, margin: float = 0.0) -> bool:
        near = math.dist((x, y), self.center[:2]) < self.core
        return near or bool(shapely.intersects_xy(self._outline(-margin), x, y))

    def encloses(self, other: Body, margin: float = 0.0) -> bool:
        """Whether it is a container, and the other's footprint lies so far inside its wall."""
        (apart, x, y), inset = self._toward(other), WALL + margin
        if not self.role.holds or apart + other.extent(x, y) > self.extent(x, y) - inset:
            return False
        well_inside = apart + other.radius < self.core - inset
        return well_inside or bool(self._outline(inset).contains(other.footprint))

    def balances_on(self, supports: list[Body], weight: Body | None = None) -> bool:
        """`weight` is centred where that of the body and its load acts."""
        weight = weight or self
        for each in supports:
            apart, x, y = each._toward(weight)
            if apart < each.rim(x, y) - _GRAZE:
                return True
        contact = shapely.union_all([self.footprint & each.footprint for each in supports])
        return bool(shapely.contains_xy(contact.convex_hull, *weight.center[:2]))

    def contact_with(self, other: Body) -> tuple[float, float]:
        """The middle of where the footprints overlap."""
        shared = (self.footprint & other.footprint).centroid
        return other.center[:2] if shared.is_empty else (shared.x, shared.y)

    def _gap_bounds(self, other: Body) -> tuple[float, float]:
        """The gap between the footprints lies between these, which mostly spares a polygon test."""
        apart, x, y = self._toward(other)
        least = apart - self.extent(x, y) - other.extent(x, y)
        return (least, apart - self.rim(x, y) - other.rim(x, y))

    def _toward(self, other: Body) -> tuple[float, float, float]:
        """The distance between the centres and its unit vector, seen from above."""
        x, y = other.center[0] - self.center[0], other.center[1] - self.center[1]
        return (apart, x / apart, y / apart) if (apart := math.hypot(x, y)) else (0.0, 1.0, 0.0)

    def _on_own_axes(self, x: float, y: float) -> tuple[float, float]:
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return (abs(x * cos + y * sin), abs(y * cos - x * sin))

    def _outline(self, inset: float) -> Any:
        halves = (max(self.size[0] / 2 - inset, 0.0), max(self.size[1] / 2 - inset, 0.0))
        return _polygon(self.center[:2], halves, self.yaw, self.role.round)


@lru_cache(maxsize=256)
def _polygon(
    center: tuple[float, float], halves: tuple[float, float], yaw: float, is_round: bool
) -> Any:
    (east, north), (x, y), cos, sin = center, halves, math.cos(yaw), math.sin(yaw)
    if is_round:
        turns = (math.tau * n / _ROUND_SIDES for n in range(_ROUND_SIDES))
        corners = [(x * math.cos(turn), y * math.sin(turn)) for turn in turns]
    else:
        corners = [(x, y), (-x, y), (-x, -y), (x, -y)]
    return shapely.polygons(
        [(east + a * cos - b * sin, north + a * sin + b * cos) for a, b in corners]
    )
