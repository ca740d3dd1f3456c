"""IGLU's world files. Its own axes and block ids appear nowhere else."""

from __future__ import annotations

from typing import Any

from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.scene.grid import whole_number
from iglu_clarifier.scene.objects import IGLU, Block, Scene

_GROUND = 63
# Id 47 is orange in IGLU's tables, but the workers saw it as yellow and called it so.
_IDS = {
    "blue": (57, 86),
    "yellow": (47, 50, 87),
    "green": (59, 88),
    "orange": (89,),
    "purple": (56, 90),
    "red": (60, 91),
}
_COLOR_OF_ID = {block_id: color for color, ids in _IDS.items() for block_id in ids}


def world_scene(world: Any) -> Scene:
    """The scene in a parsed IGLU world file."""
    try:
        entries = [
            (x, up, south, kind) for x, up, south, kind in world["worldEndingState"]["blocks"]
        ]
    except (KeyError, TypeError, ValueError) as error:
        raise InputError("worldEndingState.blocks must be a list of [x, y, z, id]") from error
    blocks = {}
    for entry in entries:
        x, up, south, kind = (whole_number(value, "an IGLU block's field") for value in entry)
        if kind not in _COLOR_OF_ID:
            raise InputError(f"unknown IGLU block id {quoted(kind)}")
        # A world file can list a cell twice; the later entry stands.
        blocks[x, up, south] = Block(x, -south, up - _GROUND, _COLOR_OF_ID[kind])
    return Scene(blocks.values(), world=IGLU)
