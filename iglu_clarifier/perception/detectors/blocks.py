"""This package's own BlockArray."""

from __future__ import annotations

from typing import Any

from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.detectors.base import Detector, Frame, pose_of
from iglu_clarifier.perception.poses import seconds


class Blocks(Detector):
    message_type = "iglu_clarifier/msg/BlockArray"

    def read(self, message: Any, now: float) -> Frame:
        stamp, frame_id = (
            seconds(message.header.stamp),
            message.header.frame_id or self.grid.frame_id,
        )
        return Frame(
            stamp,
            [
                Detection(b.id, b.color, *pose_of(b.pose), frame_id=frame_id, stamp=stamp)
                for b in message.blocks
            ],
            camera=frame_id,
        )


DETECTORS = {"blocks": Blocks}
