"""Rigid transforms, read from messages by their field names."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial import transform

from iglu_clarifier.scene.frame import Point, Rotation

# How far in seconds a moving frame's transform may be from the time of the poses.
TRANSFORM_TOLERANCE = 0.25
_NOT_FINITE = (math.nan,) * 4


class Pose(NamedTuple):
    position: Point = (0.0, 0.0, 0.0)
    orientation: Rotation = (0.0, 0.0, 0.0, 1.0)

    @classmethod
    def of(cls, position: Any, orientation: Any) -> Pose:
        """An all-zero quaternion, which many publishers leave, is no rotation."""
        p, q = position, orientation
        length = math.hypot(q.x, q.y, q.z, q.w)
        if length == 0:
            return cls((p.x, p.y, p.z))
        return cls((p.x, p.y, p.z), (q.x / length, q.y / length, q.z / length, q.w / length))

    @classmethod
    def upright(cls, position: Point, yaw: float) -> Pose:
        return cls(position, (0.0, 0.0, math.sin(yaw / 2), math.cos(yaw / 2)))

    @property
    def yaw(self) -> float:
        x, y, z, w = self.orientation
        return math.atan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z)

    def then(self, inner: Pose) -> Pose:
        """`inner`, which is given relative to this pose, in this pose's parent frame."""
        return compose([self], [inner])[0]

    def inverse(self) -> Pose:
        x, y, z, w = self.orientation
        east, north, up = self.position
        return Pose(orientation=(-x, -y, -z, w)).then(Pose((-east, -north, -up)))

    def toward(self, other: Pose, share: float) -> Pose:
        """The pose that lies this share of the way to `other`."""
        if not math.isfinite(sum(self.orientation + other.orientation)):
            return other._replace(orientation=_NOT_FINITE)
        ends = transform.Rotation.from_quat([self.orientation, other.orientation])
        x, y, z = (a + share * (b - a) for a, b in zip(self.position, other.position, strict=True))
        return Pose((x, y, z), tuple(transform.Slerp([0, 1], ends)(share).as_quat().tolist()))


# The pose of the second frame in the first, at a time; 0 is the latest. Raises InputError.
Locate = Callable[[str, str, float], Pose]


def seconds(stamp: Any) -> float:
    return float(stamp.sec + stamp.nanosec / 1e9)


def compose(outer: Sequence[Pose], inner: Sequence[Pose]) -> list[Pose]:
    """As `Pose.then`, for a whole frame at once. Either side may be one pose for all."""
    if not (outer and inner):
        return []
    (first, sound), (second, also) = (
        _rotations([p.orientation for p in s]) for s in (outer, inner)
    )
    with np.errstate(all="ignore"):  # Whoever reads a pose that is not finite says so.
        positions = first.apply([p.position for p in inner]) + [p.position for p in outer]
    turns = np.where((sound & also)[:, None], (first * second).as_quat(), math.nan)
    return [
        Pose(tuple(p), tuple(q)) for p, q in zip(positions.tolist(), turns.tolist(), strict=True)
    ]


def axes_of(orientations: Sequence[Rotation]) -> list[list[list[float]]]:
    """For each, where its own x, y and z axes point."""
    matrices = _rotations(orientations)[0].as_matrix() if orientations else np.empty((0, 3, 3))
    return list(matrices.transpose(0, 2, 1).tolist())


def _rotations(orientations: Sequence[Rotation]) -> tuple[Any, Any]:
    """Those that are no rotation, which SciPy refuses, stand as none and are marked False."""
    quaternions = np.array(orientations, dtype=float)
    sound = np.isfinite(quaternions).all(axis=1) & quaternions.any(axis=1)
    quaternions[~sound] = Pose().orientation
    return transform.Rotation.from_quat(quaternions), sound
