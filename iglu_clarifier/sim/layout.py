"""Where things are, in metres. The table top is at z = 0, and the grid is the default one."""

from __future__ import annotations

from iglu_clarifier.scene.frame import GridFrame, Point
from iglu_clarifier.scene.vocabulary import COLORS

FRAME = GridFrame()
BLOCK_HEIGHT = FRAME.cell_size
# Narrower than a cell, so that a block slides in between two others.
BLOCK_WIDTH = 0.049
PLANK = (0.15, 0.05, 0.02)
# A block this near to the middle of its cell is in its place.
TOLERANCE = FRAME.cell_size / 4

_ON_TABLE = BLOCK_HEIGHT / 2
SUPPLY: dict[str, Point] = {
    color: (-0.38, 0.08 * n - 0.2, _ON_TABLE) for n, color in enumerate(COLORS)
}
BIN_CENTER, BIN_SIZE = (0.42, 0.0), (0.17, 0.38, 0.04)
# The robot lets go at the bin's north end, and what lies there is moved on to a slot.
BIN_MOUTH: Point = (0.42, 0.11, _ON_TABLE)
BIN_SLOTS: tuple[Point, ...] = tuple(
    (BIN_CENTER[0] + x, BIN_CENTER[1] + 0.07 * row, _ON_TABLE)
    for row in range(-2, 1)
    for x in (-0.035, 0.035)
)
# Where the face of the suction cup waits, out of the camera's way.
HOME: Point = (-0.38, 0.0, 0.2)
# The FR3 stands north of the grid, and faces south.
ARM_BASE = (0.0, 0.52)
# The depth camera looks down from the speaker's side. Its tilt and its view are in radians.
OVERHEAD: Point = (0.0, -0.25, 0.85)
OVERHEAD_TILT, OVERHEAD_VIEW, OVERHEAD_PIXELS = 0.28, 0.9, (640, 560)


def is_on_grid(position: Point) -> bool:
    return FRAME.cell_at(position) in FRAME.grid


def is_in_bin(position: Point) -> bool:
    return all(abs(position[axis] - BIN_CENTER[axis]) < BIN_SIZE[axis] / 2 for axis in (0, 1))
