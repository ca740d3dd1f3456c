"""Runs a program on a scene, and returns its plan or its gap."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.ambiguity import Alternatives
from iglu_clarifier.planning.gap import Cause, Gap, GapFound
from iglu_clarifier.planning.plan import IN_PLACE, Plan, Referents
from iglu_clarifier.planning.sequencing import NoSequence, changed_cells, sequence
from iglu_clarifier.planning.steps import RUNNERS
from iglu_clarifier.planning.steps.undo import CHANGED_SINCE, take_back
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.geometry import COMPASS, DOWN, UP, Spot, add
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.operation import Operation, Operations

# A binding takes time in proportion to the scene, so a crowded scene gets fewer of them.
_MAX_BINDINGS = 24
_MIN_BINDINGS = 3
_MAX_BLOCKS_READ = 3000
_AXES = 2
_NO_REFERENTS = Referents()
# In metres. No robot is sent to move an object by less.
_UNMOVED = 0.0005
_UNTURNED = 0.02


def interpret(
    program: s.Program, world: World, referents: Referents = _NO_REFERENTS, corrects: bool = False
) -> Plan | Gap:
    """A program that `corrects` the last build runs as if that had not been built."""
    cost = (len(world.items) + 1) * world.space.cost
    budget = min(_MAX_BINDINGS, max(_MIN_BINDINGS, _MAX_BLOCKS_READ // cost))

    def read(script: Sequence[int], loosened: int) -> tuple[Workspace, Gap | None]:
        work = new_workspace(world, program.steps, referents)
        work.script, work.max_options, work.loosened = script, budget + 1, loosened
        return work, run_steps(work, corrects)

    # Blocks touch if the gripper has room to build them so. Otherwise they get gaps.
    for loosened in range(_AXES + 1):
        work = Alternatives(partial(read, loosened=loosened), budget).outcome()
        result = work if isinstance(work, Gap) else _plan(work)
        is_cramped = isinstance(result, Gap) and result.cause is Cause.CRAMPED
        if isinstance(work, Gap) or not (work.is_tight and is_cramped):
            break
    return result


def new_workspace(world: World, steps: tuple[s.Step, ...], referents: Referents) -> Workspace:
    next_key = max(world.next_key, max(world.items, default=-1) + 1)
    space = world.space.copy()
    return Workspace(world, space, world.facing, steps, steps[0], referents, next_key, world.items)


def run_steps(work: Workspace, corrects: bool = False) -> Gap | None:
    handled: set[int | None] = set()
    try:
        if corrects:
            take_back(work, work.world.builds[-1], lenient=True)
            if work.world.meddled_with:
                work.assume(CHANGED_SINCE)
        for step in work.steps:
            work.step, work.settled, before = step, {}, work.referents
            work.space.spacing, work.lifted_from = (None, None), ()
            earlier = len(work.forms)
            RUNNERS[type(step)](work, step)
            handled |= _drop_outdated_forms(work, earlier, handled)
            if not isinstance(step, s.Face | s.Stand):
                work.edited, after = True, work.referents
                named = after.touched + (
                    after.reference if after.reference is not before.reference else ()
                )
                keys = work.left_behind.union(key for key, _ in named if key is not None)
                work.remember(spoken_of=keys, vague=False, vacated=work.lifted_from)
                work.left_behind = frozenset()
    except GapFound as found:
        return found.gap
    return None


def _drop_outdated_forms(
    work: Workspace, earlier: int, handled: set[int | None]
) -> set[int | None]:
    """Keeps "taken apart" and its like only for blocks that no other step has taken up.

    `earlier` forms and `handled` keys are from before this step. Returns the keys that it lifted.
    """
    lifted = {key for key, _ in work.lifted_from}
    work.forms = [
        form
        for n, form in enumerate(work.forms)
        if form.name not in IN_PLACE or (lifted if n < earlier else handled).isdisjoint(form.keys)
    ]
    return lifted


def _plan(work: Workspace) -> Plan | Gap:
    world, final = work.world, {item.key: item for item in work.space.items.values()}
    operations, renamed = _operations(world.items, final)
    if world.space.snaps and world.gravity and (gap := _toppling(work, operations)):
        return gap
    try:
        steps, obstacles = sequence(operations, world)
    except NoSequence as stuck:
        return _without_room(work, stuck)
    turned = next((name for name, way in COMPASS.items() if way == work.lasting_facing), None)
    if not steps and (work.edited or turned is None):
        return replace(work.gap(Cause.NO_CHANGE), after_edits=False)
    final = {renamed.get(key, key): b.with_key(renamed.get(key, key)) for key, b in final.items()}
    order = {renamed.get(key, key): n for n, key in enumerate(work.placed)}
    build = sorted(_operations(work.base, final)[0], key=lambda op: order.get(op.key, -1))
    return Plan(
        steps,
        operations,
        _with_keys(work.referents, renamed),
        work.undone,
        tuple(build),
        tuple(dict.fromkeys(work.assumptions)),
        frozenset(work.set_aside),
        turned,
        obstacles,
        is_final=any(op.after is None and not world.supplies(op.block) for op in operations),
        forms=tuple(f._replace(keys=tuple(renamed.get(k, k) for k in f.keys)) for f in work.forms),
        redoes=work.redone,
    )


def _without_room(work: Workspace, stuck: NoSequence) -> Gap:
    """The gap names the step that handles the object, which an answer is for."""
    if stuck.block is None:
        return work.gap(stuck.cause)
    space = work.world.space if stuck.cause is Cause.ENCLOSED else work.space
    spot = next((spot for spot, item in space.items.items() if item == stuck.block), None)
    work.step = work.authors.get(spot, work.step) if spot else work.step
    return work.gap(stuck.cause, objects=((stuck.block,),), after_edits=False)


def _operations(
    before: Mapping[int, Block], after: Mapping[int, Block]
) -> tuple[Operations, dict[int, int]]:
    """The net change, and the keys of new objects for which an old one just like them can stay."""
    gone = {block: key for key, block in before.items() if key not in after}
    renamed = {
        key: gone.pop(item) for key, item in after.items() if key not in before and item in gone
    }
    operations = [Operation(block, None) for block in gone]
    for key, item in after.items():
        old = before.get(key)
        if key not in renamed and old is not item and not (old and _stays(old, item)):
            operations.append(Operation(old, item))
    return tuple(operations), renamed


def _stays(before: Block, after: Block) -> bool:
    if before.position is None or after.position is None:
        return before.cell == after.cell
    turned = abs(math.sin((before.yaw or 0.0) - (after.yaw or 0.0))) > _UNTURNED
    return math.dist(before.position, after.position) < _UNMOVED and not turned


def _with_keys(referents: Referents, renamed: Mapping[int, int]) -> Referents:
    touched = tuple(
        m._replace(key=renamed.get(m.key, m.key)) if m.key is not None else m
        for m in referents.touched
    )
    placed = tuple(renamed.get(key, key) for key in referents.placed)
    return replace(referents, touched=touched, placed=placed)


def _toppling(work: Workspace, operations: Operations) -> Gap | None:
    """What would be left in the air. The gap names the step at fault, which an answer is for."""
    items, start = work.space.items, work.world.space.items
    gone, new = changed_cells(operations)
    changed = {block.cell for block in (*gone, *new)}

    def gap(cause: Cause, at: Block, about: Spot) -> Gap:
        work.step = work.authors.get(at.cell, work.steps[-1])
        return work.gap(cause, [(about,)], after_edits=False)

    for block in reversed(gone):
        # With no feeder, the gripper lifts a load off and puts it back.
        held, above = work.world.has_feeder or block.cell not in items, add(block.cell, UP)
        if above in start and above not in changed and held and start[above].key not in work.placed:
            return gap(Cause.LOAD_BEARING, block, above)
    for block in new:
        if block.z > 0 and add(block.cell, DOWN) not in items:
            return gap(Cause.UNSUPPORTED, block, block.cell)
    return None
