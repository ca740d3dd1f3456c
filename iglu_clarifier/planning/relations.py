"""Which units stand in a relation to others: beside them, on them, touching them."""

from __future__ import annotations

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.ranks import distance_order, tiers
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import DIAGONALS, FACES, RING, SIDES, UP, Spot, Unit, dot

NEARBY_WAYS = {
    "beside": SIDES,
    "around": SIDES,
    "beyond": SIDES,
    "diagonal": tuple(DIAGONALS.values()),
    "surrounding": RING,
    "covering": FACES,
}


def having(units: list[Unit], spots: set[Spot], wanted: bool = True) -> list[Unit]:
    return [unit for unit in units if spots.isdisjoint(unit) != wanted]


def related(
    work: Workspace,
    relation: s.Link | s.Relative,
    targets: set[Spot],
    units: list[Unit],
    wanted: int | None,
) -> list[Unit]:
    """Those of `units` that stand so to `targets`. `wanted` is how many were spoken of."""
    space = work.space
    if isinstance(relation, s.Side):
        return _to_the_side(work, relation, targets, units, wanted)
    if relation.word == "inside":
        held = space.neighbours(targets, [UP]) & space.items.keys()
        return having(units, held | space.in_line(held, [UP]))
    if relation.word == "containing":
        return having(units, targets)
    if relation.word == "in":
        return having(units, space.standing_in(targets))
    if isinstance(relation, s.Nearby):
        found = having(units, space.neighbours(targets, NEARBY_WAYS[relation.word]) - targets)
    else:
        found = _touching(work, relation, targets, units)
    apart = [unit for unit in units if targets.isdisjoint(unit)]
    if not found and apart and wanted == 1 and relation.word != "avoiding" and work.space.is_table:
        # On a scattered table, "next to" can be some way off.
        work.assume()
        return next(tiers(space, apart, [distance_order(space, targets, nearest=True)]))
    return found


def _touching(work: Workspace, link: s.Link, targets: set[Spot], units: list[Unit]) -> list[Unit]:
    space, wanted = work.space, link.word == "touching"
    if isinstance(link.target, s.Area) and link.target.kind != "center":
        # What touches the floor or an edge is in it, not one cell away.
        floor = link.target.kind == "floor"
        inside = {spot for spot in space.standing_in(targets) if not floor or spot[2] == 0}
        return having(units, inside, wanted)
    apart = [unit for unit in units if not targets.issuperset(unit)]
    return having(apart, space.neighbours(targets, FACES), wanted)


def _to_the_side(
    work: Workspace, side: s.Side, targets: set[Spot], units: list[Unit], wanted: int | None
) -> list[Unit]:
    """Directly beside if enough are, else in line, else anywhere on that side."""
    space, ways = work.space, [work.way(offset) for offset in side.offsets]
    beside = having(units, space.neighbours(targets, ways) - targets)
    measured = any(times is not None for offset in side.offsets for times, _ in offset.strides)
    if measured or (wanted is not None and len(beside) >= wanted) or (0, 0, 0) in ways:
        return beside
    in_line = having(units, space.in_line(targets, ways) - targets)
    if all(way[:2] == (0, 0) for way in ways):
        # A block that is merely higher is not on top of it.
        return sorted({*beside, *in_line})
    if len(in_line) >= (wanted or 1) and (wanted is not None or any(way[2] for way in ways)):
        return in_line
    fronts = [(way, max(dot(spot, way) for spot in targets) + space.tolerance) for way in ways]
    return [u for u in units if any(dot(u[0], way) > front for way, front in fronts)]
