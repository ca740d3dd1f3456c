"""Stands in for perception: publishes a scene file, changed by what the stand-in robot does."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any

from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node

from iglu_clarifier import msg
from iglu_clarifier.formats.scenes import load_scene
from iglu_clarifier.harness.spinning import EDITS_QOS, spin
from iglu_clarifier.nodes.messages import pose_of
from iglu_clarifier.nodes.parameters import declare
from iglu_clarifier.perception.labels import Label
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.scene.grid import Cell
from iglu_clarifier.scene.vocabulary import CUBE
from iglu_clarifier.settings import Placement, Settings, Spec

_PARAMETERS = Placement.specs() | {
    "scene": Spec(str(Path(__file__).with_name("scene.yaml")), "A YAML, JSON or IGLU scene file."),
    "vocabulary": Settings.specs()["vocabulary"],
    "rate": Spec(10.0, "Scenes a second.", (0.1, 100.0)),
}


class ScenePublisher(Node):
    def __init__(self) -> None:
        super().__init__("scene_publisher")
        declare(self, _PARAMETERS)
        values = {name: self.get_parameter(name).value for name in _PARAMETERS}
        self._frame = GridFrame.of(values)
        scene = load_scene(values["scene"], vocabulary=values["vocabulary"])
        # What stands, and what the robot has picked up, by id.
        self._standing: dict[str, Any] = {}
        self._lifted: dict[str, Any] = {}
        for block in scene.blocks:
            name = self._new_id(block.cell) if block.id is None else str(block.id)
            label, pose = str(Label(block.color, block.shape)), pose_of(self._frame, block)
            self._standing[name] = msg.Block(id=name, color=label, pose=pose)
        self._blocks = self.create_publisher(msg.BlockArray, "blocks", 1)
        self.create_subscription(msg.Edit, "edits", self._on_edit, EDITS_QOS)
        self.create_timer(1 / values["rate"], self._publish)

    def _on_edit(self, edit: Any) -> None:
        if edit.op == msg.Edit.PLACE:
            name = self._new_id((edit.cell.x, edit.cell.y, edit.cell.z))
            label = str(Label(edit.color, edit.shape or CUBE))
            block = self._lifted.pop(edit.block_id, msg.Block(id=name, color=label))
            block.pose = edit.pose
            self._standing[block.id] = block
        elif taken := self._id_at(edit):
            block = self._standing.pop(taken)
            self._lifted = {edit.block_id: block} if edit.block_id else {}
        self._publish()

    def _id_at(self, edit: Any) -> str | None:
        """As a gripper would, it takes what is at the pose."""

        def distance(name: str) -> float:
            here, there = edit.pose.position, self._standing[name].pose.position
            return math.hypot(here.x - there.x, here.y - there.y, here.z - there.z)

        nearest = min(self._standing, key=distance, default=None)
        return nearest if nearest and distance(nearest) < 0.9 * self._frame.cell_size else None

    def _new_id(self, cell: Cell) -> str:
        """After the cell where it first stood."""
        name = "{}_{}_{}".format(*cell)
        while name in self._standing or name in self._lifted:
            name += "+"
        return name

    def _publish(self) -> None:
        message = msg.BlockArray()
        message.header.stamp = self.get_clock().now().to_msg()
        message.header.frame_id = self._frame.frame_id
        message.blocks = list(self._standing.values())
        self._blocks.publish(message)


def main() -> None:
    spin(ScenePublisher, SingleThreadedExecutor)


if __name__ == "__main__":
    main()
