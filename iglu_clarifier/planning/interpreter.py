"""Runs a program on a scene, and returns its plan or its gap."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.ambiguity import Readings
from iglu_clarifier.planning.gap import Cause, Gap, GapFound
from iglu_clarifier.planning.plan import Plan, Referents
from iglu_clarifier.planning.sequencing import NoSequence, changed_cells, sequence
from iglu_clarifier.planning.stage import Stage
from iglu_clarifier.planning.steps import RUNNERS
from iglu_clarifier.planning.steps.undo import CHANGED_SINCE, take_back
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.geometry import COMPASS, DOWN, UP, Spot, add
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.operation import Operation, Operations
from iglu_clarifier.scene.space import Item

# A reading takes time in proportion to the scene, so a crowded scene gets fewer of them.
_MAX_READINGS = 24
_MIN_READINGS = 3
_MAX_BLOCKS_READ = 3000
# A reading in metres costs this many times as much.
_COST_IN_METRES = 5
_NO_REFERENTS = Referents()
# In metres. No robot is sent to move an object by less.
_UNMOVED = 0.0005
_UNTURNED = 0.02


def interpret(
    program: s.Program, stage: Stage, referents: Referents = _NO_REFERENTS, corrects: bool = False
) -> Plan | Gap:
    """A program that `corrects` the last build runs as if that had not been built."""
    cost = (len(stage.items) + 1) * (_COST_IN_METRES if stage.scene.in_metres else 1)
    budget = min(_MAX_READINGS, max(_MIN_READINGS, _MAX_BLOCKS_READ // cost))

    def read(script: Sequence[int]) -> tuple[World, Gap | None]:
        world = new_world(stage, program.steps, referents)
        world.script, world.max_options = script, budget + 1
        return world, run_steps(world, corrects)

    outcome = Readings(read, budget).outcome()
    return outcome if isinstance(outcome, Gap) else _plan(outcome)


def new_world(stage: Stage, steps: tuple[s.Step, ...], referents: Referents) -> World:
    next_key = max(stage.next_key, max(stage.items, default=-1) + 1)
    space = stage.space.copy()
    return World(stage, space, stage.facing, steps, steps[0], referents, next_key, stage.items)


def run_steps(world: World, corrects: bool = False) -> Gap | None:
    try:
        if corrects:
            take_back(world, world.stage.builds[-1], lenient=True)
            if world.stage.meddled_with:
                world.assume(CHANGED_SINCE)
        for step in world.steps:
            world.step, world.settled, before = step, {}, world.referents
            RUNNERS[type(step)](world, step)
            if not isinstance(step, s.Face | s.Stand):
                world.edited, after = True, world.referents
                named = after.touched + (
                    after.reference if after.reference is not before.reference else ()
                )
                keys = world.left_behind.union(key for key, _ in named if key is not None)
                world.remember(spoken_of=keys, vague=False)
                world.left_behind = frozenset()
    except GapFound as found:
        return found.gap
    return None


def _plan(world: World) -> Plan | Gap:
    stage, final = world.stage, {item.key: item for item in world.space.items.values()}
    operations, renamed = _operations(stage.items, final)
    if not stage.scene.in_metres and stage.gravity and (gap := _toppling(world, operations)):
        return gap
    try:
        steps, obstacles = sequence(operations, stage)
    except NoSequence as stuck:
        return _without_room(world, stuck)
    turned = next((name for name, way in COMPASS.items() if way == world.lasting_facing), None)
    if not steps and (world.edited or turned is None):
        return replace(world.gap(Cause.NO_CHANGE), after_edits=False)
    final = {
        renamed.get(key, key): Item(renamed.get(key, key), block) for key, block in final.values()
    }
    order = {renamed.get(key, key): n for n, key in enumerate(world.placed)}
    build = sorted(_operations(world.base, final)[0], key=lambda op: order.get(op.key, -1))
    return Plan(
        steps,
        operations,
        _with_keys(world.referents, renamed),
        world.undone,
        tuple(build),
        tuple(dict.fromkeys(world.assumptions)),
        frozenset(world.set_aside),
        turned,
        obstacles,
        is_final=any(op.after is None and not stage.supplies(op.block) for op in operations),
    )


def _without_room(world: World, stuck: NoSequence) -> Gap:
    """The gap names the step that handles the object, which an answer is for."""
    if stuck.block is None:
        return world.gap(stuck.cause)
    space = world.stage.space if stuck.cause is Cause.ENCLOSED else world.space
    spot = next((spot for spot, item in space.items.items() if item.block == stuck.block), None)
    world.step = world.authors.get(spot, world.step) if spot else world.step
    return world.gap(stuck.cause, objects=((stuck.block,),), after_edits=False)


def _operations(
    before: Mapping[int, Item], after: Mapping[int, Item]
) -> tuple[Operations, dict[int, int]]:
    """The net change, and the keys of new objects for which an old one just like them can stay."""
    gone = {item.block: key for key, item in before.items() if key not in after}
    renamed = {
        key: gone.pop(item.block)
        for key, item in after.items()
        if key not in before and item.block in gone
    }
    operations = [Operation(key, block, None) for block, key in gone.items()]
    for key, item in after.items():
        old = before.get(key)
        if key not in renamed and old is not item and not (old and _stays(old.block, item.block)):
            operations.append(Operation(key, old.block if old else None, item.block))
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


def _toppling(world: World, operations: Operations) -> Gap | None:
    """What would be left in the air. The gap names the step at fault, which an answer is for."""
    items, start = world.space.items, world.stage.space.items
    gone, new = changed_cells(operations)
    changed = {block.cell for block in (*gone, *new)}

    def gap(cause: Cause, at: Block, about: Spot) -> Gap:
        world.step = world.authors.get(at.cell, world.steps[-1])
        return world.gap(cause, [(about,)], after_edits=False)

    for block in reversed(gone):
        # With no feeder, the gripper lifts a load off and puts it back.
        held, above = world.stage.has_feeder or block.cell not in items, add(block.cell, UP)
        if above in start and above not in changed and held:
            return gap(Cause.LOAD_BEARING, block, above)
    for block in new:
        if block.z > 0 and add(block.cell, DOWN) not in items:
            return gap(Cause.UNSUPPORTED, block, block.cell)
    return None
