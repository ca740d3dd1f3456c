"""Finds where an arm stands, from the points on the table that its tool was guided to."""

from __future__ import annotations

import math
from itertools import permutations

import numpy as np
from scipy.spatial.transform import Rotation

from iglu_clarifier.errors import InputError
from iglu_clarifier.scene.transforms import Array, moved, rigid

# Metres, as the root mean square. A hand guides a tool to within about a millimetre.
_MOST_ERROR = 0.003
_OFF_SCALE = 0.015
# Points so close together tell a tilt badly, so an arm that leans less is taken to stand upright.
_UPRIGHT = math.radians(1.5)


def root_pose(touched: Array, pointing: Array, marks: Array) -> tuple[Array, float]:
    """The root link's pose among the marks, and the error in metres. Raises the likely cause.

    `touched` are the tool's places in the root link's frame, and `pointing` is its direction there.
    """
    pose, error = _fitted(touched, marks)
    scale = (
        float(np.std(touched, axis=0) @ np.std(touched, axis=0) / np.var(marks, axis=0).sum())
        ** 0.5
    )
    if _fitted(touched / max(scale, 1e-6), marks)[1] < _MOST_ERROR and abs(scale - 1) > _OFF_SCALE:
        raise InputError(
            f"to the arm, the sheet measures {scale:.0%} of its size; print it at 100%"
        )
    if error > _MOST_ERROR:
        for order in permutations(range(len(marks))):
            if _fitted(touched, marks[list(order)])[1] < _MOST_ERROR:
                said = ", ".join(str(number + 1) for number in order)
                raise InputError(
                    f"the crosses were touched in the order {said}; go by their numbers"
                )
        raise InputError(
            f"the points are {1000 * error:.1f} mm off; the sheet may have slid, "
            "the tool missed a cross, or tool.link is not the tool's"
        )
    if (pose[:3, :3] @ pointing)[2] > 0:
        raise InputError("an axis is mirrored: the tool would have come from under the table")
    if pose[2, 2] > math.cos(_UPRIGHT):
        flat = (1, 1, 0)
        turn = _fitted(touched * flat, marks * flat)[0][:3, :3]
        pose = rigid(turn, marks.mean(axis=0) - turn @ touched.mean(axis=0))
    return pose, _error(pose, touched, marks)


def _fitted(touched: Array, marks: Array) -> tuple[Array, float]:
    own, wanted = touched - touched.mean(axis=0), marks - marks.mean(axis=0)
    if np.linalg.matrix_rank(own, 0.005) < 2:
        raise InputError(
            "the tool was not at four different places; guide it to each cross in turn"
        )
    turn = Rotation.align_vectors(wanted, own)[0].as_matrix()
    pose = rigid(turn, marks.mean(axis=0) - turn @ touched.mean(axis=0))
    return pose, _error(pose, touched, marks)


def _error(pose: Array, touched: Array, marks: Array) -> float:
    return float(np.sqrt(((moved(pose, touched) - marks) ** 2).sum(axis=1).mean()))
