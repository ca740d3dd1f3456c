"""Works out what each top stands on: what else shows, what was seen before, or more cubes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations_with_replacement

import numpy as np

from iglu_clarifier.perception.camera.colors import Palette, shade_free
from iglu_clarifier.perception.camera.solids import Solid
from iglu_clarifier.perception.camera.table_plane import TableView
from iglu_clarifier.perception.camera.tops import EQUAL
from iglu_clarifier.perception.camera.twists import yaw_under
from iglu_clarifier.scene.transforms import Array
from iglu_clarifier.scene.vocabulary import CUBE, UNKNOWN

# Metres: how far a measured height may be off, and the thinnest object.
_OFF, _THINNEST = 0.007, 0.008
_MOST_LEVELS = 12
# What is higher than this many times its width is no single block.
_TALLEST = 2.6
# A side shows its colour if it is so many pixels high in the picture, and this even.
_LEAST_PIXELS, _EVEN = 4.5, 0.05


class Stacks:
    """For one shot. `before` are the objects of earlier ones."""

    def __init__(
        self,
        view: TableView,
        palette: Palette,
        sizes: Sequence[float],
        before: Sequence[Solid],
        are_sizes_given: bool,
    ) -> None:
        self._are_sizes_given = are_sizes_given
        self._view, self._palette, self._sizes, self._before = view, palette, sizes, before
        self._solids: list[Solid] = []

    def stood_up(self, tops: Sequence[Solid]) -> list[Solid]:
        """With their bottoms, and with whatever carries them."""
        for top in sorted(tops, key=lambda solid: (solid.shape != "bowl", solid.top)):
            if top.shape == "bowl" or self._stand(top):
                self._solids.append(top)
        return self._solids

    def _stand(self, top: Solid) -> bool:
        own = self._own_height(top)
        self._recall_under(top, top.top - (own or _THINNEST) + _OFF)
        floor = self._floor(top)
        if own is None:
            # A thing that is far higher than it is wide stands on others.
            is_alone = top.top - floor < (1.7 if top.shape == "cylinder" else EQUAL) * max(
                top.sides[1], top.sides[0] / 2
            )
            own = top.top - floor if is_alone or top.shape == "cuboid" else top.sides[1]
        below = self._cubes_for(top, top.top - own - floor)
        if top.shape == "cuboid" and own > _TALLEST * top.sides[1]:
            return False
        if below is None:
            if top.shape == "prism" or top.top - floor > _TALLEST * top.sides[1]:
                return False
            top.shape, own, below = (
                "cuboid" if top.shape == CUBE else top.shape,
                top.top - floor,
                [],
            )
        side = self._usual((2 * top.sides[0] + top.top - floor - sum(below)) / 3)
        if below and top.shape == CUBE and not self._are_sizes_given:
            # An error in the size adds up from level to level, and one in the height does not.
            scale = (top.top - floor) / (sum(below) + side)
            below, side = [each * scale for each in below], side * scale
        for lower in below:
            cube = Solid(
                CUBE, top.center, (lower, lower), top.yaw, floor + lower, floor, is_inferred=True
            )
            (cube.color, cube.rgb), floor = self._side_color(cube), cube.top
            if cube.color != UNKNOWN and top.shape == CUBE:
                cube.yaw = yaw_under(self._view, cube, top)
            self._solids.append(cube)
        top.bottom = floor
        if top.shape == "prism":
            top.sides = (top.sides[0] * top.height / own, top.sides[1])
        elif top.shape == CUBE:
            top.sides, top.top = (side, side), floor + side
        return top.height > _THINNEST / 2

    def _usual(self, side: float) -> float:
        nearest = min(self._sizes, key=lambda size: abs(size - side), default=side)
        return nearest if abs(nearest - side) < 0.12 * nearest else side

    def _own_height(self, top: Solid) -> float | None:
        if top.shape == "prism":
            return top.height
        for old in self._before:
            is_same = (old.shape, old.color) == (top.shape, top.color) and old.shape != CUBE
            if is_same and math.dist(old.sides, top.sides) < _OFF and old.height < top.top + _OFF:
                return old.height
        return self._usual(top.sides[0]) if top.shape == CUBE else None

    def _floor(self, top: Solid) -> float:
        under = (
            s for s in self._solids if s.seat < top.top - _THINNEST and s.shared_with(top) > 0.2
        )
        return max((solid.seat for solid in under), default=0.0)

    def _recall_under(self, top: Solid, highest: float) -> None:
        """What was there before, and could still be, is taken to be there."""
        for old in sorted(self._before, key=lambda solid: solid.top):
            if old.shape in ("bowl", "prism") or old.top > highest or old.shared_with(top) < 0.2:
                continue
            is_taken = any(
                min(old.top, s.top) - max(old.bottom, s.bottom) > _OFF and s.shared_with(old) > 0.3
                for s in self._solids
                if s.shape != "bowl"
            )
            if (
                not is_taken
                and not is_gone(self._view, old)
                and abs(self._floor(old) - old.bottom) < _OFF
            ):
                seen = (
                    self._side_color(old)[0]
                    if (old.shape, old.color) == (CUBE, UNKNOWN)
                    else UNKNOWN
                )
                color = seen if old.color == UNKNOWN else old.color
                self._solids.append(replace(old, color=color, is_inferred=True))

    def _cubes_for(self, top: Solid, gap: float) -> list[float] | None:
        """The sides of those that fill the gap, from the ground up. None if no cubes do."""
        if abs(gap) < max(_OFF, 0.25 * top.sides[1]) * (1.5 if top.shape == "prism" else 1):
            return []
        own = self._usual(top.sides[1])
        sizes = sorted(
            {*self._sizes, *([own] if top.shape == CUBE or not self._sizes else [])}, reverse=True
        )[:4]
        stacks = (
            stack
            for count in range(1, min(_MOST_LEVELS, round(gap / sizes[-1]) + 1) + 1)
            for stack in combinations_with_replacement(sizes, count)
        )

        def cost(stack: Sequence[float]) -> float:
            # A cube of another size would most likely have shown.
            return (
                abs(sum(stack) - gap)
                + 0.004 * any(side != own for side in stack)
                + 0.01 * (min(stack) < own / EQUAL)
            )

        best = min(stacks, key=cost, default=())
        return list(best) if best and abs(sum(best) - gap) < _OFF + 0.08 * gap else None

    def _side_color(self, cube: Solid) -> tuple[str, Array]:
        """Its name, and how it looks."""
        view, outline = self._view, cube.outline()
        ends = np.stack([outline, np.roll(outline, -1, axis=0)], axis=1)
        outward = ends.mean(axis=1) - cube.center
        side = int((outward @ (view.eye[:2] - cube.center)).argmax())
        facing = (
            outward[side] / np.linalg.norm(outward[side]) @ (view.eye[:2] - ends[side].mean(axis=0))
        )
        if facing / (view.eye[2] - cube.top) * cube.height < _LEAST_PIXELS * view.pixel_size:
            return UNKNOWN, cube.rgb
        along, up = (
            each.ravel() for each in np.meshgrid(np.linspace(0.25, 0.75, 7), (0.4, 0.5, 0.6))
        )
        places = ends[side, 0] + along[:, None] * (ends[side, 1] - ends[side, 0])
        colors, heights = view.sample(np.column_stack([places, cube.bottom + up * cube.height]))
        rgb = np.median(colors, axis=0)
        is_even = (
            np.linalg.norm(shade_free(colors) - shade_free(rgb), axis=1) < _EVEN
        ).mean() > 0.75
        known = heights[np.isfinite(heights)]
        is_there = (
            not known.size
            or abs(np.median(known) - cube.bottom - cube.height / 2) < 0.6 * cube.height
        )
        # A side is darker than a top, so only a colour that is the same in more light counts.
        names = {self._palette.name(rgb * gain) for gain in (1.15, 1.6)}
        return names.pop() if is_even and is_there and len(names) == 1 else UNKNOWN, rgb


def is_gone(view: TableView, solid: Solid) -> bool:
    """Whether the camera sees through where it was."""
    rim = solid.outline(-0.002 if solid.shape == "bowl" else -min(solid.sides) / 4)
    level = solid.bottom + (0.4 if solid.shape == "prism" else 0.85) * solid.height
    _, heights = view.sample(np.column_stack([rim, np.full(len(rim), level)]))
    return bool((heights < solid.bottom + 0.25 * solid.height).mean() >= 0.5)
