"""The cells of a tower, row, rectangle or cube at a site."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise, product
from math import prod

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.selection import resolve
from iglu_clarifier.planning.site import Site
from iglu_clarifier.planning.spans import end_of, span_cells
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import (
    COMPASS,
    DOWN,
    FIXED,
    UP,
    Spot,
    add,
    cells_between,
    centroid,
    dot,
    is_run,
    runs,
    sign,
)
from iglu_clarifier.scene.objects import MAX_BLOCKS

_EAST, _NORTH = COMPASS["east"], COMPASS["north"]
_ORIGIN = (0, 0, 0)


def has_sides(step: s.Step) -> bool:
    """Whether it places a rectangle or a cube, for which one number is not the whole size."""
    if not isinstance(step, s.Place):
        return False
    return step.shape in ("wall", "hollow", "staggered") or (
        isinstance(step.size, tuple) and len(step.size) > 1
    )


def check_size(work: Workspace, step: s.Place) -> None:
    """Refuse an absurd size before any cell is listed."""
    if isinstance(step.size, tuple):
        if prod(step.size) > min(prod(work.space.grid.size), MAX_BLOCKS):
            raise work.stuck(Cause.TOO_MANY)
        if prod(step.size) == 0:
            raise work.stuck(Cause.NUMBER)


def shape_cells(work: Workspace, step: s.Place, site: Site) -> list[Spot]:
    """The cells to fill, in the order in which the speaker thinks of them."""
    if step.heading is not None and _ORIGIN in map(work.way, step.heading.ways):
        raise work.stuck(Cause.HEADING)
    if step.limit is not None:
        cells = _up_to_limit(work, step, step.limit, site)
        if isinstance(step.size, tuple) and prod(step.size) not in (1, len(cells)):
            sizes = sorted({len(cells), prod(step.size)}) if end_of(step) else []
            raise work.stuck(Cause.NUMBER, options=tuple(map(str, sizes)))
        return cells
    if not isinstance(step.size, tuple):
        is_line = step.shape is not None or step.heading is not None
        if step.size == s.OPEN or (is_line and len(site.cells) == 1):
            raise work.stuck(Cause.NUMBER)
        cells = _all_that_fit(step, site)
        if step.shape == "row" and not any(is_run(cells, way) for way in (_EAST, _NORTH)):
            work.assume()  # It is more than the one row that was asked for.
        return cells
    if step.shape == "staggered":
        return _staggered(work, step, step.size, site)
    if len(step.size) > 1:
        return _box(work, step, step.size, site)
    (count,) = step.size
    if count == len(site.cells) and _fits_as_is(work, step, site):
        return list(site.cells)
    if step.shape == "hollow":
        raise work.stuck(Cause.NUMBER)
    if count > (work.space.grid.size[2] if step.shape == "tower" else max(work.space.grid.size)):
        raise work.stuck(Cause.TOO_MANY)
    if count > 1 and (line := _only_line(work, step, site, count)):
        return line
    start = anchor(work, site, _way(work, step, site))
    if count == 1:
        return [start]
    way = _way(work, step, site) or _only_way(work, step, start, count)
    if way == UP and step.heading is None and site.outward and not site.outward[2]:
        start = _on_the_ground(work, start, count)
    centred = step.heading is not None and step.heading.sense == "along"
    return [
        work.space.advance(start, way, n) for n in span(work, start, way, count, not centred, site)
    ]


def _on_the_ground(work: Workspace, start: Spot, count: int) -> Spot:
    """A tower beside something raised most often stands on the ground, if it then reaches that."""
    column = [add(start, DOWN, n) for n in range(int(start[2]) + 1)]
    if not 1 < len(column) <= count or not all(map(work.space.is_free, column)):
        return start
    work.assume()
    return column[-1]


def anchor(work: Workspace, site: Site, way: Spot | None) -> Spot:
    """The one cell of a site that a shape starts from."""
    cells = list(site.cells)
    if way in (UP, DOWN):
        cells = [run[0] for run in runs(cells, way)]
    if site.outward is not None and not site.outward[2]:
        # Beside something that stands on the ground, people build on the ground.
        cells = [cell for cell in cells if cell[2] == 0] or cells
    if site.loose:
        return cells[0]
    if site.subject is None:
        gap = work.gap(Cause.POSITION, [(cell,) for cell in cells])
    else:
        blocks = [(site.behind[cell],) for cell in cells]
        gap = work.gap(Cause.ANCHOR, blocks, subject=site.subject)
    return cells[work.choose(len(cells), gap)]


def _all_that_fit(step: s.Place, site: Site) -> list[Spot]:
    cells = list(site.cells)
    if step.shape == "tower":
        return [cell for run in runs(cells, UP) if len(run) > 1 for cell in run] or cells
    if step.shape == "row" and site.outward is None:
        lowest = min(cell[2] for cell in cells)
        return [cell for cell in cells if cell[2] == lowest]
    return cells


def _only_line(work: Workspace, step: s.Place, site: Site, count: int) -> list[Spot] | None:
    """The one line of that length that bridges the site's cells, or that lies in a gap."""
    if step.heading is not None or len(site.cells) == 1 or not work.space.snaps:
        return None
    ways = {"tower": [UP], "row": [_EAST, _NORTH]}.get(step.shape or "", [_EAST, _NORTH, UP])
    cells = set(site.cells)
    bridge = cells | cells_between(cells, cells)
    if step.shape and len(bridge) == count and any(is_run(bridge, way) for way in ways):
        return sorted(bridge)
    if site.outward is not None:
        return None
    lines = [run for way in ways for run in runs(cells, way) if len(run) == count]
    lines = [run for run in lines if run[-1][2] == 0] or lines
    return list(lines[0]) if len(lines) == 1 else None


def _way(work: Workspace, step: s.Place, site: Site) -> Spot | None:
    if step.heading is not None:
        return sign(work.way(step.heading.ways[0])) if step.heading.ways else None
    if step.shape == "tower":
        return DOWN if site.outward == DOWN else UP
    if step.shape is not None and site.outward is not None and site.outward[2]:
        return None
    return site.outward


def _fits_as_is(work: Workspace, step: s.Place, site: Site) -> bool:
    """Whether the site's own cells have the shape that was asked for."""
    if step.heading is not None and step.heading.ways:
        return is_run(site.cells, sign(work.way(step.heading.ways[0])))
    if step.shape == "tower":
        return is_run(site.cells, UP)
    return step.shape != "row" or len({cell[2] for cell in site.cells}) == 1


def _only_way(work: Workspace, step: s.Place, start: Spot, count: int) -> Spot:
    """A line with no direction is settled only where it has room to run just one way."""
    names = [*COMPASS, *([] if step.shape else ["up"])]
    open_ways = [
        name
        for name in names
        if all(work.space.is_free(work.space.advance(start, FIXED[name], n)) for n in range(count))
    ]
    if len(open_ways) == 1 and _is_corner(work, start):
        return FIXED[open_ways[0]]
    raise work.stuck(Cause.HEADING, options=tuple(open_ways))


def _is_corner(work: Workspace, cell: Spot) -> bool:
    return all(
        cell[axis] in (work.space.grid.low[axis], work.space.grid.high[axis]) for axis in (0, 1)
    )


def span(
    work: Workspace, start: Spot, way: Spot, count: int, signed: bool, site: Site, side: int = 0
) -> range:
    """The multiples of `way` that a side of `count` cells covers."""
    if signed or count == 1:
        return range(count)
    outward = dot(site.outward or _ORIGIN, way)
    if outward > 0 or not work.space.in_reach(add(start, way, -1)):
        return range(count)
    if outward < 0 or not work.space.in_reach(add(start, way)):
        return range(0, -count, -1)
    if way[2]:
        return range(count)
    if count % 2:
        return range(-(count // 2), count // 2 + 1)
    both = (way, add(_ORIGIN, way, -1))
    options = tuple(name for name, other in FIXED.items() if other in both)
    raise work.stuck(Cause.HEADING, options=options, side=side)


def _up_to_limit(work: Workspace, step: s.Place, limit: s.Limit, site: Site) -> list[Spot]:
    way = _way(work, step, site)
    if isinstance(limit.level, s.Area):
        if way != DOWN or limit.level.kind != "floor":
            return span_cells(work, step, anchor(work, site, None), limit.level, way)
        limit = replace(limit, level=None)
    if way is None or way == _ORIGIN:
        raise work.stuck(Cause.HEADING)
    end: float | None = None
    if isinstance(limit.level, int):
        if way != UP or limit.level > work.space.grid.size[2]:
            raise work.stuck(Cause.TOO_MANY if way == UP else Cause.NUMBER)
        end = limit.level - 1
    elif limit.level is not None:
        end = max(dot(cell, way) for cell in resolve(work, limit.level))
    starts = [run[0] for run in runs(site.cells, way)]
    if not way[2] and step.shape == "row":
        starts = [anchor(work, site, way)]
    cells = []
    for cell in starts:
        while work.space.is_free(cell) if end is None else dot(cell, way) <= end:
            cells.append(cell)
            cell = work.space.advance(cell, way, 1)
    return cells


def _staggered(work: Workspace, step: s.Place, sides: tuple[int, ...], site: Site) -> list[Spot]:
    """A brick wall. Each course lies over the joints, and is a block shorter, or it would tip."""
    if work.space.snaps or len(sides) != 2 or sides[1] > sides[0]:
        raise work.stuck(Cause.NEEDS_METRES if work.space.snaps else Cause.NUMBER)
    cells = _box(work, replace(step, shape="wall"), sides, site)
    cells = course = [cell for cell in cells if cell[2] == cells[0][2]]
    for _ in range(sides[1] - 1):
        course = [add(centroid(pair), UP) for pair in pairwise(course)]
        cells = [*cells, *course]
    return cells


def _box(work: Workspace, step: s.Place, sides: tuple[int, ...], site: Site) -> list[Spot]:
    if prod(sides) == len(site.cells) and step.shape != "hollow" and step.heading is None:
        extents = sorted(len(set(values)) for values in zip(*site.cells, strict=True))
        if extents == sorted((*sides, 1)[:3]):
            return list(site.cells)
    if max(sides) > max(work.space.grid.size):
        raise work.stuck(Cause.TOO_MANY)
    axes = _box_axes(work, step, sides)
    start = anchor(work, site, UP)
    spans = [
        span(work, start, way, sides[side], signed, site, side)
        for side, (way, signed) in enumerate(axes)
    ]
    cells = []
    for steps in product(*spans):
        outer = any(n in (side[0], side[-1]) for n, side in zip(steps[:2], spans, strict=False))
        if outer or step.shape != "hollow":
            cell = start
            for (way, _), n in zip(axes, steps, strict=True):
                cell = work.space.advance(cell, way, n)
            cells.append(cell)
    return cells


def _box_axes(work: Workspace, step: s.Place, sides: tuple[int, ...]) -> list[tuple[Spot, bool]]:
    """For each side, its direction and whether the speaker gave its sign."""
    heading = step.heading or s.Heading("going", ())
    given: list[Spot] = []
    for offset in heading.ways:
        x, y, z = sign(work.way(offset))
        for way in ((x, 0, 0), (0, y, 0), (0, 0, z)):
            if way != _ORIGIN and not any(dot(way, other) for other in given):
                given.append(way)
    upright = step.shape in ("wall", "tower") and len(sides) == 2
    if not given and (upright or sides[0] != sides[1]):
        raise work.stuck(Cause.HEADING, options=tuple(COMPASS))
    if given in ([UP], [DOWN]) and sides[1] != (*sides, 1)[2]:
        raise work.stuck(Cause.HEADING, options=tuple(COMPASS), side=1)
    spare = [UP, _EAST, _NORTH] if upright else [_EAST, _NORTH, UP]
    axes = [(way, heading.sense == "going") for way in given]
    axes += [(way, False) for way in spare if not any(dot(way, other) for other in given)]
    return axes[: len(sides)]
