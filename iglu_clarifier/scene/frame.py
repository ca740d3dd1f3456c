"""Between cells and metres."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.scene.grid import Cell, Grid, Point as Point, cell_center, nearest_cell
from iglu_clarifier.settings import Placement

# A quaternion: x, y, z, w.
Rotation = tuple[float, float, float, float]


@dataclass(frozen=True)
class GridFrame:
    """Where the grid stands. `origin` is the middle of the underside of cell (0, 0, 0)."""

    grid: Grid = Grid()  # noqa: RUF009 - immutable
    frame_id: str = Placement.frame_id
    origin: Point = Placement.origin
    # Radians, anticlockwise seen from above.
    yaw: float = Placement.yaw
    cell_size: float = Placement.cell_size

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> GridFrame:
        """From the `grid.*` parameters."""
        at = Placement.of(values)
        return cls(Grid.of(at.size), at.frame_id, at.origin, at.yaw, at.cell_size)

    def __post_init__(self) -> None:
        if len(self.origin) != 3 or not all(map(math.isfinite, self.origin)):
            raise InputError(f"the origin must be three finite numbers, not {quoted(self.origin)}")
        if not (math.isfinite(self.yaw) and 0 < self.cell_size < math.inf):
            raise InputError("the yaw must be finite, and the cell size finite and positive")

    def from_world(self, point: Point) -> Point:
        """A point of `frame_id`, in metres along the grid's axes."""
        x, y, z = (point[0] - self.origin[0], point[1] - self.origin[1], point[2] - self.origin[2])
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return (cos * x + sin * y, cos * y - sin * x, z)

    def to_world(self, point: Point) -> Point:
        (x, y, z), (east, north, up) = point, self.origin
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return (east + cos * x - sin * y, north + sin * x + cos * y, up + z)

    def cell_at(self, point: Point) -> Cell:
        inside = self.from_world(point)
        if not math.isfinite(sum(map(abs, inside)) / self.cell_size):
            raise InputError(f"the position {point} is not finite")
        return nearest_cell(inside, self.cell_size)

    def center_of(self, cell: Cell) -> Point:
        return self.to_world(cell_center(cell, self.cell_size))
