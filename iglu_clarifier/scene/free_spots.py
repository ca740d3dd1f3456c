"""Finds room for what is carried, where the words leave the choice to the robot."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from itertools import islice, product

from iglu_clarifier.scene.geometry import Spot
from iglu_clarifier.scene.space import Space

_ENOUGH_SPOTS = 40


def ground_around(space: Space, near: Spot) -> Iterator[Spot]:
    """All the ground, nearest first."""
    (west, south, _), (east, north, _) = space.grid.low, space.grid.high
    parts = space.spots_per_cell
    farthest = max(math.dist(near[:2], corner) for corner in product((west, east), (south, north)))
    inner, outer = -1.0, 2.0
    # Ring by ring, since the first few spots mostly do.
    while inner < farthest:
        xs, ys = (
            [
                n / parts if parts > 1 else n
                for n in range(low * parts, high * parts + 1)
                if abs(n / parts - middle) <= outer
            ]
            for low, high, middle in ((west, east, near[0]), (south, north, near[1]))
        )
        ring = sorted((math.dist((x, y), near[:2]), x, y) for x, y in product(xs, ys))
        yield from ((x, y, 0) for distance, x, y in ring if inner < distance <= outer)
        inner, outer = outer, 1.5 * outer


def nearest_free(
    space: Space, near: Spot, spots: Iterable[Spot], most: int = _ENOUGH_SPOTS
) -> list[Spot]:
    by_distance = sorted(spots, key=lambda spot: math.dist(spot[:2], near[:2]))
    return list(islice(filter(space.is_roomy, by_distance), most))


def free_ground(space: Space, near: Spot) -> Iterator[Spot]:
    """The spots with room, nearest first."""
    return filter(space.is_roomy, ground_around(space, near))


def onward(space: Space, spot: Spot, way: Spot) -> Spot:
    """The first spot along `way` that nothing occupies."""
    for _ in range(max(space.grid.size)):
        if (taken := space.occupant(spot)) is None:
            break
        spot = next(iter(space.frontier((taken,), way)), spot)
    return spot
