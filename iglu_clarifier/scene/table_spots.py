"""Finds room on a table near a place that words name. Each list has the best spot first."""

from __future__ import annotations

import math
from itertools import islice, product

from iglu_clarifier.scene.free_spots import nearest_free
from iglu_clarifier.scene.geometry import Spot, Unit, add, dot, vector
from iglu_clarifier.scene.space import Space

# In cells: the steps in which a place gives way to what lies there, and how many it takes.
_NUDGE, _NUDGES = 0.25, 6
_BEARINGS = 24
_ENOUGH_NUDGED = 4


def toward_side(space: Space, spot: Spot, way: Spot | None) -> list[Spot]:
    """The spot itself if it has room. Else near ones, further out along `way`."""
    if space.is_roomy(spot):
        return [spot]
    reach = range(-_NUDGES, _NUDGES + 1)
    nudges = [(x * _NUDGE, y * _NUDGE, 0) for x, y in product(reach, reach)]
    if way is not None:
        # It stays plainly on that side.
        nudges = [n for n in nudges if dot(n, way) >= 0 and _aside(n, way) <= (1 + dot(n, way)) / 2]
    return nearest_free(space, spot, (add(spot, n) for n in nudges), most=_ENOUGH_NUDGED)


def in_gap(space: Space, gaps: list[Spot], ends: tuple[Spot, Spot]) -> list[Spot]:
    """Those of `gaps` with room or, if the middle one has none, spots near it between the ends."""
    middle, line = gaps[0], add(ends[1], ends[0], -1)
    if not space.is_roomy(middle):
        length = math.hypot(*line[:2])
        way = (line[0] / length, line[1] / length, 0)
        along = (add(middle, way, n * _NUDGE) for n in range(-2 * _NUDGES, 2 * _NUDGES + 1))
        inside = (spot for spot in along if 0 < dot(add(spot, ends[0], -1), way) < length)
        aside = (
            add(spot, (-way[1], way[0], 0), n * _NUDGE) for spot in inside for n in range(-2, 3)
        )
        return nearest_free(space, middle, aside, most=_ENOUGH_NUDGED)
    return list(filter(space.is_roomy, gaps))


def all_round(space: Space, unit: Unit, facing: Spot) -> list[Spot]:
    """Spots with room next to the unit: first to its right and left, then ever further off."""
    sides = (vector(word, facing) for word in ("right", "left", "front", "back"))
    square: list[Spot] = [(x, y, 0) for way in sides for x, y, _ in space.frontier(unit, way)]
    center = min(unit, key=lambda spot: spot[2])
    least = min((math.dist(spot[:2], center[:2]) for spot in square), default=1.0)
    rings = (
        (center[0] + radius * math.cos(turn), center[1] + radius * math.sin(turn), 0)
        for radius in (least + n * _NUDGE for n in range(_NUDGES - 1))
        for turn in (math.tau * n / _BEARINGS for n in range(_BEARINGS))
    )
    roomy = list(filter(space.is_roomy, square))
    return roomy or list(islice(filter(space.is_roomy, rings), _ENOUGH_NUDGED))


def _aside(nudge: Spot, way: Spot) -> float:
    return abs(nudge[0] * way[1] - nudge[1] * way[0])
