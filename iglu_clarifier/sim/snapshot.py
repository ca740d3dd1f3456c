"""Where everything truly is at one moment of the simulation."""

from __future__ import annotations

import math
from dataclasses import dataclass

from iglu_clarifier.scene.frame import Point
from iglu_clarifier.sim import layout
from iglu_clarifier.sim.piece import Piece

# Suction reaches across this gap, and fingers hold what leaves them less than this much play.
_REACH = 0.004


@dataclass(frozen=True)
class Snapshot:
    # Seconds of simulated time.
    time: float
    # The middle of the suction face, or between the fingertips.
    tool: Point
    blocks: tuple[Piece, ...]
    # Gazebo's number for the robot.
    robot_entity: int = 0
    # How far apart the fingers are; None for suction.
    opening: float | None = None

    @property
    def held(self) -> Piece | None:
        """The block that the cup or both fingers are touching."""
        (x, y, z), half = self.tool, layout.BLOCK_HEIGHT / 2
        for block in self.blocks:
            beside, above = math.dist((x, y), block.position[:2]), z - block.position[2]
            if self.opening is None:
                touches = abs(above - half) < _REACH
            else:
                touches = abs(above) < half and self.opening < layout.BLOCK_WIDTH + _REACH
            if touches and beside < layout.BLOCK_WIDTH / 2 and block.is_movable:
                return block
        return None

    @property
    def on_grid(self) -> list[Piece]:
        """Not those in the supply, the gripper or the bin."""
        held = self.held
        return [b for b in self.blocks if b is not held and layout.is_on_grid(b.position)]

    def near(self, position: Point, distance: float) -> list[Piece]:
        return [block for block in self.blocks if math.dist(block.position, position) < distance]
