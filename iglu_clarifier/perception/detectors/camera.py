"""This package's own camera node."""

from __future__ import annotations

from typing import Any

from iglu_clarifier.errors import InputError, printable
from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.detectors.base import Detector, Frame, MovedError, pose_of, size_of
from iglu_clarifier.perception.labels import Label
from iglu_clarifier.perception.poses import seconds
from iglu_clarifier.scene.vocabulary import UNKNOWN


class Objects(Detector):
    message_type = "iglu_clarifier/msg/Objects"

    def read(self, message: Any, now: float) -> Frame:
        if message.problem:
            raise (MovedError if message.has_moved else InputError)(printable(message.problem))
        frame = Frame(seconds(message.header.stamp), camera=message.header.frame_id)
        names = self.labels.vocabulary

        def seen(item: Any, label: Label) -> Detection:
            return Detection(
                "", label, *pose_of(item.pose), size_of(item.size), frame.camera, frame.stamp
            )

        for item in message.objects:
            color = UNKNOWN if item.color == UNKNOWN else names.color_named(item.color)
            frame.detections.append(seen(item, Label(color, names.shape_named(item.shape))))
        frame.obstacles = [seen(item, Label("")) for item in message.obstacles]
        return frame


DETECTORS = {"camera": Objects}
