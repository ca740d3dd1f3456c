"""Reads an Execute goal, by its field names. One that does not fit this table is a BuildError."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from iglu_clarifier.errors import InputError, printable
from iglu_clarifier.nodes.incoming import paired
from iglu_clarifier.perception.poses import Pose
from iglu_clarifier.scene.frame import Point
from iglu_clarifier.scene.grid import Cell
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.operation import Operation, Operations, as_edits
from iglu_clarifier.sim import layout
from iglu_clarifier.sim.failure import BuildError, Code
from iglu_clarifier.sim.layout import FRAME
from iglu_clarifier.sim.piece import Piece
from iglu_clarifier.sim.rearrangement import Move


def grid_plan(goal: Any) -> tuple[Scene, Operations]:
    """For `stock: feeder`: the scene, and operations that fit it, each end with its position."""

    def block(edit: Any) -> Block | None:
        return edit and Block(*_cell(edit), edit.color, position=_center(edit))

    with _checking(goal):
        if any(FRAME.cell_at(_center(edit)) != _cell(edit) for edit in goal.plan):
            raise InputError("it is for another grid")
        plan = tuple(Operation(*map(block, pair)) for pair in paired(goal.plan))
        scene = Scene((Block(*_cell(b), b.color) for b in goal.scene.blocks), FRAME.grid.size)
        scene.apply(replace(edit, position=None) for edit in as_edits(plan, scene))
        for new in (step.block for step in plan if step.before is None):
            if new.color not in layout.SUPPLY:
                raise InputError(f"the supply has no {new.color} blocks")
        return scene, plan


def table_plan(goal: Any) -> tuple[list[Piece], list[Move]]:
    """For `stock: table`: the scene, and each removal with the placement that follows it."""
    with _checking(goal):
        moves: list[Move] = []
        for pair in paired(goal.plan):
            source, target = (edit and piece_of(edit.block_id, edit) for edit in pair)
            for piece in filter(None, (source, target)):
                if not (layout.is_on_grid(piece.position) and math.isfinite(piece.yaw)):
                    raise InputError("it goes beyond my reach")
            if source is None:
                raise InputError(f"I have no new {printable(target.name)} to place")
            moves.append(Move(source, target))
        return [piece_of(block.id, block) for block in goal.scene.blocks], moves


def piece_of(name: str, item: Any) -> Piece:
    """From any message with a `color` and a `pose`. A Block has its shape in its colour."""
    pose, label = Pose.of(item.pose.position, item.pose.orientation), item.color
    piece = Piece.labelled(name, label, pose.position, pose.yaw)
    return piece._replace(shape=getattr(item, "shape", "") or piece.shape)


@contextmanager
def _checking(goal: Any) -> Iterator[None]:
    if not goal.has_plan:
        raise BuildError(Code.UNKNOWN, "This robot needs a plan.")
    try:
        if goal.header.frame_id != FRAME.frame_id:
            raise InputError("it is for another grid")
        yield
    except InputError as error:
        raise BuildError(Code.UNREACHABLE, f"I cannot follow that plan: {error}.") from error


def _cell(item: Any) -> Cell:
    return (item.cell.x, item.cell.y, item.cell.z)


def _center(item: Any) -> Point:
    return (item.pose.position.x, item.pose.position.y, item.pose.position.z)
