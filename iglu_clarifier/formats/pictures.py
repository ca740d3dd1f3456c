"""A scene and a turn as plain data to draw: the fields of Table.msg and of Focus.msg."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from iglu_clarifier.dialogue.state import Turn
from iglu_clarifier.scene.grid import Cell, Grid, cell_center
from iglu_clarifier.scene.objects import Block, Edit, Scene
from iglu_clarifier.scene.operation import Operations
from iglu_clarifier.scene.vocabulary import Color, Thing, Vocabulary

Picture = dict[str, Any]

# What a click supplies to a question of each category.
_CLICKS = {"which_block": "thing", "block_missing": "thing", "position": "place"}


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


def focus_picture(verdict_id: str, turn: Turn, scene: Scene, names: Vocabulary) -> Picture:
    """A question or a build: its answers, and what is lit on the table."""
    verdict = turn.verdict
    asks = verdict.decision == "ask"
    labels = turn.labels if asks else ()
    click = "thing" if labels else _CLICKS.get(verdict.category, "")
    labelled = {block.cell for _, blocks in labels for block in blocks}
    return {
        "id": verdict_id,
        "asks": asks,
        "choices": verdict.choices,
        "click": click if asks and "yes" not in verdict.choices else "",
        "labels": [
            {"text": text, "objects": [_object(block, scene, names) for block in blocks]}
            for text, blocks in labels
        ],
        "about": list(_in_cells(set(turn.about) - labelled, scene, names)),
        "steps": list(_steps(turn.steps, scene, names)),
    }


def _column_name(index: int) -> str:
    more, last = divmod(index, 26)
    return (_column_name(more - 1) if more else "") + chr(ord("A") + last)


def _object(item: Block | Edit, scene: Scene, names: Vocabulary) -> Picture:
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


def _in_cells(cells: set[Cell], scene: Scene, names: Vocabulary) -> Iterator[Picture]:
    """The objects in these cells, and an outline for each cell that is empty."""
    blocks = [block for block in scene.blocks if block.cell in cells]
    yield from (_object(block, scene, names) for block in blocks)
    for cell in sorted(cells - {block.cell for block in blocks}):
        size = (scene.cell_size,) * 3
        yield {"center": cell_center(cell, scene.cell_size), "size": size, "yaw": 0.0}


def _steps(plan: Operations, scene: Scene, names: Vocabulary) -> Iterator[Picture]:
    for operation in plan:
        ends = {"source": operation.before, "target": operation.after}
        yield {end: [_object(b, scene, names)] if b else [] for end, b in ends.items()}
