"""The tf frames of AprilTag or ArUco tags. `blocks.classes` says what each is stuck on."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from iglu_clarifier.errors import InputError
from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.detectors.base import Detector, Frame
from iglu_clarifier.perception.poses import Pose, seconds


class Tags(Detector):
    """Both apriltag_ros and ros_aruco_opencv send all the tags of an image in one message."""

    message_type = "tf2_msgs/msg/TFMessage"
    # The newest message is mostly someone else's.
    sends_changes = shares_topic = True

    def __init__(self, values: Mapping[str, Any]) -> None:
        super().__init__(values)
        if not self.labels.classes:
            raise InputError("name each tag's frame in blocks.classes, as in 'tag36h11:3=red'")

    def read(self, message: Any, now: float) -> Frame | None:
        detections = []
        for each in message.transforms:
            name = each.child_frame_id.lstrip("/")
            if label := self.labels.classes.get(name.casefold()):
                pose = Pose.of(each.transform.translation, each.transform.rotation)
                frame_id, stamp = each.header.frame_id, seconds(each.header.stamp)
                detections.append(
                    Detection(name, label, *pose, frame_id=frame_id, stamp=stamp, tagged=True)
                )
        if not detections:
            return None
        return Frame(detections[0].stamp, detections, camera=detections[0].frame_id)


DETECTORS = {"tags": Tags}
