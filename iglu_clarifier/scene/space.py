"""Objects with identities, and where they stand in relation to each other."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Collection, Container, Iterable
from typing import ClassVar, NamedTuple

from iglu_clarifier.scene.geometry import UP, Spot, Unit, add
from iglu_clarifier.scene.grid import Grid, Point
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.operation import Operation
from iglu_clarifier.scene.vocabulary import Thing, Vocabulary

_UNKNOWN_THING = Thing(movable=False, stackable=False)


class Item(NamedTuple):
    """An object as it lies now. Its key stays the same when it moves."""

    key: int
    block: Block


class Space(ABC):
    """The geometry that a program runs in: a grid of cells, or a table in metres."""

    # In cells. Objects that differ by less are not told apart by a word such as "left".
    tolerance: ClassVar[float]

    def __init__(self, scene: Scene, vocabulary: Vocabulary, items: Iterable[Item]) -> None:
        self.grid, self.cell_size, self._things = (
            Grid(scene.grid),
            scene.cell_size,
            vocabulary.things,
        )
        self.items: dict[Spot, Item] = {}
        self.spots: dict[int, Spot] = {}
        # What is about to be set down. Its size and yaw decide which spots are free.
        self.carried = Block(0, 0, 0, "red")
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
        placed = [Item(op.key, op.after) for op in operations if op.after is not None]
        for item in sorted(placed, key=lambda item: (item.block.position or item.block.cell)[2]):
            other.add(item)
        return other

    def block_of(self, key: int) -> Block:
        return self.items[self.spots[key]].block

    def add(self, item: Item) -> Spot:
        spot = self.spots[item.key] = self.spot_of(item.block)
        self.items[spot] = item
        return spot

    def lift(self, spot: Spot) -> Item:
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

    def advance(self, start: Spot, way: Spot, count: float) -> Spot:
        """Where the next blocks of a structure go, on a lattice that is anchored at `start`."""
        return add(start, way, count)

    def in_reach(self, spot: Spot) -> bool:
        low, high = self.grid.low, self.grid.high
        return (
            low[0] - 0.5 <= spot[0] <= high[0] + 0.5
            and low[1] - 0.5 <= spot[1] <= high[1] + 0.5
            and low[2] - 0.5 <= spot[2] <= high[2] + 0.5
        )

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

    @abstractmethod
    def collision(self, block: Block) -> Spot | None: ...

    @abstractmethod
    def supports(self, block: Block) -> list[Spot]: ...

    @abstractmethod
    def is_steady(self, block: Block) -> bool: ...
