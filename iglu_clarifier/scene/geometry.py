"""Directions, neighbours and structures, as plain functions over spots."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import pairwise, product

# In cells east and north of the centre, and the level from the ground. On a grid these are whole
# numbers. On a table, x and y are where the object really lies.
Spot = tuple[float, float, float]
# The cells of one thing that can be referred to: a block, a column, a line or a group.
Unit = tuple[Spot, ...]

UP: Spot = (0, 0, 1)
DOWN: Spot = (0, 0, -1)
COMPASS: dict[str, Spot] = {
    "north": (0, 1, 0),
    "east": (1, 0, 0),
    "south": (0, -1, 0),
    "west": (-1, 0, 0),
}
DIAGONALS: dict[str, Spot] = {
    "northeast": (1, 1, 0),
    "southeast": (1, -1, 0),
    "southwest": (-1, -1, 0),
    "northwest": (-1, 1, 0),
}
FIXED = {**COMPASS, **DIAGONALS, "up": UP, "down": DOWN}
SIDES = tuple(COMPASS.values())
RING = (*SIDES, *DIAGONALS.values())
FACES = (*SIDES, UP, DOWN)


def vector(direction: str, facing: Spot) -> Spot:
    """`front` is the side nearer a speaker who looks along `facing`."""
    x, y, _ = facing
    seen = {"back": (x, y, 0), "front": (-x, -y, 0), "right": (y, -x, 0), "left": (-y, x, 0)}
    seen |= {"forward": seen["back"], "backward": seen["front"]}
    return seen.get(direction) or FIXED[direction]


def add(cell: Spot, way: Spot, times: float = 1) -> Spot:
    return (cell[0] + way[0] * times, cell[1] + way[1] * times, cell[2] + way[2] * times)


def dot(a: Spot, b: Spot) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def sign(way: Spot) -> Spot:
    x, y, z = ((n > 0) - (n < 0) for n in way)
    return (x, y, z)


def reverse(way: Spot) -> Spot:
    return (-way[0], -way[1], -way[2])


def shifted(cells: Iterable[Spot], ways: Iterable[Spot]) -> set[Spot]:
    ways = tuple(ways)
    return {(x + a, y + b, z + c) for x, y, z in cells for a, b, c in ways}


def runs(cells: Collection[Spot], way: Spot) -> list[Unit]:
    """The longest unbroken runs of `cells` along `way`."""
    members, found = set(cells), []
    for cell in sorted(members - shifted(members, [way])):
        run = [cell]
        while (cell := add(cell, way)) in members:
            run.append(cell)
        found.append(tuple(run))
    return found


def is_run(cells: Collection[Spot], way: Spot) -> bool:
    return len(runs(cells, way)) == 1


@lru_cache(maxsize=8)
def groups(cells: frozenset[Spot]) -> tuple[Unit, ...]:
    """The sets of cells that hang together, by a face, an edge or a corner."""
    # Whole vertical runs are joined, not single cells, which is several times less work.
    waiting: dict[tuple[float, float], list[Unit]] = {}
    for run in runs(cells, UP):
        waiting.setdefault(run[0][:2], []).append(run)
    found = []
    for starts in waiting.values():
        while starts:
            joined = [starts.pop()]
            for run in joined:
                x, y, low = run[0]
                for spot in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
                    for other in list(waiting.get(spot, ())):
                        if other[0][2] <= run[-1][2] + 1 and other[-1][2] >= low - 1:
                            waiting[spot].remove(other)
                            joined.append(other)
            found.append(tuple(sorted(cell for run in joined for cell in run)))
    return tuple(sorted(found))


def facing_pairs(first: Collection[Spot], second: Collection[Spot]) -> list[tuple[Spot, Spot]]:
    """The nearest two that do not stand in one place, if there are such."""
    pairs = (pair for pair in product(first, second) if math.dist(pair[0][:2], pair[1][:2]) > 0.5)
    return sorted(pairs, key=lambda pair: (math.dist(*pair), pair))[:1]


def cells_between(first: Collection[Spot], second: Collection[Spot]) -> set[Spot]:
    """The cells on a straight line along an axis from one of `first` to one of `second`."""
    found: set[Spot] = set()
    for axis in range(3):
        lines: dict[tuple[float, ...], list[Spot]] = {}
        for cell in sorted({*first, *second}):
            lines.setdefault(cell[:axis] + cell[axis + 1 :], []).append(cell)
        for line in lines.values():
            for a, b in pairwise(line):
                if (a in first and b in second) or (a in second and b in first):
                    way = sign(add(b, a, -1))
                    found.update(add(a, way, n) for n in range(1, int(b[axis] - a[axis])))
    return found


def centroid(spots: Collection[Spot]) -> Spot:
    x, y, z = (sum(values) / len(spots) for values in zip(*spots, strict=True))
    return (x, y, z)


def bearing(way: Spot) -> float:
    """Radians anticlockwise from east."""
    return math.atan2(way[1], way[0])


def along(angle: float) -> Spot:
    """The level unit vector of that bearing."""
    return (math.cos(angle), math.sin(angle), 0)


def rotated(spot: Spot, pivot: Spot, angle: float) -> Spot:
    x, y, cos, sin = spot[0] - pivot[0], spot[1] - pivot[1], math.cos(angle), math.sin(angle)
    return (pivot[0] + x * cos - y * sin, pivot[1] + x * sin + y * cos, spot[2])


def main_side(way: Spot) -> Spot:
    """The point of the compass that is nearest to it."""
    return max(SIDES, key=lambda side: dot(side, way))


def ends_of(spots: Collection[Spot]) -> tuple[Spot, Spot]:
    """Two that are about the farthest apart, seen from above, in order."""
    one = other = centroid(spots)
    for _ in range(2):
        one, other = other, max((math.dist(spot[:2], other[:2]), spot) for spot in spots)[1]
    return min(one, other), max(one, other)


def is_straight(spots: Collection[Spot], width: float) -> bool:
    """Whether all lie within `width` of one line, seen from above."""
    start, end = ends_of(spots)
    across = along(bearing(add(end, start, -1)) + math.pi / 2)
    return all(abs(dot(add(spot, start, -1), across)) <= width for spot in spots)


def clusters(spots: Collection[Spot], reach: float) -> list[Unit]:
    """The sets in which each spot is within `reach` of another, seen from above."""
    squares: dict[tuple[float, float], set[Spot]] = {}
    for spot in spots:
        squares.setdefault((spot[0] // reach, spot[1] // reach), set()).add(spot)
    found = []
    for waiting in squares.values():
        while waiting:
            members = [waiting.pop()]
            for x, y, _ in members:
                for a, b in product((-1, 0, 1), repeat=2):
                    square = squares.get((x // reach + a, y // reach + b), set())
                    near = {spot for spot in square if math.dist(spot[:2], (x, y)) <= reach}
                    square -= near
                    members += near
            found.append(tuple(sorted(members)))
    return sorted(found)
