"""`undo`, `redo` and `restore`: objects go back to where they were."""

from __future__ import annotations

import math

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause, GapFound
from iglu_clarifier.planning.handling import lift, named_units, note_placed, place_exactly
from iglu_clarifier.planning.selection import cells_of
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.identity import same_place
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.operation import Operation, Operations

CHANGED_SINCE = "The table has changed since."
# In radians.
_TURNED = 0.02


def undo(work: Workspace, step: s.Undo) -> None:
    builds = work.world.builds[: len(work.world.builds) - work.undone]
    while builds and not any(_shows(work, operation) for operation in builds[-1]):
        work.assume("Nothing stands of my last job, so this is about the one before.")
        builds, work.undone = builds[:-1], work.undone + 1
    count = len(builds) if step.builds is None else step.builds
    if not 0 < count <= len(builds) or work.placed:
        raise work.stuck(Cause.NO_PAST, wanted=len(builds))
    if work.undone + count > work.world.undisturbed and not any(work.assumptions):
        work.assume(CHANGED_SINCE)
    for build in reversed(builds[-count:]):
        take_back(work, build)


def redo(work: Workspace, step: s.Redo) -> None:
    undone = work.world.undone[: len(work.world.undone) - work.redone]
    if not 0 < step.builds <= len(undone) or work.edited:
        raise work.stuck(Cause.NO_PAST, wanted=len(undone))
    if work.world.meddled_with:
        work.assume(CHANGED_SINCE)
    for build in reversed(undone[-step.builds :]):
        blocks = _put_back(work, tuple(Operation(op.after, op.before) for op in build))
        work.redone += 1
        if blocks:
            note_placed(work, blocks)


def restore(work: Workspace, step: s.Restore) -> None:
    """Each goes to where it lay before the last build that moved it."""
    items = work.space.items
    if step.blocks == s.IT and work.referents.touched:  # It may have left the table.
        keys = [key for key, _ in work.referents.touched]
    else:
        keys = [items[spot].key for spot in cells_of(named_units(work, step.blocks))]
    last = {op.key: op for build in work.world.builds for op in build if op.before}
    if not (moved := tuple(last[key] for key in keys if key in last)):
        raise work.stuck(Cause.NOT_MOVED)
    if blocks := _put_back(work, moved):
        note_placed(work, blocks)


def take_back(work: Workspace, build: Operations, lenient: bool = False) -> None:
    """Undo one build. One that is `lenient` leaves out what cannot be fetched."""
    earlier = _put_back(work, build, lenient)
    work.undone += 1
    work.base = {item.key: item for item in work.space.items.values()}
    if not lenient:
        work.remember(touched=work.mentions(work.space.spots[item.key] for item in earlier))


def _put_back(work: Workspace, build: Operations, lenient: bool = False) -> list[Block]:
    """Reverse these operations, and return the objects that are thereby set down."""
    space, returning = work.space, []
    for op in build:
        spot = space.spots.get(op.key)
        if spot is not None and _not_begun(op, space.items[spot]):
            continue  # The robot was stopped before it got that far.
        if spot is None and op.before and (op.after or not work.world.supplies(op.before)):
            if not lenient:
                raise work.stuck(Cause.IRREVERSIBLE, objects=((op.before,),))
            work.assume(f"I cannot bring the {op.before.noun} back.")
        elif spot is not None or op.before:
            returning.append(op)
    spots = [space.spots[op.key] for op in returning if op.key in space.spots]
    # What rests on them must stand afterwards where it stands now, as after a swap beneath it.
    load = {spot: space.items[spot] for spot in space.all_on(spots)}
    lift(work, [*spots, *load])
    earlier = [op.before for op in returning if op.before]
    for item in sorted([*earlier, *load.values()], key=lambda b: work.world.scene.center_of(b)[2]):
        is_load = item in load.values()
        try:
            if is_load and not space.is_steady(item):
                raise work.stuck(Cause.UNSUPPORTED)
            work.authors[place_exactly(work, space.eased(item))] = work.step
        except GapFound as found:
            units = [(space.spot_of(item),)] if is_load else found.gap.units
            evidence = {"objects": ((item,),)} if is_load else {}
            raise work.stuck(Cause.IRREVERSIBLE, units, **evidence) from found
    return earlier


def _shows(work: Workspace, operation: Operation) -> bool:
    """Whether the object is not as it was before the operation."""
    spot = work.space.spots.get(operation.key)
    if spot is None:
        return operation.before is not None
    return not _not_begun(operation, work.space.items[spot])


def _not_begun(operation: Operation, now: Block) -> bool:
    before, after = operation.before, operation.after
    if before is None or not same_place(now, before):
        return False
    if after and same_place(before, after) and abs(operation.turn) > _TURNED:
        turned = Operation(before, now).turn
        return abs(math.remainder(turned, math.pi)) < abs(
            math.remainder(turned - operation.turn, math.pi)
        )
    # After a move of a few millimetres, it is near both ends.
    ends = (before.position, after.position if after else None)
    if now.position is None or ends[0] is None or ends[1] is None:
        return True
    return math.dist(now.position, ends[0]) < math.dist(now.position, ends[1])


STEPS = {s.Undo: undo, s.Redo: redo, s.Restore: restore}
