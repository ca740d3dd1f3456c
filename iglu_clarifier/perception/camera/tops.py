"""Measures a level face: its outline by its colour, and its shape from above."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from iglu_clarifier.perception.camera.faces import SAME_COLOR, Face, Region, disc, middle
from iglu_clarifier.perception.camera.solids import Solid
from iglu_clarifier.scene.transforms import Array
from iglu_clarifier.scene.vocabulary import CUBE

# Metres: the least and the most for a block's side, and for a plank's length.
_SIDES, _LONGEST = (0.012, 0.11), 0.45
_LEVEL = 0.005
# In `shade_free`: a pixel at the edge is the top's within these of its colour and brightness.
_SAME_BRIGHTNESS = 0.03
# Glare adds at least this to each channel.
_GLARE = 30
# Sides within this factor are equal.
EQUAL = 1.2
# The fourth moment that tells a square, which has 0.43, from a disc, which has none.
_CORNERED = 0.2
_MILLIMETRE, _ROOM = 0.001, 0.02


class Top(NamedTuple):
    # Where it shows in the region, and what is higher beside it and may hide some of it.
    mask: Array
    higher: Array
    # What has its colour.
    alike: Array
    height: float
    rgb: Array


def top_around(region: Region, face: Face, taken: Array) -> Top:
    """Depth says how high it is, and colour where it ends, since depth has blurred edges."""
    heights, level = region.heights, max(_LEVEL, 2.5 * region.view.noise)
    hue, brightness = region.like(face.rgb)
    is_alike = (hue < SAME_COLOR) & (brightness < 6 * _SAME_BRIGHTNESS) & ~taken
    near = disc(region.blur)
    is_level = np.abs(heights - face.height) < level
    # Glare has neither colour nor depth, and a seam between two blocks is dark.
    joined = cv2.morphologyEx((is_level & is_alike).view(np.uint8), cv2.MORPH_CLOSE, disc(1))
    _, labels = cv2.connectedComponents(joined, connectivity=4)
    label = np.bincount(labels[face.mask], minlength=2)[1:].argmax() + 1
    core = (labels == label).view(np.uint8)
    if not core.any():
        return Top(face.mask, taken, is_alike, face.height, face.rgb)
    band = cv2.dilate(core, near).view(bool)
    inner = cv2.erode(core, near).view(bool)
    height = float(middle(heights[inner if inner.sum() > 20 else core.view(bool)]))
    # In a shadow, the edge is as bright as the part of the top that is next to it.
    side, weights = (
        (2 * near.shape[0] + 1,) * 2,
        cv2.erode(core, disc(region.blur / 2)).astype(np.float32),
    )
    light = np.ascontiguousarray(region.looks[..., 3])
    local = cv2.blur(light * weights, side) / np.maximum(cv2.blur(weights, side), 1e-4)
    is_same = is_alike & (np.abs(light - local) < _SAME_BRIGHTNESS)
    outside = cv2.dilate(band.view(np.uint8), disc(2)).view(bool) & ~band
    if outside.any() and is_same[outside].mean() > 0.5:  # The table is of its colour.
        is_same &= heights > height - max(level, min(height, 0.025) / 2)
    higher = (heights > height + 2 * level) & region.raised | region.hidden
    mask = (weights > 0) | (band & is_same & (heights < height + 3 * level))
    mask &= inner | ~_on_near_side(region, face, mask, hue < 1.5 * SAME_COLOR, height)
    mask |= _glare_on(region, mask, face.rgb) & ~taken
    cleaned = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, disc(1))
    contours, _ = cv2.findContours(cleaned, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    whole = cv2.drawContours(np.zeros_like(cleaned), contours, -1, 1, cv2.FILLED).view(bool)
    # A hole is filled unless the table shows through it.
    mask = whole & (cleaned.view(bool) | (heights > height - 3 * level) | ~region.valid)
    return Top(mask, higher | taken, is_alike, height, face.rgb)


def _glare_on(region: Region, mask: Array, rgb: Array) -> Array:
    """What is paler than the top, within its outline and beside a hole in the depth."""
    if (seen := cv2.findNonZero(mask.view(np.uint8))) is None:
        return mask
    hull = cv2.fillConvexPoly(np.zeros(mask.shape, np.uint8), cv2.convexHull(seen), 1).view(bool)
    is_paler = (region.color > np.minimum(rgb + _GLARE, 250)).all(axis=2)
    holes = cv2.dilate((is_paler & ~region.valid).view(np.uint8), disc(1.5 * region.blur))
    return np.asarray(hull & holes.view(bool))


def _on_near_side(region: Region, face: Face, mask: Array, alike: Array, height: float) -> Array:
    """Where the top cannot be, since the block's foot would then show and does not.

    The side that faces the camera may look just like the top, and begins as high.
    """
    rows, columns = region.pixels(face.mask, 8)
    side = math.sqrt(np.count_nonzero(mask)) * region.view.pixel_size
    foot = 0.0 if height < 1.4 * side else height - side
    place = region.seen_from_above(rows, columns, height)[len(rows) // 2]
    at_top, at_foot = region.view.pixels_of([(*place, height), (*place, foot)])
    is_free = ~alike & region.valid & (region.heights < foot + 0.35 * (height - foot))
    is_free = cv2.erode(is_free.view(np.uint8), disc(0.6 * region.blur))
    shift = np.column_stack([np.eye(2), at_top - at_foot])
    return np.asarray(cv2.warpAffine(is_free, shift, mask.shape[::-1], flags=0), bool)


class Plan:
    """A top seen straight from above, with a pixel for each millimetre."""

    def __init__(self, region: Region, top: Top) -> None:
        self.top, (x, y, width, depth) = top, cv2.boundingRect(top.mask.view(np.uint8))
        corners = np.array(
            [[x, y], [x + width, y], [x + width, y + depth], [x, y + depth]], np.float32
        )
        places = region.view.at_height(corners + region.origin, top.height)
        self._origin = places.min(axis=0) - _ROOM
        size = np.minimum(np.ceil((np.ptp(places, axis=0) + 2 * _ROOM) / _MILLIMETRE), 900).astype(
            int
        )
        warp = cv2.getPerspectiveTransform(
            corners, ((places - self._origin) / _MILLIMETRE).astype(np.float32)
        )
        layers = (each.astype(np.float32) for each in (top.mask, top.higher))
        self.area, higher = (
            cv2.warpPerspective(each, warp, tuple(size.tolist())) for each in layers
        )
        self.unseen = (cv2.dilate(higher, disc(2)) > 0.5) & (self.area < 0.5)
        rows, columns = np.nonzero(self.area > 0.5)
        is_large = len(rows) > (_SIDES[0] / _MILLIMETRE) ** 2 / 2
        self.whole = self._whole(columns + 1j * rows) if is_large else None
        # A block's top ends in a drop or at another block, and the back of a hand slopes away.
        around = cv2.dilate(top.mask.view(np.uint8), disc(1.5 * region.blur)).view(bool)
        beyond = around & ~cv2.dilate(top.mask.view(np.uint8), disc(region.blur)).view(bool)
        goes_on = top.alike & (np.abs(region.heights - top.height) < min(0.012, top.height / 2))
        # The two near sides of a cube are of its colour too.
        most = 0.5 if self.whole and self.whole.shape == CUBE else 0.3
        self.stands_out = is_large and beyond.any() and goes_on[beyond].mean() < most

    @property
    def may_be_ridge(self) -> bool:
        """Depth is so blurred that a prism's ridge can pass for a narrow top."""
        return self.whole is not None and self.whole.sides[1] < min(0.024, 0.55 * self.top.height)

    def solids(self, sizes: Sequence[float], plank: Sequence[float]) -> list[Solid]:
        """One, or the cubes that it is made of. None if it is no block. `plank` is a known size."""
        whole, tall = self.whole, self.top.height
        if whole and len(plank) and math.dist(whole.sides, sorted(plank[:2])[::-1]) < 2 * _LEVEL:
            return [whole]
        is_one = whole is not None and whole.shape != "cuboid" and whole.sides[0] < 1.6 * tall
        if (
            whole
            and is_one
            and any(1 / 1.12 < whole.sides[0] / size < 1.12 for size in (*sizes, tall))
        ):
            return [whole]
        rim = cv2.dilate((self.area > 0.5).view(np.uint8), disc(2)).view(bool) & (self.area <= 0.5)
        is_hidden = self.unseen[rim].mean() > 0.15
        if whole and is_one and not is_hidden:
            return [whole]
        fitting = [size for size in sizes if size < EQUAL * tall]
        if whole and 1 / 1.15 < whole.sides[1] / tall < 1.15:
            fitting.append((whole.sides[1] + tall) / 2)
        for side in sorted(fitting, key=lambda size: abs(math.remainder(tall, size)) // 0.004):
            counts = np.array(whole.sides if whole else ()) / side
            if whole and whole.shape != "cylinder" and not is_hidden:
                if np.abs(counts - counts.round()).max() < 0.2 and counts.min() > 0.5:
                    return _cut(whole, counts.round().astype(int), side)
            elif cubes := self._tiled(side):
                return cubes
        return [whole] if whole and not is_hidden else []

    def _whole(self, points: Array) -> Solid | None:
        """By the moments of its area, which a ragged edge hardly changes."""
        middle = points.mean()
        own = points - middle
        long, spread = (own**2).mean(), (np.abs(own) ** 2).mean()
        length, width = (math.sqrt(max(6 * (spread + sign * abs(long)), 1)) for sign in (1, -1))
        corners = (own**4).sum() / (np.abs(own) ** 4).sum()
        shape, yaw = "cuboid", cmath.phase(long) / 2
        if length < EQUAL * width:
            shape, yaw = CUBE if abs(corners) > _CORNERED else "cylinder", cmath.phase(-corners) / 4
            length = width = math.sqrt(len(points) * (1 if shape == CUBE else 4 / math.pi))
        elif length < 1.6 * width:
            yaw += math.remainder(
                cmath.phase(-(own**4).sum() + 3 * len(own) * long**2) / 4 - yaw, math.pi / 2
            )
        center = self._origin + _MILLIMETRE * np.array([middle.real, middle.imag])
        sides = (length * _MILLIMETRE, width * _MILLIMETRE)
        solid = Solid(shape, center, sides, yaw, self.top.height, rgb=self.top.rgb)
        inside = solid.covers(
            self._origin + _MILLIMETRE * np.column_stack([points.real, points.imag]), 0.001
        )
        area = length * width * (math.pi / 4 if shape == "cylinder" else 1)
        fits = inside.mean() > 0.95 and inside.sum() > 0.88 * area
        return solid if fits and _SIDES[0] < sides[1] < _SIDES[1] and sides[0] < _LONGEST else None

    def _tiled(self, side: float) -> list[Solid]:
        """Squares are laid into its corners until nothing is left. What is hidden may be either."""
        left, cubes, pixels = (self.area > 0.5).astype(np.float32), [], round(side / _MILLIMETRE)
        total, free = left.sum(), self.unseen.astype(np.float32)
        shape, middle = left.shape[::-1], tuple(np.array(left.shape[::-1]) / 2)
        reach = math.ceil(math.hypot(*shape))
        while left.sum() > 0.3 * pixels**2:
            best: tuple[float, Array, float] | None = None
            for yaw in _edge_directions(left):
                turn = cv2.getRotationMatrix2D(middle, math.degrees(yaw), 1)
                turn[:, 2] += reach / 2 - np.array(middle)
                seen, maybe = (cv2.warpAffine(each, turn, (reach, reach)) for each in (left, free))
                inner, own = (
                    cv2.blur(e, (pixels - 2, pixels - 2), borderType=0)
                    for e in (seen + maybe, seen)
                )
                around = (
                    cv2.blur(seen, (pixels + 8, pixels + 8), borderType=0)
                    * ((pixels + 8) / (pixels - 2)) ** 2
                )
                score = np.where(
                    (inner > 0.88) & (own > 0.35), 2 * inner + own - 0.6 * (around - own), 0
                )
                _, most, _, at = cv2.minMaxLoc(score)
                if most > 0 and (best is None or most > best[0]):
                    place = np.array(at) - 0.5 * (1 - pixels % 2)
                    best = (most, cv2.invertAffineTransform(turn) @ (*place, 1), yaw)
            if best is None:
                break
            center = self._origin + _MILLIMETRE * best[1]
            cubes.append(
                Solid(CUBE, center, (side, side), best[2], self.top.height, rgb=self.top.rgb)
            )
            outline = np.rint((cubes[-1].outline(-0.0005) - self._origin) / _MILLIMETRE).astype(
                np.int32
            )
            cv2.fillConvexPoly(left, outline, 0)
            left = cv2.morphologyEx(left, cv2.MORPH_OPEN, disc(2))
        return cubes if left.sum() < 0.12 * total else []


def _cut(whole: Solid, counts: Array, side: float) -> list[Solid]:
    """A rectangle as so many cubes along and across."""
    along, across = (
        (np.arange(n) - (n - 1) / 2) * s / n for n, s in zip(counts, whole.sides, strict=True)
    )
    places = (along[:, None] + 1j * across).ravel() * cmath.exp(1j * whole.yaw)
    centers = (whole.center + np.array([each.real, each.imag]) for each in places)
    return [replace(whole, shape=CUBE, center=center, sides=(side, side)) for center in centers]


def _edge_directions(area: Array) -> list[float]:
    """The one or two ways, up to a quarter turn, in which most of its outline runs."""
    smooth = cv2.GaussianBlur(area, (0, 0), 2)
    normals = cv2.Sobel(smooth, -1, 1, 0) + 1j * cv2.Sobel(smooth, -1, 0, 1)
    fourths = np.exp(4j * np.angle(normals[np.abs(normals) > 0.8]))
    found: list[float] = []
    while len(fourths) > 60 and len(found) < 2:
        counts, edges = np.histogram(np.angle(fourths), 16, (-math.pi, math.pi))
        peak = (counts + np.roll(counts, 1)).argmax()
        chosen = np.abs(fourths - np.exp(1j * edges[peak])) < 0.6
        found.append(cmath.phase(fourths[chosen].mean()) / 4)
        fourths = fourths[np.abs(fourths - fourths[chosen].mean()) > 0.8]
    return found
