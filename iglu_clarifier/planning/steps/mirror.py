"""`mirror`: a mirror image, beside the objects or across the middle of the table."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.handling import named_units
from iglu_clarifier.planning.selection import cells_of
from iglu_clarifier.planning.supply import Material, choose_carried, fill
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import COMPASS, add, dot, sign
from iglu_clarifier.scene.objects import Block


def mirror(work: Workspace, step: s.Mirror) -> None:
    space, spots = work.space, cells_of(named_units(work, step.blocks))
    choose_carried(work, s.OPEN, None)
    offset = work.way(step.offset) if step.offset else (0, 0, 0)
    way = sign(offset)
    if sum(map(abs, way)) != 1 or (step.across and way[2]):
        raise work.stuck(Cause.HEADING, options=tuple(COMPASS))
    # Twice the mirror's distance along the way.
    if step.across:
        double = dot(add(space.grid.low, space.grid.high), way)
    else:
        edge = max(spots, key=lambda spot: dot(spot, way))
        double = dot(edge, way) + dot(next(iter(space.frontier((edge,), offset))), way)
    image = {
        add(spot, way, double - 2 * dot(spot, way)): _mirrored(space.items[spot]) for spot in spots
    }
    # What lies on the mirror is its own image.
    if not (image := {spot: each for spot, each in image.items() if spot not in spots}):
        raise work.stuck(Cause.NO_CHANGE)
    work.kept |= {space.items[spot].key for spot in spots}
    work.assume()  # Where the mirror stands is seldom said.
    fill(work, image)


def _mirrored(block: Block) -> Material:
    return Material.like(replace(block, yaw=block.yaw and -block.yaw))


STEPS = {s.Mirror: mirror}
