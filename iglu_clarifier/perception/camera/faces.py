"""Cuts what stands above the table into faces, each of one colour and one slope."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from iglu_clarifier.perception.camera.colors import shade_free, shade_free_image
from iglu_clarifier.perception.camera.table_plane import TableView
from iglu_clarifier.scene.transforms import Array

# Metres: how far a depth camera's edges may be from the true ones, and the smallest face.
BLUR, _SMALLEST = 0.005, 0.007
# In `shade_free`: the most that a face's colour changes from one pixel to the next, and in all.
_COLOR_EDGE, SAME_COLOR = 0.022, 0.075
# Rise over run: up to the first a pixel may be on a top, and above the second it is on a wall.
_GENTLE, _STEEPEST = 0.8, 3.0
_MOST_POINTS, _MOST_FACES = 200, 60
# From this cosine of its slope, a face is a top.
FLAT = 0.9
# These add up channels: all four of `shade_free`, and all but its brightness.
_ALL, _HUE = np.ones((1, 4)), np.array([[1.0, 1, 1, 0]])


def disc(radius: float) -> Array:
    return _disc(2 * max(1, round(radius)) + 1)


@cache
def _disc(side: int) -> Array:
    return np.asarray(cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)))


def middle(values: Array, share: float = 0.5) -> Array:
    """A quantile of each column, at a tenth of NumPy's cost for so few."""
    return np.asarray(np.sort(values, axis=0)[int(share * len(values))], float)


def _change(image: Array) -> Array:
    """From one pixel to the next, over all channels."""
    across, down = (cv2.Sobel(image, -1, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
    squares = across * across + down * down
    return np.asarray(cv2.sqrt(squares if image.ndim == 2 else cv2.transform(squares, _ALL)))


class Face(NamedTuple):
    mask: Array
    rgb: Array
    height: float
    # The cosine of its slope.
    flatness: float


class Region:
    """A part of the picture around some things that stand close together."""

    def __init__(
        self, view: TableView, box: tuple[slice, slice], own: Array, hidden: Array
    ) -> None:
        """The masks are for the box: what belongs to this region, and what the robot covers."""
        self.view, self.hidden = view, hidden
        self.origin, self.blur = np.array([box[1].start, box[0].start]), BLUR / view.pixel_size
        self.color, self.valid = view.shot.color[box], view.valid[box]
        self.looks = shade_free_image(cv2.GaussianBlur(self.color, (3, 3), 0.7))
        self.raw_heights = view.heights[box]
        self.heights = _filled(self.raw_heights, self.valid, self.blur)
        self.raised = own & (self.heights > view.threshold)
        self._slope = _change(self.heights) / view.pixel_size
        self.is_wall = self._slope >= _STEEPEST
        self._is_even = self.raised & ~hidden & (_change(self.looks) < _COLOR_EDGE)

    def pixels(self, mask: Array, most: int | None = None) -> tuple[Array, Array]:
        """Rows and columns in the region, thinned to about `most`."""
        rows, columns = np.nonzero(mask)
        step = max(1, len(rows) // most) | 1 if most else 1
        return rows[::step], columns[::step]

    def seen_from_above(self, rows: Array, columns: Array, height: float | Array) -> Array:
        return self.view.at_height(np.column_stack([columns, rows]) + self.origin, height)

    def points(self, mask: Array, most: int | None = _MOST_POINTS) -> Array:
        rows, columns = self.pixels(mask, most)
        heights = self.heights[rows, columns]
        return np.column_stack([self.seen_from_above(rows, columns, heights), heights])

    def hull_of(self, points: Array) -> Array:
        """Where a convex solid with these corners shows."""
        mask, pixels = (
            np.zeros(self.raised.shape, np.uint8),
            self.view.pixels_of(points) - self.origin,
        )
        cv2.fillConvexPoly(mask, cv2.convexHull(np.rint(pixels).astype(np.int32)), 1)
        return mask.view(bool)

    def like(self, rgb: Array) -> tuple[Array, Array]:
        """How far each pixel is from that colour, in hue and in brightness."""
        apart = cv2.absdiff(self.looks, tuple(shade_free(rgb).tolist()))
        return cv2.sqrt(cv2.transform(apart * apart, _HUE)), apart[..., 3]

    def faces(self, level: bool, among: Array) -> list[Face]:
        """The level ones or the sloping ones, from the highest down."""
        is_gentle = self._slope < _GENTLE
        within = is_gentle if level else ~is_gentle & ~self.is_wall
        inner = cv2.morphologyEx(
            (self._is_even & within & among).view(np.uint8), cv2.MORPH_OPEN, disc(1)
        )
        _, labels, stats, _ = cv2.connectedComponentsWithStats(inner, connectivity=4)
        is_large = stats[1:, cv2.CC_STAT_AREA] > (_SMALLEST / self.view.pixel_size) ** 2
        found = [self._face(labels == n + 1) for n in np.flatnonzero(is_large)[:_MOST_FACES]]
        return sorted(found, key=lambda face: -face.height)

    def _face(self, mask: Array) -> Face:
        rows, columns = self.pixels(mask, _MOST_POINTS)
        heights = self.heights[rows, columns]
        places = self.seen_from_above(rows, columns, heights)
        points = np.column_stack([places, heights])
        points -= points.sum(axis=0) / len(points)
        spread = points.T @ points
        flatness = abs(float(np.linalg.eigh(spread)[1][2, 0]))
        return Face(mask, middle(self.color[rows, columns]), float(middle(heights, 0.6)), flatness)


def _filled(heights: Array, valid: Array, blur: float) -> Array:
    """Smoothed, with each small hole filled from around it."""
    if not valid.all():
        side, weights = (2 * round(2 * blur) + 1,) * 2, valid.astype(np.float32)
        around = cv2.blur(heights, side) / np.maximum(cv2.blur(weights, side), 1e-3)
        heights = np.where(valid, heights, around)
    return np.asarray(
        cv2.GaussianBlur(cv2.medianBlur(np.ascontiguousarray(heights), 5), (5, 5), 1.0)
    )
