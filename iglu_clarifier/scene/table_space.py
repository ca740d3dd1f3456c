"""A real table: where what is carried has room, and how it comes to lie."""

from __future__ import annotations

import math
from collections.abc import Collection, Container
from dataclasses import replace
from functools import cache
from itertools import chain, product

from iglu_clarifier.scene.body import Body
from iglu_clarifier.scene.geometry import (
    DIAGONALS,
    SIDES,
    Spot,
    Unit,
    add,
    bearing,
    ends_of,
    facing_pairs,
    rotated,
)
from iglu_clarifier.scene.grid import nearest_cell
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.table_layout import CONTACT, NEXT_TO, TableLayout
from iglu_clarifier.scene.table_spots import all_round, in_gap, toward_side
from iglu_clarifier.scene.vocabulary import WALL

_DIGITS, _AXES = 6, ((1, 0, 0), (0, 1, 0))
# In radians.
_SQUARE = 0.01
_NUDGES = (0.001, 0.002, 0.003)
# The part of the clearance that is kept from a container's wall.
_OFF_THE_WALL = 1 / 3
# A container's floor is searched in steps of so many cells, or in so many steps to its wall.
_SEARCH_STEP, _MOST_STEPS = 0.25, 8


class TableSpace(TableLayout):
    def advance(self, start: Spot, way: Spot, count: float) -> Spot:
        east, north = (
            usual if gap is None else 2 * self.reach_of(self.carried, axis) + gap
            for usual, gap, axis in zip(
                self._pitch(self._carried()), self.spacing, _AXES, strict=True
            )
        )
        return add(start, (way[0] * east, way[1] * north, way[2]), count)

    def occupant(self, spot: Spot) -> Spot | None:
        body = self._carried_to(spot)
        near = self._index.near(body)
        return next((s for s, other in near if s[2] == spot[2] and body.overlaps(other)), None)

    def is_roomy(self, spot: Spot) -> bool:
        return self._is_clear(spot, 0.99 * self._clearance)

    def is_apart(self, spot: Spot) -> bool:
        return self._is_clear(spot, max(NEXT_TO * self.cell_size, self._clearance))

    def frontier(self, unit: Unit, way: Spot) -> dict[Spot, Spot]:
        members, found = set(unit), {}
        for spot in sorted(unit, key=lambda spot: spot[2]):
            # One cell means next to it, with room for the fingers. More is measured.
            pitch = self._pitch(self._body_at(spot)) if max(map(abs, way[:2])) <= 1 else (1, 1)
            target = add(spot, (way[0] * pitch[0], way[1] * pitch[1], way[2]))
            upper = not way[2] and not members.isdisjoint(self._adjacent(spot, ((0, 0, -1),), 0))
            if not upper and self.occupant(target) not in members:
                found[target] = spot
        return found

    def gaps(self, first: Collection[Spot], second: Collection[Spot]) -> list[Spot]:
        """Evenly along the free line between the nearest two, the middle one first."""
        pitch = max(self._pitch(self._carried()))
        for start, end in facing_pairs(first, second):
            length = math.dist(start[:2], end[:2])
            way = ((end[0] - start[0]) / length, (end[1] - start[1]) / length, 0)
            one, other = (self._body_at(s).extent(*way[:2]) / self.cell_size for s in (start, end))
            middle = add((*start[:2], 0), way, (length + one - other) / 2)
            room = length - one - other - self._clearance / self.cell_size
            each_side = max(0, math.floor((room / pitch - 1) / 2))
            places = sorted(range(-each_side, each_side + 1), key=abs)
            return [add(middle, way, n * pitch) for n in places]
        return []

    def lowered(self, spot: Spot) -> Spot:
        return (spot[0], spot[1], 0)

    def spots_near(self, spot: Spot, way: Spot | None) -> list[Spot]:
        return toward_side(self, spot, way)

    def spots_between(self, first: Collection[Spot], second: Collection[Spot]) -> list[Spot]:
        (ends,) = facing_pairs(first, second)
        return in_gap(self, self.gaps(first, second), ends)

    def spots_beside(self, unit: Unit, facing: Spot) -> list[Spot]:
        return all_round(self, unit, facing)

    def room_inside(self, container: Spot, one_of_many: bool = False) -> Spot | None:
        """On its floor or else on the lowest of its stacks. One alone goes in the middle."""
        outer, (x, y, level) = self._index.at[container], container
        margin = _OFF_THE_WALL * self._clearance
        room = max(0.0, outer.radius - WALL - margin - self._carried().core) / self.cell_size
        step = max(_SEARCH_STEP, room / _MOST_STEPS)
        offsets = _disc(math.floor(room / step))
        held, core = self.load(container), self._carried().core + 0.99 * self._clearance
        taken = [(s[0], s[1], (self._index.at[s].core + core) / self.cell_size) for s in held]
        for a, b in reversed(offsets) if one_of_many else offsets:
            spot = (x + a * step, y + b * step, level + 1)
            if any(math.hypot(spot[0] - p, spot[1] - q) < reach for p, q, reach in taken):
                continue
            # The middle need not keep off the wall: a narrow cup has no better place.
            keep_off = margin if a or b else 0.0
            fits = outer.encloses(self._carried_to(spot), keep_off) and self.is_roomy(spot)
            if fits and self.has_access(self.pose(spot, self.carried)):
                return spot
        tops = []
        for top in held:
            while above := self.load(top):
                top = above[0]
            tops += [top] * self._index.at[top].role.stackable
        for top in sorted(tops, key=lambda top: self._index.at[top].top):
            block = self.pose(spot := add(top, (0, 0, 1)), self.carried)
            fits = outer.encloses(self._body(block)) and self.collision(block) is None
            if fits and self.in_reach(spot) and self.has_access(block):
                return spot
        return None

    def pose(self, spot: Spot, block: Block, centre_on: Container[int] = ()) -> Block:
        body = self._body(block).at(spot[0] * self.cell_size, spot[1] * self.cell_size)
        lower = {s: b for s, b in self._index.near(body) if s[2] < spot[2] and body.overlaps(b)}
        # What lies under its middle carries it. A taller neighbour is then in the way.
        central = [s for s, other in lower.items() if other.covers(*body.center[:2])]
        base = max(central or lower, key=lambda s: lower[s].seat, default=None)
        bottom, yaw = spot[2] * self.cell_size, block.yaw
        if base is not None:
            under = lower[base]
            bottom = (
                under.seat if base[2] == spot[2] - 1 else max(bottom, under.seat + self.cell_size)
            )
            level = [s for s in lower if abs(lower[s].seat - under.seat) < CONTACT * self.cell_size]
            yaw = yaw if under.role.holds or _spans(block, level) else under.yaw
            alone = sum(s[2] == base[2] for s in lower) == 1 and not under.role.holds
            if alone and self.items[base].key in centre_on and body.covers(*under.center[:2]):
                body = body.at(*under.center[:2])
        return self._at(block, (*body.center[:2], bottom + body.size[2] / 2), yaw)

    def turned(self, block: Block, pivot: Spot, angle: float) -> Block:
        center = rotated(self._body(block).center, add((0, 0, 0), pivot, self.cell_size), angle)
        return self._at(block, center, math.remainder((block.yaw or 0.0) + angle, math.tau))

    def _at(self, block: Block, center: Spot, yaw: float | None) -> Block:
        x, y, z = (round(n, _DIGITS) + 0.0 for n in center)
        cell = dict(zip("xyz", nearest_cell((x, y, z), self.cell_size), strict=True))
        yaw = (yaw or 0.0) if self._has_yaws or yaw else None
        return block.posed((x, y, z), yaw, **cell)

    def within_reach_of(self, block: Block) -> list[int]:
        near = (self.items[s] for s, _ in self._index.near(self._body(block), self._gripper.finger))
        return [item.key for item in near if item != block]

    def approaches(self, block: Block) -> list[frozenset[int]]:
        others = {key: self._index.at[self.spots[key]] for key in self.within_reach_of(block)}
        return self._gripper.approaches(self._body(block), others)

    def eased(self, block: Block) -> Block:
        center = self._body(block).center
        nudged = (
            replace(block, position=add(center, way, metres))
            for metres in _NUDGES
            for way in (*SIDES, *DIAGONALS.values())
        )
        return next((b for b in chain([block], nudged) if self.collision(b) is None), block)

    def collision(self, block: Block) -> Spot | None:
        body, slack = self._body(block), CONTACT * self.cell_size
        for spot, other in self._index.near(body):
            level = min(body.top, other.top) - max(body.bottom, other.bottom)
            thin = min(body.size[2], other.size[2]) / 2
            if level > min(slack / 2, thin) and body.overlaps(other) and not other.encloses(body):
                # A stack that was measured a little too tight is still a stack.
                stacked = level <= min(slack, thin) and other.covers(*body.center[:2])
                if not stacked:
                    return spot
        return None

    def supports(self, block: Block) -> list[Spot]:
        return self._beneath(self._body(block))

    def is_steady(self, block: Block) -> bool:
        body = self._body(block)
        if supports := self._beneath(body):
            # It rests on the highest, and on those that are level with that.
            under = [self._index.at[spot] for spot in supports]
            lowest = max(other.seat for other in under) - CONTACT * self.cell_size / 2
            return body.balances_on([other for other in under if other.seat >= lowest])
        return body.bottom < CONTACT * self.cell_size

    def _is_clear(self, spot: Spot, gap: float) -> bool:
        body = self._carried_to(spot)
        for (_, _, level), other in self._index.near(body, gap):
            if level >= spot[2] and body.is_within(other, gap):
                return False
        return self.is_free(spot)

    def _pitch(self, neighbour: Body) -> tuple[float, float]:
        """In cells, from the neighbour's centre to that of what is carried, east and north."""
        east, north = (
            (neighbour.extent(*way) + self._carried().extent(*way) + self._clearance)
            / self.cell_size
            for way in ((1, 0), (0, 1))
        )
        return (east, north)


def _spans(block: Block, supports: list[Spot]) -> bool:
    """Whether it already lies square to the line between two supports."""
    if len(supports) < 2 or block.yaw is None:
        return False
    start, end = ends_of(supports)
    return abs(math.remainder(bearing(add(end, start, -1)) - block.yaw, math.pi / 2)) < _SQUARE


@cache
def _disc(radius: int) -> list[tuple[int, ...]]:
    """The whole points within it, from the middle outward."""
    square = product(range(-radius, radius + 1), repeat=2)
    return sorted(
        (p for p in square if math.hypot(*p) <= radius + 0.5), key=lambda p: math.hypot(*p)
    )
