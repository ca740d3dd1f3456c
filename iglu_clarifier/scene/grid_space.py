"""Grids, in which every object fills one cell."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable
from dataclasses import replace

from iglu_clarifier.scene import geometry
from iglu_clarifier.scene.geometry import DOWN, RING, UP, Spot, Unit, add, shifted
from iglu_clarifier.scene.grid import Point, nearest_cell
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.space import Space

# In cells. A point this far outside an object's cell is still on it.
_SURFACE = 0.1


class GridSpace(Space):
    """A table whose objects count as being in their nearest cells."""

    tolerance, snaps = 0.0, True

    def spot_of(self, block: Block) -> Spot:
        return block.cell

    def spot_at(self, point: Point) -> Spot:
        x, y, z = nearest_cell(point, self.cell_size)
        reach = _SURFACE * self.cell_size
        touched = (nearest_cell(add(point, way, reach), self.cell_size) for way in geometry.FACES)
        return next((c for c in ((x, y, z), *touched) if c in self.items), (x, y, max(z, 0)))

    def neighbours(self, spots: Iterable[Spot], ways: Iterable[Spot]) -> set[Spot]:
        return shifted(spots, ways)

    def in_line(self, spots: Collection[Spot], ways: Iterable[Spot]) -> set[Spot]:
        reach = range(1, max(self.grid.size))
        return shifted(spots, {add((0, 0, 0), way, times) for way in ways for times in reach})

    def between(self, first: Collection[Spot], second: Collection[Spot]) -> set[Spot]:
        return geometry.cells_between(first, second)

    def standing_in(self, area: Collection[Spot]) -> set[Spot]:
        ground = {spot[:2] for spot in area}
        return {spot for spot in self.items if spot[:2] in ground}

    def runs(self, spots: Collection[Spot], way: Spot) -> list[Unit]:
        return geometry.runs(spots, way)

    def groups(self, spots: Collection[Spot]) -> list[Unit]:
        return list(geometry.groups(frozenset(spots)))

    def height(self, spot: Spot) -> tuple[float, float]:
        return (spot[2], spot[2] + 1)

    def bulk(self, spot: Spot) -> float:
        return 1

    def occupant(self, spot: Spot) -> Spot | None:
        return spot if spot in self.items else None

    def is_roomy(self, spot: Spot) -> bool:
        return self.is_free(spot)

    def is_apart(self, spot: Spot) -> bool:
        return self.is_free(spot) and shifted([spot], RING).isdisjoint(self.items)

    def frontier(self, unit: Unit, way: Spot) -> dict[Spot, Spot]:
        members = set(unit)
        return {cell: spot for spot in sorted(unit) if (cell := add(spot, way)) not in members}

    def gaps(self, first: Collection[Spot], second: Collection[Spot]) -> list[Spot]:
        return sorted(self.between(first, second))

    def room_inside(self, container: Spot, one_of_many: bool = False) -> Spot | None:
        spot = add(container, UP)
        while spot in self.items:
            spot = add(spot, UP)
        return spot if self.in_reach(spot) else None

    def pose(self, spot: Spot, block: Block, centre_on: Container[int] = ()) -> Block:
        return replace(block, x=round(spot[0]), y=round(spot[1]), z=round(spot[2]))

    def turned(self, block: Block, pivot: Spot, angle: float) -> Block:
        return self.pose(geometry.rotated(block.cell, pivot, angle), block)

    def within_reach_of(self, block: Block) -> list[int]:
        return []

    def approaches(self, block: Block) -> list[frozenset[int]]:
        """Cells say nothing of the room between blocks."""
        return [frozenset()]

    def collision(self, block: Block) -> Spot | None:
        return self.occupant(block.cell)

    def supports(self, block: Block) -> list[Spot]:
        return [below] if (below := add(block.cell, DOWN)) in self.items else []

    def is_steady(self, block: Block) -> bool:
        return block.z == 0 or bool(self.supports(block))


class IgluSpace(GridSpace):
    """The grid of IGLU's commands. A step may leave a block in the air, for a later one to hold."""

    is_table = False

    def all_on(self, spots: Collection[Spot]) -> Unit:
        return ()

    def fallen(self, spot: Spot) -> Spot:
        return spot
