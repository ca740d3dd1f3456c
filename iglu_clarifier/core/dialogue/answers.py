"""Writes an answer or a correction into a program."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.core.program import syntax as s
from iglu_clarifier.core.program.gap import Cause, Gap
from iglu_clarifier.core.program.geometry import FIXED
from iglu_clarifier.core.program.ranks import EXTREMES

_RANK_OF_DIRECTION = {direction: rank for rank, direction in EXTREMES.items()}
_ABOUT_BLOCKS = ("which_block", "block_missing")
_ABOUT_A_WAY = (Cause.SIDE, Cause.HEADING, Cause.POSITION)


class _UnusableError(Exception):
    """A part of the answer has no slot. Using the rest alone could build the wrong thing."""


def amended(program: s.Program, gap: Gap | None, answer: s.Answer) -> s.Program | None:
    """The program with the answer in it, or None if the answer does not fit."""
    actions = [step for step in program.steps if not isinstance(step, s.Face)]
    if gap is None and len(actions) != 1:
        return None
    step = gap.step if gap else actions[0]
    try:
        changed = _amended_step(step, gap, _as_meant(answer, gap, step))
    except _UnusableError:
        return None
    return s.substitute(program, step, changed)


def _as_meant(answer: s.Answer, gap: Gap | None, step: s.Step) -> s.Answer:
    """ "Left" and "the left one", or "red" and "the red one", mean what the question makes them."""
    if gap is None or (answer.correction and isinstance(step, s.Place | s.Replace)):
        return answer
    only = [name for name, value in vars(answer).items() if value and name != "correction"]
    pick, heading = answer.pick, answer.heading
    if gap.category in _ABOUT_BLOCKS:
        if only == ["color"] and answer.color:
            old = gap.subject.quantifier if isinstance(gap.subject, s.Select) else "the"
            return s.Answer(pick=s.Select(old, colors=(answer.color,)))
        if only == ["heading"] and heading and heading.ways:
            ranks = tuple(s.Quality(_RANK_OF_DIRECTION[way]) for _, way in heading.ways[0].strides)
            return s.Answer(pick=s.Select("the", ranks))
        if only == ["size"] and isinstance(answer.size, tuple) and len(answer.size) == 1:
            return s.Answer(pick=s.Select(answer.size[0]))
    elif only == ["pick"] and isinstance(pick, s.Select):
        if gap.cause is Cause.COLOR and pick == s.Select(pick.quantifier, colors=pick.colors[:1]):
            if pick.colors:
                return s.Answer(color=pick.colors[0])
        elif gap.cause in _ABOUT_A_WAY and (way := _way_picked(pick, gap)):
            return s.Answer(heading=s.Heading("going", (way,)))
    return answer


def _way_picked(pick: s.Select, gap: Gap) -> s.Offset | None:
    if pick == s.Select("any") and gap.options:
        return s.Offset.toward(gap.options[0])
    words = [quality.word for quality in pick.qualities]
    if words and pick == s.Select("the", pick.qualities) and set(words) <= set(EXTREMES):
        return s.Offset(tuple((None, EXTREMES[word]) for word in words))
    return None


def _amended_step(step: s.Step, gap: Gap | None, answer: s.Answer) -> s.Step:
    if answer.pick is not None:
        step = _with_pick(step, gap, answer.pick)
    if answer.location is not None:
        step = _with_location(step, gap, answer.location)
    if answer.heading is not None:
        step = _with_heading(step, None if answer.location else gap, answer.heading)
    if answer.color is not None:
        step = _with_color(step, answer.color)
    if answer.size is not None:
        step = _with_size(step, answer.size)
    if answer.shape is not None:
        if not isinstance(step, s.Place):
            raise _UnusableError
        step = replace(step, shape=answer.shape, heading=answer.heading)
    return step


def _subject(step: s.Step) -> s.Selection:
    """The one selection that the step acts on or builds beside."""
    blocks = next((node for node in s.walk(step) if isinstance(node, s.Blocks)), None)
    if blocks is None or len(blocks.parts) != 1:
        raise _UnusableError
    return blocks.parts[0]


def _with_pick(step: s.Step, gap: Gap | None, pick: s.Selection) -> s.Step:
    if gap and gap.cause is Cause.POSITION and gap.units and isinstance(pick, s.Select):
        return _with_ranks(step, tuple(quality.word for quality in pick.qualities))
    about_blocks = gap is not None and gap.category in _ABOUT_BLOCKS
    old = gap.subject if gap and about_blocks else _subject(step)
    if isinstance(pick, s.Select) and pick.quantifier == "all" and isinstance(step, s.Place):
        pick = replace(pick, quantifier="each")
    new = pick
    if isinstance(pick, s.Select):
        if gap and gap.cause is Cause.ANCHOR and isinstance(old, s.Select | s.Pronoun):
            new = replace(pick, relations=(*pick.relations, s.Link("of", old)))
        elif isinstance(old, s.Select):
            new = _merged(old, pick, gap.cause if gap and about_blocks else None)
    return s.substitute(step, old, new)


def _merged(old: s.Select, pick: s.Select, cause: Cause | None) -> s.Select:
    other_color = pick.colors and old.colors and set(pick.colors).isdisjoint(old.colors)
    if cause is Cause.SEVERAL and not other_color:
        return replace(old, namely=pick)
    if pick == s.Select(pick.quantifier, colors=pick.colors):
        if cause is Cause.MISSING and not pick.colors:
            raise _UnusableError
        return replace(old, quantifier=pick.quantifier, colors=pick.colors or old.colors, namely=None)
    # "No, the western one" keeps the colour and the kind of thing, unless there was none such.
    kept = s.Select("the") if cause is Cause.MISSING else old
    return replace(pick, colors=pick.colors or kept.colors, unit=pick.unit or kept.unit)


def _with_ranks(step: s.Step, ranks: tuple[str, ...]) -> s.Step:
    if not ranks or not isinstance(step, s.Place | s.Move) or not set(ranks) <= _PLACE_RANKS:
        raise _UnusableError
    at = step.location if isinstance(step.location, s.At) else s.At(step.location)
    return replace(step, location=replace(at, ranks=(*at.ranks, *ranks)))


_PLACE_RANKS = {*EXTREMES, "middle"}


def _with_location(step: s.Step, gap: Gap | None, location: s.Location) -> s.Step:
    place = location.place if isinstance(location, s.At) else location
    if gap and isinstance(gap.subject, s.Area) and isinstance(place, s.Area):
        return s.substitute(step, gap.subject, place)
    if gap and gap.cause is Cause.POSITION and gap.units and place == s.Area("center"):
        return _with_ranks(step, ("middle",))
    if isinstance(step, s.Place | s.Move):
        # "On top of it" and "to its left" speak of the block that the command named.
        named = next((n for n in s.walk(step.location) if isinstance(n, s.Blocks)), None)
        if named and isinstance(place, s.Relative) and str(place.reference) == "it":
            location = s.substitute(location, place.reference, named)
        return replace(step, location=location)
    if isinstance(step, s.Shift):
        return s.Move(step.blocks, location)
    if isinstance(place, s.Area):
        return _with_pick(step, gap, s.Select("the", relations=(s.Link("in", place),)))
    if isinstance(place, s.Relative):
        return _with_pick(step, gap, s.Select("the", relations=(place,)))
    raise _UnusableError


def _with_heading(step: s.Step, gap: Gap | None, heading: s.Heading) -> s.Step:
    if not heading.ways:
        raise _UnusableError
    way = heading.ways[0]
    if isinstance(step, s.Shift):
        return replace(step, offset=_keeping_distance(step.offset, way))
    if gap and isinstance(gap.subject, s.Area):
        known = gap.subject.direction
        partial = gap.subject.kind == "corner" and known != s.OPEN and not _is_diagonal(way)
        direction = f"{known} {way}" if partial else str(way)
        return s.substitute(step, gap.subject, replace(gap.subject, direction=direction))
    if not isinstance(step, s.Place | s.Move):
        raise _UnusableError
    cause = gap.cause if gap else None
    if cause is Cause.POSITION and gap and gap.units:
        return _with_ranks(step, tuple(_RANK_OF_DIRECTION[name] for _, name in way.strides))
    if cause is Cause.POSITION and step.location == s.At(None):
        area = s.Area("corner" if _is_diagonal(way) else "edge", str(way))
        if isinstance(step, s.Move):
            return s.Shift(step.blocks, way)
        return replace(step, shape="tower") if str(way) == "up" else replace(step, location=s.At(area))
    place = step.location.place if isinstance(step.location, s.At) else step.location
    has_heading = isinstance(step, s.Place) and step.heading is not None
    if cause is Cause.SIDE and isinstance(place, s.Nearby):
        return s.substitute(step, place, s.Side((way,), place.reference))
    if cause is not Cause.HEADING and isinstance(place, s.Side) and not has_heading:
        offset = _keeping_distance(place.offsets[0], way)
        return s.substitute(step, place, s.Side((offset,), place.reference))
    if not isinstance(step, s.Place):
        raise _UnusableError
    is_box = isinstance(step.size, tuple) and len(step.size) > 1
    if cause is Cause.HEADING and is_box and step.heading and step.heading.sense == "going":
        heading = replace(heading, ways=(*step.heading.ways, *heading.ways)[:3])
    return replace(step, heading=heading)


def _is_diagonal(way: s.Offset) -> bool:
    return len(way.strides) > 1 or all(FIXED.get(way.strides[0][1], (0, 0, 0))[:2])


def _keeping_distance(old: s.Offset | None, new: s.Offset) -> s.Offset:
    if old and len(old.strides) == len(new.strides) == 1 and new.strides[0][0] is None:
        return s.Offset(((old.strides[0][0], new.strides[0][1]),))
    return new


def _with_color(step: s.Step, color: str) -> s.Step:
    if isinstance(step, s.Place | s.Replace):
        return replace(step, color=color)
    old = _subject(step)
    if not isinstance(old, s.Select):
        raise _UnusableError
    return s.substitute(step, old, replace(old, colors=(color,), namely=None))


def _with_size(step: s.Step, size: s.Size) -> s.Step:
    if isinstance(step, s.Place):
        return replace(step, size=size, limit=None)
    old = _subject(step)
    if not isinstance(old, s.Select) or isinstance(size, str) or len(size) > 1:
        raise _UnusableError
    return s.substitute(step, old, replace(old, quantifier=size[0]))
