"""How to say where objects are, by what a person sees first."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence

from iglu_clarifier.dialogue.describing.naming import Namer
from iglu_clarifier.planning.contact import gap_between
from iglu_clarifier.scene.geometry import DOWN, UP, Spot, add, centroid, main_side

# In cells: how far off an object still says where another is, and what counts as right beside it.
_LANDMARK, _BESIDE = 4.5, 1.7


def place_of(namer: Namer, spots: Sequence[Spot], apart: Collection[Spot] = ()) -> str:
    """Where the first of `spots` is, told by something that is none of them nor `apart`."""
    spot, own = spots[0], {*spots, *apart, *namer.to_come}
    if resting := on_or_under(namer, [spot], own):
        return resting
    named = named_place(namer, [spot])
    return _by_landmark(namer, spot, own, _BESIDE if named else _LANDMARK) or region_of(namer, spot)


def region_of(namer: Namer, spot: Spot) -> str:
    """Where it is on the table, whatever else is there."""
    if named := named_place(namer, [spot]):
        return named + namer.level(spot)
    if namer.directions.has_cells:
        return f"{namer.region(spot)} {namer.exactly(spot)}"
    return namer.region(spot) + namer.level(spot)


def on_or_under(namer: Namer, spots: Sequence[Spot], own: Collection[Spot]) -> str:
    space = namer.space
    for way, word in ((DOWN, "on"), (UP, "under")):
        touching = sorted((space.neighbours(spots, [way]) & space.items.keys()).difference(own))
        if touching and way == DOWN and space.role(space.items[touching[0]]).holds:
            return f"in {namer.singled_out(touching[0])}"
        if touching:
            word = "across" if way == DOWN and len(spots) == 1 and touching[1:] else word
            return f"{word} {namer.these(touching)}"
    return ""


def named_place(namer: Namer, spots: Sequence[Spot]) -> str:
    """The middle, a corner or on a table an edge, if they lie there."""
    space, near = namer.space, 2 * namer.space.tolerance
    if math.hypot(*centroid(spots)[:2]) <= near:
        return f"in the {namer.directions.middle}"
    low, high = space.grid.low, space.grid.high
    x, y = (
        (max(spot[a] for spot in spots) >= high[a] - near)
        - (min(spot[a] for spot in spots) <= low[a] + near)
        for a in (0, 1)
    )
    quarter = namer.directions.quarter((x, y, 0))
    if x and y:
        return f"in the {quarter} corner"
    is_halfway = abs(centroid(spots)[bool(x)]) <= near
    return (
        f"at the middle of the {quarter} edge" if quarter and is_halfway and space.is_table else ""
    )


def beside(namer: Namer, spot: Spot, own: Collection[Spot]) -> str:
    """Such as "just east of the red block", if something is right beside it."""
    return _by_landmark(namer, spot, own, _BESIDE)


def _by_landmark(namer: Namer, spot: Spot, own: Collection[Spot], reach: float) -> str:
    space, directions = namer.space, namer.directions

    def distance(other: Spot) -> float:
        """Between two usual blocks that are as far apart as these."""
        if space.snaps or spot not in space.items or other[2] != spot[2]:
            return math.dist(other, spot)
        return 1 + gap_between(space, spot, other)

    around = (s for s in space.items if s not in own and math.dist(s, spot) <= 2 * _LANDMARK)
    others = [
        (cells, other)
        for cells, other in sorted((distance(s), s) for s in around)
        if cells <= reach
    ]
    ends = [other for cells, other in others if cells <= _BESIDE and other[2] == spot[2]]
    if len(ends) == 2 and math.dist(centroid(ends), spot) <= space.tolerance:
        return f"between {namer.these(sorted(ends))}"
    for _, other in others[:1]:
        if (
            not space.snaps
            and other[2] == spot[2]
            and spot in space.items
            and space.are_touching(spot, other)
        ):
            face = directions.sides[main_side(add(spot, other, -1))]
            return f"against the {face.end} side of {namer.singled_out(other)}"

    def ways(other: Spot) -> list[tuple[float, str]]:
        parts = directions.parts(add(spot, other, -1))
        return [(cells, words.side) for cells, words in parts if cells > space.tolerance]

    for apart, other in others:
        if len(found := ways(other)) == 1:
            cells, side = found[0]
            gap = "just" if apart <= _BESIDE else space.length_text(cells, roughly=True)
            return f"{gap} {side} {namer.singled_out(other)}"
    for _, other in others[: not directions.has_cells]:
        if sides := [f"{space.length_text(n, roughly=True)} {side}" for n, side in ways(other)]:
            return f"{' and '.join(sides)} {namer.singled_out(other)}"
    return ""
