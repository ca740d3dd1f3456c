"""Markers, which stand until they are deleted or expire."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import Any

from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.detectors.base import Detector, Frame, pose_of, size_of
from iglu_clarifier.perception.labels import Label, has_hue
from iglu_clarifier.perception.poses import Pose, compose, seconds
from iglu_clarifier.scene.objects import MAX_BLOCKS
from iglu_clarifier.scene.vocabulary import CUBE

# Marker.msg's cube, sphere, cylinder and mesh; its cube and sphere lists; its actions.
_SOLIDS, _MESH, _SOLID_LISTS = (1, 2, 3, 10), 10, (6, 7)
_ADD, _DELETE, _DELETE_ALL = 0, 2, 3
_LARGEST_BLOCK_CELLS, _FLATTEST_CELLS = 2, 0.5


class Markers(Detector):
    message_type = "visualization_msgs/msg/MarkerArray"
    sends_changes = True

    def __init__(self, values: Mapping[str, Any]) -> None:
        super().__init__(values)
        # Each standing marker's contents, and when it expires.
        self._markers: dict[tuple[str, int], tuple[Frame, float]] = {}

    @property
    def next_expiry(self) -> float:
        return min((expiry for _, expiry in self._markers.values()), default=math.inf)

    def read(self, message: Any, now: float) -> Frame:
        for marker in message.markers:
            if marker.action == _DELETE_ALL:
                # As in RViz, a namespace limits it to that namespace.
                kept = (pair for pair in self._markers.items() if marker.ns not in ("", pair[0][0]))
                self._markers = dict(kept)
            elif marker.action in (_ADD, _DELETE):
                self._markers.pop((marker.ns, marker.id), None)
            if marker.action == _ADD and marker.type in _SOLIDS + _SOLID_LISTS:
                expiry = now + (seconds(marker.lifetime) or math.inf)
                self._markers[marker.ns, marker.id] = (self._contents(marker, now), expiry)
        self._markers = {key: each for key, each in self._markers.items() if each[1] > now}
        if (count := len(self._markers)) > MAX_BLOCKS:
            self._markers = {}
            raise InputError(f"{count} markers stand; the limit is {MAX_BLOCKS}")
        frame = Frame(max((seconds(m.header.stamp) for m in message.markers), default=0.0))
        for contents, _ in self._markers.values():
            frame.detections += contents.detections
            frame.obstacles += contents.obstacles
            frame.skipped += contents.skipped
        return frame

    def _contents(self, marker: Any, now: float) -> Frame:
        # As in RViz, only a frame-locked marker follows its frame.
        frame = Frame(0.0 if marker.frame_locked else seconds(marker.header.stamp))
        frame_id, fixed_at = marker.header.frame_id, None if marker.frame_locked else now
        # A mesh's scale is a factor, not a size.
        size = (0.0, 0.0, 0.0) if marker.type == _MESH else size_of(marker.scale)
        cells = [side / self.grid.cell_size for side in size if marker.type != _MESH]
        named = self.labels.guess(marker.text)
        for name, rgba, pose in _parts(marker):
            detection = Detection(
                name, named, pose.position, pose.orientation, size, frame_id, frame.stamp, fixed_at
            )
            if named.shape == CUBE and max(cells, default=0) > _LARGEST_BLOCK_CELLS:
                frame.skipped.append(f"the marker {quoted(name)} is too large for a block")
            elif named.color or self.settings.marker_class == "text":
                frame.add(marker.text, detection)
            elif color := self._color(rgba, is_solid=named.shape != CUBE or _is_solid(cells)):
                frame.detections.append(detection._replace(color=Label(color, named.shape)))
            else:
                frame.skipped.append(f"the marker {quoted(name)} has no block's colour or shape")
                if marker.scale.z >= _FLATTEST_CELLS * self.grid.cell_size:
                    frame.obstacles.append(detection)
        return frame

    def _color(self, rgba: Any, is_solid: bool) -> str | None:
        """White, grey and black are also the colours of mats, meshes and unset fields."""
        rgb = rgba.r, rgba.g, rgba.b
        if has_hue(*rgb) or (is_solid and any((*rgb, rgba.a))):
            return self.labels.nearest_color(*rgb)
        return None


def _is_solid(cells: list[float]) -> bool:
    return min(cells, default=0) >= _FLATTEST_CELLS


def _parts(marker: Any) -> Iterator[tuple[str, Any, Pose]]:
    name, pose = f"{marker.ns}/{marker.id}", pose_of(marker.pose)
    if marker.type in _SOLIDS:
        yield name, marker.color, pose
        return
    for n, each in enumerate(compose([pose], [Pose((p.x, p.y, p.z)) for p in marker.points])):
        rgb = marker.colors[n] if n < len(marker.colors) else marker.color
        yield f"{name}/{n}", rgb, each


DETECTORS = {"markers": Markers}
