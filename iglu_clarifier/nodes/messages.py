"""From the core's types to ROS messages."""

from __future__ import annotations

import time
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

from geometry_msgs.msg import Point, Pose, Quaternion, Vector3
from std_msgs.msg import ColorRGBA

from iglu_clarifier import action, msg
from iglu_clarifier.dialogue.state import Said
from iglu_clarifier.faults import fault_of
from iglu_clarifier.language.utterance import MAX_COMMAND_CHARS
from iglu_clarifier.nodes.fields import ranking_messages
from iglu_clarifier.perception import poses
from iglu_clarifier.perception.view import View
from iglu_clarifier.scene.description import describe
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.scene.grid import Cell, cell_center
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.operation import Operations
from iglu_clarifier.supervisor.focus import Focus
from iglu_clarifier.supervisor.ports import Report


def _pose(position: tuple[float, ...], orientation: tuple[float, ...]) -> Any:
    return Pose(
        position=Point(**dict(zip("xyz", position, strict=True))),
        orientation=Quaternion(**dict(zip("xyzw", orientation, strict=True))),
    )


def grid_pose(frame: GridFrame, position: tuple[float, float, float]) -> Any:
    return _pose(*poses.Pose.upright(position, frame.yaw))


def pose_of(frame: GridFrame, item: Block) -> Any:
    """Its true pose where it has one, and otherwise the centre of its cell."""
    center = item.position or cell_center(item.cell, frame.cell_size)
    return _pose(*poses.Pose.upright(frame.to_world(center), frame.yaw + (item.yaw or 0.0)))


def _cell(cell: Cell) -> Any:
    return msg.Cell(x=cell[0], y=cell[1], z=cell[2])


def _object_fields(block: Block, view: View, frame: GridFrame) -> dict[str, Any]:
    """What an Edit and a SceneBlock share."""
    x, y, z = view.scene.size_of(block, view.vocabulary)
    size, pose = Vector3(x=x, y=y, z=z), pose_of(frame, block)
    return dict(color=block.color, shape=block.shape, cell=_cell(block.cell), pose=pose, size=size)


def _scene_blocks(blocks: Iterable[Block], view: View, frame: GridFrame) -> list[Any]:
    found = []
    for block in blocks:
        found.append(message := msg.SceneBlock(**_object_fields(block, view, frame)))
        if seen := view.detection_of(block):
            message.id = seen.id
            if block.position is None:
                message.pose = _pose(frame.to_world(seen.position), seen.orientation)
    return found


def scene_message(header: Any, view: View, frame: GridFrame, facing: str) -> Any:
    colors, things = view.vocabulary.colors, view.vocabulary.things
    return msg.Scene(
        header=header,
        origin=grid_pose(frame, frame.origin),
        cell_size=frame.cell_size,
        grid_size=_cell(frame.grid.size),
        blocks=_scene_blocks(view.shown.blocks, view, frame),
        description=describe(view.shown),
        rejected=list(view.rejected),
        obstacles=[_cell(cell) for cell in sorted(view.obstacles)],
        in_metres=view.scene.in_metres,
        facing=facing,
        colors=list(colors),
        rgb=[rgba(color.rgb) for color in colors.values()],
        round_shapes=[name for name, thing in things.items() if thing.round],
        container_shapes=[name for name, thing in things.items() if thing.holds],
    )


def rgba(rgb: Iterable[float], alpha: float = 1.0) -> Any:
    red, green, blue = map(float, rgb)
    return ColorRGBA(r=red, g=green, b=blue, a=alpha)


def edit_messages(steps: Operations, view: View, frame: GridFrame) -> list[Any]:
    edits, ids = [], dict[int, str]()
    for step in steps:
        if step.key not in ids:  # One that was parked is no longer where it was seen.
            seen = view.detection_of(step.before) if step.before else None
            ids[step.key] = seen.id if seen else ""
        for op, block in ((msg.Edit.REMOVE, step.before), (msg.Edit.PLACE, step.after)):
            if block is not None:
                fields = _object_fields(block, view, frame)
                edits.append(msg.Edit(op=op, block_id=ids[step.key], **fields))
    return edits


def focus_message(focus: Focus, view: View, frame: GridFrame) -> Any:
    return msg.Focus(
        id=focus.id,
        asks=focus.asks,
        choices=list(focus.choices),
        click=focus.click,
        labels=[
            msg.Label(text=text, objects=_scene_blocks(blocks, view, frame))
            for text, blocks in focus.labels
        ],
        about=_scene_blocks(focus.about, view, frame),
        empty_cells=[_cell(cell) for cell in focus.empty_cells],
        plan=edit_messages(focus.plan, view, frame),
    )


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
        message.reader = report.turn.reader
        message.llm = [msg.Advice(**vars(each)) for each in report.turn.advice]
    if report.turn is not None and report.error is None:
        turn, verdict = report.turn, report.turn.verdict
        edits = edit_messages(turn.steps, report.view, frame) if report.view else []
        if verdict.plan is not None:
            message.has_plan, message.plan = True, edits
        else:
            message.proposal = edits
        message.choices, message.reply = list(verdict.choices), verdict.reply or ""
        message.summary, message.unaccounted = turn.summary, list(turn.unaccounted)
    if report.error is not None:
        message.decision = msg.Verdict.ERROR
        message.error_code, message.error_msg = int(fault_of(report.error)), str(report.error)
    message.command_id, message.from_service = utterance.command_id, not utterance.spoken
    message.goal_sent = report.goal_sent
    message.generator_time = utterance.waited.get("generator", 0.0)
    message.ranker_time = utterance.waited.get("ranker", 0.0)
    message.total_time = time.perf_counter() - utterance.started
    return message


def goal_message(header: Any, report: Report, frame: GridFrame, facing: str) -> Any:
    assert report.view is not None
    verdict = verdict_message(header, report, frame)
    shared = ("header", "command", "dialogue", "has_plan", "plan", "program")
    return action.Execute.Goal(
        verdict_id=verdict.id,
        scene=scene_message(header, report.view, frame, facing),
        **{name: getattr(verdict, name) for name in shared},
    )
