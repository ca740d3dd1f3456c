"""A scene and a focus as plain data, for the page to draw."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from iglu_clarifier.scene.grid import Grid, cell_center
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.vocabulary import Color, Thing, Vocabulary
from iglu_clarifier.supervisor.focus import Focus

Picture = dict[str, Any]


def table_picture(
    scene: Scene, names: Vocabulary, facing: str, left_out: Sequence[str] = ()
) -> Picture:
    grid = Grid(scene.grid)
    return {
        "facing": facing,
        "cell_size": scene.cell_size,
        "low": grid.low[:2],
        "columns": [_column_name(index) for index in range(grid.size[0])],
        "rows": [str(number) for number in range(1, grid.size[1] + 1)],
        "objects": [_object(block, scene, names) for block in scene.blocks],
        "left_out": list(left_out),
    }


def focus_picture(focus: Focus, scene: Scene, names: Vocabulary) -> Picture:
    """A question or a build: its answers, and what is lit on the table."""

    def objects(*blocks: Block | None) -> list[Picture]:
        return [_object(block, scene, names) for block in blocks if block]

    side = scene.cell_size
    outlines = [
        {"center": cell_center(cell, side), "size": (side,) * 3, "yaw": 0.0}
        for cell in focus.empty_cells
    ]
    return {
        **{name: getattr(focus, name) for name in ("id", "asks", "choices", "click")},
        "labels": [{"text": text, "objects": objects(*blocks)} for text, blocks in focus.labels],
        "about": objects(*focus.about) + outlines,
        "steps": [{"source": objects(op.before), "target": objects(op.after)} for op in focus.plan],
    }


def _column_name(index: int) -> str:
    more, last = divmod(index, 26)
    return (_column_name(more - 1) if more else "") + chr(ord("A") + last)


def _object(item: Block, scene: Scene, names: Vocabulary) -> Picture:
    thing = names.things.get(item.shape, Thing())
    return {
        "color": item.color,
        "shape": item.shape,
        "center": scene.center_of(item),
        "size": scene.size_of(item, names),
        "yaw": item.yaw or 0.0,
        "rgb": names.colors.get(item.color, Color()).rgb,
        "round": thing.round,
        "holds": thing.holds,
    }
