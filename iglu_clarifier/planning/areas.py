"""The named parts of the grid."""

from __future__ import annotations

import math
from itertools import product

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import COMPASS, DIAGONALS, UP, Spot, add, sign


def area_cells(work: Workspace, area: s.Area) -> list[Spot]:
    """The ground cells of an area."""
    (west, south, _), (east, north, _) = work.space.grid.low, work.space.grid.high
    xs, ys = range(west, east + 1), range(south, north + 1)
    if area.kind == "center":
        return [(0, 0, 0)]
    if area.kind == "corners":
        return sorted(set(product((west, east), (south, north), [0])))
    if area.kind in ("cell", "spot"):
        x, y = area.numbers
        return [(west + x - 1, south + y - 1, 0) if area.kind == "cell" else (x, y, 0)]
    if area.kind in ("speaker", "robot"):
        looks = work.speaker_facing if area.kind == "speaker" else work.world.robot_facing
        return [((0, west, east)[int(looks[0])], (0, south, north)[int(looks[1])], 0)]
    if area.direction == "free":
        return _emptiest(work, area.kind)
    if area.kind == "there":
        return _there(work)
    if area.kind in ("floor", "anywhere"):
        return list(product(xs, ys, [0]))
    if area.kind == "border":
        return [(x, y, 0) for x in xs for y in ys if x in (west, east) or y in (south, north)]

    dx, dy, _ = _way(work, area)
    if bool(dx) + bool(dy) != (2 if area.kind == "corner" else 1):
        names = DIAGONALS if area.kind == "corner" else COMPASS
        options = tuple(name for name, way in names.items() if way[0] * dx + way[1] * dy >= 0)
        raise work.stuck(Cause.POSITION, subject=area, options=options)
    if area.kind == "half":
        # The middle line is in neither half, unless the grid has nothing beyond it.
        cells: list[Spot] = [(x, y, 0) for x in xs for y in ys if x * dx + y * dy > 0]
        return cells or [(x, y, 0) for x in xs for y in ys if x * dx + y * dy == 0]
    along_x, along_y = (xs, ys) if area.kind == "edge" else ([0], [0])
    at_x = [east if dx > 0 else west] if dx else along_x
    at_y = [north if dy > 0 else south] if dy else along_y
    return list(product(at_x, at_y, [0]))


def _emptiest(work: Workspace, kind: str) -> list[Spot]:
    """The corner, edge or midpoint that is farthest from any object."""
    taken = {*work.space.items, *work.world.space.items}
    names = DIAGONALS if kind == "corner" else COMPASS
    work.assume()
    return max(
        (area_cells(work, s.Area(kind, name)) for name in names),
        key=lambda cells: min((math.dist(a, b) for a in cells for b in taken), default=0),
    )


def _there(work: Workspace) -> list[Spot]:
    space = work.space
    if work.world.there is not None:
        spots = [work.world.space.spot_at(work.world.there)]
    else:
        spots = list(work.locate(work.referents.touched))
        if not spots:
            raise work.stuck(Cause.POSITION)
        if any(spot in space.items for spot in spots):
            spots = [max(spots, key=lambda spot: spot[2])]
            work.assume()
    # To point at a block is to mean the top of its stack.
    for number, spot in enumerate(spots):
        while spot in space.items:
            spot = next(iter(space.load(spot)), add(spot, UP))
        spots[number] = spot
    return spots


def _way(work: Workspace, area: s.Area) -> Spot:
    """No way at all where the words are open, or hold a distance or a height."""
    words = (area.direction or s.OPEN).split()
    if {s.OPEN, "cells", "up", *s.METRES}.intersection(words):
        return (0, 0, 0)
    return sign(work.way(s.Offset(tuple((None, word) for word in words))))
