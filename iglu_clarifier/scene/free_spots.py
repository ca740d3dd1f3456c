"""Finds room for what is carried, where the words leave the choice to the robot."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product

from iglu_clarifier.scene.geometry import Spot, add, centroid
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


def room_for(
    space: Space, cells: Sequence[Spot], near: Spot, reach: float = math.inf, apart: bool = False
) -> list[Spot] | None:
    """These spots, shifted so that all have room and their middle is as close to `near` as can be.

    None if that is further off than `reach`. With `apart`, they are next to nothing.
    """
    feet = list(dict.fromkeys((x, y, 0) for x, y, _ in cells))
    middle, has_room = centroid(feet), space.is_apart if apart else space.is_roomy
    # On a grid, a structure moves by whole cells.
    anchor = min(feet, key=lambda foot: math.dist(foot, middle)) if space.snaps else middle
    for target in chain([] if space.snaps else [near], ground_around(space, near)):
        if math.dist(target[:2], near[:2]) > reach:
            break
        way = (target[0] - anchor[0], target[1] - anchor[1], 0)
        if all(has_room(add(foot, way)) for foot in feet):
            return [add(cell, way) for cell in cells]
    return None


def onward(space: Space, spot: Spot, way: Spot) -> Spot:
    """The first spot along `way` that nothing occupies."""
    for _ in range(max(space.grid.size)):
        if (taken := space.occupant(spot)) is None:
            break
        spot = next(iter(space.frontier((taken,), way)), spot)
    return spot
