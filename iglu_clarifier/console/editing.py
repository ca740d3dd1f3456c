"""A person's own changes to a table that has no robot."""

from __future__ import annotations

import logging
import math
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from logging.handlers import BufferingHandler
from pathlib import Path

from iglu_clarifier.dialogue.state import Options
from iglu_clarifier.errors import InputError, printable
from iglu_clarifier.formats.scenes import load_scene
from iglu_clarifier.scene.body import Body
from iglu_clarifier.scene.grid import Grid, Point, nearest_cell
from iglu_clarifier.scene.objects import IGLU, Block, Scene
from iglu_clarifier.scene.table_space import TableSpace
from iglu_clarifier.scene.vocabulary import Vocabulary

# In metres. An object that is this little above its support rests on it.
_TOUCH = 0.003
_MOST_DOUBTS = 3


def add_object(scene: Scene, color: str, shape: str, spot: Point, names: Vocabulary) -> Scene:
    block = Block(0, 0, 0, color, shape=shape, vocabulary=names)
    return scene.with_blocks((*scene.blocks, _dropped(block, spot, scene, names)))


def move_object(scene: Scene, center: Point, spot: Point, names: Vocabulary) -> Scene:
    """A container takes what lies in it along."""
    block = _object_at(center, scene)
    body = _body(block, scene, names)
    inside = [b for b in scene.blocks if b is not block and body.encloses(_body(b, scene, names))]
    contents = [b for b in inside if scene.center_of(b)[2] > body.bottom]
    rest = _without([block, *contents], scene, names)
    moved = _dropped(block, spot, rest, names)
    way = [new - old for new, old in zip(scene.center_of(moved), body.center, strict=True)]
    carried = (
        _at(b, [n + m for n, m in zip(scene.center_of(b), way, strict=True)]) for b in contents
    )
    return rest.with_blocks((*rest.blocks, moved, *carried))


def delete_object(scene: Scene, center: Point, names: Vocabulary) -> Scene:
    return _without([_object_at(center, scene)], scene, names)


def uploaded_scene(name: str, content: bytes, options: Options) -> tuple[Scene, list[str]]:
    """Read as `--scene` reads a file. Also returns what that would warn of."""
    log, doubts = logging.getLogger(load_scene.__module__), BufferingHandler(1000)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scene.json" if name.lower().endswith(".json") else "scene.yaml")
        path.write_bytes(content)
        log.addHandler(doubts)
        try:
            scene = load_scene(path, vocabulary=options.settings.vocabulary)
            _check_table(scene, options, path)
        except InputError as error:
            raise InputError(str(error).replace(str(path), printable(name[:100]))) from error
        finally:
            log.removeHandler(doubts)
    texts = (record.getMessage().replace(f"{path}: ", "It has an ") for record in doubts.buffer)
    return scene, list(texts)[:_MOST_DOUBTS]


def _check_table(scene: Scene, options: Options, path: Path) -> None:
    if not scene.in_metres:
        return
    space = TableSpace(scene, options.vocabulary, (), options.settings)
    for key, block in enumerate(sorted(scene.blocks, key=lambda b: scene.center_of(b)[2])):
        which = f"{path}: the {block.noun} at {list(scene.center_of(block))}"
        sizes = (*map(abs, scene.center_of(block)), *scene.size_of(block, options.vocabulary))
        if max(sizes) > 2 * max(scene.grid) * scene.cell_size:
            raise InputError(
                f"{which} is far larger than the table, or far off it; lengths are in metres"
            )
        if (spot := space.collision(block)) is not None:
            raise InputError(f"{which} is inside the {space.items[spot].noun}")
        space.add(block.with_key(key))


def _object_at(center: Point, scene: Scene) -> Block:
    there = [block for block in scene.blocks if math.dist(scene.center_of(block), center) < 1e-6]
    if not there:
        raise InputError("that object is no longer there")
    return there[0]


def _body(block: Block, scene: Scene, names: Vocabulary) -> Body:
    return Body.of(block, names.things[block.shape], scene.cell_size)


def _at(block: Block, center: Iterable[float]) -> Block:
    x, y, z = (round(each, 6) for each in center)
    return replace(block, position=(x, y, z))


def _floor_under(body: Body, others: Iterable[Body]) -> float:
    under = (o.seat if o.encloses(body) else o.top for o in others if body.overlaps(o))
    return max(under, default=0.0)


def _dropped(block: Block, spot: Point, scene: Scene, names: Vocabulary) -> Block:
    """Lowered over `spot` until it rests. On a scene of cells it snaps to one."""
    grid, cell = Grid(scene.grid), scene.cell_size
    x, y, _ = nearest_cell(spot, cell)
    if (x, y, 0) not in grid:
        raise InputError("that place is off the table")
    size = scene.size_of(block, names)
    if scene.in_metres or size != (cell,) * 3:
        body = _body(_at(block, (*spot[:2], 0.0)), scene, names)
        others = [_body(each, scene, names) for each in scene.blocks]
        floor = _floor_under(body, others)
        under = [
            o
            for o in others
            if body.overlaps(o) and floor - _TOUCH < (o.seat if o.encloses(body) else o.top)
        ]
        is_on_rim = any(other.role.holds and not other.encloses(body) for other in under)
        if under and (is_on_rim or not body.balances_on(under)):
            raise InputError("it would not rest there; put it further on, or further away")
        block, level = _at(block, (*spot[:2], floor + size[2] / 2)), int(floor / cell + _TOUCH)
    else:
        level = 1 + max((b.z for b in scene.blocks if (b.x, b.y) == (x, y)), default=-1)
        block = replace(block, x=x, y=y, z=level)
    if level > grid.high[2]:
        raise InputError("nothing more fits on top there")
    return block


def _without(gone: list[Block], scene: Scene, names: Vocabulary) -> Scene:
    """What stood on them sinks until it rests. In IGLU's worlds it floats."""
    kept = [block for block in scene.blocks if block not in gone]
    if scene.world == IGLU:
        return scene.with_blocks(kept)
    shaken, settled = [_body(block, scene, names) for block in gone], list[tuple[Block, Body]]()
    for block in sorted(kept, key=lambda each: _body(each, scene, names).bottom):
        body = _body(block, scene, names)
        if any(
            o.bottom < body.bottom and o.seat < body.bottom + _TOUCH and body.overlaps(o)
            for o in shaken
        ):
            floor = _floor_under(body, (other for _, other in settled))
            if floor < body.bottom - _TOUCH:
                shaken.append(body)
                sunk = _at(block, (*body.center[:2], floor + body.size[2] / 2))
                block = (
                    sunk if scene.in_metres else replace(block, z=round(floor / scene.cell_size))
                )
        settled.append((block, _body(block, scene, names)))
    return scene.with_blocks(block for block, _ in settled)
