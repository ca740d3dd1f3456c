"""Finds the solids in one region of the picture."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from iglu_clarifier.perception.camera.faces import BLUR, FLAT, Region, disc, middle
from iglu_clarifier.perception.camera.slopes import as_bowl, as_prism, patch_of
from iglu_clarifier.perception.camera.solids import Solid
from iglu_clarifier.perception.camera.tops import EQUAL, Plan, top_around
from iglu_clarifier.scene.transforms import Array
from iglu_clarifier.scene.vocabulary import CUBE

# Metres around the robot's fingertips, within which it may be holding something.
_AROUND_TOOL = 0.085
# The end of a plank that it holds may be this far from them.
_LONGEST_HELD = 0.125
_HIGHEST_BLOCK, LOWEST_BLOCK, _WIDEST_BLOCK = 0.5, 0.008, 0.085
# In square metres. Less than this is a blurred edge.
_SMALLEST_LEFT = 1e-4


class Search:
    """The faces of one region, from the highest down. Each pixel goes to one solid."""

    def __init__(self, region: Region, tools: Sequence[Array]) -> None:
        self._region, self._tools = region, tools
        self._taken = np.zeros_like(region.raised)
        self._plans: list[Plan] = []
        for face in region.faces(True, region.raised):
            is_top = face.flatness > FLAT and LOWEST_BLOCK < face.height < _HIGHEST_BLOCK
            if is_top and self._taken[face.mask].mean() < 0.5:
                top = top_around(region, face, self._taken)
                if top.mask.any():
                    self._plans.append(Plan(region, top))
                    self._taken = self._taken | top.mask

    def lone_cubes(self) -> Iterator[Solid]:
        for plan in self._plans:
            cube = plan.whole
            if cube and cube.shape == CUBE and 1 / EQUAL < cube.sides[0] / cube.top < EQUAL:
                yield cube

    def solids(self, sizes: Sequence[float], plank: Sequence[float]) -> list[Solid]:
        region, found = self._region, list[Solid]()
        taken = np.zeros_like(region.raised)
        for plan in self._plans:
            if plan.may_be_ridge and (
                prism := self._sloping(plan.top.mask, plan.top.rgb, taken)[0]
            ):
                solids = [prism]
            else:
                solids = plan.solids(sizes, plank) if plan.stands_out else []
            for solid in solids:
                if not any(_clash_of_tops(solid, other) for other in found):
                    found.append(solid)
                    taken |= self._silhouette(solid, max(0, solid.top - solid.sides[1]))
        left = self._unexplained(found)
        if self._area(left) > _SMALLEST_LEFT:
            seeds = [(face.mask, face.rgb) for face in region.faces(False, ~taken)]
            # A thin rim shows no face.
            seeds.append((left, middle(region.color[left][::7])))
            tried = ~left
            for seed, rgb in seeds:
                if tried[seed].mean() < 0.5:
                    new, patch = self._sloping(seed, rgb, taken)
                    tried |= patch
                    if new and not any(_is_part_of(new, other) for other in found):
                        found = [new, *(each for each in found if not _is_part_of(each, new, 0.9))]
            left = self._unexplained(found)
        if len(clear := [solid for solid in found if self._is_clear(solid)]) < len(found):
            found, left = clear, self._unexplained(clear)
        is_all = self._area(left) <= _SMALLEST_LEFT
        return found if is_all else [solid for solid in found if self._is_whole(solid, left)]

    def _sloping(self, seed: Array, rgb: Array, taken: Array) -> tuple[Solid | None, Array]:
        region = self._region
        patch = patch_of(region, seed, rgb, taken)
        rgb = middle(region.color[patch][::7], 0.6) if patch.any() else rgb
        return as_bowl(region, patch, rgb) or as_prism(region, patch, rgb), patch

    def _silhouette(self, solid: Solid, bottom: float = 0.0, margin: float = BLUR / 2) -> Array:
        return self._region.hull_of(solid.corners(margin, bottom))

    def _area(self, mask: Array) -> float:
        return np.count_nonzero(mask) * self._region.view.pixel_size**2

    def _unexplained(self, solids: Sequence[Solid]) -> Array:
        region = self._region
        left = region.raised & ~region.hidden
        for solid in solids:
            # What is higher than it, as a hand over it, is still left.
            left &= ~self._silhouette(solid, 0.0, 1.6 * BLUR) | (region.heights > solid.top + 0.015)
        return np.asarray(cv2.morphologyEx(left.view(np.uint8), cv2.MORPH_OPEN, disc(1)), bool)

    def _is_whole(self, solid: Solid, left: Array) -> bool:
        """A finger may look like a block, but its colour goes on into something that is none."""
        region, own = self._region, self._silhouette(solid, solid.top - 0.001, 0.0)
        beyond = patch_of(region, own, solid.rgb, region.hidden) & left
        return solid.shape == "bowl" or self._area(beyond) < max(
            _SMALLEST_LEFT, 0.4 * self._area(own)
        )

    def left_over(self, solids: Sequence[Solid]) -> Array:
        """The points that neither those solids nor the robot explain."""
        region = self._region
        row, column = (np.array([n / 2]) for n in region.raised.shape)
        center = region.seen_from_above(row, column, 0.0)[0]
        reach = math.hypot(*region.raised.shape) * region.view.pixel_size + 0.1
        left = self._unexplained(
            [solid for solid in solids if math.dist(solid.center, center) < reach]
        )
        points, pixels = (
            region.points(left & region.valid, None),
            region.pixels(left & region.valid),
        )
        is_kept = np.ones(len(points), bool)
        for tool in self._tools:
            is_kept &= np.linalg.norm(points - tool, axis=1) > _LONGEST_HELD
        if region.hidden.any():
            # What shows of a block that the robot half hides is no obstacle.
            _, parts = cv2.connectedComponents(left.view(np.uint8))
            beside = cv2.dilate(region.hidden.view(np.uint8), disc(region.blur)).view(bool)
            for part in np.unique(parts[beside & left]):
                own = is_kept & (parts[pixels] == part)
                if own.any() and np.ptp(points[own, :2], axis=0).max() < _WIDEST_BLOCK:
                    is_kept &= ~own
        return np.asarray(points[is_kept])

    def _is_clear(self, solid: Solid) -> bool:
        """Of the robot, which may be holding it, and of the edges of the table and the picture."""
        top, outline = (*solid.center, solid.top), self._region.view.outline.astype(np.float32)
        is_on_table = cv2.pointPolygonTest(outline, tuple(solid.center.tolist()), False) > 0
        view = self._region.view
        pixels = view.pixels_of(solid.corners(0.002, solid.top))
        is_in_view = (
            (pixels > 0) & (pixels < view.valid.shape[::-1])
        ).all() or solid.shape == "bowl"
        return (
            is_on_table
            and is_in_view
            and all(math.dist(top, tool) > _AROUND_TOOL for tool in self._tools)
        )


def _clash_of_tops(one: Solid, other: Solid) -> bool:
    return abs(one.top - other.top) < 0.012 and one.shared_with(other) > 0.35


def _is_part_of(one: Solid, other: Solid, least: float = 0.5) -> bool:
    """As the blurred side of a stack is, or the blurred ridge of a prism."""
    if "bowl" in (one.shape, other.shape):
        return one.shape == other.shape and one.shared_with(other) > least
    is_within = other.bottom + LOWEST_BLOCK < one.top < other.top + LOWEST_BLOCK
    return is_within and one.shared_with(other) > least
