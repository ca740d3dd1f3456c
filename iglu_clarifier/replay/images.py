"""Runs the camera node's work on a bag's images."""

from __future__ import annotations

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from iglu_clarifier.arm.description import Description
from iglu_clarifier.arm.joint_history import JointHistory
from iglu_clarifier.arm.outline import Outline
from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.presets import package_folder
from iglu_clarifier.perception.camera.finder import Robot
from iglu_clarifier.perception.camera.images import Shot
from iglu_clarifier.perception.camera.messages import objects_fields
from iglu_clarifier.perception.camera.pipeline import CameraPipeline, Pairing
from iglu_clarifier.perception.detectors.base import MovedError
from iglu_clarifier.perception.poses import seconds
from iglu_clarifier.replay.salvage import Topic
from iglu_clarifier.scene.transforms import transform
from iglu_clarifier.settings import RobotMount


class ImageReader:
    def __init__(
        self, values: Mapping[str, Any], topics: Mapping[str, Topic], namespace: str
    ) -> None:
        """`values` are the camera node's parameters."""
        self._pipeline, self._stand = CameraPipeline(values), RobotMount.of(values)
        settings, prefix = self._pipeline.settings, f"/{namespace.strip('/')}/".replace("//", "/")
        kinds = {
            settings.color_topic: "color",
            settings.depth_topic: "depth",
            settings.info_topic: "info",
        }
        if self._stand.frame_id:
            kinds |= {
                settings.description_topic: "robot",
                **dict.fromkeys(settings.joint_topics, "joints"),
            }
        full = {
            name if name.startswith("/") else prefix + name: kind for name, kind in kinds.items()
        }
        self.topics = {name: kind for name, kind in full.items() if name in topics}
        if lacking := [name for name, kind in full.items() if kind not in self.topics.values()]:
            raise InputError(
                f"the camera needs {lacking[0]}. The bag has: {', '.join(sorted(topics))}"
            )
        self.frame_id, self._pairing, self._joints = (
            self._pipeline.frame_id,
            Pairing(),
            JointHistory(),
        )
        self._outline: Outline | None = None
        self._stamp = 0.0

    def read(self, topic: str, message: Any) -> Any:
        """An Objects message, once this one makes a frame whole."""
        if (kind := self.topics[topic]) == "robot":
            root = transform(self._stand.position, self._stand.rpy)
            self._outline = Outline(Description(message.data, package_folder), root)
        elif kind == "joints":
            self._joints.add(
                seconds(message.header.stamp), zip(message.name, message.position, strict=False)
            )
        elif pair := self._pairing.add(kind, message):
            stamp = seconds(pair[0].header.stamp)
            if not stamp or abs(stamp - self._stamp) > 0.9 / self._pipeline.settings.max_rate:
                self._stamp = stamp
                return self._objects(*pair)
        return None

    def _objects(self, color: Any, depth: Any, info: Any) -> Any:
        header = SimpleNamespace(stamp=color.header.stamp, frame_id=self.frame_id)
        try:
            robot = (
                Robot(*self._outline.at(self._joints.at(self._stamp))) if self._outline else Robot()
            )
            fields = objects_fields(
                self._pipeline.look(Shot.from_messages(color, depth, info), robot)[1]
            )
        except InputError as error:
            return SimpleNamespace(problem=str(error), has_moved=isinstance(error, MovedError))
        return _message({**fields, "header": header, "problem": ""})


def _message(value: Any) -> Any:
    if isinstance(value, dict):
        return SimpleNamespace(**{name: _message(each) for name, each in value.items()})
    return [_message(each) for each in value] if isinstance(value, list) else value
