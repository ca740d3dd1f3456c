"""Draws what was found onto the camera's picture."""

from __future__ import annotations

import cv2
import numpy as np

from iglu_clarifier.perception.camera.finder import Found
from iglu_clarifier.perception.camera.table_plane import TableView
from iglu_clarifier.scene.transforms import Array

_INK, _HALO, _OBSTACLE = (255, 255, 255), (0, 0, 0), (255, 140, 0)


def drawn(view: TableView, found: Found) -> Array:
    """RGB. Each object has its top outlined and is named, and each obstacle is crossed out."""
    picture, scale = view.shot.color.copy(), view.shot.lens.width / 2800
    for solid in (*found.obstacles, *found.objects):
        corners = np.rint(view.pixels_of(solid.corners())).astype(np.int32)
        top = corners[len(corners) // 2 :]
        if solid in found.obstacles:
            cv2.polylines(
                picture, [top[::2].copy(), top[1::2].copy()], False, _OBSTACLE, 2, cv2.LINE_AA
            )
            continue
        if solid.is_inferred:
            continue
        below = sum(other.is_inferred and other.shared_with(solid) > 0.5 for other in found.objects)
        name = solid.block().noun.removesuffix(" block") + f" on {below}" * bool(below)
        at = (int(top[:, 0].min()), int(top[:, 1].min()) - 5)
        for ink, width in ((_HALO, 3), (_INK, 1)):
            cv2.polylines(picture, [top], True, ink, width, cv2.LINE_AA)
            cv2.putText(
                picture,
                name,
                at,
                cv2.FONT_HERSHEY_SIMPLEX,
                max(scale, 0.35),
                ink,
                width,
                cv2.LINE_AA,
            )
    return np.asarray(picture)
