"""`swap`: two objects or stacks change places."""

from __future__ import annotations

import math
from dataclasses import replace

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.handling import lift, named_units, rest
from iglu_clarifier.planning.selection import cells_of
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import Spot, Unit, add


def swap(work: Workspace, step: s.Swap) -> None:
    units = named_units(work, step.blocks)
    if step.others is not None:
        units = [tuple(cells_of(each)) for each in (units, named_units(work, step.others))]
        if not set(units[0]).isdisjoint(units[1]):
            raise work.stuck(Cause.NO_CHANGE)
    elif len(units) == 1 and len(units[0]) == 2:
        units = [(spot,) for spot in units[0]]
    if len(units) != 2:
        cause = Cause.TOO_FEW if len(units) < 2 else Cause.SEVERAL
        raise work.stuck(cause, units, subject=step.blocks.parts[0], wanted=2)
    one, other = units
    lifted, load = lift(work, [*one, *other])
    way = add(_foot(other), _foot(one), -1)
    moved = [(add(spot, way, 1 if spot in one else -1), item) for spot, item in lifted]
    # Each takes the other's yaw, since that is what fits there.
    yaws = {_foot(unit): dict(lifted)[_foot(unit)].yaw for unit in units}
    turned = [
        (spot, replace(block, yaw=yaws[min(yaws, key=lambda at: math.dist(at, spot))]))
        for spot, block in moved
    ]
    # One may stand on what rested on the other, so all go down together.
    rest(work, [*turned, *load], restack=True)
    spots = [work.space.spots[item.key] for _, item in turned]
    work.remember(touched=work.mentions(spots))


def _foot(unit: Unit) -> Spot:
    return min(unit, key=lambda spot: (spot[2], spot))


STEPS = {s.Swap: swap}
