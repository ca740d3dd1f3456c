"""Rewrites a step with another colour, size or shape, or with several parts at once."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.dialogue.editing.objects import UnusableError, subject_of, with_pick
from iglu_clarifier.dialogue.editing.places import (
    plain_ranks,
    with_heading,
    with_location,
    with_ranks,
)
from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.shapes import has_sides
from iglu_clarifier.planning.spans import end_of


def with_parts(step: s.Step, parts: s.Answer, gap: Gap | None = None) -> s.Step | None:
    """None if the step has no slot for one of them."""
    try:
        return _with_parts(step, gap, parts)
    except UnusableError:
        return None


def _with_parts(step: s.Step, gap: Gap | None, answer: s.Answer) -> s.Step:
    if answer.pick is not None:
        if gap and gap.cause is Cause.POSITION and gap.units:
            step = with_ranks(step, plain_ranks(answer.pick))
        else:
            step = with_pick(step, gap, answer.pick)
    if gap and gap.cause is Cause.DISTANCE and isinstance(answer.size, tuple):
        step, answer = with_cells(step, answer.size[0]), replace(answer, size=None)
    if answer.location is not None:
        step = with_location(step, gap, answer.location)
    if answer.shape is not None:
        step = _with_shape(step, answer.shape)
    if answer.heading is not None:
        names_side = gap is not None and gap.cause is Cause.SIDE and answer.location is None
        if answer.location is None and (answer.shape is None or names_side):
            step = with_heading(step, gap, answer.heading)
        elif isinstance(step, s.Place | s.Gather):
            # With a shape or a place, a direction is the way that the blocks run.
            step = replace(step, heading=answer.heading)
        else:
            raise UnusableError
    if answer.color is not None:
        step = with_color(step, answer.color)
    if answer.size is not None:
        step = with_size(step, gap, answer.size)
    return step


def _with_shape(step: s.Step, shape: str) -> s.Step:
    if isinstance(step, s.Gather) and shape in ("tower", "row"):
        return replace(step, shape=shape, heading=None)
    if not isinstance(step, s.Place):
        raise UnusableError
    vertical = step.heading is not None and str(step.heading).endswith(("up", "down"))
    keeps_heading = vertical == (shape == "tower")
    return replace(step, shape=shape, heading=step.heading if keeps_heading else None)


def with_color(step: s.Step, color: str) -> s.Step:
    if isinstance(step, s.Place | s.Replace | s.Copy):
        return replace(step, color=color)
    if color in s.NO_COLOR:
        raise UnusableError
    return with_pick(step, None, s.Select("the", colors=(color,)), keep_number=True)


def with_cells(step: s.Step, cells: int) -> s.Step:
    """With a number of cells in place of its length."""
    length = next(node for node in s.walk(step) if isinstance(node, s.Length))
    return s.substitute(step, length, (cells,) if length is getattr(step, "size", None) else cells)


def with_size(step: s.Step, gap: Gap | None, size: s.Size) -> s.Step:
    if isinstance(step, s.Place):
        if end_of(step) and gap and gap.cause is Cause.NUMBER and size != step.size:
            # The number that was said first did not fit the end. Another one may.
            return replace(step, size=size)
        if has_sides(step) and isinstance(size, tuple) and len(size) == 1:
            # One number is for each side, unless the sides were told apart.
            sides = step.size if isinstance(step.size, tuple) else ()
            if len(set(sides)) > 1:
                raise UnusableError
            size *= max(2, len(sides))
        return replace(step, size=size, limit=None)
    old = subject_of(step)
    if isinstance(size, str) or (isinstance(size, tuple) and len(size) > 1):
        raise UnusableError
    amount = size[0] if isinstance(size, tuple) else size
    counts = isinstance(old, s.Select) and isinstance(old.quantifier, int)
    if isinstance(step, s.Shift) and step.offset:
        # The number is the distance. Where blocks were counted too, it could be either.
        (said, way), *others = step.offset.strides
        if others or (counts and said):
            raise UnusableError
        if not counts:
            return replace(step, offset=s.Offset(((amount, way),)))
    if not isinstance(old, s.Select) or not isinstance(amount, int):
        raise UnusableError
    return s.substitute(step, old, replace(old, quantifier=amount, bound=None))
