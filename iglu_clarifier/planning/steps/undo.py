"""`undo`: the inverse operations of the last builds."""

from __future__ import annotations

import math

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause, GapFound
from iglu_clarifier.planning.handling import lift, loads_on, place_exactly
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.identity import same_place
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.operation import Operation, Operations
from iglu_clarifier.scene.space import Item

CHANGED_SINCE = "The table has changed since."


def undo(world: World, step: s.Undo) -> None:
    builds = world.stage.builds[: len(world.stage.builds) - world.undone]
    while builds and not any(_shows(world, operation) for operation in builds[-1]):
        world.assume("Nothing stands of my last job, so this is about the one before.")
        builds, world.undone = builds[:-1], world.undone + 1
    count = len(builds) if step.builds is None else step.builds
    if not 0 < count <= len(builds) or world.placed:
        raise world.stuck(Cause.NO_PAST, wanted=len(builds))
    if world.undone + count > world.stage.undisturbed and not any(world.assumptions):
        world.assume(CHANGED_SINCE)
    for build in reversed(builds[-count:]):
        take_back(world, build)


def take_back(world: World, build: Operations, lenient: bool = False) -> None:
    """Put the build's objects back. One that is `lenient` leaves out what cannot be fetched."""
    space, returning = world.space, []
    for op in build:
        spot = space.spots.get(op.key)
        if spot is not None and _not_begun(op, space.items[spot].block):
            continue  # The robot was stopped before it got that far.
        if spot is None and op.before and (op.after or not world.stage.supplies(op.before)):
            if not lenient:
                raise world.stuck(Cause.IRREVERSIBLE, objects=((op.before,),))
            world.assume(f"I cannot bring the {op.before.noun} back.")
        elif spot is not None or op.before:
            returning.append(op)
    spots = [space.spots[op.key] for op in returning if op.key in space.spots]
    if load := loads_on(world, spots):
        raise world.stuck(Cause.IRREVERSIBLE, [load[:1]])
    lift(world, spots)
    earlier = [Item(op.key, op.before) for op in returning if op.before]
    try:
        for item in sorted(earlier, key=lambda item: world.stage.scene.center_of(item.block)[2]):
            world.authors[place_exactly(world, item)] = world.step
    except GapFound as found:
        raise world.stuck(Cause.IRREVERSIBLE, found.gap.units) from found
    world.undone += 1
    world.base = {item.key: item for item in space.items.values()}
    if not lenient:
        world.remember(touched=world.mentions(space.spots[item.key] for item in earlier))


def _shows(world: World, operation: Operation) -> bool:
    """Whether the object is not as it was before the operation."""
    spot = world.space.spots.get(operation.key)
    if spot is None:
        return operation.before is not None
    return not _not_begun(operation, world.space.items[spot].block)


def _not_begun(operation: Operation, now: Block) -> bool:
    before, after = operation.before, operation.after
    if before is None or not same_place(now, before):
        return False
    # After a move of a few millimetres, it is near both ends.
    ends = (before.position, after.position if after else None)
    if now.position is None or ends[0] is None or ends[1] is None:
        return True
    return math.dist(now.position, ends[0]) < math.dist(now.position, ends[1])


STEPS = {s.Undo: undo}
