"""`move ... to`: one object, a structure, or several things one after the other."""

from __future__ import annotations

import math
from itertools import islice

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.carrying import displacement, take_up
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.handling import named_units, set_aside, set_down
from iglu_clarifier.planning.location import Site, sites
from iglu_clarifier.planning.selection import cells_of
from iglu_clarifier.planning.shapes import anchor
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.free_spots import free_ground, nearest_free, onward
from iglu_clarifier.scene.geometry import DOWN, UP, Spot, add
from iglu_clarifier.scene.objects import Block


def move(work: Workspace, step: s.Move) -> None:
    space, units = work.space, named_units(work, step.blocks, prefer_exposed=True)
    spots = cells_of(units)
    whole = len(space.runs(spots, UP)) == 1 or (len(units) == 1 and len(space.groups(spots)) == 1)
    if step.location == s.At(None):
        raise work.stuck(Cause.POSITION, objects=(tuple(space.items[s] for s in spots),))
    # "The other one" is not the one that it stands on.
    beneath = {
        space.items[s].key for s in space.neighbours(spots, [DOWN]) - {*spots} if s in space.items
    }
    work.left_behind = frozenset(beneath)
    work.remember(spoken_of=work.referents.spoken_of | beneath)
    blocks = (space.items[spot] for spot in spots)
    space.carried = max(blocks, key=lambda block: math.prod(block.size or ()))
    lifted, load = take_up(work, spots, step.location)
    found = sites(work, step.location, spots[0])
    if len(found) > 1:
        if len(found) != len(lifted):
            raise work.stuck(Cause.POSITION)
        targets = [anchor(work, site, UP) for site in found]
        set_down(work, list(zip(targets, (item for _, item in lifted), strict=True)))
    elif whole and not (found[0].enclosed and len(spots) > 1):
        way = displacement(work, spots, found[0])
        set_down(work, [(add(spot, way), item) for spot, item in lifted])
    else:
        _one_by_one(work, [item for _, item in lifted], found[0])
    set_aside(work, load)


def _one_by_one(work: Workspace, items: list[Block], site: Site) -> None:
    """Into a container, onto a stack, along a side, or else close together."""
    space, first = work.space, anchor(work, site, UP)
    if site.outward == UP:
        if site.enclosed:  # By the wall, a large block has no room on a small one.
            items.sort(key=lambda item: -math.prod(item.size or ()))
        items.sort(key=lambda item: not space.role(item).stackable)
    for item in items:
        space.carried = item
        spot: Spot | None
        if site.enclosed and site.outward == UP:
            spot = space.room_inside(site.enclosed[0], one_of_many=len(items) > 1)
        elif site.outward is not None and not site.loose:
            spot = onward(space, first, site.outward)
        else:
            nearest = islice(free_ground(space, first), 1)
            spots = nearest_free(space, first, [*site.cells, *nearest], most=1)
            spot = spots[0] if spots else None
        if spot is None:
            raise work.stuck(Cause.NO_ROOM, [site.enclosed] if site.enclosed else [])
        set_down(work, [(spot, item)])
    work.remember(touched=work.mentions(space.spots[item.key] for item in items))


STEPS = {s.Move: move}
