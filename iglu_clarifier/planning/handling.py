"""Lifting objects and setting them down, with the checks that every step shares."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.selection import cells_of, select
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.free_spots import free_ground, ground_around
from iglu_clarifier.scene.geometry import DOWN, Spot, Unit
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.space import Space

# Where an object lay, or is to lie, and that object.
Placement = tuple[Spot, Block]
# So many are tried for a place that is next to nothing. After that, any with room will do.
_SPOTS_NEAR = 100


def named_units(work: Workspace, blocks: s.Blocks, prefer_exposed: bool = False) -> list[Unit]:
    """The objects that a step acts on. All of them are there."""
    space = work.space

    def exposed(tied: list[Unit]) -> list[Unit]:
        return [u for u in tied if all(set(space.load(spot)) <= set(u) for spot in u)]

    def built(tied: list[Unit]) -> list[Unit]:
        return [unit for unit in tied if len(unit) > 1]

    usable = exposed if prefer_exposed and work.world.gravity else None
    usable = built if isinstance(work.step, s.OnStructures) else usable
    units = [unit for part in blocks.parts for unit in select(work, part, usable)]
    if any(spot not in space.items for spot in cells_of(units)):
        raise work.stuck(Cause.UNNAMED, subject=blocks.parts[0])
    return units


def lift(work: Workspace, spots: Sequence[Spot]) -> tuple[list[Placement], list[Placement]]:
    """Take up these objects. With no feeder, also what rests on them, which is given second."""
    space, load = work.space, work.space.all_on(spots)
    for spot in (*spots, *load):
        if not (space.role(space.items[spot]).movable and space.in_reach(spot)):
            raise work.stuck(Cause.IMMOVABLE, [(spot,)])
    if load and work.world.has_feeder:
        raise work.stuck(Cause.LOAD_BEARING, [load[:1]])
    work.authors |= dict.fromkeys(spots, work.step)
    work.lifted_from += work.mentions(spots)
    beneath = space.neighbours(spots, [DOWN]).difference(spots, load)
    steady = [spot for spot in beneath if spot[2] > 0 and not space.toppling(spot)] * (
        not space.snaps
    )
    lifted, others = ([(spot, space.lift(spot)) for spot in some] for some in (spots, load))
    for tipping in filter(None, map(space.toppling, steady)):  # It was a counterweight.
        raise work.stuck(Cause.TOPPLES, [(tipping,)])
    return lifted, others


def set_down(work: Workspace, placements: Sequence[Placement]) -> None:
    """Put the objects in their places, and make them what "it" means."""
    rest(work, placements)
    note_placed(work, [item for _, item in placements])


def note_placed(work: Workspace, items: Sequence[Block]) -> None:
    """These objects have been set down on purpose, and are what "it" means."""
    keys = [item.key for item in items]
    spots = [work.space.spots[key] for key in keys]
    moved = set(keys)
    work.placed = [key for key in work.placed if key not in moved] + keys
    work.set_aside -= moved
    last = items[-1]
    work.remember(touched=work.mentions(spots), placed=tuple(work.placed))
    work.remember(color=last.color, shape=last.shape)


def rest(work: Workspace, placements: Sequence[Placement], restack: bool = False) -> list[Spot]:
    """Put the objects in their places, from the ground up. Gives where each came to lie.

    They are centred on each other and, where they `restack`, on whatever else carries them.
    """
    space = work.space
    centre_on = space.spots if restack else {item.key for _, item in placements}
    if space.snaps:
        for spot, _ in placements:
            if not space.is_free(spot):
                raise work.blocked(spot)
    for spot, block in sorted(placements, key=lambda placement: placement[0][2]):
        if not space.in_reach(spot):
            raise work.blocked(spot)
        work.authors[place_exactly(work, space.pose(spot, block, centre_on))] = work.step
    return [space.spots[item.key] for _, item in placements]


def place_exactly(work: Workspace, block: Block) -> Spot:
    """Add an object that has its pose, unless it would collide, slide off or topple."""
    space = work.space
    if (other := space.collision(block)) is not None:
        raise work.stuck(Cause.OCCUPIED, [(other,)])
    for below in space.supports(block):
        role = space.role(space.items[below])
        if not (role.stackable or role.holds):
            raise work.stuck(Cause.UNSTACKABLE, [(below,)])
    # A grid is checked once the whole plan is known.
    if not space.snaps and not space.is_steady(block):
        raise work.stuck(Cause.UNSUPPORTED, [(space.spot_of(block),)], objects=((block,),))
    spot = space.add(block)
    if spot[2] > 1 and (tipping := space.toppling(spot)):
        gap = work.stuck(Cause.TOPPLES, [(tipping,)])
        space.lift(spot)
        if not space.toppling(tipping):  # Otherwise it stands, and was only measured badly.
            raise gap
        space.add(block)
    return spot


def set_aside(work: Workspace, load: Iterable[Placement]) -> None:
    """Put each on the ground near where it lay, apart from other things if there is room."""
    space, carried = work.space, work.space.carried
    for origin, item in load:
        # It goes first, so its place must be free before anything else has moved.
        at_first = work.world.space.copy()
        space.carried = at_first.carried = item
        if (spot := _spot_aside(space, at_first, origin)) is None:
            raise work.stuck(Cause.NO_ROOM)
        rest(work, [(spot, item)])
        work.set_aside.add(item.key)
    space.carried = carried


def _spot_aside(space: Space, at_first: Space, origin: Spot) -> Spot | None:
    near = islice(ground_around(space, origin), _SPOTS_NEAR)
    clear = (s for s in near if max(abs(s[0] - origin[0]), abs(s[1] - origin[1])) > 1)
    tries = chain(filter(space.is_apart, clear), free_ground(space, origin))
    return next(filter(at_first.is_roomy, tries), None) or next(free_ground(space, origin), None)
