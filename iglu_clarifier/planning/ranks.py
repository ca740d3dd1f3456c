"""Orders such as "top" and "middle", as classes of units that tie."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from iglu_clarifier.language import syntax as s
from iglu_clarifier.scene.geometry import FACES, UP, Spot, Unit, dot, vector
from iglu_clarifier.scene.space import Space

EXTREMES = {
    "top": "up",
    "bottom": "down",
    "northern": "north",
    "southern": "south",
    "eastern": "east",
    "western": "west",
    "leftmost": "left",
    "rightmost": "right",
    "nearest": "front",
    "farthest": "back",
    "northeastern": "northeast",
    "northwestern": "northwest",
    "southeastern": "southeast",
    "southwestern": "southwest",
}
ORDINALS = {"second": 1, "third": 2, "fourth": 3, "fifth": 4}

# On a table, a difference in size shows sooner than one in place.
_SIZE_SCALE = 4
_STANDS_OUT = 1.5


class Order(NamedTuple):
    # Scores for a list of units; the lowest comes first.
    scores: Callable[[Sequence[Unit]], Sequence[float]]
    # How many of the best tiers are passed over, as for "the second from the left".
    skipped: int = 0


def tiers(space: Space, units: Sequence[Unit], orders: Sequence[Order]) -> Iterator[list[Unit]]:
    """Best first. The next order breaks the ties of the one before."""
    if not orders:
        yield list(units)
        return
    by_score: dict[float, list[Unit]] = {}
    for score, unit in zip(orders[0].scores(units), units, strict=True):
        by_score.setdefault(round(score, 6), []).append(unit)
    found: list[tuple[float, list[Unit]]] = []
    for score in sorted(by_score):
        if found and score - found[-1][0] < space.tolerance:
            found[-1][1].extend(by_score[score])
        else:
            found.append((score, by_score[score]))
    for _, tier in found[orders[0].skipped :]:
        yield from tiers(space, tier, orders[1:])


def at_the_end(units: Sequence[Unit], order: Order) -> tuple[list[Unit], bool]:
    """Those that come before the widest gap in the order, and whether that gap stands out."""
    ranked = sorted(zip(order.scores(units), units, strict=True))
    gaps = sorted((b[0] - a[0], -n) for n, (a, b) in enumerate(pairwise(ranked), 1))
    (widest, count), next_widest = gaps[-1], gaps[-2][0] if gaps[1:] else 0
    return [unit for _, unit in ranked[:-count]], widest > _STANDS_OUT * next_widest


def rank_order(space: Space, quality: s.Quality, facing: Spot) -> Order:
    word, skipped = quality.word, ORDINALS.get(quality.modifier or "", 0)
    if word in EXTREMES:
        way = vector(EXTREMES[word], facing)
        return Order(lambda units: [-_reach(unit, way) for unit in units], skipped)
    if word in ("earliest", "latest"):
        sense = 1 if word == "earliest" else -1
        return Order(lambda units: [sense * n for n in _as_read(units, facing)], skipped)
    measure, sense = _MEASURES[word]
    return Order(lambda units: [sense * score for score in measure(space, units)], skipped)


def distance_order(space: Space, targets: Collection[Spot], nearest: bool) -> Order:
    members = set(targets)

    def distance(unit: Unit) -> float:
        # With many targets, most units touch one.
        if not members.isdisjoint(unit):
            return 0
        if space.snaps and not members.isdisjoint(space.neighbours(unit, FACES)):
            return 1
        return min(math.dist(spot, target) for spot in unit for target in targets)

    return Order(lambda units: [distance(unit) * (1 if nearest else -1) for unit in units])


def spread(units: Sequence[Unit], way: Spot) -> float:
    along = [_reach(unit, way) for unit in units]
    return max(along) - min(along)


def _reach(unit: Unit, way: Spot) -> float:
    if len(unit) == 1:
        return dot(unit[0], way)
    along = [dot(cell, way) for cell in unit]
    return max(along) if way[2] else sum(along) / len(along)


def _as_read(units: Sequence[Unit], facing: Spot) -> list[float]:
    """From left to right, from near to far, or from the ground up: whichever they spread along."""
    way = max((vector("right", facing), facing, UP), key=lambda way: spread(units, way))
    return [_reach(unit, way) for unit in units]


def _from_middle(_: Space, units: Sequence[Unit]) -> list[float]:
    # Columns are compared by where they stand, whatever their heights.
    axes = range(2) if any(unit[0][2] != unit[-1][2] for unit in units) else range(3)
    spots = [[sum(cell[axis] for cell in unit) / len(unit) for axis in axes] for unit in units]
    middle = [sum(values) / len(spots) for values in zip(*spots, strict=True)]
    return [math.dist(spot, middle) for spot in spots]


def _neighbours(space: Space, units: Sequence[Unit]) -> list[float]:
    cells = {cell for unit in units for cell in unit}
    counts = Counter(other for cell in cells for other in space.neighbours([cell], FACES))
    return [counts[unit[0]] for unit in units]


def _extreme_axes(space: Space, units: Sequence[Unit]) -> list[float]:
    ends = [(min(values), max(values)) for values in zip(*(unit[0] for unit in units), strict=True)]
    return [
        sum(
            any(abs(unit[0][axis] - end) <= space.tolerance for end in ends[axis])
            for axis in range(3)
        )
        for unit in units
    ]


def _heights(space: Space, units: Sequence[Unit]) -> list[float]:
    if all(len(unit) == 1 for unit in units):
        return [_SIZE_SCALE * space.height(unit[0])[1] for unit in units]
    spans = ([end for spot in unit for end in space.height(spot)] for unit in units)
    return [_SIZE_SCALE * (max(span) - min(span)) for span in spans]


def _sizes(space: Space, units: Sequence[Unit]) -> list[float]:
    return [_SIZE_SCALE * sum(map(space.bulk, unit)) ** (1 / 3) for unit in units]


_MEASURES: dict[str, tuple[Callable[[Space, Sequence[Unit]], list[float]], int]] = {
    "middle": (_from_middle, 1),
    "outer": (_from_middle, -1),
    "end": (_neighbours, 1),
    "inner": (_neighbours, -1),
    "cornermost": (_extreme_axes, -1),
    "shortest": (_heights, 1),
    "tallest": (_heights, -1),
    "smallest": (_sizes, 1),
    "largest": (_sizes, -1),
}
RANKS = frozenset(EXTREMES) | frozenset(_MEASURES) | {"earliest", "latest"}
