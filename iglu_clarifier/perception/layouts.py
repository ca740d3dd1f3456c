"""The two ways to hold a table: snapped to cells, or with true poses."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import product

from iglu_clarifier.errors import InputError
from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.pose_filter import PoseFilter
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.scene.grid import Cell, cell_center, nearest_cell
from iglu_clarifier.scene.objects import MAX_BLOCKS, MAX_BLOCKS_IN_METRES, Block
from iglu_clarifier.scene.vocabulary import Vocabulary

# As shares of a block's side: how near a detection is to be that block, and how near two
# centres are to be in each other's space.
_REACH, _CLASH = 0.75, 0.6
# In cells along one axis. It spares most neighbours a closer look, rounding errors included.
_APART = 1 - 1e-9
# In cells: how far around the grid objects still count, and the largest obstacle that has a size.
_MARGIN, _LARGEST_OBSTACLE = 3, 6


class Layout(ABC):
    most_objects: int
    snaps: bool

    def __init__(self, frame: GridFrame, vocabulary: Vocabulary, filtered: bool) -> None:
        self.grid, self.cell_size, self.vocabulary = frame.grid, frame.cell_size, vocabulary
        self._reach = _REACH if filtered else 0.5

    def cell_of(self, seen: Detection) -> Cell:
        return nearest_cell(seen.position, self.cell_size)

    def reach(self, seen: Detection) -> float:
        return self._reach * self._side(seen)

    def clash(self, one: Detection, other: Detection) -> bool:
        """Whether they cannot both be there. Those that do are within a cell of each other."""
        return math.dist(one.position, other.position) < _CLASH * min(map(self._side, (one, other)))

    def _side(self, seen: Detection) -> float:
        return self.cell_size

    @abstractmethod
    def check(self, seen: Detection) -> None:
        """Raises InputError if it cannot be part of the scene."""

    @abstractmethod
    def pose_filter(self, seen: Detection) -> PoseFilter | None:
        """What averages its pose, if anything does."""

    @abstractmethod
    def snapped(self, seen: Detection) -> Detection:
        """Where the scene has an object that was seen here."""

    @abstractmethod
    def block(self, seen: Detection, name: str) -> Block: ...

    @abstractmethod
    def is_at(self, seen: Detection, block: Block, others: Sequence[Detection] = ()) -> bool:
        """Whether it is in that place. `others` may hold a bowl, in which things roll."""

    @abstractmethod
    def under(self, tops: Sequence[Detection]) -> Callable[[Detection], bool]:
        """A test of whether one of `tops` stands on a seen."""

    @abstractmethod
    def blocked_by(self, obstacle: Detection) -> list[Cell]:
        """The cells that no block may be put into."""


class Cells(Layout):
    most_objects, snaps = MAX_BLOCKS, True

    def check(self, seen: Detection) -> None:
        self.grid.check_free(self.cell_of(seen), ())
        if not self.vocabulary.things[seen.label.shape].block:
            raise InputError(f"a {seen.label.shape} fits no cell; set blocks.poses to exact")

    def clash(self, one: Detection, other: Detection) -> bool:
        (x, y, z), (a, b, c), apart = one.position, other.position, _APART * self.cell_size
        if abs(x - a) > apart or abs(y - b) > apart or abs(z - c) > apart:
            return False
        return self.cell_of(one) == self.cell_of(other) or super().clash(one, other)

    def pose_filter(self, seen: Detection) -> None:
        return None

    def snapped(self, seen: Detection) -> Detection:
        return seen._replace(position=cell_center(self.cell_of(seen), self.cell_size))

    def block(self, seen: Detection, name: str) -> Block:
        return Block(*self.cell_of(seen), seen.label.color, shape=seen.label.shape)

    def is_at(self, seen: Detection, block: Block, others: Sequence[Detection] = ()) -> bool:
        return self.cell_of(seen) == block.cell

    def under(self, tops: Sequence[Detection]) -> Callable[[Detection], bool]:
        covered = {(x, y, z - 1) for x, y, z in map(self.cell_of, tops)}
        return lambda seen: self.cell_of(seen) in covered

    def blocked_by(self, obstacle: Detection) -> list[Cell]:
        return [self.cell_of(obstacle)]


class Exact(Layout):
    most_objects, snaps = MAX_BLOCKS_IN_METRES, False

    def check(self, seen: Detection) -> None:
        cell, low, high = self.cell_of(seen), self.grid.low, self.grid.high
        beside = any(not low[n] - _MARGIN <= cell[n] <= high[n] + _MARGIN for n in (0, 1))
        if beside or not -1 <= cell[2] <= high[2] + _MARGIN:
            place = ", ".join(f"{value:.2f}" for value in seen.position)
            raise InputError(f"it is at ({place}) m, well outside the grid")

    def clash(self, one: Detection, other: Detection) -> bool:
        return self._holds(one) == self._holds(other) and super().clash(one, other)

    def pose_filter(self, seen: Detection) -> PoseFilter:
        return PoseFilter(seen, self.cell_size, self.vocabulary.things[seen.label.shape].round)

    def snapped(self, seen: Detection) -> Detection:
        return seen

    def block(self, seen: Detection, name: str) -> Block:
        (color, shape), cell, center, yaw, size = (
            seen.label,
            self.cell_of(seen),
            seen.position,
            seen.yaw,
            seen.size,
        )
        return Block(*cell, color, id=name, shape=shape, position=center, yaw=yaw, size=size)

    def is_at(self, seen: Detection, block: Block, others: Sequence[Detection] = ()) -> bool:
        target = block.position or cell_center(block.cell, self.cell_size)
        return math.dist(seen.position, target) <= self._side(seen) / 2 or any(
            self._holds(holder)
            and holder is not seen
            and all(
                math.dist(holder.position[:2], point[:2]) <= max(holder.size[:2]) / 2
                for point in (seen.position, target)
            )
            for holder in others
        )

    def under(self, tops: Sequence[Detection]) -> Callable[[Detection], bool]:
        def stands_on(top: Detection, seen: Detection) -> bool:
            gap = top.position[2] - seen.position[2] - (top.size[2] + seen.size[2]) / 2
            if abs(gap) > seen.size[2] / 2:
                return False
            widest = max(min(top.size[:2]), min(seen.size[:2]))
            return math.dist(top.position[:2], seen.position[:2]) <= widest / 2

        # A block in a bowl or on a plate does not hide it.
        return lambda seen: self._is_block(seen) and any(stands_on(top, seen) for top in tops)

    def blocked_by(self, obstacle: Detection) -> list[Cell]:
        """Blocks lie anywhere in their cells, so its neighbours are blocked too."""
        (x, y, z), side = obstacle.position, self.cell_size
        sized = max(obstacle.size) <= _LARGEST_OBSTACLE * side
        length, width, height = obstacle.size if sized else (side, side, side)
        across, up = (max(length, width) + side) / 2 - side / 100, 0.4 * height
        low = nearest_cell((x - across, y - across, z - up), side)
        high = nearest_cell((x + across, y + across, z + up), side)
        spans = (range(first, last + 1) for first, last in zip(low, high, strict=True))
        return [(a, b, c) for a, b, c in product(*spans)]

    def _side(self, seen: Detection) -> float:
        return min(min(seen.size[:2]), self.cell_size)

    def _holds(self, seen: Detection) -> bool:
        return not self._is_block(seen) and not self.vocabulary.things[seen.label.shape].movable

    def _is_block(self, seen: Detection) -> bool:
        return self.vocabulary.things[seen.label.shape].block
