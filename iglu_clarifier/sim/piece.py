"""A block or a bowl of the simulation."""

from __future__ import annotations

import math
from typing import NamedTuple

from iglu_clarifier.perception.poses import Pose
from iglu_clarifier.scene.frame import Point, Rotation
from iglu_clarifier.scene.vocabulary import CUBE, built_in
from iglu_clarifier.sim import layout

# The shapes that have a model, and the least turn after which each looks the same.
SYMMETRY = {CUBE: math.pi / 2, "cuboid": math.pi, "prism": math.pi, "bowl": math.tau}


class Piece(NamedTuple):
    id: str
    color: str
    # Its centre.
    position: Point
    orientation: Rotation = (0.0, 0.0, 0.0, 1.0)
    shape: str = CUBE

    @classmethod
    def labelled(cls, name: str, label: str, position: Point, yaw: float = 0.0) -> Piece:
        """An upright piece. `label` is such as "red" or "red prism"."""
        color, _, shape = label.partition(" ")
        return cls(name, color, *Pose.upright(position, yaw), shape or CUBE)

    @property
    def label(self) -> str:
        return self.color if self.shape == CUBE else f"{self.color} {self.shape}"

    @property
    def size(self) -> Point:
        usual = layout.PLANK if self.shape == "cuboid" else built_in().things[self.shape].size
        x, y, z = usual or (layout.BLOCK_HEIGHT,) * 3
        return (x, y, z)

    @property
    def yaw(self) -> float:
        return Pose(self.position, self.orientation).yaw

    @property
    def is_movable(self) -> bool:
        return built_in().things[self.shape].movable

    def least_turn(self, angle: float) -> float:
        """The smallest turn that leaves it looking as a turn by `angle` does."""
        return math.remainder(angle, SYMMETRY[self.shape])
