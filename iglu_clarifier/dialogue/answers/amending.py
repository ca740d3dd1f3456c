"""Writes an answer or a correction into a program."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.dialogue.answers.picking import (
    ABOVE,
    UnusableError,
    is_about_blocks,
    subject_of,
    with_pick,
)
from iglu_clarifier.dialogue.answers.relocating import (
    ranks_toward,
    with_heading,
    with_location,
    with_ranks,
)
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import is_spellable
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.ranks import EXTREMES
from iglu_clarifier.planning.shapes import has_sides
from iglu_clarifier.planning.spans import end_of

_ABOUT_A_WAY = (Cause.SIDE, Cause.HEADING, Cause.POSITION)
_ABOUT_A_PLACE = (Cause.POSITION, Cause.OCCUPIED, Cause.OFF_GRID, Cause.UNSUPPORTED, Cause.CRAMPED)
# Enough ranks to leave one cell of any place.
_ANYWHERE = ("middle", "bottom", "northern", "eastern")


def amend(program: s.Program, gap: Gap, answer: s.Answer) -> s.Program | None:
    """The program with the answer in the gap's step, or None if the answer does not fit."""
    changed = amend_step(gap.step, gap, answer)
    result = changed and s.substitute(program, gap.step, changed)
    # A verdict shows its program, so the language must be able to say it.
    return result if result and is_spellable(result) else None


def amend_step(step: s.Step, gap: Gap | None, answer: s.Answer) -> s.Step | None:
    try:
        return _amended_step(step, gap, _as_meant(answer, gap, step))
    except UnusableError:
        return None


def _as_meant(answer: s.Answer, gap: Gap | None, step: s.Step) -> s.Answer:
    """The question decides between "left" and "the left one", or "red" and "the red one"."""
    if gap is None or (answer.correction and answer.color and hasattr(step, "color")):
        return answer
    if answer.correction and names_support(gap, answer.pick):
        return answer
    if sum(bool(value) for name, value in vars(answer).items() if name != "correction") != 1:
        return answer
    if is_about_blocks(gap):
        pick = _as_pick(answer, gap)
        return s.Answer(pick=pick) if pick else answer
    return (isinstance(answer.pick, s.Select) and _from_pick(answer.pick, gap)) or answer


def _as_pick(answer: s.Answer, gap: Gap) -> s.Select | None:
    if answer.color:
        old = gap.subject if gap.cause not in (Cause.ANCHOR, Cause.SEVERAL) else None
        quantifier = old.quantifier if isinstance(old, s.Select) else "the"
        return s.Select(quantifier, colors=(answer.color,))
    if answer.heading and answer.heading.ways:
        return s.Select("the", tuple(map(s.Quality, ranks_toward(answer.heading.ways[0]))))
    if isinstance(answer.size, tuple) and len(answer.size) == 1:
        return s.Select(answer.size[0])
    at = answer.location
    if gap.cause is Cause.SEVERAL and isinstance(at, s.At) and isinstance(at.place, s.Area):
        return s.Select("the", tuple(map(s.Quality, at.ranks)), relations=(s.Link("in", at.place),))
    return None


def names_support(gap: Gap, pick: s.Selection | None) -> bool:
    """To "Where should it go?", "the blue one" most likely means on top of that."""
    wide_open = (
        gap.cause in _ABOUT_A_PLACE
        and not gap.subject
        and not (gap.cause is Cause.POSITION and gap.units)
    )
    return (
        wide_open
        and isinstance(pick, s.Select)
        and bool(pick.colors or pick.noun or pick.unit or pick.bound)
    )


def _from_pick(pick: s.Select, gap: Gap) -> s.Answer | None:
    leaves_it_open = pick == s.Select("any")
    if gap.cause in (Cause.COLOR, Cause.SHORT):
        plain = len(pick.colors) == 1 and pick == s.Select(pick.quantifier, colors=pick.colors)
        return s.Answer(color=(*pick.colors, s.WHATEVER)[0]) if plain or leaves_it_open else None
    if leaves_it_open and gap.cause in _ABOUT_A_PLACE and not gap.options:
        if gap.cause is Cause.POSITION and gap.units:
            return s.Answer(pick=s.Select("the", tuple(map(s.Quality, _ANYWHERE))))
        return s.Answer(location=s.At(s.Area("anywhere")))
    if names_support(gap, pick):
        return s.Answer(location=s.Side(ABOVE, s.Blocks((pick,))))
    if gap.cause is Cause.SIDE and pick == s.Select("all") and len(gap.options) == 2:
        both = tuple(map(s.Offset.toward, gap.options))
        return s.Answer(location=s.Side(both, s.Blocks((s.Pronoun("it"),))))
    if gap.cause in _ABOUT_A_WAY and (way := _way_picked(pick, gap)):
        return s.Answer(heading=s.Heading("going", (way,)))
    return None


def _way_picked(pick: s.Select, gap: Gap) -> s.Offset | None:
    if pick == s.Select("any") and gap.options:
        return s.Offset.toward(gap.options[0])
    words = _plain_ranks(pick)
    if words and set(words) <= set(EXTREMES):
        return s.Offset(tuple((None, EXTREMES[word]) for word in words))
    return None


def _plain_ranks(pick: s.Selection) -> tuple[str, ...]:
    """The ranks of a pick that says nothing else."""
    words = tuple(quality.word for quality in pick.qualities) if isinstance(pick, s.Select) else ()
    return words if pick == s.Select("the", tuple(map(s.Quality, words))) else ()


def _amended_step(step: s.Step, gap: Gap | None, answer: s.Answer) -> s.Step:
    if answer.pick is not None:
        if gap and gap.cause is Cause.POSITION and gap.units:
            step = with_ranks(step, _plain_ranks(answer.pick))
        else:
            step = with_pick(step, gap, answer.pick)
    if gap and gap.cause is Cause.DISTANCE and isinstance(answer.size, tuple):
        length = next(node for node in s.walk(step) if isinstance(node, s.Length))
        cells = answer.size[:1] if length is getattr(step, "size", None) else answer.size[0]
        step, answer = s.substitute(step, length, cells), replace(answer, size=None)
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
