"""One object as one frame shows it."""

from __future__ import annotations

from typing import NamedTuple

from iglu_clarifier.perception.labels import Label
from iglu_clarifier.scene.frame import Point, Rotation


class Detection(NamedTuple):
    """A detector makes it, `Placer` brings it into the grid's frame, and `Intake` sets it upright.

    The tracker makes a `Block` of many.
    """

    id: str
    # Until the intake, it may be text such as "red" or "white_bowl".
    color: Label | str
    # After the intake, its centre in metres along the grid's axes.
    position: Point
    orientation: Rotation = (0.0, 0.0, 0.0, 1.0)
    # Along its own axes. Zeros where the detector gives none.
    size: Point = (0.0, 0.0, 0.0)
    # The frame that the detector gave the pose in, and at what time.
    frame_id: str = ""
    stamp: float = 0.0
    # When a marker that keeps its place in the world arrived. It is transformed only once.
    fixed_at: float | None = None
    # Whether the id is printed on the object, so that another id is another object.
    tagged: bool = False
    # Where the camera is, if that is needed and known.
    camera: Point | None = None
    # From the intake: radians from the grid's x axis.
    yaw: float = 0.0

    @property
    def label(self) -> Label:
        assert isinstance(self.color, Label), "the intake has not read it"
        return self.color

    @property
    def kind(self) -> tuple[Label | str, str]:
        """Detections of two kinds are never one object."""
        return self.color, self.id if self.tagged else ""
