"""A person's own changes to a table that has no robot."""

from __future__ import annotations

import math
import tempfile
from dataclasses import replace
from pathlib import Path

from shapely import Polygon, affinity, box

from iglu_clarifier.errors import InputError, printable
from iglu_clarifier.formats.scenes import load_scene
from iglu_clarifier.scene.grid import Grid, Point, nearest_cell
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.vocabulary import WALL, Vocabulary

# In metres: footprints that overlap by less than this only touch.
_TOUCH = 0.001


def add_object(scene: Scene, color: str, shape: str, spot: Point, names: Vocabulary) -> Scene:
    block = Block(0, 0, 0, color, shape=shape, vocabulary=names)
    return _drop(block, spot, scene, names)


def move_object(scene: Scene, center: Point, spot: Point, names: Vocabulary) -> Scene:
    return _drop(_object_at(center, scene), spot, delete_object(scene, center), names)


def delete_object(scene: Scene, center: Point) -> Scene:
    gone = _object_at(center, scene)
    return scene.with_blocks(block for block in scene.blocks if block is not gone)


def uploaded_scene(name: str, content: bytes, vocabulary: str | Path | None) -> Scene:
    """Read exactly as `--scene` reads a file."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scene.json" if name.lower().endswith(".json") else "scene.yaml")
        path.write_bytes(content)
        try:
            return load_scene(path, vocabulary=vocabulary)
        except InputError as error:
            raise InputError(str(error).replace(str(path), printable(name[:100]))) from error


def _object_at(center: Point, scene: Scene) -> Block:
    for block in scene.blocks:
        if math.dist(scene.center_of(block), center) < 1e-6:
            return block
    raise InputError("that object is no longer there")


def _drop(block: Block, spot: Point, scene: Scene, names: Vocabulary) -> Scene:
    """Lower `block` over `spot` until it rests. On a scene of cells it snaps to one."""
    grid, cell = Grid(scene.grid), scene.cell_size
    x, y, _ = nearest_cell(spot, cell)
    if (x, y, 0) not in grid:
        raise InputError("that place is off the table")
    size = scene.size_of(block, names)
    if scene.in_metres or size != (cell,) * 3:
        block = replace(block, position=(spot[0], spot[1], 0.0))
        floor = _floor_under(block, scene, names)
        block = replace(block, position=(spot[0], spot[1], round(floor + size[2] / 2, 6)))
        level = int(floor / cell + _TOUCH)
    else:
        level = 1 + max((b.z for b in scene.blocks if (b.x, b.y) == (x, y)), default=-1)
        block = replace(block, x=x, y=y, z=level)
    if level > grid.high[2]:
        raise InputError("nothing more fits on top there")
    return scene.with_blocks((*scene.blocks, block))


def _floor_under(block: Block, scene: Scene, names: Vocabulary) -> float:
    footprint, floor = _footprint(block, scene, names).buffer(-_TOUCH), 0.0
    for other in scene.blocks:
        if (below := _footprint(other, scene, names)).intersects(footprint):
            height = scene.size_of(other, names)[2]
            inside = names.things[other.shape].holds and below.contains(footprint)
            floor = max(
                floor, scene.center_of(other)[2] - height / 2 + (WALL if inside else height)
            )
    return floor


def _footprint(block: Block, scene: Scene, names: Vocabulary) -> Polygon:
    (x, y, _), (width, depth, _) = scene.center_of(block), scene.size_of(block, names)
    upright = box(x - width / 2, y - depth / 2, x + width / 2, y + depth / 2)
    return affinity.rotate(upright, block.yaw or 0.0, use_radians=True)
