"""Reads a goal for the arm, with every object at its pose along the grid's axes."""

from __future__ import annotations

import math
from typing import Any

from iglu_clarifier.arm.task import Task
from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.nodes.incoming import SceneReader, paired
from iglu_clarifier.perception.poses import Pose
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.scene.grid import nearest_cell
from iglu_clarifier.scene.objects import MAX_BLOCKS_IN_METRES, Block
from iglu_clarifier.scene.operation import Operation
from iglu_clarifier.scene.vocabulary import CUBE, SiteName, Thing, Vocabulary, built_in


def task_of(request: Any) -> Task:
    """From an Execute goal or a Rehearse request. Raises InputError."""
    scene, reader = request.scene, SceneReader(request.scene)
    if request.header.frame_id != reader.frame.frame_id:
        raise InputError(
            f"it is in the frame {quoted(request.header.frame_id)}, and its scene is not"
        )
    ends = ([e and _block(e, reader.frame) for e in pair] for pair in paired(request.plan))
    operations = tuple(Operation(before, after) for before, after in ends)
    if any(op.after and op.after.cell not in reader.frame.grid for op in operations):
        raise InputError("it goes beyond the grid")
    # The message tells which shapes are round or hold others, and not which have a flat top.
    known, told = built_in().things, reader.vocabulary().things
    things = {
        name: Thing(stackable=known.get(name, each).stackable, holds=each.holds, round=each.round)
        for name, each in {**known, **told}.items()
    }
    blocked = tuple((cell.x, cell.y, cell.z) for cell in scene.obstacles)
    return Task(reader.frame, Vocabulary({}, things, {}), objects_of(scene), operations, blocked)


def objects_of(scene: Any) -> tuple[Block, ...]:
    if len(scene.blocks) > MAX_BLOCKS_IN_METRES:
        raise InputError(f"its scene has over {MAX_BLOCKS_IN_METRES} objects")
    frame = SceneReader(scene).frame
    blocks = tuple(_block(each, frame) for each in scene.blocks)
    if scene.in_metres:
        return blocks
    # A person may have set a block down askew. Its height is known better than it is seen.
    return tuple(
        block.posed((*(block.position or ())[:2], (item.cell.z + 0.5) * frame.cell_size), block.yaw)
        for block, item in zip(blocks, scene.blocks, strict=True)
    )


def _block(item: Any, frame: GridFrame) -> Block:
    pose, size = Pose.of(item.pose.position, item.pose.orientation), item.size
    position = frame.from_world(pose.position)
    if not math.isfinite(sum(position) + pose.yaw):
        raise InputError("a pose in it is not finite")
    return Block(
        *nearest_cell(position, frame.cell_size),
        SiteName(item.color),
        shape=SiteName(item.shape or CUBE),
        position=position,
        yaw=pose.yaw - frame.yaw,
        size=(size.x, size.y, size.z) if size.x else (frame.cell_size,) * 3,
    )
