"""Objects with identities, and where they stand in relation to each other."""

from __future__ import annotations

import copy
import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Container, Iterable
from typing import ClassVar

from iglu_clarifier.english import counted
from iglu_clarifier.scene.geometry import DOWN, UP, Spot, Unit, add
from iglu_clarifier.scene.grid import Cell, Grid, Point
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.operation import Operation
from iglu_clarifier.scene.vocabulary import Thing, Vocabulary

_UNKNOWN_THING = Thing(movable=False, stackable=False)
_OBLONG = 1.2


class Space(ABC):
    """The geometry that a program runs in: a grid of cells, or a table in metres.

    `World` opens one of the kinds, and all that differs between them is asked of the space.
    """

    # In cells. Objects that differ by less are not told apart by a word such as "left".
    tolerance: ClassVar[float]
    # Whether every place is a cell. Otherwise the robot chooses the exact spot for itself.
    snaps: ClassVar[bool]
    # Whether it is a real table: nothing floats there, and people see neither cells nor a compass.
    is_table: ClassVar[bool] = True
    # How many spots a search for room tries along one cell.
    spots_per_cell: ClassVar[int] = 1
    # What it costs to run a program, for each object, as a multiple of the cost on a grid.
    cost: ClassVar[int] = 1

    def __init__(self, scene: Scene, vocabulary: Vocabulary, items: Iterable[Block]) -> None:
        self.grid, self.cell_size, self._things = (
            Grid(scene.grid),
            scene.cell_size,
            vocabulary.things,
        )
        self.items: dict[Spot, Block] = {}
        self.spots: dict[int, Spot] = {}
        # What is about to be set down. Its size and yaw decide which spots are free.
        self.carried = Block(0, 0, 0, "red")
        # In cells, between the blocks of a structure, east and north. None leaves the clearance.
        self.spacing: tuple[float | None, float | None] = (None, None)
        # Cells of the grid that are out of reach all the same.
        self.barred: Container[Cell] = ()
        for item in items:
            self.add(item)

    def copy(self) -> Space:
        other = copy.copy(self)
        other.items, other.spots = dict(self.items), dict(self.spots)
        return other

    def after(self, operations: Collection[Operation]) -> Space:
        """A copy in which each of these objects has had its one operation."""
        other = self.copy()
        for operation in operations:
            if operation.before is not None:
                other.lift(other.spots[operation.key])
        placed = [op.after for op in operations if op.after is not None]
        for item in sorted(placed, key=lambda item: (item.position or item.cell)[2]):
            other.add(item)
        return other

    def object_with(self, key: int) -> Block:
        return self.items[self.spots[key]]

    def add(self, item: Block) -> Spot:
        spot = self.spots[item.key] = self.spot_of(item)
        self.items[spot] = item
        return spot

    def lift(self, spot: Spot) -> Block:
        item = self.items.pop(spot)
        del self.spots[item.key]
        return item

    def role(self, block: Block) -> Thing:
        return self._things.get(block.shape, _UNKNOWN_THING)

    def is_free(self, spot: Spot) -> bool:
        return self.in_reach(spot) and self.occupant(spot) is None

    def load(self, spot: Spot) -> list[Spot]:
        """The objects that rest on this one."""
        return sorted(self.neighbours([spot], [UP]) & self.items.keys())

    def all_on(self, spots: Collection[Spot]) -> Unit:
        """All else that rests on these objects, directly or not, from the top down."""
        seen, waiting = set(spots), list(spots)
        for spot in waiting:
            above = [other for other in self.load(spot) if other not in seen]
            seen.update(above)
            waiting += above
        return tuple(sorted(seen - set(spots), key=lambda spot: (-spot[2], spot)))

    def fallen(self, spot: Spot) -> Spot:
        """Where what is carried comes to rest, if it is let go there."""
        while self.is_free(lower := add(spot, DOWN)):
            spot = lower
        return spot

    def lowered(self, spot: Spot) -> Spot:
        """What people mean by a spot beside the top of a stack."""
        return self.fallen(spot)

    def length_text(self, cells: float, roughly: bool = False) -> str:
        return counted(round(cells), "cell")

    def advance(self, start: Spot, way: Spot, count: float) -> Spot:
        """Where the next blocks of a structure go, on a lattice that is anchored at `start`."""
        return add(start, way, count)

    def in_reach(self, spot: Spot) -> bool:
        low, high = self.grid.low, self.grid.high
        return (
            low[0] - 0.5 <= spot[0] <= high[0] + 0.5
            and low[1] - 0.5 <= spot[1] <= high[1] + 0.5
            and low[2] - 0.5 <= spot[2] <= high[2] + 0.5
            and not (self.barred and self.cell_of(spot) in self.barred)
        )

    def cell_of(self, spot: Spot) -> Cell:
        x, y, z = (math.floor(each + 0.5) for each in spot)
        return (x, y, z)

    def size_of(self, block: Block) -> Point:
        """In cells, along its own axes."""
        return (1, 1, 1)

    def reach_of(self, block: Block, way: Spot) -> float:
        """In cells, how far it reaches from its centre along this level unit vector."""
        return 0.5

    def long_axis(self, block: Block) -> float | None:
        """The bearing of its longer side; None if it is about as wide as it is long."""
        width, depth, _ = self.size_of(block)
        if max(width, depth) < _OBLONG * min(width, depth):
            return None
        return (block.yaw or 0.0) + math.pi / 2 * (depth > width)

    def are_touching(self, one: Spot, other: Spot) -> bool:
        """Whether two objects of one level have no gap that a person would see."""
        return math.dist(one, other) == 1

    def toppling(self, spot: Spot) -> Spot | None:
        """The object at or beneath `spot` that would tip over, with all that it carries."""
        return None

    @abstractmethod
    def turned(self, block: Block, pivot: Spot, angle: float) -> Block:
        """The block after a turn about the vertical through `pivot`, anticlockwise."""

    # Among the objects

    @abstractmethod
    def spot_of(self, block: Block) -> Spot: ...

    @abstractmethod
    def spot_at(self, point: Point) -> Spot:
        """That of the object at the point, or else the free one nearest to it."""

    @abstractmethod
    def neighbours(self, spots: Iterable[Spot], ways: Iterable[Spot]) -> set[Spot]:
        """The spots that lie so far from any of `spots`. They may be empty."""

    @abstractmethod
    def in_line(self, spots: Collection[Spot], ways: Iterable[Spot]) -> set[Spot]:
        """As `neighbours`, at any distance."""

    @abstractmethod
    def between(self, first: Collection[Spot], second: Collection[Spot]) -> set[Spot]: ...

    @abstractmethod
    def standing_in(self, area: Collection[Spot]) -> set[Spot]:
        """The objects over these spots of the ground."""

    @abstractmethod
    def runs(self, spots: Collection[Spot], way: Spot) -> list[Unit]: ...

    @abstractmethod
    def groups(self, spots: Collection[Spot]) -> list[Unit]: ...

    @abstractmethod
    def height(self, spot: Spot) -> tuple[float, float]:
        """The bottom and the top of the object, in cells above the ground."""

    @abstractmethod
    def bulk(self, spot: Spot) -> float:
        """The volume of the object, in cells."""

    # For what is carried

    @abstractmethod
    def occupant(self, spot: Spot) -> Spot | None: ...

    @abstractmethod
    def is_roomy(self, spot: Spot) -> bool:
        """Free, with room for a gripper's fingers."""

    @abstractmethod
    def is_apart(self, spot: Spot) -> bool:
        """Roomy, and next to nothing."""

    @abstractmethod
    def frontier(self, unit: Unit, way: Spot) -> dict[Spot, Spot]:
        """The spots on that side of the unit, each with the member that it is measured from."""

    @abstractmethod
    def gaps(self, first: Collection[Spot], second: Collection[Spot]) -> list[Spot]:
        """The spots between the two, for new blocks."""

    @abstractmethod
    def room_inside(self, container: Spot, one_of_many: bool = False) -> Spot | None: ...

    @abstractmethod
    def pose(self, spot: Spot, block: Block, centre_on: Container[int] = ()) -> Block:
        """The block as it would lie there, or centred on its support if that has such a key."""

    # Spots with room for what is carried, the best first. None where the words name exact cells.

    def spots_near(self, spot: Spot, way: Spot | None) -> list[Spot] | None:
        """At `spot` or close to it, and no less far along `way`."""
        return None

    def spots_between(self, first: Collection[Spot], second: Collection[Spot]) -> list[Spot] | None:
        return None

    def spots_beside(self, unit: Unit, facing: Spot) -> list[Spot] | None:
        return None

    # For the gripper, at a block that has its pose. It may be in the space or not.

    @abstractmethod
    def within_reach_of(self, block: Block) -> list[int]:
        """The keys of the other objects that are near enough to take some of its room."""

    @abstractmethod
    def approaches(self, block: Block) -> list[frozenset[int]]:
        """For each way to take hold of it, the keys of the objects that are in the way."""

    def has_access(self, block: Block) -> bool:
        """Whether the gripper can pick it up there, or set it down, as things stand."""
        return not all(self.approaches(block))

    # For a block that has its pose, and is not yet in the space

    def eased(self, block: Block) -> Block:
        """The block clear of a neighbour that a camera saw it overlap by a millimetre or two."""
        return block

    @abstractmethod
    def collision(self, block: Block) -> Spot | None: ...

    @abstractmethod
    def supports(self, block: Block) -> list[Spot]: ...

    @abstractmethod
    def is_steady(self, block: Block) -> bool: ...
