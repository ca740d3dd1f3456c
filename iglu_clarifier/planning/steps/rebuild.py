"""`dismantle`, `invert` and `fill`: steps on a whole structure, where it stands."""

from __future__ import annotations

import math
from bisect import bisect

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.contact import gap_between, touch
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.handling import (
    lift,
    named_units,
    note_placed,
    rest,
    set_aside,
    set_down,
)
from iglu_clarifier.planning.plan import Form
from iglu_clarifier.planning.selection import cells_of
from iglu_clarifier.planning.supply import Material, choose_carried, color_for, fill
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import DOWN, Spot, add, along, dot
from iglu_clarifier.scene.identity import is_same_size
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.space import Space

# In cells: how far off a line its blocks may lie, and by how much a hole may be measured too small.
_IN_LINE, _TOO_SMALL = 0.4, 0.05
# In cells between the centres at its ends, and in radians between their faces.
_LONGEST_HOLE, _SQUARE = 6, 0.17


def dismantle(work: Workspace, step: s.Dismantle) -> None:
    """One block of each structure stays. The others go onto the table, each by itself."""
    space, spots = work.space, cells_of(named_units(work, step.blocks))
    moving = []
    for group in space.groups(spots):
        first, *others = sorted(group, key=lambda spot: (spot[2], spot))
        under = [space.items[s] for s in space.neighbours([first], [DOWN]) if s in space.items]
        moving += [first] * any(space.role(block).block for block in under) + others
    if not moving:
        raise work.stuck(Cause.NO_CHANGE)
    keys = [space.items[spot].key for spot in spots]
    lifted, load = lift(work, moving)
    set_aside(work, [*load, *reversed(lifted)])
    note_placed(work, [space.object_with(key) for key in keys])
    work.forms.append(Form("apart", tuple(keys)))


def invert(work: Workspace, step: s.Invert) -> None:
    """The order of the levels is reversed. No block is itself turned over."""
    space = work.space
    if not any(spot[2] for spot in space.items):  # So nobody is asked which is meant.
        raise work.stuck(Cause.UPRIGHT)
    groups = space.groups(cells_of(named_units(work, step.blocks)))
    for group in groups:
        if len({spot[2] for spot in group}) == 1:
            raise work.stuck(Cause.UPRIGHT, [group])
    lifted, load = lift(work, cells_of(groups))
    blocks, placements = dict(lifted), []
    for group in groups:
        ends = min(spot[2] for spot in group) + max(spot[2] for spot in group)
        placements += [((x, y, ends - z), blocks[x, y, z]) for x, y, z in group]
        work.forms.append(Form("inverted", tuple(blocks[spot].key for spot in group)))
    old = (blocks[min(blocks, key=lambda at: math.dist(at, spot))] for spot, _ in placements)
    if all(_look_alike(space, a, b) for a, (_, b) in zip(old, placements, strict=True)):
        raise work.stuck(Cause.NO_CHANGE)
    set_down(work, sorted(placements, key=lambda placement: placement[0][2]))
    rest(work, load, restack=True)


def _look_alike(space: Space, one: Block, other: Block) -> bool:
    return one.noun == other.noun and is_same_size(space.size_of(one), space.size_of(other))


def fill_holes(work: Workspace, step: s.Fill) -> None:
    """A hole is free room between two of the blocks, in a straight line."""
    space, spots = work.space, cells_of(named_units(work, step.blocks))
    choose_carried(work, step.color or space.items[spots[0]].color, None)
    holes = (
        sorted(filter(space.is_free, space.between(spots, spots)))
        if space.snaps
        else _holes(space, spots)
    )
    if not holes:
        raise work.stuck(Cause.NO_CHANGE)
    color = step.color and color_for(work, step.color)
    work.assume()  # What counts as a hole is seldom plain.
    models = {hole: space.items[min(spots, key=lambda s: math.dist(s, hole))] for hole in holes}
    work.kept |= {space.items[spot].key for spot in spots}
    fill(work, {hole: Material.like(model, color) for hole, model in models.items()})


def _holes(space: Space, spots: list[Spot]) -> list[Spot]:
    """On a table, between each block and the next along its own sides."""
    found: list[Spot] = []
    by_x = sorted(spots)
    for start in spots:
        block = space.items[start]
        first, last = (bisect(by_x, (start[0] + n * _LONGEST_HOLE,)) for n in (-1, 1))
        near = [
            s for s in by_x[first:last] if s[2] == start[2] and math.dist(s, start) < _LONGEST_HOLE
        ]
        near = [spot for spot in near if _are_square(block, space.items[spot])]
        for way in (along((block.yaw or 0.0) + n * math.pi / 2) for n in range(4)):
            ahead = ((dot(add(spot, start, -1), way), spot) for spot in near)
            in_line = [
                (d, s) for d, s in ahead if d > 0 and math.dist(add(start, way, d), s) < _IN_LINE
            ]
            if not in_line:
                continue
            end, width = min(in_line)[1], 2 * space.reach_of(block, way)
            room = gap_between(space, start, end)
            count = math.floor((room + _TOO_SMALL) / (width + touch(space)))
            step, line = width + (room - count * width) / (count + 1), add(end, start, -1)
            space.carried = block
            for n in range(1, count + 1):
                hole = add(start, line, n * step / math.hypot(*line))
                if space.is_free(hole) and all(math.dist(hole, other) > 0.7 for other in found):
                    found.append(hole)
    return found


def _are_square(one: Block, other: Block) -> bool:
    return abs(math.remainder((one.yaw or 0.0) - (other.yaw or 0.0), math.pi / 2)) < _SQUARE


STEPS = {s.Dismantle: dismantle, s.Invert: invert, s.Fill: fill_holes}
