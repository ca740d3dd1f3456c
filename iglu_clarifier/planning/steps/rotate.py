"""`turn`: objects or structures turn about the vertical, where they stand."""

from __future__ import annotations

import math

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.handling import lift, named_units, note_placed, place_exactly
from iglu_clarifier.planning.plan import Form
from iglu_clarifier.planning.selection import cells_of, is_each, resolve
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import (
    COMPASS,
    Spot,
    Unit,
    add,
    bearing,
    centroid,
    ends_of,
    is_straight,
)

_RIGHT_ANGLE = math.pi / 2


def rotate(work: Workspace, step: s.Rotate) -> None:
    space = work.space
    if step.how == "upright":
        raise work.stuck(Cause.UPRIGHT)
    named = named_units(work, step.blocks, prefer_exposed=True)
    units = [group for unit in named for group in space.groups(unit)]
    if step.how != "straight" and not any(map(is_each, step.blocks.parts)):
        # "The red blocks", if they make a row, may mean the row or each of them.
        joined = space.groups(cells_of(units))
        work.assumptions += [""] * (len(joined) < len(units))
        units = joined
    angles = [_angle(work, step, unit) for unit in units]
    if space.snaps and any(abs(math.remainder(angle, _RIGHT_ANGLE)) > 0.01 for angle in angles):
        raise work.stuck(Cause.ANGLE, options=("90", "180"))
    turned = {
        spot: space.turned(space.items[spot], _pivot(work, unit), angle)
        for unit, angle in zip(units, angles, strict=True)
        for spot in unit
    }
    # What stands on them goes back as it was.
    load = lift(work, list(turned))[1]
    for _, block in sorted([*turned.items(), *load], key=lambda each: each[0][2]):
        if not space.in_reach(new := space.spot_of(block)) or (
            space.snaps and not space.is_free(new)
        ):
            raise work.blocked(new)
        work.authors[place_exactly(work, block)] = step
    note_placed(work, list(turned.values()))
    for unit, angle in zip(units, angles, strict=True):
        work.forms.append(Form("turned", tuple(turned[spot].key for spot in unit), angle=angle))


def _pivot(work: Workspace, unit: Unit) -> Spot:
    middle = centroid(unit)
    return min(unit, key=lambda spot: math.dist(spot, middle)) if work.space.snaps else middle


def _angle(work: Workspace, step: s.Rotate, unit: Unit) -> float:
    """Anticlockwise. To line up with something, it is the least turn that does."""
    axis, period = _axis(work, unit)
    if step.how == "by":
        if not isinstance(step.goal, int):
            raise work.stuck(Cause.ANGLE, options=("45", "90", "180")[work.space.snaps :])
        angle = math.radians(step.goal) * (1 if step.sense == "anticlockwise" else -1)
        if step.sense is None and abs(math.remainder(2 * angle, period)) > 0.01:
            work.assume()
        return math.remainder(angle, math.tau)
    if step.how == "straight":
        return math.remainder(-axis, _RIGHT_ANGLE)
    return math.remainder(_aim(work, step, unit) - axis, period)


def _aim(work: Workspace, step: s.Rotate, unit: Unit) -> float:
    assert isinstance(step.goal, s.Offset | s.Blocks | s.Area)
    if isinstance(step.goal, s.Offset):
        way = work.way(step.goal)
        if way[2]:
            raise work.stuck(Cause.UPRIGHT, [unit])
    else:
        goal = tuple(resolve(work, step.goal))
        if step.how != "toward":
            work.assumptions += [""] * (not is_straight(goal, 0.5))
            return _axis(work, goal)[0] + _RIGHT_ANGLE * (step.how == "crosswise")
        way = add(centroid(goal), centroid(unit), -1)
    if not (way[0] or way[1]):
        raise work.stuck(Cause.HEADING, options=tuple(COMPASS))
    return bearing(way)


def _axis(work: Workspace, unit: Unit) -> tuple[float, float]:
    """The bearing of its length, and the least turn after which that looks the same."""
    start, end = ends_of(unit)
    if math.dist(start[:2], end[:2]) > 0.5:
        return bearing(add(end, start, -1)), math.pi
    block = work.space.items.get(start)
    axis = work.space.long_axis(block) if block else None
    return ((block and block.yaw) or 0.0, _RIGHT_ANGLE) if axis is None else (axis, math.pi)


STEPS = {s.Rotate: rotate}
