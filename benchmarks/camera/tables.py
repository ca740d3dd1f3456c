"""Random tables with their truth: objects, clutter and a table top."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import cv2
import numpy as np

from benchmarks.camera.rendering import Piece, noise
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.transforms import Array, moved, upright

# Paints as cameras show them: bright plastic, and duller wood stain.
PAINTS = {
    "red": ((205, 35, 35), (150, 30, 42)),
    "orange": ((235, 125, 25), (205, 95, 35)),
    "yellow": ((235, 215, 45), (220, 180, 40)),
    "green": ((45, 165, 60), (35, 110, 75)),
    "blue": ((35, 80, 215), (20, 75, 140)),
    "purple": ((135, 45, 180), (85, 60, 115)),
    "pink": ((245, 160, 190),),
    "cyan": ((50, 200, 215),),
    "white": ((238, 238, 238),),
    "black": ((24, 24, 26),),
}
_SIZES = ((0.025, 0.038), (0.03, 0.05), (0.04,), (0.05,))
_BOX = np.array([(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)])
_ROOF = np.array([(x, y, z) for x, z in ((-0.5, -0.5), (0.5, -0.5), (0, 0.5)) for y in (-0.5, 0.5)])


def _ring(count: int, start: int = 0, end: int | None = None) -> Array:
    turns = np.arange(start, count if end is None else end) * math.tau / count
    return np.array([(math.cos(t) / 2, math.sin(t) / 2, z) for t in turns for z in (-0.5, 0.5)])


def pieces_of(blocks: Sequence[Block], rng: np.random.Generator) -> Iterator[Piece]:
    paints = {name: np.array(each[rng.integers(len(each))]) for name, each in PAINTS.items()}
    for owner, block in enumerate(blocks, 1):
        size, pose, rgb = (
            np.array(block.size),
            upright(block.position or (), block.yaw or 0),
            paints[block.color],
        )
        if block.shape == "bowl":
            inner = size - (0.012, 0.012, 0)
            shapes = [
                np.vstack([_ring(20, n, n + 2) * s for s in (size, inner)]) for n in range(20)
            ]
            shapes.append(_ring(20) * (*size[:2], 0.005) - (0, 0, size[2] / 2 - 0.0025))
        else:
            unit = {"prism": _ROOF, "cylinder": _ring(20)}.get(block.shape, _BOX)
            # Worn edges leave a seam between blocks that touch.
            shapes = [unit * (size - (0.0006, 0.0006, 0))]
        yield from (Piece(moved(pose, each), rgb, owner) for each in shapes)


def random_objects(rng: np.random.Generator) -> list[Block]:
    """Loose, touching, stacked and in a bowl."""
    sizes, blocks, taken = (
        _SIZES[rng.integers(len(_SIZES))],
        list[Block](),
        list[tuple[Array, float]](),
    )

    def put(
        place: Array,
        bottom: float,
        size: Sequence[float],
        yaw: float,
        shape: str = "cube",
        color: str = "",
    ) -> None:
        color = color or str(rng.choice(list(PAINTS), p=[0.13] * 6 + [0.055] * 4))
        blocks.append(
            Block.at((*place, bottom + size[2] / 2), color, shape=shape, size=size, yaw=yaw)
        )

    for kind in rng.choice(
        ["cube", "stack", "row", "cuboid", "cylinder", "prism", "bowl"],
        10,
        p=[0.5, 0.14, 0.12, 0.06, 0.06, 0.06, 0.06],
    ):
        side, yaw, place = (
            float(rng.choice(sizes)),
            rng.uniform(0, math.tau),
            rng.uniform(-1, 1, 2) * (0.27, 0.17),
        )
        radius = {"row": 1.6 * side, "cuboid": 1.6 * side, "bowl": 0.08}.get(
            kind, 0.72 * side
        ) + 0.004
        if any(math.dist(place, other) < radius + room for other, room in taken):
            continue
        taken.append((place, radius))
        if kind == "bowl":
            put(place, 0, (0.15, 0.15, 0.05), 0.0, "bowl")
            others = [color for color in list(PAINTS)[:6] if color != blocks[-1].color]
            put(
                place + rng.uniform(-0.015, 0.015, 2),
                0.005,
                (side,) * 3,
                yaw,
                color=str(rng.choice(others)),
            )
        elif kind == "stack":
            for level in range(rng.integers(2, 5)):
                put(
                    place + rng.uniform(-0.001, 0.001, 2),
                    level * side,
                    (side,) * 3,
                    yaw + rng.normal(0, 0.03),
                )
        elif kind == "row":
            color = str(rng.choice(["", "red", "blue"]))
            for n in range(-1, rng.integers(1, 3)):
                put(
                    place + n * side * np.array([math.cos(yaw), math.sin(yaw)]),
                    0,
                    (side,) * 3,
                    yaw,
                    color=color,
                )
        else:
            put(
                place, 0, (3 * side, side, side / 2) if kind == "cuboid" else (side,) * 3, yaw, kind
            )
    return blocks


def clutter(rng: np.random.Generator) -> Iterator[Piece]:
    """Sometimes a hand on its arm, and a cable."""

    def rod(start: Array, end: Array, width: float, rgb: Sequence[int]) -> Piece:
        way = (end - start) / np.linalg.norm(end - start)
        side = np.cross(way, (0, 0, 1))
        turns = np.linspace(0, math.tau, 10, endpoint=False)[:, None]
        ring = (np.cos(turns) * side + np.sin(turns) * np.cross(side, way) * 0.7) * width / 2
        return Piece(np.vstack([start + ring, end + ring]), np.array(rgb))

    if rng.random() < 0.25:
        palm, skin = (
            np.array([rng.uniform(-0.2, 0.2), -0.24, rng.uniform(0.03, 0.1)]),
            ((224, 172, 140), (140, 90, 62))[rng.integers(2)],
        )
        yield rod(palm - (0, 0.09, 0), palm, 0.085, skin)
        yield rod(palm - (0.05, 0.35, -0.08), palm - (0, 0.08, 0), 0.065, skin)
        for n in range(4):
            yield rod(
                palm + np.array((0.02 * n - 0.03, -0.01, 0)),
                palm + np.array((0.028 * n - 0.042, 0.06, -0.01)),
                0.017,
                skin,
            )
    if rng.random() < 0.25:
        points = [
            np.array([x, 0.27 + 0.025 * math.sin(20 * x), 0.005])
            for x in np.linspace(-0.3, 0.3, 13)
        ]
        yield from (rod(a, b, 0.012, (25, 25, 25)) for a, b in pairwise(points))


def table_top(rng: np.random.Generator) -> Array:
    """Plain, wooden, or printed with a grid and coloured squares."""
    shape, kind = (800, 1100), rng.integers(3)
    if kind == 1:
        grain = cv2.resize(noise(rng, (800, 40), 5), shape[::-1])
        wood: Array = np.clip(
            (1 + 0.1 * grain[..., None]) * rng.uniform(0.7, 1.1) * (190, 150, 105), 0, 255
        ).astype(np.uint8)
        return wood
    top = np.full((*shape, 3), rng.integers(110, 225), np.uint8)
    if kind == 2:
        top[::50], top[1::50], top[:, ::50], top[:, 1::50] = (30,) * 4
        for paint in list(PAINTS.values())[:6]:
            row, column = rng.integers(100, 700), rng.integers(100, 1000)
            top[row : row + 40, column : column + 40] = paint[0]
    return top
