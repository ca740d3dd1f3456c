"""The DetectionArray that yolo_ros publishes on detections_3d."""

from __future__ import annotations

from typing import Any

from iglu_clarifier.errors import InputError
from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.detectors.base import Detector, Frame, pose_of, size_of
from iglu_clarifier.perception.poses import seconds


class Yolo(Detector):
    message_type = "yolo_msgs/msg/DetectionArray"

    def read(self, message: Any, now: float) -> Frame:
        # The header has the camera's frame, and each box the node's target_frame.
        frame = Frame(seconds(message.header.stamp), camera=message.header.frame_id)
        for each in message.detections:
            box = each.bbox3d
            if not box.frame_id:
                raise InputError(
                    "the detections have no 3D boxes; launch yolo_ros with use_3d:=True, "
                    "and set blocks.topic to its detections_3d"
                )
            if self.is_sure(each.score, frame):
                label = self.labels.classes.get(str(each.class_id))
                label = label or self.labels.guess(each.class_name)
                place = (*pose_of(box.center), size_of(box.size), box.frame_id, frame.stamp)
                frame.add(each.class_name, Detection(each.id, label, *place))
        return frame


DETECTORS = {"yolo": Yolo}
