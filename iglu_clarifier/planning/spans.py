"""The cells from one place to another, as in "from F1 to F4"."""

from __future__ import annotations

from dataclasses import replace
from math import dist

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.areas import area_cells
from iglu_clarifier.planning.gap import Cause, GapFound
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import COMPASS, Spot, sign


def end_of(step: s.Step) -> s.Area | None:
    level = step.limit.level if isinstance(step, s.Place) and step.limit else None
    return level if isinstance(level, s.Area) else None


def span_cells(
    work: Workspace, step: s.Place, start: Spot, end: s.Area, way: Spot | None
) -> list[Spot]:
    """The line between them or, where that is no row, the rectangle that they span."""
    ends = _ends(work, start, end)
    ahead = [cell for cell in ends if _lies_along(start, way, cell)] if way else []
    if way and not ahead and step.heading:
        work.assume()
    last = _nearest(work, start, ahead or ends)
    dx, dy = _cells_apart(start, last)
    east, north, _ = sign((dx, dy, 0))
    advance = work.space.advance
    if abs(dx) == abs(dy) and (step.shape == "row" or (ahead and not step.shape)):
        return [advance(start, (east, north, 0), n) for n in range(abs(dx) + 1)]
    if step.shape and (step.shape != "row" or (dx and dy)):
        work.assume()
    sides = step.size if isinstance(step.size, tuple) else ()
    if len(sides) > 1 and sorted((*sides, 1)[:3]) != sorted((abs(dx) + 1, abs(dy) + 1, 1)):
        work.assume()
    starts = (advance(start, (0, north, 0), n) for n in range(abs(dy) + 1))
    return [advance(at, (east, 0, 0), n) for at in starts for n in range(abs(dx) + 1)]


def _ends(work: Workspace, start: Spot, end: s.Area) -> list[Spot]:
    """Both ends are checked before any cell between them is listed."""
    try:
        ends = area_cells(work, end)
    except GapFound as found:
        raise GapFound(replace(found.gap, side=1)) from None
    if not work.space.in_reach(start):
        raise work.blocked(start)
    if not any(map(work.space.in_reach, ends)):
        raise work.stuck(Cause.OFF_GRID, [(ends[0],)], subject=end, side=1)
    return ends


def _cells_apart(start: Spot, end: Spot) -> tuple[int, int]:
    return round(end[0] - start[0]), round(end[1] - start[1])


def _lies_along(start: Spot, way: Spot, cell: Spot) -> bool:
    dx, dy = _cells_apart(start, cell)
    steps = max(abs(dx), abs(dy))
    return steps > 0 and not way[2] and (dx, dy) == (steps * way[0], steps * way[1])


def _nearest(work: Workspace, start: Spot, ends: list[Spot]) -> Spot:
    least = min(dist(cell, start) for cell in ends)
    tied = [cell for cell in ends if dist(cell, start) == least]
    if len(tied) > 1:
        ways = (n for n, way in COMPASS.items() if any(_lies_along(start, way, c) for c in tied))
        raise work.stuck(Cause.HEADING, options=tuple(ways))
    return tied[0]
