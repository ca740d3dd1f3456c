"""`resize` and `extend`: a tower, a row or a wall gets longer or shorter."""

from __future__ import annotations

import math
from dataclasses import replace

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.handling import lift, named_units, set_aside, set_down
from iglu_clarifier.planning.layout import arranged, choose_spacing
from iglu_clarifier.planning.location import Site, site_beside
from iglu_clarifier.planning.patterns import continued
from iglu_clarifier.planning.selection import cells_of, resolve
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
        is_flat = len(unit) > 1 and len({spot[2] for spot in unit}) == 1
        way = _end(work, unit) if is_flat else UP
        for line in (
            [tuple(sorted(unit, key=lambda s: dot(s, way)))] if is_flat else space.runs(unit, UP)
        ):
            count = _wanted(work, step, line, way)
            touched += [space.items[spot].key for spot in line[:count]]
            if count > len(line):
                touched += _lengthen(work, line, way, count - len(line), None)
            elif extra := line[count:]:
                lifted, load = lift(work, extra)
                set_aside(
                    work, [each for each in (*load, *lifted) if not work.world.supplies(each[1])]
                )
    work.remember(touched=work.mentions(space.spots[key] for key in touched))


def extend(work: Workspace, step: s.Extend) -> None:
    """With no heading, a tower grows up, and a row or a wall at one of its ends."""
    space, touched = work.space, list[int]()
    structures = _structures(work, step.blocks)
    if not isinstance(step.size, int) or not step.size:
        raise work.stuck(Cause.NUMBER)
    for keys in structures:
        unit = tuple(space.spots[key] for key in keys)
        if step.heading and step.heading.ways:
            way = sign(work.way(step.heading.ways[0]))
        else:
            way = UP if len(space.runs(unit, UP)) == 1 else _end(work, unit)
        if way not in FACES:
            raise work.stuck(Cause.HEADING)
        if way[2]:
            lines = space.runs(unit, way)
        else:
            feet = [spot for spot in unit if spot[2] == min(each[2] for each in unit)]
            is_one = is_straight(feet, space.tolerance + 0.01) and _runs_along(feet, way)
            lines = (
                [tuple(sorted(feet, key=lambda s: dot(s, way)))]
                if is_one
                else space.runs(feet, way)
            )
        touched += keys
        for line in lines:
            height = 1 if way[2] else 1 + len(space.in_line(line[-1:], [UP]).intersection(unit))
            touched += _lengthen(work, line, way, step.size, step.color, height)
    work.remember(touched=work.mentions(space.spots[key] for key in touched))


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
    work: Workspace, line: Unit, way: Spot, count: int, color: str | None, height: int = 1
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
