"""Rewrites a step so that it speaks of other blocks."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.ranks import RANKS

ABOVE = (s.Offset.toward("up"),)


class UnusableError(Exception):
    """A part of the answer has no slot. Using the rest alone could build the wrong thing."""


def is_about_blocks(gap: Gap) -> bool:
    return gap.cause.asks_for == "which" or gap.category == "which_block"


def subject_of(step: s.Step) -> s.Selection:
    """The one selection that the step acts on or builds beside."""
    blocks = next((node for node in s.walk(step) if isinstance(node, s.Blocks)), None)
    if blocks is None or len(blocks.parts) != 1:
        raise UnusableError
    return blocks.parts[0]


def with_pick(
    step: s.Step, gap: Gap | None, pick: s.Selection, keep_number: bool = False
) -> s.Step:
    asked = gap if gap and is_about_blocks(gap) else None
    cause = asked.cause if asked else None
    old = (asked and asked.subject) or subject_of(step)
    if not isinstance(pick, s.Select):
        return s.substitute(step, old, pick)
    if keep_number and isinstance(old, s.Select):
        pick = replace(pick, quantifier=old.quantifier)
    if cause is Cause.LOAD_BEARING and asked:
        return _with_load(step, pick, asked.colors[0])
    is_whole = any(isinstance(node, s.Link) and node.target is old for node in s.walk(step))
    if pick.quantifier == "all" and not keep_number and (is_whole or isinstance(step, s.Place)):
        pick = replace(pick, quantifier="each")
    if isinstance(step, s.Swap) and pick.quantifier == "the" and len(pick.colors) == 2:
        pick = replace(pick, quantifier="all")
    if cause is Cause.MISSING and asked and asked.kind_exists and isinstance(old, s.Select):
        # Its colour was right, so the rest of the old words was wrong.
        pick = merged(s.Select(old.quantifier, colors=old.colors, noun=old.noun), pick, None)
    elif cause is Cause.ANCHOR and isinstance(old, s.Select | s.Pronoun):
        pick = replace(pick, relations=(*pick.relations, s.Link("of", old)))
    elif isinstance(old, s.Select):
        pick = merged(old, pick, cause)
    return s.substitute(step, old, pick)


def merged(old: s.Select, pick: s.Select, cause: Cause | None) -> s.Select:
    """What `pick` means in the place of `old`."""
    if pick.bound is not None and cause is not Cause.SEVERAL:
        return pick
    old = replace(old, bound=None)
    if cause in (Cause.GONE, Cause.IMMOVABLE):
        old = s.Select(old.quantifier, colors=old.colors if cause is Cause.GONE else ())
    other_color = pick.colors and old.colors and set(pick.colors).isdisjoint(old.colors)
    chooses_again = cause is None and old.namely is not None
    if (cause is Cause.SEVERAL or chooses_again) and not other_color:
        return replace(old, namely=pick)
    if pick == s.Select(pick.quantifier, colors=pick.colors):
        if cause is Cause.MISSING and not pick.colors:
            raise UnusableError
        if pick.quantifier in ("all", "each") and not pick.colors:
            # "All of them" is more than all that tie for the top.
            states = tuple(quality for quality in old.qualities if quality.word not in RANKS)
            filters = tuple(r for r in old.relations if not _is_link(r, "near", "far"))
            old = replace(old, qualities=states, relations=filters)
        if other_color and cause is not Cause.MISSING:
            # What told the red ones apart says nothing about the blue one.
            old = s.Select(old.quantifier, unit=old.unit)
        return replace(
            old, quantifier=pick.quantifier, colors=pick.colors or old.colors, namely=None
        )
    if cause is Cause.MISSING:
        return pick
    # "No, the western one" keeps the colour, the kind of thing and what it is a part of.
    kept = () if other_color else tuple(r for r in old.relations if _is_link(r, "of", "except"))
    colors, unit = pick.colors or old.colors, pick.unit or old.unit
    noun = pick.noun or (None if other_color else old.noun)
    return replace(pick, colors=colors, unit=unit, noun=noun, relations=pick.relations or kept)


def _is_link(relation: s.Link | s.Relative, *words: str) -> bool:
    return isinstance(relation, s.Link) and relation.word in words


def _with_load(step: s.Step, pick: s.Select, color: str) -> s.Step:
    """After "A blue block rests on that", "the blue", "the top" and "both" are in that stack."""
    old = subject_of(step)
    on_it = (s.Side(ABOVE, s.Blocks((old,))),)
    if pick == s.Select("all") and isinstance(step, s.Remove | s.Move | s.Shift):
        return replace(step, blocks=s.Blocks((old, s.Select("all", relations=on_it))))
    if pick in (s.Select("the", (s.Quality("top"),)), s.Select("the", colors=(color,))):
        pick = replace(pick, relations=on_it)
    elif not pick.colors and isinstance(old, s.Select):
        pick = merged(old, pick, Cause.LOAD_BEARING)
    return s.substitute(step, old, pick)
