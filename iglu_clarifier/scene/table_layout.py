"""How objects of any size lie on a real table. A spot's level counts those beneath."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator
from itertools import product

from iglu_clarifier.scene.body import Body
from iglu_clarifier.scene.body_index import BodyIndex
from iglu_clarifier.scene.geometry import DOWN, FACES, UP, Spot, Unit, add, dot, facing_pairs, sign
from iglu_clarifier.scene.grid import Point
from iglu_clarifier.scene.gripper import Gripper
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.space import Space
from iglu_clarifier.scene.vocabulary import Vocabulary
from iglu_clarifier.settings import Settings

# In cells: the widest gap between neighbours, and between those of one row or structure.
NEXT_TO, _JOINED = 1.0, 0.6
# In cells: how far an object may be from an area, or from the line between two others.
_IN_AREA, _ON_LINE = 1.5, 0.9
# In cells: the error in height that is still contact.
CONTACT = 0.3
# In cells: beyond this, an object is on one side of the middle.
_OFF_CENTRE = 0.2
# In metres: the widest gap that counts as none, as a camera measures it.
_TOUCHING = 0.004


class TableLayout(Space):
    tolerance, snaps, spots_per_cell, cost = 0.5, False, 2, 5

    def __init__(
        self, scene: Scene, vocabulary: Vocabulary, items: Iterable[Block], settings: Settings
    ) -> None:
        self.cell_size, self._things = scene.cell_size, vocabulary.things
        self._clearance = settings.clearance
        self._gripper = Gripper(self._clearance * (settings.gripper == "fingers"), self.cell_size)
        self._has_yaws = any(block.yaw is not None for block in scene.blocks)
        self._index = BodyIndex(2 * self.cell_size, 2 * max(scene.grid) * self.cell_size)
        # What `_adjacent` has found. Copies share it until they change.
        self._known: dict[object, list[Spot]] = {}
        self._in_hand: tuple[Block, Body] | None = None
        super().__init__(scene, vocabulary, sorted(items, key=lambda i: self._body(i).seat))

    def copy(self) -> Space:
        other = super().copy()
        vars(other).update(_index=self._index.copy())
        return other

    def add(self, item: Block) -> Spot:
        spot = super().add(item)
        self._index.add(spot, self._body(item))
        self._known = {}
        return spot

    def lift(self, spot: Spot) -> Block:
        self._index.remove(spot)
        self._known = {}
        return super().lift(spot)

    def spot_of(self, block: Block) -> Spot:
        body = self._body(block)
        levels = [spot[2] + 1 for spot in self._beneath(body)]
        # What it stands on may be out of the detector's sight.
        level = max(levels, default=max(0, math.floor(body.bottom / self.cell_size + 0.5)))
        spot = (*self._in_cells(body.center), level)
        while spot in self.items:
            spot = add(spot, (0, 0, 1))
        return spot

    def spot_at(self, point: Point) -> Spot:
        margin = CONTACT * self.cell_size / 2
        touched = (
            spot
            for spot, body in self._index.at.items()
            if body.bottom - margin <= point[2] <= body.top + margin
            and body.covers(*point[:2], margin)
        )
        free = (*self._in_cells(point), 0)
        return min(touched, key=lambda s: math.dist(self._index.at[s].center, point), default=free)

    def neighbours(self, spots: Iterable[Spot], ways: Iterable[Spot]) -> set[Spot]:
        ways = tuple(ways)
        return {other for spot in spots for other in self._adjacent(spot, ways, NEXT_TO)}

    def in_line(self, spots: Collection[Spot], ways: Iterable[Spot]) -> set[Spot]:
        return {
            other
            for way, spot, other in product(ways, spots, self.items)
            if _lies_along(add(other, spot, -1), way, self.tolerance)
        }

    def between(self, first: Collection[Spot], second: Collection[Spot]) -> set[Spot]:
        return {
            spot
            for start, end in facing_pairs(first, second)
            for spot in self.items.keys() - {*first, *second}
            if _lies_along(add(spot, start, -1), add(end, start, -1), _ON_LINE)
            and dot(add(spot, end, -1), add(start, end, -1)) > 0
        }

    def standing_in(self, area: Collection[Spot]) -> set[Spot]:
        ground = {(round(x), round(y)) for x, y, _ in area}
        # A wide area such as a half of the table has a sharp border.
        is_wide = any({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= ground for x, y in ground)
        if is_wide:
            (west, south, _), (east, north, _) = self.grid.low, self.grid.high
            return {
                (x, y, z)
                for x, y, z in self.items
                if (_line(x, west, east), _line(y, south, north)) in ground
            }
        return {
            spot
            for spot in self.items
            if any(max(abs(spot[0] - x), abs(spot[1] - y)) <= _IN_AREA for x, y, _ in area)
        }

    def runs(self, spots: Collection[Spot], way: Spot) -> list[Unit]:
        left, found = set(spots), []
        for spot in sorted(spots, key=lambda spot: dot(spot, way)):
            run = [spot] if spot in left else []
            for last in run:
                left.discard(last)
                ahead = (s for s in self._adjacent(last, (way,), _JOINED) if s in left)
                run += sorted(
                    s for s in ahead if way[2] or _lies_along(add(s, last, -1), way, 0.5)
                )[:1]
            found += [tuple(run)] if run else []
        return sorted(found)

    def groups(self, spots: Collection[Spot]) -> list[Unit]:
        left, found = set(spots), []
        while left:
            group = [left.pop()]
            for spot in group:
                joined = left.intersection(self._adjacent(spot, FACES, _JOINED))
                left -= joined
                group += joined
            found.append(tuple(sorted(group)))
        return sorted(found)

    def height(self, spot: Spot) -> tuple[float, float]:
        if (body := self._index.at.get(spot)) is None:
            return (spot[2], spot[2] + 1)
        return (body.bottom / self.cell_size, body.top / self.cell_size)

    def bulk(self, spot: Spot) -> float:
        return math.prod(self._body_at(spot).size) / self.cell_size**3

    def size_of(self, block: Block) -> Point:
        width, depth, height = (side / self.cell_size for side in self._body(block).size)
        return (width, depth, height)

    def reach_of(self, block: Block, way: Spot) -> float:
        return self._body(block).extent(*way[:2]) / self.cell_size

    def are_touching(self, one: Spot, other: Spot) -> bool:
        return self._index.at[one].is_within(self._index.at[other], _TOUCHING)

    def toppling(self, spot: Spot) -> Spot | None:
        bodies, weights = self._index.at, dict[Spot, tuple[float, float, float]]()
        for each in (waiting := [spot]):
            below = self._adjacent(each, (DOWN,), 0)
            if supports := [bodies[s] for s in below if not bodies[s].role.holds]:
                waiting += (other for other in below if other not in waiting)
                _, x, y = self._weight(each, weights)
                if not bodies[each].balances_on(supports, bodies[each].at(x, y)):
                    return each
        return None

    def _weight(
        self, spot: Spot, known: dict[Spot, tuple[float, float, float]]
    ) -> tuple[float, float, float]:
        """Its volume with its share of what it carries, and where that acts. All are as dense."""
        if spot not in known:
            body = self._index.at[spot]
            parts = [(math.prod(body.size), *body.center[:2])]
            for upper in self._adjacent(spot, (UP,), 0):
                (mass, x, y), sharing = (
                    self._weight(upper, known),
                    len(self._adjacent(upper, (DOWN,), 0)),
                )
                x, y = (x, y) if sharing == 1 else body.contact_with(self._index.at[upper])
                parts.append((mass / max(sharing, 1), x, y))
            total = sum(part[0] for part in parts)
            x, y = (sum(part[0] * part[axis] for part in parts) / total for axis in (1, 2))
            known[spot] = (total, x, y)
        return known[spot]

    def length_text(self, cells: float, roughly: bool = False) -> str:
        return f"{round(100 * cells * self.cell_size, 0 if roughly else 1):g} cm"

    def _body(self, block: Block) -> Body:
        return Body.of(block, self.role(block), self.cell_size)

    def _body_at(self, spot: Spot) -> Body:
        return self._index.at.get(spot) or self._carried_to(spot)

    def _carried(self) -> Body:
        if self._in_hand is None or self._in_hand[0] is not self.carried:
            self._in_hand = (self.carried, self._body(self.carried))
        return self._in_hand[1]

    def _carried_to(self, spot: Spot) -> Body:
        return self._carried().at(spot[0] * self.cell_size, spot[1] * self.cell_size)

    def _in_cells(self, point: Point) -> tuple[float, float]:
        return (point[0] / self.cell_size, point[1] / self.cell_size)

    def _beneath(self, body: Body) -> list[Spot]:
        """What carries it. One that is clearly lower than those on which it balances does not."""
        under = {s: other for s, other in self._index.near(body) if self._rests_on(body, other)}
        if len(under) > 1:
            lowest = max(other.seat for other in under.values()) - CONTACT * self.cell_size / 2
            level = {spot: other for spot, other in under.items() if other.seat >= lowest}
            under = level if body.balances_on(list(level.values())) else under
        return list(under)

    def _rests_on(self, upper: Body, lower: Body) -> bool:
        slack = CONTACT * self.cell_size
        if lower.role.holds:
            on_floor = lower.bottom - slack <= upper.bottom <= lower.seat + slack
            return on_floor and upper.radius < lower.radius and lower.covers(*upper.center[:2])
        higher = upper.bottom > lower.bottom + lower.size[2] / 2
        return higher and abs(upper.bottom - lower.top) <= slack and upper.overlaps(lower)

    def _adjacent(self, spot: Spot, ways: tuple[Spot, ...], cells: float) -> list[Spot]:
        if spot not in self.items:  # It stands for what is carried, which may change.
            return list(self._search(spot, ways, cells))
        if (key := (spot, ways, cells)) not in self._known:
            self._known[key] = list(self._search(*key))
        return self._known[key]

    def _search(self, spot: Spot, ways: tuple[Spot, ...], cells: float) -> Iterator[Spot]:
        body, gap = self._body_at(spot), cells * self.cell_size
        level_ways = any(way[0] or way[1] for way in ways)
        near = dict(self._index.near(body, gap if level_ways else 0.0))
        for way in ways:
            if max(map(abs, way)) > 1 or (way[2] and spot not in self.items):
                target = add(spot, way)
                yield from (s for s in self.items if math.dist(s, target) < 1.5 * self.tolerance)
                continue
            for other in (each for each in near if each[2] == spot[2] + way[2] and each != spot):
                if way[:2] == (0, 0):
                    upper, lower = (near[other], spot) if way[2] > 0 else (body, other)
                    found = lower in self._beneath(upper)
                else:
                    apart = add(other, spot, -1)
                    found = _faces(apart, way) and body.is_within(near[other], gap)
                if found:
                    yield other


def _line(cells: float, low: int, high: int) -> int:
    """Its column or row. A little to the left is on the left, and so is what is out of reach."""
    line = round(cells) or (cells > _OFF_CENTRE) - (cells < -_OFF_CENTRE)
    return min(max(line, low), high)


def _faces(apart: Spot, way: Spot) -> bool:
    """Whether `apart` points within 45 degrees of the way, seen from above."""
    x, y, _ = sign(way)
    return apart[0] * x + apart[1] * y >= abs(apart[0] * y - apart[1] * x)


def _lies_along(apart: Spot, way: Spot, width: float) -> bool:
    along = dot(apart, way) / dot(way, way)
    return along > 0 and math.dist(apart, add((0, 0, 0), way, along)) < width
