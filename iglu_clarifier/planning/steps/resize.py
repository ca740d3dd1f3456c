"""`resize` and `extend`: a tower, a row or a wall gets longer or shorter."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause, GapFound
from iglu_clarifier.planning.handling import lift, named_units, set_aside, set_down
from iglu_clarifier.planning.layout import arranged, choose_spacing
from iglu_clarifier.planning.patterns import continued
from iglu_clarifier.planning.relative_sites import site_beside
from iglu_clarifier.planning.selection import cells_of, resolve
from iglu_clarifier.planning.site import Site
from iglu_clarifier.planning.supply import Material, color_for, fetch
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import (
    FACES,
    UP,
    Spot,
    Unit,
    add,
    dot,
    ends_of,
    is_straight,
    main_side,
    reverse,
    sign,
    vector,
)


def resize(work: Workspace, step: s.Resize) -> None:
    """A structure of several levels changes in height, and a row in length."""
    space, touched = work.space, list[int]()
    for keys in _structures(work, step.blocks):
        unit = tuple(space.spots[key] for key in keys)
        levels = sorted({spot[2] for spot in unit})
        way = _end(work, unit) if len(unit) > 1 and len(levels) == 1 else UP
        courses = [[spot for spot in unit if spot[2] == level] for level in levels]
        if way != UP:
            courses = [[spot] for spot in sorted(unit, key=lambda spot: dot(spot, way))]
        spine = tuple(course[0] for course in courses)
        count = _wanted(work, step, spine, way)
        touched += [space.items[spot].key for course in courses[:count] for spot in course]
        if count < len(courses):
            lifted, load = lift(work, [spot for course in courses[count:] for spot in course])
            set_aside(work, [each for each in (*load, *lifted) if not work.world.supplies(each[1])])
        elif count > len(courses):
            work.assumptions += [""] * (len(courses[-1]) < len(courses[0]))  # Only its top grows.
            tallest = (run for run in space.runs(unit, UP) if run[-1] in courses[-1])
            growths = [_Growth(line, way, 1) for line in (tallest if way == UP else [spine])]
            touched += _grow(work, growths, count - len(courses), None)
    work.remember(touched=work.mentions(space.spots[key] for key in touched))


def extend(work: Workspace, step: s.Extend) -> None:
    """With no heading, a tower grows up, and a row or a wall at one of its ends."""
    space, structures = work.space, _structures(work, step.blocks)
    if not isinstance(step.size, int) or not step.size:
        raise work.stuck(Cause.NUMBER)
    units = (tuple(space.spots[key] for key in keys) for keys in structures)
    growths = [growth for unit in units for growth in _growths(work, unit, step.heading)]
    touched = [*chain(*structures), *_grow(work, growths, step.size, step.color)]
    work.remember(touched=work.mentions(space.spots[key] for key in touched))


class _Growth(NamedTuple):
    """A line that goes on one way, and how high it is at that end."""

    line: Unit
    way: Spot
    height: int


def _growths(work: Workspace, unit: Unit, heading: s.Heading | None) -> list[_Growth]:
    space = work.space
    if heading and heading.ways:
        way = sign(work.way(heading.ways[0]))
    else:
        way = UP if len(space.runs(unit, UP)) == 1 else _end(work, unit)
    if way not in FACES:
        raise work.stuck(Cause.HEADING)
    if way[2]:
        return [_Growth(line, way, 1) for line in space.runs(unit, way)]
    feet = [spot for spot in unit if spot[2] == min(each[2] for each in unit)]
    is_one = is_straight(feet, space.tolerance + 0.01) and _runs_along(feet, way)
    lines = [tuple(sorted(feet, key=lambda s: dot(s, way)))] if is_one else space.runs(feet, way)
    return [_Growth(x, way, 1 + len(space.in_line(x[-1:], [UP]).intersection(unit))) for x in lines]


def _grow(work: Workspace, growths: list[_Growth], count: int, color: str | None) -> list[int]:
    """Lengthen each by `count`. Returns the new keys."""
    keys: list[int] = []
    try:
        for line, way, height in growths:
            keys += _lengthen(work, line, way, count, color, height)
    except GapFound as found:
        if found.gap.cause is not Cause.SHORT or color is None:
            raise
        # The shortage is of the whole step.
        free = (*found.gap.units, *((work.space.spots[key],) for key in keys))
        wanted = count * sum(growth.height for growth in growths)
        raise GapFound(replace(found.gap, units=free, wanted=wanted)) from found
    return keys


def _structures(work: Workspace, blocks: s.Blocks) -> list[list[int]]:
    """The keys of each. None of them is stock for another."""
    space = work.space
    groups = space.groups(cells_of(named_units(work, blocks)))
    found = [[space.items[spot].key for spot in group] for group in groups]
    work.kept.update(*found)
    return found


def _runs_along(spots: list[Spot], way: Spot) -> bool:
    start, end = ends_of(spots)
    return main_side(add(end, start, -1)) in (way, reverse(way))


def _end(work: Workspace, unit: Unit) -> Spot:
    """The way to its right or far end, unless only the other has room. That is read back."""
    space, (start, end) = work.space, ends_of(unit)
    if not is_straight(unit, space.tolerance + 0.01):
        raise work.stuck(Cause.NO_LINE)
    way, onward = main_side(add(end, start, -1)), add(vector("right", work.facing), work.facing)
    ways = sorted((way, reverse(way)), key=lambda each: -dot(each, onward))
    work.assume()
    sites = {way: site_beside(work, None, unit, way) for way in ways}
    return min(ways, key=lambda w: (not sites[w].contact, not space.is_free(sites[w].cells[0])))


def _wanted(work: Workspace, step: s.Resize, line: Unit, way: Spot) -> int:
    space, size = work.space, step.size
    if isinstance(size, s.Blocks):
        other = resolve(work, size)
        if not way[2]:
            return len(other)
        level, (bottom, top) = max(space.height(spot)[1] for spot in other), space.height(line[-1])
        tops = [space.height(spot)[1] for spot in line]
        tops += [top + n * (top - bottom) for n in range(1, space.grid.size[2] + 1)]
        return 1 + min(range(len(tops)), key=lambda n: abs(tops[n] - level))
    if size == s.OPEN or size == 0:
        raise work.stuck(Cause.NUMBER)
    if size == "half" and len(line) % 2:
        work.assume()
    return size if isinstance(size, int) else math.ceil(len(line) * (0.5 if size == "half" else 2))


def _lengthen(
    work: Workspace, line: Unit, way: Spot, count: int, color: str | None, height: int
) -> list[int]:
    """Add blocks like its last one, in the colours that go on from its own. Returns their keys."""
    space, last = work.space, work.space.items[line[-1]]
    if count > max(space.grid.size):
        raise work.stuck(Cause.TOO_MANY)
    own = [space.items[spot].color for spot in line]
    if color is None and len(set(own)) > 1:
        work.assume()
    colors = [color_for(work, color)] * count if color else continued(own, count)
    space.carried = last
    site = Site((add(line[-1], way),)) if way[2] else site_beside(work, None, line, way)
    turn = site.contact.turn if site.contact else 0.0
    space.carried = model = replace(last, yaw=(last.yaw or 0.0) - turn) if turn else last
    choose_spacing(work, site, None)
    wanted = {
        add(space.advance(site.cells[0], way, n), UP, level): Material.like(model, each)
        for n, each in enumerate(colors)
        for level in range(height)
    }
    blocks, load = fetch(work, wanted)
    set_down(work, arranged(work, list(blocks.items()), site))
    set_aside(work, load)
    work.remember(way=way)
    return [block.key for block in blocks.values()]


STEPS = {s.Resize: resize, s.Extend: extend}
