"""Exact places on a table: against a face, at the end of a row, and across two supports."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import (
    COMPASS,
    Spot,
    Unit,
    add,
    along,
    bearing,
    centroid,
    dot,
    ends_of,
    reverse,
    rotated,
)
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.space import Space

# In metres: the gap that is left between blocks that touch.
_TOUCH = 0.001
# In cells: the widest gap within a row, the least that lies on a support, and a step between two.
_IN_ROW, _LEAST_SEAT, _LEVEL = 0.6, 0.125, 0.15
# In radians: blocks that are turned less than this from the line between them are a row.
_SQUARE = 0.17
_RIGHT_ANGLE = math.pi / 2


class Contact(NamedTuple):
    """A face that what is set down lines up with."""

    neighbour: Spot
    # The point of the compass that it is on, and the bearing in which it really looks.
    side: Spot
    normal: float
    # In cells.
    gap: float

    @property
    def turn(self) -> float:
        return math.remainder(self.normal - bearing(self.side), math.tau)


class Span(NamedTuple):
    """The opening between two supports."""

    supports: Unit
    bearing: float
    # In cells, of the shortest object that rests on both.
    length: float


def touch(space: Space) -> float:
    """In cells, the gap between blocks that touch."""
    return _TOUCH / space.cell_size


def gap_between(space: Space, one: Spot, other: Spot) -> float:
    """In cells, along the line between their centres."""
    way = along(bearing(add(other, one, -1)))
    reaches = (space.reach_of(space.items[spot], way) for spot in (one, other))
    return math.dist(one[:2], other[:2]) - sum(reaches)


def face_of(space: Space, unit: Unit, side: Spot) -> Contact:
    """The face of the unit that looks most nearly to that side, at its foot."""
    lowest = min(spot[2] for spot in unit)
    feet = [spot for spot in unit if spot[2] == lowest]
    front, middle = max(dot(foot, side) for foot in feet), centroid(feet)
    outer = (foot for foot in feet if dot(foot, side) > front - space.tolerance)
    block = space.items[member := min(outer, key=lambda foot: math.dist(foot, middle))]
    askew = 0.0 if space.role(block).round else math.remainder(block.yaw or 0.0, _RIGHT_ANGLE)
    return Contact(member, side, bearing(side) + askew, touch(space))


def end_of_row(space: Space, unit: Unit, side: Spot) -> Contact | None:
    """The end of the row that the unit is, or that it ends, if that runs to this side."""
    row = [max(unit, key=lambda spot: (-spot[2], dot(spot, side)))]
    if space.snaps or row[0] not in space.items or side not in COMPASS.values():
        return None
    for last in row:
        behind = sorted(space.neighbours([last], [reverse(side)]).difference(row))
        row += [spot for spot in behind if _goes_on(space, row, spot, spot in unit)][:1]
    if len(row) < 2:
        return None
    gap = touch(space) if space.are_touching(*row[:2]) else gap_between(space, *row[:2])
    return Contact(row[0], side, bearing(add(row[0], row[-1], -1)), gap)


def _goes_on(space: Space, row: list[Spot], spot: Spot, is_named: bool) -> bool:
    way = bearing(add(row[-1], spot, -1))
    blocks = [space.items[each] for each in (row[-1], spot)]
    lines = [block.yaw or 0.0 for block in blocks if not (is_named or space.role(block).round)]
    is_square = all(abs(math.remainder(way - line, _RIGHT_ANGLE)) < _SQUARE for line in lines)
    so_far = bearing(add(row[0], row[-1], -1)) if row[1:] else way
    is_straight = abs(math.remainder(way - so_far, math.tau)) < 2 * _SQUARE
    are_blocks = all(space.role(block).block for block in blocks)
    return are_blocks and is_square and is_straight and gap_between(space, row[-1], spot) < _IN_ROW


def span_of(work: Workspace, tops: Unit) -> tuple[Spot, Span]:
    """Where an object lies across the outermost of these, and the opening that it must span."""
    space, (start, end) = work.space, ends_of(tops)
    if abs(space.height(start)[1] - space.height(end)[1]) > _LEVEL:
        raise work.stuck(Cause.UNEVEN, [(start,), (end,)])
    angle, opening = bearing(add(end, start, -1)), gap_between(space, start, end)
    reach = space.reach_of(space.items[start], along(angle))
    x, y, _ = add(start, along(angle), reach + opening / 2)
    span = Span((start, end), angle, opening + 2 * _LEAST_SEAT)
    return (x, y, max(start[2], end[2]) + 1), span


def seats_of(space: Space, middle: Spot, span: Span) -> list[Spot]:
    """Across long supports it can also lie at either end. Those with room come first."""
    block, sideways = (
        lengthwise(space, space.carried, span.bearing),
        along(span.bearing + _RIGHT_ANGLE),
    )
    slack = min(space.reach_of(space.items[spot], sideways) for spot in span.supports)
    slack -= space.reach_of(block, sideways)
    seats = [add(middle, sideways, n * slack) for n in ((0, 1, -1) if slack > 0.5 else (0,))]
    posed = {seat: space.pose(seat, block) for seat in seats}
    roomy = [s for s, at in posed.items() if space.collision(at) is None and space.has_access(at)]
    return roomy or seats


def across(work: Workspace, block: Block, span: Span) -> Block:
    """The block turned to lie along the span."""
    space = work.space
    if max(space.size_of(block)[:2]) < span.length:
        raise work.stuck(Cause.NO_SPAN, objects=((block,),))
    return lengthwise(space, block, span.bearing)


def lengthwise(space: Space, block: Block, angle: float) -> Block:
    """The block with its long side, or else any side, along this bearing. It turns the least."""
    yaw, axis = block.yaw or 0.0, space.long_axis(block)
    period = _RIGHT_ANGLE if axis is None else math.pi
    return replace(block, yaw=yaw + math.remainder(angle - (yaw if axis is None else axis), period))


def lined_up(
    space: Space,
    placements: Sequence[tuple[Spot, Block]],
    contact: Contact,
    start: Spot,
    turn: float,
) -> list[tuple[Spot, Block]]:
    """What was laid out from `start`, turned about that, and brought up to the face."""
    normal, neighbour = along(contact.normal), contact.neighbour
    turned = [
        (add(rotated(spot, start, turn), start, -1), replace(block, yaw=(block.yaw or 0.0) + turn))
        for spot, block in placements
    ]
    nearest = min(dot(spot, normal) - space.reach_of(block, normal) for spot, block in turned)
    out = space.reach_of(space.items[neighbour], normal) + contact.gap - nearest
    origin = add((neighbour[0], neighbour[1], start[2]), normal, out)
    return [(add(origin, spot), block) for spot, block in turned]


def squaring(block: Block, contact: Contact) -> float:
    """The least turn that makes one of its faces parallel to the contact's."""
    return math.remainder(contact.normal - (block.yaw or 0.0), _RIGHT_ANGLE)


def closed_up(space: Space, placements: Sequence[tuple[Spot, Block]]) -> list[tuple[Spot, Block]]:
    """A structure is laid out for its largest block. This takes up the slack of smaller ones."""
    spots = [list(spot) for spot, _ in placements]
    for axis in (0, 1):
        way = (1 - axis, axis, 0)
        pitch, reach = space.advance((0, 0, 0), way, 1)[axis], dict[float, float]()
        for spot, block in placements:
            line = round(spot[axis], 4)
            reach[line] = max(reach.get(line, 0.0), space.reach_of(block, way))
        lines, slack = sorted(reach), [0.0]
        widest = 2 * space.reach_of(space.carried, way)
        for a, b in pairwise(lines):
            is_next = math.isclose(b - a, pitch, abs_tol=1e-3)
            slack.append(slack[-1] + is_next * (widest - reach[a] - reach[b]))
        moved = dict(zip(lines, slack, strict=True))
        anchored = moved[round(spots[0][axis], 4)]
        for each in spots:
            each[axis] += anchored - moved[round(each[axis], 4)]
    return [((x, y, z), block) for (x, y, z), (_, block) in zip(spots, placements, strict=True)]
