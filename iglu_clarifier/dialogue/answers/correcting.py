"""Which part of a command a correction is about."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from iglu_clarifier.dialogue.answers.amending import amend_step
from iglu_clarifier.dialogue.answers.picking import merged
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import is_spellable


def corrections(program: s.Program, answer: s.Answer, has_feeder: bool = True) -> list[s.Program]:
    """Each program that it could make, the likeliest first."""
    if answer.was is not None:
        changed = _recolored(program, answer.was, answer)
    else:
        steps = program.actions[::-1]
        changed = (
            s.substitute(program, step, new) for step in steps for new in _variants(step, answer)
        )
    taken = () if has_feeder else _other_stock(program, answer)
    return [each for each in dict.fromkeys((*taken, *changed)) if is_spellable(each)]


def _other_stock(program: s.Program, answer: s.Answer) -> Iterator[s.Program]:
    """The robot chose "a red block" itself, and "no, the left one" chooses for it."""
    pick = answer.pick
    for step in program.actions[-1:] if answer == s.Answer(answer.correction, pick=pick) else ():
        single = isinstance(step, s.Place) and step.size == (1,) and step.color not in s.NO_COLOR
        if single and isinstance(step, s.Place) and isinstance(pick, s.Select):
            chosen = replace(pick, colors=pick.colors or (step.color,))
            yield s.substitute(program, step, s.Move(s.Blocks((chosen,)), step.location))


def _recolored(program: s.Program, was: str, answer: s.Answer) -> Iterator[s.Program]:
    """ "Green, not blue" is about a blue thing."""
    pick = answer.pick if isinstance(answer.pick, s.Select) else None
    color = answer.color or (pick.colors[0] if pick and pick.colors else None)
    for step in program.actions[::-1]:
        named = [node for node in s.walk(step) if isinstance(node, s.Select) and was in node.colors]
        is_new = getattr(step, "color", None) == was
        if color and replace(answer, color=None, pick=None).fragment == "":
            if is_new and isinstance(step, s.Place | s.Replace | s.Copy):
                yield s.substitute(program, step, replace(step, color=color))
            for old in named:
                yield s.substitute(
                    program, old, _renamed(old, pick or s.Select("the", colors=(color,)))
                )
        elif named or is_new:
            yield from (s.substitute(program, step, new) for new in _variants(step, answer))


def _variants(step: s.Step, answer: s.Answer) -> Iterator[s.Step]:
    """After "put the red on the blue", "no, the green one" may be either of the two."""
    pick = answer.pick
    if pick is None and answer.color not in (None, s.OPEN) and not hasattr(step, "color"):
        pick = s.Select("the", colors=(str(answer.color),))
    named = [part for node in vars(step).values() for part in _named(node)]
    alone = replace(answer, color=None, pick=None).fragment == "" and not (
        answer.pick and answer.color
    )
    if pick is not None and alone and len(named) > 1 and pick != s.Pronoun(s.OPEN):
        # An earlier answer shows which of them was in doubt.
        chosen = [old for old in named if isinstance(old, s.Select) and old.namely]
        fresh = isinstance(pick, s.Select) and pick.colors
        for old in named if fresh or not chosen else chosen:
            yield s.substitute(step, old, _renamed(old, pick))
    elif (changed := amend_step(step, None, answer)) is not None:
        yield changed


def _named(node: object) -> tuple[s.Selection, ...]:
    """The selections of a step's own part, without those inside their relations."""
    blocks = next((each for each in s.walk(node) if isinstance(each, s.Blocks)), None)
    return blocks.parts if blocks and not isinstance(node, s.Limit) else ()


def _renamed(old: s.Selection, pick: s.Selection) -> s.Selection:
    both = isinstance(old, s.Select) and isinstance(pick, s.Select)
    return merged(old, pick, None) if both else pick  # type: ignore[arg-type]
