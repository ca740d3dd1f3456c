"""Taking objects to a place that words name: where that is, and how a structure lies there."""

from __future__ import annotations

import math
from collections.abc import Sequence

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause, GapFound
from iglu_clarifier.planning.handling import Placement, lift, rest, set_aside
from iglu_clarifier.planning.selection import cells_of, select
from iglu_clarifier.planning.shapes import anchor
from iglu_clarifier.planning.site import Site, with_room
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import DOWN, UP, Spot, Unit, add, dot


def take_up(
    work: Workspace, spots: Sequence[Spot], location: s.Location | None
) -> tuple[list[Placement], list[Placement]]:
    """As `lift`, for objects that go to `location`. What that names is back on the table.

    The speaker names the place on the table as they see it. Once a block is lifted, another stack
    may be the shortest, so the references are settled first.
    """
    references = settle(work, location, set(spots)) if work.space.is_table else []
    lifted, load = lift(work, spots)
    in_stacks = set(cells_of([unit for unit in references if len(unit) > 1]))
    # A stack that is built on closes up, where one of its own blocks was taken from it.
    closing = [
        (add(spot, DOWN, sum(_is_under(gone, spot) for gone in spots)), item)
        for spot, item in load
        if spot in in_stacks and any(_is_under(gone, spot) and gone in in_stacks for gone in spots)
    ]
    rest(work, closing, restack=True)
    load = [(spot, item) for spot, item in load if item.key not in work.space.spots]
    named = set(cells_of(references))
    set_aside(work, [each for each in load if each[0] in named])
    return lifted, [each for each in load if each[0] not in named]


def _is_under(lower: Spot, upper: Spot) -> bool:
    return lower[2] < upper[2] and math.dist(lower[:2], upper[:2]) < 0.75


def settle(work: Workspace, location: s.Location | None, moving: set[Spot]) -> list[Unit]:
    """Fix what the location's references stand for, less what is `moving`. Gives their units."""
    place = location.place if isinstance(location, s.At) else location
    if not isinstance(place, s.Side | s.Nearby) or not isinstance(place.reference, s.Blocks):
        return []
    ways = [work.way(offset) for offset in place.offsets] if isinstance(place, s.Side) else []

    def usable(tied: list[Unit]) -> list[Unit]:
        others = [unit for unit in tied if not moving.issuperset(unit)]
        return (with_room(work, ways)(others) if ways else []) or others

    found, items = [], work.space.items
    for part in place.reference.parts:
        try:
            units = select(work, part, usable)
        except GapFound as stuck:
            if stuck.gap.cause is Cause.SEVERAL:
                raise
            continue
        found += units
        staying = [[spot for spot in unit if spot not in moving] for unit in units]
        # Words that fit a block that moves, such as "the other red ones", are read without it.
        if isinstance(part, s.Select) and all(staying):
            work.settled[id(part)] = tuple(tuple(items[at].key for at in unit) for unit in staying)
    return found


def displacement(work: Workspace, spots: Sequence[Spot], site: Site) -> Spot:
    """What brings the near side of the structure, or else its middle, to the site."""
    lowest = min(spot[2] for spot in spots)
    feet = [spot for spot in spots if spot[2] == lowest]
    middle = [sum(values) / len(feet) for values in zip(*feet, strict=True)]
    outward = site.outward or (0, 0, 0)
    feet.sort(key=lambda foot: (round(dot(foot, outward)), math.dist(foot, middle), foot))
    if site.contact or site.span:  # `arranged` finds the exact place.
        return add(site.cells[0], feet[0], -1)
    level = not outward[2] and site.behind and not site.loose
    if len(feet) > 1 and level:
        # Beside another structure, it lines up with that.
        return add(
            min(site.cells, key=lambda cell: (cell[2], cell)),
            min(feet, key=lambda foot: (round(dot(foot, outward)), foot)),
            -1,
        )
    starts = site.cells if site.loose else [anchor(work, site, UP)]
    ways = [add(start, foot, -1) for start in starts for foot in feet]
    fitting = (w for w in ways if all(work.space.is_free(add(spot, w)) for spot in spots))
    return next(fitting, ways[0])
