"""vision_msgs' Detection3DArray, whose classes stand for colours and shapes."""

from __future__ import annotations

from typing import Any

from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.detectors.base import Detector, Frame, pose_of, size_of
from iglu_clarifier.perception.poses import seconds

# The w of a quaternion that is no turn.
_UNTURNED = 1 - 1e-9


class Detections(Detector):
    message_type = "vision_msgs/msg/Detection3DArray"

    def read(self, message: Any, now: float) -> Frame:
        frame = Frame(seconds(message.header.stamp), camera=message.header.frame_id)
        for detection in message.detections:
            self._add_detection(frame, detection)
        return frame

    def _add_detection(self, frame: Frame, detection: Any) -> None:
        best = max(detection.results, key=lambda result: result.hypothesis.score, default=None)
        if not self.is_sure(best.hypothesis.score if best else -1.0, frame) or best is None:
            return
        # Some detectors fill in the first result's pose alone, and some the box alone.
        poses = [pose_of(result.pose.pose) for result in (best, detection.results[0])]
        pose = next((each for each in poses if any(each.position)), poses[0])
        if self.settings.position == "bbox" or (
            self.settings.position == "auto" and not any(pose.position)
        ):
            pose = pose_of(detection.bbox.center)
        # The size lies along the box's own axes, wherever the position came from.
        if abs((box := pose_of(detection.bbox.center)).orientation[3]) < _UNTURNED:
            pose = pose._replace(orientation=box.orientation)
        name, frame_id = best.hypothesis.class_id.strip(), detection.header.frame_id or frame.camera
        label, size = self.labels.guess(name), size_of(detection.bbox.size)
        frame.add(name, Detection(detection.id, label, *pose, size, frame_id, frame.stamp))


DETECTORS = {"detections": Detections}
