"""The latest perceived blocks, snapped to cells."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from iglu_clarifier.core.errors import InputError, quoted
from iglu_clarifier.core.robot.faults import Fault, FaultError
from iglu_clarifier.core.robot.frame import GridFrame, Point
from iglu_clarifier.core.scene import MAX_BLOCKS, Block, Cell, Scene, parse_color


class Detection(NamedTuple):
    id: str
    color: str
    position: Point
    # x, y, z, w.
    orientation: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 1.0)


@dataclass(frozen=True)
class View:
    scene: Scene
    detections: dict[Cell, Detection]
    # Why each other detection was left out.
    rejected: tuple[str, ...]
    # Seconds on the session's clock.
    stamp: float


class Perception:
    def __init__(self, frame: GridFrame, max_age: float) -> None:
        """A `max_age` of 0 lets a scene stand for ever."""
        self.frame, self.max_age = frame, max_age
        self.view: View | None = None
        # When the robot last changed the blocks. Older poses are stale whatever their age.
        self.changed_at = -math.inf
        self._colors: dict[Cell, str] = {}
        self._why_none = "no block poses have arrived yet"

    def observe(self, detections: Sequence[Detection], frame_id: str, stamp: float) -> View:
        """A bad block is left out. A bad message raises InputError, and there is then no scene."""
        previous, self.view = self.view, None
        if frame_id not in ("", self.frame.frame_id):
            self._why_none = (
                f"the block poses are in the frame {quoted(frame_id)}, "
                f"but the grid is in {quoted(self.frame.frame_id)}"
            )
            raise InputError(self._why_none)
        if len(detections) > MAX_BLOCKS:
            self._why_none = f"{len(detections)} block poses arrived; the limit is {MAX_BLOCKS}"
            raise InputError(self._why_none)
        colors, kept, rejected = self._snapped(detections)
        if previous is not None and colors == self._colors:
            scene = previous.scene
        else:
            scene = Scene((Block(*cell, c) for cell, c in colors.items()), self.frame.grid.size)
        self._colors, self.view = colors, View(scene, kept, tuple(rejected), stamp)
        return self.view

    def fresh(self, now: float) -> View:
        if self.view is None:
            raise FaultError(Fault.NO_SCENE, f"there is no scene: {self._why_none}")
        age = now - self.view.stamp
        if self.view.stamp <= self.changed_at <= now:
            raise FaultError(Fault.STALE_SCENE, "no block poses have arrived since the last build")
        # A negative age means that the clock was reset.
        if self.max_age and not 0 <= age <= self.max_age:
            raise FaultError(
                Fault.STALE_SCENE,
                f"the scene is stale: {age:.1f} s old, where max_scene_age is {self.max_age:g} s",
            )
        return self.view

    def _snapped(
        self, detections: Sequence[Detection]
    ) -> tuple[dict[Cell, str], dict[Cell, Detection], list[str]]:
        colors: dict[Cell, str] = {}
        kept: dict[Cell, Detection] = {}
        rejected = []
        for detection in detections:
            try:
                color, cell = parse_color(detection.color), self.frame.cell_at(detection.position)
                if not all(map(math.isfinite, detection.orientation)):
                    raise InputError("the orientation is not finite")
                self.frame.grid.check_free(cell, colors)
            except InputError as error:
                rejected.append(f"block {quoted(detection.id)}: {error}")
            else:
                colors[cell], kept[cell] = color, detection
        return colors, kept, rejected
