"""Rigid transforms as 4 by 4 matrices, in metres."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.transform import Rotation

Array = NDArray[Any]


def transform(position: ArrayLike = (0, 0, 0), rpy: Sequence[float] = (0, 0, 0)) -> Array:
    """As a URDF's origin gives it."""
    return rigid(Rotation.from_euler("xyz", rpy).as_matrix(), position)


def rigid(rotation: ArrayLike, position: ArrayLike) -> Array:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = rotation, position
    return matrix


def upright(position: ArrayLike, yaw: float) -> Array:
    cos, sin = math.cos(yaw), math.sin(yaw)
    return rigid([[cos, -sin, 0.0], [sin, cos, 0.0], [0.0, 0.0, 1.0]], position)


def inverse(matrix: Array) -> Array:
    return rigid(matrix[:3, :3].T, -matrix[:3, :3].T @ matrix[:3, 3])


def moved(matrix: Array, points: ArrayLike) -> Array:
    """One point, or one in each row."""
    return np.asarray(points @ matrix[:3, :3].T + matrix[:3, 3])


def shifted(matrix: Array, offset: ArrayLike) -> Array:
    return rigid(matrix[:3, :3], matrix[:3, 3] + offset)


def yaw_of(matrix: Array) -> float:
    return math.atan2(matrix[1, 0], matrix[0, 0])


def rpy_of(matrix: Array) -> list[float]:
    return list(Rotation.from_matrix(matrix[:3, :3]).as_euler("xyz").tolist())
