"""`move ... by`: objects keep their arrangement."""

from __future__ import annotations

import math

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.handling import Placement, lift, named_units, set_aside, set_down
from iglu_clarifier.planning.selection import cells_of
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import COMPASS, DOWN, UP, Spot, Unit, add, sign
from iglu_clarifier.scene.objects import Block


def shift(work: Workspace, step: s.Shift) -> None:
    spots = cells_of(named_units(work, step.blocks, prefer_exposed=True))
    if step.offset is None:
        raise work.stuck(Cause.HEADING, options=tuple(COMPASS))
    way = work.way(step.offset)
    lifted, load = lift(work, spots)
    moved = [(add(spot, way), item) for spot, item in lifted]
    if work.space.is_table and not way[2]:
        moved = _dropped(work, moved)
    set_down(work, moved)
    set_aside(work, load)
    work.remember(way=sign(way))


def _dropped(work: Workspace, placements: list[Placement]) -> list[Placement]:
    """What is pushed off a stack comes down."""
    space, found = work.space, []
    by_spot = dict(placements)
    for column in _columns(by_spot):
        space.carried = by_spot[column[0]]
        foot = space.fallen(column[0])
        found += [(add(spot, DOWN, column[0][2] - foot[2]), by_spot[spot]) for spot in column]
    order = {block.key: number for number, (_, block) in enumerate(placements)}
    return sorted(found, key=lambda placement: order[placement[1].key])


def _columns(spots: dict[Spot, Block]) -> list[Unit]:
    """Those of objects that have been lifted, and so are not in the space."""
    columns: list[list[Spot]] = []
    for spot in sorted(spots, key=lambda spot: spot[2]):
        under = (each for each in columns if math.dist(add(each[-1], UP), spot) < 0.75)
        if (column := next(under, None)) is None:
            columns.append(column := [])
        column.append(spot)
    return [tuple(column) for column in columns]


STEPS = {s.Shift: shift}
