"""Makes a whole revised command of a label that has just the part that changes."""

from __future__ import annotations

from contextlib import suppress

from iglu_clarifier.dialogue.editing.objects import ABOVE, UnusableError, is_about_blocks
from iglu_clarifier.dialogue.editing.parts import with_parts
from iglu_clarifier.dialogue.editing.places import plain_ranks, ranks_toward
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import is_spellable
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.ranks import EXTREMES

_ABOUT_A_WAY = (Cause.SIDE, Cause.HEADING, Cause.POSITION)
_ABOUT_A_PLACE = (Cause.POSITION, Cause.OCCUPIED, Cause.OFF_GRID, Cause.UNSUPPORTED, Cause.CRAMPED)
# Enough ranks to leave one cell of any place.
_ANYWHERE = ("middle", "bottom", "northern", "eastern")


def amend(program: s.Program, gap: Gap, answer: s.Answer) -> s.Program | None:
    """The program with the answer in the gap's step, or None if the answer does not fit."""
    with suppress(UnusableError):
        changed = with_parts(gap.step, _as_meant(answer, gap, gap.step), gap)
        if changed and is_spellable(result := s.substitute(program, gap.step, changed)):
            return result
    return None


def _as_meant(answer: s.Answer, gap: Gap, step: s.Step) -> s.Answer:
    """The question decides between "left" and "the left one", or "red" and "the red one"."""
    if answer.correction and answer.color and hasattr(step, "color"):
        return answer
    if answer.correction and _names_support(gap, answer.pick):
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


def _names_support(gap: Gap, pick: s.Selection | None) -> bool:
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
    if _names_support(gap, pick):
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
    words = plain_ranks(pick)
    if words and set(words) <= set(EXTREMES):
        return s.Offset(tuple((None, EXTREMES[word]) for word in words))
    return None
