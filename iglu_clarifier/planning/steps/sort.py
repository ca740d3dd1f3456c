"""`sort`: like goes with like, in containers or in groups on the table."""

from __future__ import annotations

import math
from dataclasses import replace

from iglu_clarifier.english import listed
from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.handling import lift, named_units, note_placed, set_aside, set_down
from iglu_clarifier.planning.location import sites
from iglu_clarifier.planning.plan import Form
from iglu_clarifier.planning.selection import cells_of, resolve
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.free_spots import room_for
from iglu_clarifier.scene.geometry import UP, Spot, add, centroid, dot, vector
from iglu_clarifier.scene.identity import is_same_size
from iglu_clarifier.scene.objects import Block

_MOST_ABREAST = 3


def sort(work: Workspace, step: s.Sort) -> None:
    space, groups = work.space, _groups(work, cells_of(named_units(work, step.blocks)), step.by)
    place = step.location.place if isinstance(step.location, s.At) else step.location
    if isinstance(place, s.Nearby) and place.word == "inside":
        homes = _homes(work, groups, resolve(work, place.reference), step.by)
        held = {home: space.all_on([home]) for home in homes.values()}
        moving = {n: [s for s in groups[n] if s not in held[home]] for n, home in homes.items()}
    else:
        moving, homes = dict(enumerate(groups)), {}
    blocks = {n: [space.items[spot] for spot in spots] for n, spots in moving.items() if spots}
    if not blocks or (not homes and sum(map(len, groups)) == 1):
        raise work.stuck(Cause.NO_CHANGE)
    load = lift(work, [spot for spots in moving.values() for spot in spots])[1]
    if homes or place is None or isinstance(place, s.Area):
        places = _spread(work, place if isinstance(place, s.Area) else s.Area("floor"), len(blocks))
    else:
        places = [sites(work, step.location or s.At(None))[0].cells[0]] * len(blocks)
    for (number, own), near in zip(blocks.items(), places, strict=True):
        own.sort(
            key=lambda block: (not space.role(block).stackable, -math.prod(space.size_of(block)))
        )
        if homes:
            _put_into(work, own, homes[number])
        else:
            _put_together(work, own, near, step.shape)
    set_aside(work, load)
    note_placed(work, [block for own in blocks.values() for block in own])


def _groups(work: Workspace, spots: list[Spot], by: str) -> list[list[Spot]]:
    """From left to right, as they lie."""
    space, groups = work.space, list[list[Spot]]()

    def are_alike(one: Block, other: Block) -> bool:
        if by == "size":
            return is_same_size(space.size_of(one), space.size_of(other))
        return bool(getattr(one, by) == getattr(other, by))

    for spot in spots:
        alike = (g for g in groups if are_alike(space.items[g[0]], space.items[spot]))
        if (group := next(alike, None)) is None:
            groups.append(group := [])
        group.append(spot)
    return sorted(groups, key=lambda group: dot(centroid(group), vector("right", work.facing)))


def _homes(
    work: Workspace, groups: list[list[Spot]], named: list[Spot], by: str
) -> dict[int, Spot]:
    """The container of each group that has one: of its colour, or else the next from the left."""
    space = work.space
    containers = [s for s in named if s in space.items and space.role(space.items[s]).holds]
    if not containers:
        raise work.stuck(Cause.HOLDS_NOTHING, [(named[0],)])
    of_color = {space.items[spot].color: spot for spot in containers if by == "color"}
    colors = [space.items[group[0]].color for group in groups]
    if homes := {n: of_color[color] for n, color in enumerate(colors) if color in of_color}:
        if others := [color for color in colors if color not in of_color]:
            shape = space.items[containers[0]].shape
            work.assume(f"There is no {listed(others, 'or')} {shape}, so those stay.")
        return homes
    if len(containers) < len(groups):
        raise work.stuck(Cause.NO_CONTAINER, [(spot,) for spot in containers], wanted=len(groups))
    work.assume()
    return dict(
        enumerate(
            sorted(containers, key=lambda s: dot(s, vector("right", work.facing)))[: len(groups)]
        )
    )


def _put_into(work: Workspace, blocks: list[Block], container: Spot) -> None:
    for block in blocks:
        work.space.carried = block
        if (spot := work.space.room_inside(container, one_of_many=len(blocks) > 1)) is None:
            raise work.stuck(Cause.NO_ROOM, [(container,)])
        set_down(work, [(spot, block)])


def _spread(work: Workspace, area: s.Area, count: int) -> list[Spot]:
    """That many places over the area, in rows from the left."""
    cells, ways = resolve(work, area), (vector("right", work.facing), work.facing)
    columns = min(count, max(_MOST_ABREAST, math.ceil(math.sqrt(count))))
    rows = math.ceil(count / columns)
    width, depth = (max(v) - min(v) for way in ways for v in [[dot(cell, way) for cell in cells]])
    return [
        add(
            add(centroid(cells), ways[0], width * ((column + 0.5) / columns - 0.5)),
            ways[1],
            depth * ((row + 0.5) / rows - 0.5),
        )
        for column, row in (divmod(n, rows) for n in range(count))
    ]


def _put_together(work: Workspace, blocks: list[Block], near: Spot, shape: str | None) -> None:
    space, right = work.space, vector("right", work.facing)
    blocks = [replace(block, yaw=None) for block in blocks]
    space.carried = max(blocks, key=lambda block: math.prod(space.size_of(block)))
    abreast = {"tower": 1, None: math.ceil(math.sqrt(len(blocks)))}.get(shape, len(blocks))
    onward = UP if shape == "tower" else work.facing
    cells = [
        space.advance(space.advance((0, 0, 0), right, column), onward, row)
        for row, column in (divmod(n, abreast) for n in range(len(blocks)))
    ]
    if (found := room_for(space, cells, near, apart=True)) is None:
        raise work.stuck(Cause.NO_ROOM)
    set_down(work, list(zip(found, blocks, strict=True)))
    work.forms.append(Form(f"sorted {shape or 'group'}", tuple(block.key for block in blocks)))
    work.assume()


STEPS = {s.Sort: sort}
