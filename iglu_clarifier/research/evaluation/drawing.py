"""The geometry of a scene's isometric picture, seen from the south-east."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import shapely

from iglu_clarifier.scene.body import Body
from iglu_clarifier.scene.grid import Grid
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.vocabulary import CUBE, Color, Thing, built_in

Point = tuple[int, int]

# In pixels. The cube in templates/scene.html has the same three sizes.
_ACROSS, _DOWN, _UP = 10, 5, 12
_MARGIN = 4


@dataclass(frozen=True)
class Picture:
    """Cubes and shadows are placed by the south-west corner of their base."""

    description: str
    view_box: str
    # SVG path data.
    ground: str
    grid_lines: str
    stems: str
    north: Point
    shadows: list[Point]
    # Back to front: place, colour in CSS, and whether the block is new.
    cubes: list[tuple[Point, str, bool]]
    # In their place on a real table: each object's outline, top, colour, and whether it is new.
    solids: list[tuple[str, str, str, bool]]


def draw(scene: Scene, start: Scene | None = None) -> Picture:
    """Blocks that are not in `start` are marked as new."""
    grid = Grid(scene.grid)
    west, south, east, north = grid.low[0], grid.low[1], grid.high[0] + 1, grid.high[1] + 1
    corners = [_at(west, south), _at(east, south), _at(east, north), _at(west, north)]
    lines = [_path(_at(x, south), _at(x, north)) for x in range(west + 1, east)]
    lines += [_path(_at(west, y), _at(east, y)) for y in range(south + 1, north)]
    old = set((start or scene).blocks)
    back_to_front = sorted(scene.blocks, key=lambda block: block.x - block.y + block.z)
    cubes = [(_at(*block.cell), _fill(block.color), block not in old) for block in back_to_front]
    solids = []
    if scene.in_metres or any(block.shape != CUBE for block in scene.blocks):
        cubes, ordered = [], sorted(scene.blocks, key=lambda block: _depth(block, scene))
        solids = [
            (*_solid(block, scene), _fill(block.color), block not in old) for block in ordered
        ]
    # A raised block looks like a farther one on the ground, unless it is tied to its cell.
    floating = [(x, y, z) for (x, y), z in _lowest(scene).items() if z and not scene.in_metres]
    stems = [_path(_at(x + 0.5, y + 0.5), _at(x + 0.5, y + 0.5, z)) for x, y, z in floating]
    # In front of the grid, where no block can hide it.
    marker = _at(east + 2, (south + north) / 2 - 1)
    top = min(
        [
            corners[3][1],
            *(y - _UP - _DOWN for (_, y), _, _ in cubes),
            *(_at(*b.cell)[1] - 2 * _UP for b in scene.blocks if solids),
        ]
    )
    left, right = corners[0][0], max(corners[2][0], marker[0] + 40)
    bottom = max(corners[1][1], marker[1])
    box = (left - _MARGIN, top - _MARGIN, right - left + 2 * _MARGIN, bottom - top + 2 * _MARGIN)
    return Picture(
        description=_description(scene),
        view_box=" ".join(map(str, box)),
        ground=_path(*corners) + "Z",
        grid_lines="".join(lines),
        stems="".join(stems),
        north=marker,
        shadows=[_at(x, y) for x, y, _ in floating],
        cubes=cubes,
        solids=solids,
    )


def _body(block: Block, scene: Scene) -> Body:
    return Body.of(block, built_in().things.get(block.shape, Thing()), scene.cell_size)


def _depth(block: Block, scene: Scene) -> tuple[bool, float]:
    """What holds others comes before them."""
    body = _body(block, scene)
    return not body.role.holds, body.center[0] - body.center[1] + body.center[2]


def _solid(block: Block, scene: Scene) -> tuple[str, str]:
    body, side = _body(block, scene), scene.cell_size
    base = list(body.footprint.exterior.coords)[:-1]
    top = base if body.role.stackable or body.role.holds else [body.center[:2]]
    if block.shape == "prism":
        top = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in (base[:2], base[2:])]
    low, high = (
        [_at(x / side + 0.5, y / side + 0.5, z / side) for x, y in ring]
        for ring, z in ((base, body.bottom), (top, body.top))
    )
    outline = shapely.get_coordinates(shapely.multipoints(low + high).convex_hull).astype(int)
    return _path(*outline.tolist()) + "Z", _path(*high) + "Z"


def _at(x: float, y: float, z: float = 0) -> Point:
    return round((x + y) * _ACROSS), round((x - y) * _DOWN - z * _UP)


def _fill(color: str) -> str:
    return (
        "#" + bytes(round(255 * part) for part in built_in().colors.get(color, Color()).rgb).hex()
    )


def _path(*points: Point) -> str:
    return "M" + " ".join(f"{x},{y}" for x, y in points)


def _lowest(scene: Scene) -> dict[tuple[int, int], int]:
    downwards = sorted(scene.blocks, key=lambda block: -block.z)
    return {(block.x, block.y): block.z for block in downwards}


def _description(scene: Scene) -> str:
    counts = Counter(block.color for block in scene.blocks)
    parts = ", ".join(f"{counts[color]} {color}" for color in built_in().colors if counts[color])
    return f"Blocks: {parts}" if parts else "An empty grid"
