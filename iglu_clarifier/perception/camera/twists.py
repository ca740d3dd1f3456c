"""Measures how a cube is turned when others stand on it, from where its colour shows."""

from __future__ import annotations

import math
from dataclasses import replace

import cv2
import numpy as np

from iglu_clarifier.perception.camera.colors import shade_free, shade_free_image
from iglu_clarifier.perception.camera.faces import SAME_COLOR
from iglu_clarifier.perception.camera.solids import Solid
from iglu_clarifier.perception.camera.table_plane import TableView
from iglu_clarifier.scene.transforms import Array

_TWISTS = np.radians(np.arange(-44, 46, 4))
# A twist must explain this much more than none does, as a share of the cube's top.
_CLEARLY = 0.04
_ITS_OWN = 0.6


def yaw_under(view: TableView, cube: Solid, top: Solid) -> float:
    """`cube` has its colour, and the yaw of the `top` of its stack, which stays if in doubt."""
    around = view.pixels_of(cube.corners(0.25 * cube.sides[0]))
    (x, y), end = np.floor(around.min(axis=0)).astype(int), np.ceil(around.max(axis=0)).astype(int)
    color = view.shot.color[max(y, 0) : end[1], max(x, 0) : end[0]]
    if color.shape[:2] != (end[1] - y, end[0] - x):
        return cube.yaw

    def shown(corners: Array) -> Array:
        pixels = np.rint(16 * (view.pixels_of(corners) - (x, y))).astype(np.int32)
        mask = np.zeros(color.shape[:2], np.uint8)
        cv2.fillConvexPoly(mask, cv2.convexHull(pixels), 1, shift=4)
        return mask.view(bool)

    hues = shade_free_image(color)[..., :3] - shade_free(cube.rgb)[:3]
    votes = np.where(np.linalg.norm(hues, axis=2) < SAME_COLOR, 1, -1)
    votes[shown(top.corners(0.001, cube.top))] = 0

    def score(yaw: float) -> int:
        return int(votes[shown(replace(cube, yaw=yaw).corners())].sum())

    best = max(cube.yaw + _TWISTS, key=score)
    gain = (score(best) - score(cube.yaw)) * view.pixel_size**2 / math.prod(cube.sides)
    # Where the table or a neighbour has its hue, the outline says nothing.
    is_its_own = score(best) > _ITS_OWN * np.count_nonzero(votes > 0)
    return float(best) if gain > _CLEARLY and is_its_own else cube.yaw
