"""Finds the table in a shot, and measures everything from it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from iglu_clarifier.errors import InputError
from iglu_clarifier.perception.camera.images import Shot
from iglu_clarifier.scene.transforms import Array, inverse, moved, rigid

# The table is sought on a picture of about this width.
_COARSE = 120
_TRIES, _ON_PLANE = 120, 0.008
# It fills at least this share of the view, and leans no more than this cosine from the camera.
_LEAST_SHARE, _LEAST_FACING = 0.12, 0.4
# Depth sensors bend a flat table. This much is taken out, in metres.
_MOST_WARP = 0.02
_LEAST_HEIGHT, _HIGHEST_THRESHOLD = 0.005, 0.012


class Plane(NamedTuple):
    # The camera's optical frame in the table's, whose z is up and whose x is to the image's right.
    pose: Array
    # Where it shows, on a coarse picture of every `step`th pixel.
    mask: Array
    step: int


def find_plane(shot: Shot, expected: Array | None = None) -> Plane:
    """The plane that fills most of the middle of the view, or that is near the `expected` pose."""
    step = max(1, shot.lens.width // _COARSE)
    points, valid = coarse_points(shot, step), shot.depth[::step, ::step] > 0
    rows, columns = np.indices(valid.shape) / np.reshape(valid.shape, (2, 1, 1)) - 0.5
    cloud, weights = points[valid], np.exp(-6 * (rows**2 + columns**2))[valid]
    rng = np.random.default_rng(0)
    picks = rng.choice(len(cloud), 1500, p=weights / weights.sum())
    a, b, c = cloud[picks[: 3 * _TRIES]].reshape(3, -1, 3)
    normals = np.cross(b - a, c - a)
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-12)
    normals *= -np.sign(normals[:, 2:])
    offsets = -(normals * a).sum(axis=1)
    votes = (np.abs(cloud[picks] @ normals.T + offsets) < _ON_PLANE).mean(axis=0)
    votes *= -normals[:, 2] > _LEAST_FACING
    if expected is not None:
        is_near = (normals @ expected[2, :3] > 0.99) & (np.abs(offsets - expected[2, 3]) < 0.05)
        votes *= is_near if (votes * is_near).max() > _LEAST_SHARE else 1
    if votes.max() < _LEAST_SHARE:
        raise InputError("no table is in view: point the camera down at it, from 0.4 to 1.5 m")
    up, offset = normals[votes.argmax()], offsets[votes.argmax()]
    for _ in range(3):
        near = cloud[np.abs(cloud @ up + offset) < _ON_PLANE]
        up = np.linalg.eigh(np.cov(near.T))[1][:, 0]
        up, offset = up * -np.sign(up[2]), float(near.mean(axis=0) @ up * np.sign(up[2]))
    east = np.array([1.0, 0, 0]) - up[0] * up
    axes = np.array([east, np.cross(up, east), up * np.linalg.norm(east)]) / np.linalg.norm(east)
    middle = np.array([0, 0, -offset / up[2]])
    on_it = valid & (np.abs(points @ up + offset) < 1.5 * _ON_PLANE)
    return Plane(rigid(axes, -axes @ middle), on_it, step)


def coarse_points(shot: Shot, step: int) -> Array:
    """In the camera's frame."""
    depth, (fx, _, cx, _, fy, cy, *_) = shot.depth[::step, ::step], shot.lens.k
    rows, columns = np.indices(depth.shape) * step
    return np.dstack([(columns - cx) / fx * depth, (rows - cy) / fy * depth, depth])


class TableView:
    """A shot in the table's frame. A pixel is (column, row), and lengths are metres."""

    def __init__(self, shot: Shot, plane: Plane, pose: Array | None = None) -> None:
        """`pose` is the camera's by a calibration, and otherwise the plane's own."""
        self.shot, self.pose = shot, plane.pose if pose is None else pose
        self.eye, self._to_camera = self.pose[:3, 3], inverse(self.pose)
        self._to_ray = self.pose[:3, :3] @ np.linalg.inv(shot.lens.matrix)
        self.pixel_size = (
            float(np.median(shot.depth[:: plane.step, :: plane.step][plane.mask])) / shot.lens.k[0]
        )
        rows, columns = shot.depth.shape
        by_column, by_row, constant = self._to_ray[2].astype(np.float32)
        drop = by_column * np.arange(columns, dtype=np.float32) + constant
        drop = drop + (by_row * np.arange(rows, dtype=np.float32))[:, None]
        self.valid = shot.depth > 0
        heights = shot.depth * drop + np.float32(self.eye[2])
        warp, self.noise = _warp(heights[:: plane.step, :: plane.step], plane.mask)
        heights -= cv2.resize(warp, (columns, rows), interpolation=cv2.INTER_LINEAR)
        heights[~self.valid] = 0
        self.heights: Array = heights
        # Whatever is lower cannot be told from the table.
        self.threshold = float(np.clip(4 * self.noise, _LEAST_HEIGHT, _HIGHEST_THRESHOLD))
        self.table_color: Array = np.median(
            shot.color[:: plane.step, :: plane.step][plane.mask], axis=0
        )
        _, parts, stats, _ = cv2.connectedComponentsWithStats(plane.mask.astype(np.uint8))
        large = (
            np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] > stats[1:, cv2.CC_STAT_AREA].max() / 10) + 1
        )
        hull = cv2.convexHull(cv2.findNonZero(np.isin(parts, large).astype(np.uint8)))
        # The outline of the table, as far as it shows.
        self.outline: Array = self.at_height(hull.reshape(-1, 2) * plane.step, 0.0)

    def at_height(self, pixels: Array, height: float | Array) -> Array:
        """Where their rays are at that height, seen from above."""
        rays = pixels @ self._to_ray[:, :2].T + self._to_ray[:, 2]
        along = (height - self.eye[2]) / np.minimum(rays[..., 2], -1e-3)
        return np.asarray(self.eye[:2] + rays[..., :2] * along[..., None])

    def pixels_of(self, points: Array | Sequence[Sequence[float]]) -> Array:
        seen = moved(self._to_camera, np.asarray(points)) @ self.shot.lens.matrix.T
        return np.asarray(seen[..., :2] / np.maximum(seen[..., 2:], 0.02))

    def sample(self, points: Array) -> tuple[Array, Array]:
        """The colour and the height that show where these points would. NaN for no height."""
        pixels = np.rint(self.pixels_of(points)).astype(int)
        column, row = np.clip(pixels, 0, np.array(self.valid.shape[::-1]) - 1).T
        is_known = self.valid[row, column] & (pixels == np.column_stack([column, row])).all(axis=1)
        return self.shot.color[row, column], np.where(is_known, self.heights[row, column], np.nan)


def _warp(heights: Array, on_table: Array) -> tuple[Array, float]:
    """A smooth surface through the table's own heights, and their scatter around it."""
    y, x = (np.indices(heights.shape) / np.reshape(heights.shape, (2, 1, 1)) - 0.5).astype(
        np.float32
    )
    terms = np.dstack(
        [np.ones_like(x), x, y, x * x, x * y, y * y, x**3, x * x * y, x * y * y, y**3]
    )
    fitted, noise = on_table, _ON_PLANE
    for _ in range(3):
        known = terms[fitted].astype(float)
        weights = np.linalg.solve(known.T @ known + 1e-3 * np.eye(10), known.T @ heights[fitted])
        surface = np.clip(terms @ weights, -_MOST_WARP, _MOST_WARP).astype(np.float32)
        noise = 1.48 * float(np.median(np.abs(heights - surface)[fitted]))
        fitted = np.abs(heights - surface) <= max(3 * noise, 0.002)
        fitted &= on_table | (heights != 0)
    return surface, noise
