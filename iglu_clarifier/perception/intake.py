"""Gives detections a known label, a centre, a yaw and a size, along the grid's axes."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from iglu_clarifier.errors import InputError
from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.labels import Label, Labels
from iglu_clarifier.perception.poses import axes_of
from iglu_clarifier.scene.frame import GridFrame, Point
from iglu_clarifier.scene.vocabulary import built_in
from iglu_clarifier.settings import Detecting

# A side of this many metres or more was given in pixels.
_LARGEST_SIDE = 1.0
_FARTHEST = 1e6


@dataclass(frozen=True)
class Intake:
    labels: Labels = field(default_factory=lambda: Labels(built_in()))
    # As `blocks.point`.
    point: str = "center"
    # Whether objects keep their true poses, or snap to cells.
    exact: bool = False

    @classmethod
    def of(cls, values: Mapping[str, Any], labels: Labels) -> Intake:
        settings, from_table = Detecting.of(values), values["stock"].strip().lower() == "table"
        exact = settings.poses == "exact" or (settings.poses == "auto" and from_table)
        return cls(labels, settings.point, exact)

    def read(
        self, detections: Sequence[Detection], frame: GridFrame
    ) -> list[Detection | InputError]:
        """Each upright, or why not: an unknown label, or a pose that is not finite."""
        # A detector that sees one face knows neither the whole size nor the turn.
        turns = self.exact and self.point != "surface"
        axes = axes_of([each.orientation for each in detections]) if turns else None
        found: list[Detection | InputError] = []
        for number, detection in enumerate(detections):
            try:
                found.append(self._upright(detection, frame, axes[number] if axes else None))
            except InputError as error:
                found.append(error)
        return found

    def _upright(
        self, detection: Detection, frame: GridFrame, axes: list[list[float]] | None
    ) -> Detection:
        label = self.label_of(detection)
        if not math.isfinite(sum(detection.orientation)):
            raise InputError("the orientation is not finite")
        if not math.hypot(*detection.position) < _FARTHEST:
            raise InputError(f"the position {detection.position} is not finite")
        yaw, size = 0.0, self._usual_size(label, frame)
        if axes is not None:
            # It may lie on any of its faces.
            up = max((2, 1, 0), key=lambda n: abs(axes[n][2]))
            along, across = (n for n in range(3) if n != up)
            yaw = math.remainder(math.atan2(axes[along][1], axes[along][0]) - frame.yaw, math.tau)
            if all(0 < side < _LARGEST_SIDE for side in detection.size):
                size = (detection.size[along], detection.size[across], detection.size[up])
        center = frame.from_world(self._center(detection, size))
        return detection._replace(color=label, position=center, size=size, yaw=yaw)

    def label_of(self, detection: Detection) -> Label:
        given = detection.color
        return given if isinstance(given, Label) else self.labels.read(given)

    def _usual_size(self, label: Label, frame: GridFrame) -> Point:
        thing = self.labels.vocabulary.things[label.shape]
        x, y, z = thing.size or (frame.cell_size,) * 3
        return (x, y, z)

    def _center(self, detection: Detection, size: Point) -> Point:
        x, y, z = detection.position
        if self.point == "center":
            return (x, y, z)
        if self.point == "top" or detection.camera in (None, detection.position):
            return (x, y, z - size[2] / 2)
        # The camera's ray goes on to the centre, from the top or from a side.
        dx, dy, dz = (a - b for a, b in zip((x, y, z), detection.camera or (), strict=True))
        further = 0.5 / max(abs(dz) / size[2], math.hypot(dx, dy) / min(size[:2]))
        return (x + further * dx, y + further * dy, z + further * dz)
