"""Between the core's types and ROS messages."""

from __future__ import annotations

import math
import time
from itertools import zip_longest
from typing import Any

from geometry_msgs.msg import Point, Pose, Quaternion

from iglu_clarifier import action, msg
from iglu_clarifier.dialogue.state import Said
from iglu_clarifier.faults import fault_of
from iglu_clarifier.language.utterance import MAX_COMMAND_CHARS
from iglu_clarifier.nodes.fields import ranking_messages
from iglu_clarifier.perception.intake import to_world
from iglu_clarifier.perception.tracking import View
from iglu_clarifier.scene.description import describe
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.scene.grid import Cell, cell_center
from iglu_clarifier.scene.objects import Block, Edit, Edits
from iglu_clarifier.supervisor.ports import Report


def _pose(position: tuple[float, ...], orientation: tuple[float, ...]) -> Any:
    return Pose(
        position=Point(**dict(zip("xyz", position, strict=True))),
        orientation=Quaternion(**dict(zip("xyzw", orientation, strict=True))),
    )


def grid_pose(frame: GridFrame, position: tuple[float, ...]) -> Any:
    return _pose(position, (0.0, 0.0, math.sin(frame.yaw / 2), math.cos(frame.yaw / 2)))


def cell_pose(frame: GridFrame, cell: Cell) -> Any:
    return grid_pose(frame, frame.center_of(cell))


def pose_of(frame: GridFrame, item: Block | Edit) -> Any:
    """Its true pose where it has one, and otherwise the centre of its cell."""
    center = item.position or cell_center(item.cell, frame.cell_size)
    return _pose(*to_world(frame, center, item.yaw or 0.0))


def _cell(cell: Cell) -> Any:
    return msg.Cell(x=cell[0], y=cell[1], z=cell[2])


def scene_message(header: Any, view: View, frame: GridFrame) -> Any:
    blocks = []
    for block in view.scene.blocks:
        seen = view.detection_of(block)
        assert seen is not None
        pose = pose_of(frame, block) if block.position else _pose(seen.position, seen.orientation)
        blocks.append(
            msg.SceneBlock(id=seen.id, color=block.color, cell=_cell(block.cell), pose=pose)
        )
    return msg.Scene(
        header=header,
        origin=grid_pose(frame, frame.origin),
        cell_size=frame.cell_size,
        grid_size=_cell(frame.grid.size),
        blocks=blocks,
        description=describe(view.scene),
        rejected=list(view.rejected),
    )


def _plan(plan: Edits, view: View, frame: GridFrame) -> list[Any]:
    return [
        msg.Edit(
            op=edit.op,
            color=edit.color,
            cell=_cell(edit.cell),
            pose=pose_of(frame, edit),
            block_id=seen.id if (seen := view.detection_of(edit)) else "",
        )
        for edit in plan
    ]


def _dialogue(said: Said) -> list[Any]:
    pairs = zip_longest(said.questions, said.answers, fillvalue="")
    return [msg.Exchange(question=question, answer=answer) for question, answer in pairs]


def verdict_message(header: Any, report: Report, frame: GridFrame) -> Any:
    utterance = report.utterance
    # An over-long command is an error; its start is enough to recognise it by.
    text = utterance.text[: MAX_COMMAND_CHARS + 1]
    message = msg.Verdict(header=header, id=utterance.id, utterance=text, command=text)
    if report.turn is not None:
        verdict = report.turn.verdict
        message.command, message.dialogue = report.turn.said.command, _dialogue(report.turn.said)
        message.decision, message.category = verdict.decision, verdict.category
        message.ask_probability = float(verdict.ask_probability)
        message.question, message.program = verdict.question or "", verdict.program or ""
        message.ranking = ranking_messages(verdict.ranking)
        if verdict.plan is not None and report.view is not None:
            message.has_plan, message.plan = True, _plan(verdict.plan, report.view, frame)
    if report.error is not None:
        message.decision = msg.Verdict.ERROR
        message.error_code, message.error_msg = int(fault_of(report.error)), str(report.error)
    message.goal_sent = report.goal_sent
    message.generator_time = utterance.waited.get("generator", 0.0)
    message.ranker_time = utterance.waited.get("ranker", 0.0)
    message.total_time = time.perf_counter() - utterance.started
    return message


def prompt_message(header: Any, report: Report, frame: GridFrame) -> Any:
    """None for a verdict that has no choices, proposal or reply."""
    verdict = report.turn.verdict if report.turn and not report.error else None
    if verdict is None or not (verdict.choices or verdict.proposal or verdict.reply):
        return None
    return msg.Prompt(
        header=header,
        verdict_id=report.utterance.id,
        choices=list(verdict.choices),
        proposal=_plan(verdict.proposal or (), report.view, frame) if report.view else [],
        reply=verdict.reply or "",
    )


def goal_message(header: Any, report: Report, frame: GridFrame) -> Any:
    assert report.view is not None
    verdict = verdict_message(header, report, frame)
    shared = ("header", "command", "dialogue", "has_plan", "plan", "program")
    return action.Execute.Goal(
        verdict_id=verdict.id,
        scene=scene_message(header, report.view, frame),
        **{name: getattr(verdict, name) for name in shared},
    )
