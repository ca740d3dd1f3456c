"""Pairs things up by place."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import product
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import min_weight_full_bipartite_matching
from scipy.spatial import KDTree

from iglu_clarifier.scene.frame import Point

Item = TypeVar("Item")
# Each point is compared with this many, so that the cost grows no faster than the scene.
_NEIGHBOURS = 6
# Kinds lie this far apart along a fourth axis.
_KIND_METRES = 1e7
# Whole costs, on which SciPy's solver is sure to end.
_COST_STEPS = 10_000


class Target(NamedTuple):
    kind: Hashable
    point: Point
    # How far a point may be from it along each axis.
    reach: float
    # It gets a point only if no firm target in reach is left without one.
    firm: bool = True


def match(points: Sequence[tuple[Hashable, Point]], targets: Sequence[Target]) -> dict[int, int]:
    """The target of each point that gets one: one to one, within kinds, at the least distance."""
    if not points or not targets:
        return {}
    kinds: dict[Hashable, float] = defaultdict(lambda: len(kinds) * _KIND_METRES)
    there = np.array([(*each.point, kinds[each.kind]) for each in targets])
    here = np.array([(*point, kinds[kind]) for kind, point in points])
    reach = np.array([each.reach for each in targets] + [-1.0])
    apart, nearest = KDTree(there).query(
        here, _NEIGHBOURS, p=math.inf, distance_upper_bound=1.001 * reach.max()
    )
    within = apart <= reach[nearest]
    rows, columns = within.nonzero()[0], nearest[within]
    # At most 1, then 1 more for a target that is not firm. Having none costs 3.
    costs = ((here[rows] - there[columns]) ** 2).sum(axis=1) / (3 * reach[columns] ** 2)
    costs += np.array([not each.firm for each in targets])[columns]
    alone = np.arange(len(points))
    weights = 1 + np.rint(_COST_STEPS * np.append(costs, np.full(len(points), 3.0)))
    places = (np.append(rows, alone), np.append(columns, len(targets) + alone))
    graph = csr_matrix((weights, tuple(each.astype(np.int32) for each in places)))
    pairs = zip(*(each.tolist() for each in min_weight_full_bipartite_matching(graph)), strict=True)
    return {point: target for point, target in pairs if target < len(targets)}


class SpatialIndex(Generic[Item]):
    """Items by place, to which more may be added between look-ups."""

    def __init__(self, radius: float) -> None:
        self._side = 2 * radius
        self._buckets: dict[tuple[int, ...], list[Item]] = {}

    def add(self, point: Point, item: Item) -> None:
        key = tuple(math.floor(value / self._side) for value in point)
        self._buckets.setdefault(key, []).append(item)

    def near(self, point: Point) -> Iterator[Item]:
        """All within the radius along each axis, and some that are a little farther."""
        lows = (math.floor(value / self._side - 0.5) for value in point)
        for key in product(*((low, low + 1) for low in lows)):
            yield from self._buckets.get(key, ())
