"""Brings what a detector saw into `grid.frame_id`."""

from __future__ import annotations

from contextlib import suppress

from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.detectors.base import Frame
from iglu_clarifier.perception.poses import Locate, Pose, compose
from iglu_clarifier.perception.tag_poses import center_behind
from iglu_clarifier.scene.frame import Point
from iglu_clarifier.settings import Detecting

# A frame's name, a stamp, and `Detection.fixed_at`.
_Key = tuple[str, float, float | None]


class Placer:
    def __init__(self, grid_frame_id: str, locate: Locate, settings: Detecting) -> None:
        self._grid, self._locate, self._settings = grid_frame_id.lstrip("/"), locate, settings
        self._transforms: dict[_Key, Pose] = {}

    def place(self, frame: Frame) -> tuple[list[Detection], list[Detection]]:
        """The blocks and the obstacles. Raises InputError if a block's frame is unknown."""
        if self._transforms:
            standing = {
                _key(s) for s in frame.detections + frame.obstacles if s.fixed_at is not None
            }
            self._transforms = {k: pose for k, pose in self._transforms.items() if k in standing}
        obstacles = []
        for each in frame.obstacles:
            with suppress(InputError):  # It may be a decoration, in a frame of its own.
                self._eye(each, frame.camera)
                self._transform(_key(each))
                obstacles.append(each)
        return self._placed(frame.detections, frame.camera), self._placed(obstacles, frame.camera)

    def _placed(self, detections: list[Detection], camera: str) -> list[Detection]:
        settings, poses = self._settings, [Pose(d.position, d.orientation) for d in detections]
        if settings.flip_y:
            poses = [Pose((x, -y, z), (-qx, qy, -qz, qw)) for (x, y, z), (qx, qy, qz, qw) in poses]
        has_tags = any(each.tagged for each in detections)
        if any(settings.offset) and not has_tags:
            poses = compose(poses, [Pose(settings.offset)])
        if any(each.frame_id.lstrip("/") != self._grid for each in detections):
            poses = compose([self._transform(_key(each)) for each in detections], poses)
        if has_tags:
            eyes = (
                None if _key(d)[0] == self._grid else self._transform(_key(d)).position
                for d in detections
            )
            poses = [
                center_behind(p, settings.offset, eye) for p, eye in zip(poses, eyes, strict=True)
            ]
        return [
            each._replace(position=position, orientation=turn, camera=self._eye(each, camera))
            for each, (position, turn) in zip(detections, poses, strict=True)
        ]

    def _eye(self, detection: Detection, camera: str) -> Point | None:
        """Where the camera is, for a detector that gives a point on the surface."""
        if self._settings.point != "surface":
            return None
        frame_id, stamp, fixed_at = _key(detection)
        camera = camera.lstrip("/") or frame_id
        return None if camera == self._grid else self._transform((camera, stamp, fixed_at)).position

    def _transform(self, key: _Key) -> Pose:
        frame_id, stamp, _ = key
        if frame_id == self._grid:
            return Pose()
        if key not in self._transforms:
            try:
                if not frame_id:
                    raise InputError("a frame_id must be given")
                self._transforms[key] = self._locate(self._grid, frame_id, stamp)
            except InputError as error:
                raise InputError(
                    f"the block poses are in the frame {quoted(frame_id)}, "
                    f"but the grid is in {quoted(self._grid)}: {error}"
                ) from error
        return self._transforms[key]


def _key(detection: Detection) -> _Key:
    return detection.frame_id.lstrip("/"), detection.stamp, detection.fixed_at
