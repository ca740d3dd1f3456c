"""Lifting objects and setting them down, with the checks that every step shares."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.free_spots import free_ground, ground_around
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.selection import cells_of, select
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.geometry import Spot, Unit
from iglu_clarifier.scene.space import Item, Space

# Where an object lay, or is to lie, and that object.
Placement = tuple[Spot, Item]
# So many are tried for a place that is next to nothing. After that, any with room will do.
_SPOTS_NEAR = 100


def named_units(world: World, blocks: s.Blocks, prefer_exposed: bool = False) -> list[Unit]:
    """The objects that a step acts on. All of them are there."""
    space = world.space

    def exposed(tied: list[Unit]) -> list[Unit]:
        return [u for u in tied if all(set(space.load(spot)) <= set(u) for spot in u)]

    usable = exposed if prefer_exposed and world.stage.gravity else None
    units = [unit for part in blocks.parts for unit in select(world, part, usable)]
    if any(spot not in space.items for spot in cells_of(units)):
        raise world.stuck(Cause.UNNAMED, subject=blocks.parts[0])
    return units


def lift(world: World, spots: Sequence[Spot]) -> tuple[list[Placement], list[Placement]]:
    """Take up these objects. With no feeder, also what rests on them, which is given second."""
    space, load = world.space, loads_on(world, spots)
    if load and world.stage.has_feeder:
        if space.tolerance:
            raise world.stuck(Cause.LOAD_BEARING, [load[:1]])
        load = ()  # A later step may clear or hold them, so a grid is checked at the end.
    for spot in (*spots, *load):
        if not (space.role(space.items[spot].block).movable and space.in_reach(spot)):
            raise world.stuck(Cause.IMMOVABLE, [(spot,)])
    world.authors |= dict.fromkeys(spots, world.step)
    lifted, others = ([(spot, space.lift(spot)) for spot in some] for some in (spots, load))
    return lifted, others


def loads_on(world: World, spots: Sequence[Spot]) -> Unit:
    """All else that rests on these objects, directly or not, from the top down."""
    seen, waiting = set(spots), list(spots) if world.stage.is_real_table else []
    for spot in waiting:
        above = [other for other in world.space.load(spot) if other not in seen]
        seen.update(above)
        waiting += above
    return tuple(sorted(seen - set(spots), key=lambda spot: (-spot[2], spot)))


def set_down(world: World, placements: Sequence[Placement]) -> None:
    """Put the objects in their places, and make them what "it" means."""
    spots = rest(world, placements)
    keys = [item.key for _, item in placements]
    moved = set(keys)
    world.placed = [key for key in world.placed if key not in moved] + keys
    world.set_aside -= moved
    last = placements[-1][1].block
    world.remember(touched=world.mentions(spots), placed=tuple(world.placed))
    world.remember(color=last.color, shape=last.shape)


def rest(world: World, placements: Sequence[Placement], restack: bool = False) -> list[Spot]:
    """Put the objects in their places, from the ground up. Gives where each came to lie.

    They are centred on each other and, where they `restack`, on whatever else carries them.
    """
    space = world.space
    centre_on = space.spots if restack else {item.key for _, item in placements}
    if not space.tolerance:
        for spot, _ in placements:
            if not space.is_free(spot):
                raise world.blocked(spot)
    for spot, (key, block) in sorted(placements, key=lambda placement: placement[0][2]):
        if not space.in_reach(spot):
            raise world.blocked(spot)
        world.authors[place_exactly(world, Item(key, space.pose(spot, block, centre_on)))] = (
            world.step
        )
    return [space.spots[item.key] for _, item in placements]


def place_exactly(world: World, item: Item) -> Spot:
    """Add an object that has its pose, unless it would collide, slide off or topple."""
    space, block = world.space, item.block
    if (other := space.collision(block)) is not None:
        raise world.stuck(Cause.OCCUPIED, [(other,)])
    for below in space.supports(block):
        role = space.role(space.items[below].block)
        if not (role.stackable or role.holds):
            raise world.stuck(Cause.UNSTACKABLE, [(below,)])
    if space.tolerance and not space.is_steady(block):
        raise world.stuck(Cause.UNSUPPORTED, [(space.spot_of(block),)], objects=((block,),))
    return space.add(item)


def set_aside(world: World, load: Iterable[Placement]) -> None:
    """Put each on the ground near where it lay, apart from other things if there is room."""
    space, carried = world.space, world.space.carried
    for origin, item in load:
        # It goes first, so its place must be free before anything else has moved.
        at_first = world.stage.space.copy()
        space.carried = at_first.carried = item.block
        if (spot := _spot_aside(space, at_first, origin)) is None:
            raise world.stuck(Cause.NO_ROOM)
        rest(world, [(spot, item)])
        world.set_aside.add(item.key)
    space.carried = carried


def _spot_aside(space: Space, at_first: Space, origin: Spot) -> Spot | None:
    near = islice(ground_around(space, origin), _SPOTS_NEAR)
    clear = (s for s in near if max(abs(s[0] - origin[0]), abs(s[1] - origin[1])) > 1)
    tries = chain(filter(space.is_apart, clear), free_ground(space, origin))
    return next(filter(at_first.is_roomy, tries), None) or next(free_ground(space, origin), None)
