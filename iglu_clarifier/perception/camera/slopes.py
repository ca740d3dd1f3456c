"""Finds the things that have no flat top: prisms and bowls."""

from __future__ import annotations

import math

import cv2
import numpy as np

from iglu_clarifier.perception.camera.faces import BLUR, SAME_COLOR, Region, disc, middle
from iglu_clarifier.perception.camera.solids import Solid
from iglu_clarifier.scene.transforms import Array

# Metres: a bowl's radius, and a prism's width and length.
_RADII, _SIDES = (0.035, 0.17), (0.015, 0.16)
_PITCHES, _STEP_DOWN = (0.55, 3.2), 0.02
_SECTORS, _CIRCLES = 24, 60
# Metres from the circle, in each round of fitting it.
_RIM_WITHIN = (0.012, 0.004, 0.002, 0.0015)


def patch_of(region: Region, seed: Array, rgb: Array, taken: Array) -> Array:
    """All that is raised, of this colour, and joined to the seed."""
    hue, _ = region.like(rgb)
    raised = cv2.dilate(region.raised.view(np.uint8), disc(region.blur / 2)).view(bool)
    _, labels = cv2.connectedComponents(((hue < SAME_COLOR) & raised & ~taken).view(np.uint8))
    counts = np.bincount(labels[seed], minlength=2)[1:]
    return np.asarray((labels == counts.argmax() + 1) & counts.any())


def as_prism(region: Region, patch: Array, rgb: Array) -> Solid | None:
    """A ridge, from which the heights fall evenly to both sides. Its bottom is still rough."""
    inner = cv2.erode(patch.view(np.uint8), disc(region.blur * 0.6)).view(bool) & region.valid
    # Its colour may go on in a lower block of its stack.
    count, parts = cv2.connectedComponents((inner & ~region.is_wall).view(np.uint8))
    if count > 2:
        each = [region.heights[parts == number] for number in range(1, count)]
        upper = max(each, key=lambda heights: float(middle(heights, 0.9)))
        inner &= region.heights >= middle(upper, 0.15) - _STEP_DOWN
    if len(points := region.points(inner, 250)) < 25:
        return None
    places, heights = points[:, :2] @ (1, 1j), points[:, 2]
    summit = places[heights >= middle(heights, 0.88)].mean()
    yaw, offset, highest = 0.0, 0.0, middle(heights, 0.98)
    inset = 0.6 * BLUR
    # From coarse to fine: the way across the ridge, and where the ridge is.
    for turn, shift, count in ((math.pi / 2, 0.006, 17), (0.15, 0.002, 7), (0.04, 0.0007, 5)):
        yaws, offsets = (
            yaw + np.linspace(-turn, turn, count),
            offset + np.linspace(-shift, shift, 5),
        )
        across = ((places - summit) * np.exp(-1j * yaws)[:, None]).real
        away = np.abs(across[:, None] - offsets[:, None])
        weights = np.ones_like(away)
        for _ in range(3):  # The upright ends are outliers.
            mean = [
                (weights * each).sum(-1, keepdims=True) / weights.sum(-1, keepdims=True)
                for each in (away, heights)
            ]
            pitch = -(weights * (away - mean[0]) * (heights - mean[1])).sum(-1, keepdims=True)
            pitch /= (weights * (away - mean[0]) ** 2).sum(-1, keepdims=True) + 1e-12
            errors = heights - mean[1] + pitch * (away - mean[0])
            weights = 1 / (1 + (errors / 0.003) ** 2)
        # Where only one slope shows, a ridge anywhere beyond it would fit as well.
        too_high = np.maximum(mean[1] + pitch * mean[0] - highest - pitch * inset, 0)[..., 0]
        scores = np.where(pitch[..., 0] > 0, weights.mean(-1) - 20 * too_high, -9)
        best = np.unravel_index(scores.argmax(), scores.shape)
        yaw, offset = float(yaws[best[0]]), float(offsets[best[1]])
    slope, top = pitch[best].item(), (mean[1] + pitch * mean[0])[best].item()
    if not _PITCHES[0] < slope < _PITCHES[1] or weights[best].mean() < 0.55:
        return None
    on_roof, along = weights[best] > 0.4, ((places - summit) * np.exp(-1j * yaw)).imag
    low, high = np.percentile(along[on_roof], (1, 99))
    length = high - low + 2 * inset
    center = summit + (offset + 1j * (low + high) / 2) * np.exp(1j * yaw)
    bottom = max(0.0, float(heights[on_roof].min()) - slope * inset)
    sides = (2 * (top - bottom) / slope, length)
    if not all(_SIDES[0] < side < _SIDES[1] for side in sides):
        return None
    prism = Solid("prism", np.array([center.real, center.imag]), sides, yaw, top, bottom, rgb)
    return prism if prism.covers(points[:, :2], 0.005).mean() > 0.9 else None


def as_bowl(region: Region, patch: Array, rgb: Array) -> Solid | None:
    """A round rim, with its own colour lower inside."""
    if len(points := region.points(patch & region.valid, 600)) < 60:
        return None
    # Smoothing would flatten a thin rim.
    top = float(middle(region.raw_heights[patch & region.valid][::3], 0.985))
    rows, columns = region.pixels(patch & (region.heights > 0.6 * top), 400)
    if len(rows) < 20:
        return None
    rim = region.seen_from_above(rows, columns, region.heights[rows, columns] / 2 + top / 2) @ (
        1,
        1j,
    )
    a, b, c = np.random.default_rng(0).choice(rim, (3, _CIRCLES))
    with np.errstate(all="ignore"):
        ratio = (c - a) / (b - a)
        centers = a + (b - a) * (ratio - np.abs(ratio) ** 2) / (2j * ratio.imag)
        near = np.abs(np.abs(rim[:, None] - centers) - np.abs(a - centers)) < 0.006
    on_rim = rim[near[:, near.sum(axis=0).argmax()]]
    if len(on_rim) < max(20, 0.5 * len(rim)):
        return None
    center = _center_of(on_rim)
    own = on_rim - center
    radius, sectors = (
        float(np.percentile(np.abs(own), 85)),
        np.unique(np.angle(own) // (math.tau / _SECTORS)),
    )
    within = np.abs(points[:, :2] @ (1, 1j) - center) < 0.6 * radius
    is_hollow = within.sum() < 10 or np.median(points[within, 2]) < 0.6 * top
    if not (_RADII[0] < radius < _RADII[1] and len(sectors) > 0.6 * _SECTORS and is_hollow):
        return None
    center, radius = _by_far_rim(region, patch, top, center, radius)
    place = np.array([center.real, center.imag])
    return Solid("bowl", place, (2 * radius, 2 * radius), 0.0, top, rgb=rgb)


def _center_of(places: Array) -> complex:
    """Of the circle that fits them best."""
    terms = np.column_stack([2 * places.real, 2 * places.imag, np.ones(len(places))])
    x, y, _ = np.linalg.lstsq(terms, np.abs(places) ** 2, rcond=None)[0]
    return complex(x, y)


def _by_far_rim(
    region: Region, patch: Array, top: float, center: complex, radius: float
) -> tuple[complex, float]:
    """The walls that show pull a fit toward the camera. On the far side, the outline is the rim."""
    contours, _ = cv2.findContours(patch.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    columns, rows = np.vstack(contours).reshape(-1, 2).T
    edge, eye = region.seen_from_above(rows, columns, top) @ (1, 1j), complex(*region.view.eye[:2])
    is_far = ((edge - center) * (eye - edge).conj()).real < 0
    fitted, size = center, radius
    for within in _RIM_WITHIN:
        rim = edge[is_far & (np.abs(np.abs(edge - fitted) - size) < within)]
        if len(np.unique(np.angle(rim - center) // (math.tau / _SECTORS))) < 0.4 * _SECTORS:
            return center, radius
        fitted = _center_of(rim)
        size = float(np.abs(rim - fitted).mean())
    return fitted, size
