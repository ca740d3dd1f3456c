"""A ray caster for convex pieces on a table, with a RealSense's kinds of error."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from scipy.spatial import ConvexHull

from iglu_clarifier.perception.camera.images import Lens
from iglu_clarifier.scene.transforms import Array, inverse, moved, rigid, transform


class Piece(NamedTuple):
    corners: Array
    rgb: Array
    # The object that it is part of, from 1, or 0 for clutter.
    owner: int = 0


class Picture(NamedTuple):
    color: Array
    # Millimetres.
    depth: Array
    # For each pixel, the owner whose upward face it shows.
    owners: Array


def lens_of(width: int = 1280, height: int = 720) -> Lens:
    focal = 0.715 * width
    return Lens(width, height, (focal, 0, width / 2 - 3.5, 0, focal, height / 2 + 5.5, 0, 0, 1))


def camera_pose(
    distance: float, tilt: float = 0.0, bearing: float = 0.0, roll: float = 0.0
) -> Array:
    """Looking at the origin. With no angles, the image's right is x and its top is y."""
    turned = (
        transform(rpy=(0, 0, bearing))
        @ transform(rpy=(tilt, 0, 0))
        @ transform(rpy=(0, 0, roll - bearing))
    )
    return np.asarray(turned @ rigid(np.diag([1, -1, -1]), (0, 0, distance)))


def noise(rng: np.random.Generator, shape: Sequence[int], grain: float) -> Array:
    """Of deviation 1, and smooth over `grain` pixels."""
    small = rng.standard_normal([math.ceil(side / grain) + 1 for side in shape], np.float32)
    return np.asarray(1.15 * cv2.resize(small, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC))


def render(
    pieces: Sequence[Piece],
    texture: Array,
    pose: Array,
    lens: Lens,
    rng: np.random.Generator,
    rough: float = 1.0,
) -> Picture:
    """`texture` has a pixel for each millimetre of the table. `rough` scales every error."""
    shape, eye = (lens.height, lens.width), pose[:3, 3]
    to_ray = pose[:3, :3] @ np.linalg.inv(lens.matrix)
    rows, columns = np.indices(shape, np.float32)
    rays = np.dstack([columns, rows, np.ones(shape, np.float32)]) @ to_ray.T.astype(np.float32)
    depth = np.float32(-eye[2]) / rays[..., 2]
    x, y = (1000 * (np.float32(eye[n]) + depth * rays[..., n]) for n in (0, 1))
    x, y = x + texture.shape[1] / 2, texture.shape[0] / 2 - y
    color = cv2.remap(texture, x, y, cv2.INTER_LINEAR, borderValue=(70, 70, 75)).astype(np.float32)
    depth[(x < 0) | (y < 0) | (x > texture.shape[1]) | (y > texture.shape[0])] *= 1.8
    sun = np.array([*rng.uniform(-0.7, 0.7, 2), 1.0])
    ambient, shadow, owners = (
        rng.uniform(0.5, 0.8),
        np.zeros(shape, np.uint8),
        np.zeros(shape, np.uint8),
    )

    def pixels(points: Array) -> Array:
        seen = moved(inverse(pose), points) @ lens.matrix.T
        return np.asarray(np.rint(seen[:, :2] / seen[:, 2:]), np.int32)

    for piece in pieces:
        cv2.fillConvexPoly(
            shadow, cv2.convexHull(pixels(piece.corners - piece.corners[:, 2:] * sun)), 255
        )
    color *= (1 - (1 - ambient) / 255 * cv2.blur(shadow, (7, 7)))[..., None].astype(np.float32)
    for piece in pieces:
        low, high = pixels(piece.corners).min(axis=0) - 1, pixels(piece.corners).max(axis=0) + 2
        box = np.s_[max(low[1], 0) : max(high[1], 0), max(low[0], 0) : max(high[0], 0)]
        planes = np.unique(ConvexHull(piece.corners).equations.round(7), axis=0).astype(np.float32)
        facing = rays[box] @ planes[:, :3].T
        with np.errstate(all="ignore"):
            crossing = -(planes[:, :3] @ eye + planes[:, 3]).astype(np.float32) / facing
        entries = np.where(facing < 0, crossing, -np.inf)
        face, entry = entries.argmax(axis=2), entries.max(axis=2)
        hit = (entry < np.where(facing > 0, crossing, np.inf).min(axis=2)) & (entry < depth[box])
        light = ambient + (1 - ambient) * np.clip(planes[:, :3] @ sun, 0, 1)
        light *= np.where(planes[:, 2] > 0.2, 1, 0.85)
        depth[box][hit], color[box][hit] = entry[hit], light[face[hit], None] * piece.rgb
        owners[box][hit] = np.where(planes[face[hit], 2] > 0.2, piece.owner, 0)
    return Picture(*_spoiled(color, depth, rng, rough), owners)


def _spoiled(
    color: Array, depth: Array, rng: np.random.Generator, rough: float
) -> tuple[Array, Array]:
    shape, scale = depth.shape, depth.shape[1] / 1280
    light = 1 + rough * (
        0.05 * noise(rng, shape, 300 * scale)
        - 0.2 * np.clip(3 * noise(rng, shape, 350 * scale) - 2.5, 0, 1)
    )
    glare = np.clip(2 * noise(rng, shape, 40 * scale) - 5.5, 0, 1) * rough
    warmth, exposure = rough * rng.uniform(-0.12, 0.12), 1 + rough * rng.uniform(-0.15, 0.08)
    color *= (
        light[..., None] * np.float32(exposure) * np.array([1 + warmth, 1, 1 - warmth], np.float32)
    )
    color = cv2.GaussianBlur(color + 120 * glare[..., None], (0, 0), 0.8)
    color += rough * 2.5 * rng.standard_normal((*shape, 1), np.float32)
    # Depth is blurred, a little out of line with colour, noisy, bent, and missing beside edges.
    shift = np.array([[1, 0, 0], [0, 1, 0]], np.float32)
    shift[:, 2] = rough * scale * rng.uniform(-2.5, 2.5, 2)
    steps = np.roll(depth, -round(4 * scale), axis=1) - depth < -0.015
    measured = cv2.GaussianBlur(depth, (0, 0), max(0.3, rough * scale * rng.uniform(1, 2.2)))
    measured = cv2.warpAffine(measured, shift, shape[::-1], borderMode=cv2.BORDER_REPLICATE)
    wobble = rng.uniform(0.001, 0.0022) * noise(rng, shape, 7 * scale) + 0.002 * noise(
        rng, shape, 700 * scale
    )
    measured += rough * wobble * measured**2
    holes = (
        (steps & (noise(rng, shape, 12 * scale) > -0.3))
        | (noise(rng, shape, 8 * scale) > 2.9)
        | (glare > 0.6)
    )
    measured[holes & (rough > 0)] = 0
    return np.clip(color, 0, 255).astype(np.uint8), np.rint(1000 * measured).astype(np.uint16)
