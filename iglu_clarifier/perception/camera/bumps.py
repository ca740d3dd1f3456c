"""Notices that the camera has moved since it was calibrated."""

from __future__ import annotations

import math

import cv2
import numpy as np

from iglu_clarifier.perception.camera.images import Shot
from iglu_clarifier.perception.camera.table_plane import Plane
from iglu_clarifier.scene.transforms import Array

# The table's plane may differ by these radians and metres, as a depth camera warms up.
_TILTED, _RAISED = math.radians(1.2), 0.015
# Metres on the table, by which its pattern may seem to shift.
_SHIFTED = 0.004
_WIDTH, _FEATURES, _LEAST_MATCHES = 640, 600, 20


def plane_has_moved(plane: Plane, pose: Array) -> bool:
    tilt = math.acos(min(1.0, float(plane.pose[2, :3] @ pose[2, :3])))
    return tilt > _TILTED or abs(plane.pose[2, 3] - pose[2, 3]) > _RAISED


def reference_of(shot: Shot, usable: Array) -> Array:
    """A small grey picture, whose second channel says where it shows what will stay."""
    grey = _small(cv2.cvtColor(shot.color, cv2.COLOR_RGB2GRAY))
    mask = cv2.resize(
        255 * usable.astype(np.uint8), grey.shape[::-1], interpolation=cv2.INTER_NEAREST
    )
    return np.dstack([grey, cv2.erode(mask, np.ones((25, 25), np.uint8)), grey])


class Pattern:
    """A slide or a turn about the vertical leaves the plane as it was, but shifts the picture."""

    def __init__(self, reference: Array) -> None:
        self._finder = cv2.ORB.create(_FEATURES, nlevels=2, fastThreshold=7)
        grey, mask = (np.ascontiguousarray(reference[..., n]) for n in (0, 1))
        self._points, self._looks = self._features(grey, mask)

    def would_show_a_slide(self, shot: Shot, pixel_size: float) -> bool:
        """A plain view would not, nor one that repeats itself."""
        slid = np.roll(shot.color, round(2.5 * _SHIFTED / pixel_size), axis=1)
        return bool(self.has_shifted(Shot(slid, shot.depth, shot.lens), pixel_size))

    def has_shifted(self, shot: Shot, pixel_size: float) -> bool | None:
        """None if too little of the pattern shows to tell."""
        points, looks = self._features(_small(cv2.cvtColor(shot.color, cv2.COLOR_RGB2GRAY)), None)
        if len(self._points) < 2 * _LEAST_MATCHES or len(points) < _LEAST_MATCHES:
            return None
        near = _SHIFTED / (pixel_size * shot.lens.width / _WIDTH)
        matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(self._looks, looks)
        if len(matches) < _LEAST_MATCHES:
            return None
        before, now = (
            self._points[[m.queryIdx for m in matches]],
            points[[m.trainIdx for m in matches]],
        )
        # Also the corners of a printed grid stay in place, though they match any other corner.
        stayed = (np.linalg.norm(self._points[:, None] - points, axis=2).min(axis=1) < near).sum()
        motion, agreeing = cv2.estimateAffinePartial2D(before, now, ransacReprojThreshold=2.0)
        if motion is None or agreeing.sum() < _LEAST_MATCHES:
            return None
        shifts = np.linalg.norm(before @ motion[:, :2].T + motion[:, 2] - before, axis=1)
        if np.median(shifts) <= near:
            return False
        return True if agreeing.sum() >= stayed / 2 else None

    def _features(self, grey: Array, mask: Array | None) -> tuple[Array, Array]:
        found, looks = self._finder.detectAndCompute(grey, mask)
        return np.array([each.pt for each in found], np.float32).reshape(-1, 2), looks


def _small(grey: Array) -> Array:
    size = (_WIDTH, round(_WIDTH * grey.shape[0] / grey.shape[1]))
    return np.asarray(cv2.resize(grey, size, interpolation=cv2.INTER_AREA))
