"""From a shot to the objects on the table, and to whatever else stands there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from iglu_clarifier.errors import InputError
from iglu_clarifier.perception.camera.colors import Palette
from iglu_clarifier.perception.camera.faces import BLUR, Region
from iglu_clarifier.perception.camera.search import LOWEST_BLOCK, Search
from iglu_clarifier.perception.camera.solids import Solid
from iglu_clarifier.perception.camera.stacks import Stacks, is_gone
from iglu_clarifier.perception.camera.table_plane import TableView
from iglu_clarifier.scene.transforms import Array
from iglu_clarifier.scene.vocabulary import CUBE, UNKNOWN

# Metres around the robot's body that are left out with it.
_AROUND_ROBOT = 0.02
# Obstacles are told in tiles of this side, which they must cover by this share.
_TILE, _COVERED = 0.025, 0.12
_MOST_REGIONS = 300


class Robot(NamedTuple):
    """In the table's frame: the corners of each convex piece, and where it takes hold."""

    pieces: Sequence[Array] = ()
    tools: Sequence[Array] = ()


class Found(NamedTuple):
    objects: list[Solid]
    # Upright boxes around what is no block.
    obstacles: list[Solid]


class Finder:
    """It remembers the last shots, for what is now covered."""

    def __init__(
        self, palette: Palette, cube_sizes: Sequence[float] = (), plank: Sequence[float] = ()
    ) -> None:
        """With no `cube_sizes`, it takes those of the cubes that lie alone."""
        self._plank = plank
        self._palette, self._sizes = palette, [size for size in cube_sizes if size > 0]
        self._before: list[Solid] = []

    def tops(self, view: TableView) -> list[Solid]:
        """What shows from above, whatever its colour."""
        return self._search(view, Robot())[2]

    def _search(
        self, view: TableView, robot: Robot
    ) -> tuple[list[Search], list[float], list[Solid]]:
        searches = [Search(region, robot.tools) for region in _regions(view, robot)]
        lone = [(s.sides[0] + s.top) / 2 for each in searches for s in each.lone_cubes()]
        sizes = self._sizes or _usual_sizes(
            [*lone, *(s.height for s in self._before if s.shape == CUBE)]
        )
        return (
            searches,
            sizes,
            [solid for each in searches for solid in each.solids(sizes, self._plank)],
        )

    def find(self, view: TableView, robot: Robot = Robot()) -> Found:  # noqa: B008 - immutable
        self._palette.balance(view.table_color)
        searches, sizes, tops = self._search(view, robot)
        for top in tops:
            top.color = self._palette.name(top.rgb)
        tops = [top for top in tops if top.color != UNKNOWN or _is_usual_cube(top, sizes)]
        objects = Stacks(view, self._palette, sizes, self._before, bool(self._sizes)).stood_up(tops)
        hidden = [
            old
            for old in self._before
            if not is_gone(view, old) and not any(_clash(old, new) for new in objects)
        ]
        self._before = [*objects, *hidden]
        points = [each.left_over(self._before) for each in searches]
        return Found(objects, _tiles(np.vstack([np.empty((0, 3)), *points]), view))


def _regions(view: TableView, robot: Robot) -> Iterator[Region]:
    """They are sought at half the size, for speed."""
    small = cv2.blur(np.ascontiguousarray(view.heights[::2, ::2]), (3, 3))
    hidden, table = np.zeros(view.valid.shape, np.uint8), np.zeros(small.shape, np.uint8)
    for piece in robot.pieces:
        hull = cv2.convexHull(np.rint(np.clip(view.pixels_of(piece), -1e4, 1e4)).astype(np.int32))
        cv2.fillConvexPoly(hidden, hull, 1)
        room = _AROUND_ROBOT * view.shot.lens.k[0] / max(view.eye[2] - piece[:, 2].max(), 0.2)
        cv2.polylines(hidden, [hull], True, 1, round(2 * room))
    above = [np.column_stack([view.outline, np.full(len(view.outline), z)]) for z in (0, 0.15)]
    cv2.fillConvexPoly(
        table, cv2.convexHull(np.rint(view.pixels_of(np.vstack(above)) / 2).astype(np.int32)), 1
    )
    raised = (small > view.threshold).view(np.uint8) & table & ~hidden[::2, ::2]
    margin = max(2, round(1.5 * BLUR / view.pixel_size / 2))
    grown = cv2.dilate(raised, np.ones((2 * margin + 1,) * 2, np.uint8))
    count, labels, stats, _ = cv2.connectedComponentsWithStats(grown)
    areas = np.bincount(labels[raised.view(bool)], minlength=count) * (2 * view.pixel_size) ** 2
    numbers = np.flatnonzero(areas > LOWEST_BLOCK**2)
    if len(numbers) > _MOST_REGIONS:
        raise InputError(f"{len(numbers)} things are in view; the limit is {_MOST_REGIONS}")
    for number in numbers:
        x, y, width, height, _ = stats[number]
        box = np.s_[2 * y : 2 * (y + height), 2 * x : 2 * (x + width)]
        own = (labels[y : y + height, x : x + width] == number).repeat(2, 0).repeat(2, 1)
        rows, columns = hidden[box].shape
        yield Region(view, box, own[:rows, :columns], hidden[box].view(bool))


def _usual_sizes(sides: Sequence[float]) -> list[float]:
    """The middles of the groups that these fall into."""
    ordered = np.sort(sides)
    groups = np.split(ordered, np.flatnonzero(ordered[1:] > 1.1 * ordered[:-1]) + 1)
    return [float(np.median(group)) for group in groups if len(group)]


def _is_usual_cube(solid: Solid, sizes: Sequence[float]) -> bool:
    return solid.shape == CUBE and any(abs(solid.sides[0] / size - 1) < 0.12 for size in sizes)


def _clash(one: Solid, other: Solid) -> bool:
    level = (
        min(one.top, other.top) - max(one.bottom, other.bottom) > min(one.height, other.height) / 2
    )
    return (
        level and (one.shape == "bowl") == (other.shape == "bowl") and one.shared_with(other) > 0.3
    )


def _tiles(points: Array, view: TableView) -> list[Solid]:
    outline = view.outline.astype(np.float32)
    cells, which, counts = np.unique(
        np.floor(points[:, :2] / _TILE) @ (1, 1j), return_inverse=True, return_counts=True
    )
    tops = np.zeros(len(cells))
    np.maximum.at(tops, which, points[:, 2])
    centers = (np.column_stack([cells.real, cells.imag]) + 0.5) * _TILE
    return [
        Solid("obstacle", center, (_TILE, _TILE), 0.0, float(top))
        for center, top, count in zip(centers, tops, counts, strict=True)
        if count * view.pixel_size**2 > _COVERED * _TILE**2
        and cv2.pointPolygonTest(outline, tuple(center.tolist()), False) > 0
    ]
