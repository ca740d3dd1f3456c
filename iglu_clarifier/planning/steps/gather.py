"""`gather`: stacks or lines up objects that are already there."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import islice

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.carrying import take_up
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.handling import lift, named_units, set_aside, set_down
from iglu_clarifier.planning.layout import arranged, chosen_location, structure_cells
from iglu_clarifier.planning.location import sites
from iglu_clarifier.planning.ranks import rank_order
from iglu_clarifier.planning.selection import cells_of
from iglu_clarifier.planning.site import Site
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.free_spots import free_ground
from iglu_clarifier.scene.geometry import UP, Spot, add, dot, vector

_STARTS_OF_A_ROW = 200


def gather(work: Workspace, step: s.Gather) -> None:
    space, spots = work.space, cells_of(named_units(work, step.blocks))
    if len(spots) < 2 and step.location is None:
        raise work.stuck(Cause.TOO_FEW, [tuple(spots)], subject=step.blocks.parts[0], wanted=2)
    in_order = len(step.blocks.parts) > 1 or step.order is not None
    if step.order is not None:
        order = rank_order(space, s.Quality(step.order), work.facing)
        spots = [
            spot
            for _, spot in sorted(zip(order.scores([(at,) for at in spots]), spots, strict=True))
        ]
    location = step.location and chosen_location(work, step.location)
    if step.shape == "tower":
        if not in_order:
            spots.sort(key=lambda spot: _as_a_base(work, spot, spots))
        # A base that stands on one of the others cannot stay, so that stack is built anew.
        if step.location is None and spots[0] not in work.space.all_on(spots[1:]):
            _stack_in_place(work, spots)
            return
    elif not in_order:
        spots.sort(key=lambda spot: dot(spot, vector("right", work.facing)))
    lifted, load = take_up(work, spots, location)
    items = [replace(block, yaw=None) for _, block in lifted]
    space.carried = max(items, key=lambda b: math.prod(b.size or ()))
    site, cells = _cells(work, replace(step, location=location), spots)
    set_down(work, arranged(work, list(zip(cells, items, strict=True)), site))
    set_aside(work, load)


def _as_a_base(work: Workspace, spot: Spot, spots: list[Spot]) -> tuple[object, ...]:
    """The best comes first: one that things can stand on, large, low, and already in a stack."""
    space = work.space
    covered = len(set(spots).intersection(space.in_line([spot], [UP])))
    stackable = space.role(space.items[spot]).stackable
    return (not stackable, -round(space.bulk(spot), 1), spot[2], -covered, math.hypot(*spot[:2]))


def _stack_in_place(work: Workspace, spots: list[Spot]) -> None:
    """The first stays where it is, with those of the others that already stand on it."""
    space, standing = work.space, [spots[0]]
    while (above := space.load(standing[-1])) and above[0] in spots:
        standing.append(above[0])
    keys = [space.items[spot].key for spot in spots]
    moving = [spot for spot in spots if spot not in standing]
    if not moving:
        raise work.stuck(Cause.NO_CHANGE)
    lifted, load = lift(work, moving)
    if above := space.load(standing[-1]):
        if work.world.has_feeder:
            raise work.stuck(Cause.OCCUPIED, [(above[0],)])
        covering, more = lift(work, above)
        load += [*more, *covering]
    set_down(work, [(add(standing[-1], UP, n), item) for n, (_, item) in enumerate(lifted, 1)])
    set_aside(work, load)
    work.remember(touched=work.mentions(space.spots[key] for key in keys), way=UP)


def _cells(work: Workspace, step: s.Gather, origins: list[Spot]) -> tuple[Site, list[Spot]]:
    heading = step.heading
    if step.location is None:
        near = (origins[0][0], origins[0][1], 0)
        found = [Site(tuple(islice(free_ground(work.space, near), _STARTS_OF_A_ROW)), loose=True)]
    else:
        found = sites(work, step.location, origins[0])
    site = found[0]
    if len(found) > 1 or not site.cells:
        raise work.stuck(Cause.POSITION)
    if heading is None and step.shape != "tower" and site.loose and site.outward is None:
        is_centred = step.location is not None and not work.space.snaps
        heading = s.Heading("along" if is_centred else "going", (s.Offset.toward("right"),))
    shape, location = "tower" if step.shape == "tower" else "row", step.location or s.At(None)
    form = s.Place(shape, (len(origins),), s.OPEN, location, heading, spacing=step.spacing)
    return site, structure_cells(work, form, site)


STEPS = {s.Gather: gather}
