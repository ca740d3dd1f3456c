"""The blocks that stand on the table when the simulation starts."""

from __future__ import annotations

from pathlib import Path

from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.scenes import load_scene
from iglu_clarifier.scene.objects import Scene, colors_by_cell
from iglu_clarifier.scene.table_space import TableSpace
from iglu_clarifier.scene.vocabulary import CUBE, built_in
from iglu_clarifier.settings import Settings
from iglu_clarifier.sim import layout
from iglu_clarifier.sim.piece import SYMMETRY
from iglu_clarifier.sim.stock import has_feeder

DEFAULT_SCENE = str(Path(__file__).parents[1] / "demo/scene.yaml")
DEFAULT_TABLE = str(Path(__file__).with_name("table.yaml"))


def load_start_scene(path: str, stock: str = "feeder") -> Scene:
    """A scene that is in the robot's reach, and stands by itself. No path takes the usual one."""
    on_grid = has_feeder(stock)
    path = path or (DEFAULT_SCENE if on_grid else DEFAULT_TABLE)
    blocks = load_scene(path).blocks
    try:
        scene = Scene(blocks, layout.FRAME.grid.size)
        (_check_grid if on_grid else _check_table)(scene)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    return scene


def _check_grid(scene: Scene) -> None:
    if scene.in_metres or any(block.shape != CUBE or block.yaw for block in scene.blocks):
        raise InputError(
            "a shape, a position or a yaw needs `stock: table`, as in `make sim-table`"
        )
    colors = colors_by_cell(scene)
    for (x, y, z), color in colors.items():
        if z and (x, y, z - 1) not in colors:
            raise InputError(f"nothing holds up the {color} block at {(x, y, z)}")


def _check_table(scene: Scene) -> None:
    below = TableSpace(scene, built_in(), (), Settings())
    for key, block in enumerate(sorted(scene.blocks, key=lambda b: scene.center_of(b)[2])):
        which = f"the {block.color} {block.shape} at {scene.center_of(block)}"
        if block.shape not in SYMMETRY:
            raise InputError(f"{which} has no model; choose from {', '.join(SYMMETRY)}")
        # BlockArray has no sizes, so the clarifier takes each shape to have its usual one.
        usual = built_in().things[block.shape].size or (scene.cell_size,) * 3
        if block.size not in (None, usual):
            raise InputError(f"{which} can only have the size {list(usual)}")
        if not layout.is_on_grid(scene.center_of(block)):
            raise InputError(f"{which} is beyond the robot's reach")
        if below.collision(block) is not None:
            raise InputError(f"{which} overlaps another object")
        roles = [below.role(below.items[spot]) for spot in below.supports(block)]
        if not (below.is_steady(block) and all(role.stackable or role.holds for role in roles)):
            raise InputError(f"nothing holds up {which}")
        below.add(block.with_key(key))
