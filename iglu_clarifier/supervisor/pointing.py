"""Reads what a person points at from messages, by their field names."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from iglu_clarifier.perception.poses import Locate, Pose
from iglu_clarifier.scene.frame import GridFrame, Point
from iglu_clarifier.scene.objects import three_numbers
from iglu_clarifier.scene.pointing import Pointing
from iglu_clarifier.supervisor.ports import Utterance


def clicked_point(message: Any, frame: GridFrame, locate: Locate) -> Point:
    """From a PointStamped, as RViz sends it, along the grid's axes. Raises InputError."""
    at, source = message.point, message.header.frame_id.lstrip("/")
    point = three_numbers((at.x, at.y, at.z), "a clicked point")
    if source not in ("", frame.frame_id):
        point = locate(frame.frame_id, source, 0.0).then(Pose(point)).position
    return frame.from_world(point)


def _typed_utterance(message: Any) -> Utterance:
    """From a PointedCommand."""
    pointing = Pointing.of(message)
    given = pointing if pointing != Pointing() else None
    return Utterance(message.text, pointing=given, command_id=message.id, typed=True)


def console_utterance(message: Any) -> Utterance:
    """From a PointedCommand, or from a HeardCommand, which may be talk in the room."""
    if not hasattr(message, "command"):
        return _typed_utterance(message)
    return replace(_typed_utterance(message.command), typed=False, doubtful=message.doubtful)
