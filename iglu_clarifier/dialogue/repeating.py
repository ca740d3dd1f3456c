"""Writes out "again" and "repeat" as the steps that they stand for."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple

from iglu_clarifier.dialogue.editing.objects import merged
from iglu_clarifier.dialogue.editing.parts import with_parts
from iglu_clarifier.language import syntax as s

MAX_STEPS = 24
_SAME, _LAST = (s.Blocks((s.Pronoun(word),)) for word in ("same", "last"))
_NO_CHANGES = s.Answer()


class Written(NamedTuple):
    program: s.Program
    # Whether it takes up the last build, and whether the words left open how.
    goes_on: bool = False
    guessed: bool = False


def written_out(program: s.Program, last: s.Program | None, has_feeder: bool) -> Written | None:
    """None if a change has no slot. What has nothing to repeat is left for the planner to say."""
    steps: list[s.Step] = []
    goes_on = guessed = False
    for step in program.steps:
        own = s.Program(tuple(steps))
        source = own if own.actions or last is None else last
        if not isinstance(step, s.Again | s.Repeat) or not source.actions:
            steps.append(step)
            continue
        changes = step.changes if isinstance(step, s.Again) else _NO_CHANGES
        times = 1 if isinstance(step, s.Again) else step.times - (source is own)
        if source is not own:
            goes_on = True
            steps += [each for each in source.steps if isinstance(each, s.Face | s.Stand)]
        model, whole = source.actions[-1], len(source.actions) > 1 and changes == _NO_CHANGES
        if len(steps) + times * (len(source.actions) if whole else 1) > MAX_STEPS or times < 0:
            return None
        for _ in range(times):
            if whole:
                steps += [_further_on(deepcopy(each)) for each in source.actions]
            elif (again := _again(model, changes)) is not None:
                steps.append(deepcopy(again))
            else:
                return None
        # With no feeder, "and the green one" may be the block to take or the one to build on.
        either = changes.pick is not None and isinstance(model, s.Place) and not has_feeder
        one_of_several = len(source.actions) > 1 and (source is not own or changes.pick is not None)
        turned_since = isinstance(source.steps[-1], s.Face | s.Stand)
        guessed |= whole or either or one_of_several or turned_since or _is_unclear(model, changes)
    whole_program = s.Program(tuple(steps))
    emptied = program.actions and not whole_program.actions
    return None if emptied else Written(whole_program, goes_on, guessed)


def _is_unclear(model: s.Step, changes: s.Answer) -> bool:
    if isinstance(model, s.Place | s.Move):
        names_area = isinstance(model.location, s.At) and not changes.location
        return names_area and not (_is_line(model) and changes.size)
    if changes.pick:
        return isinstance(model, s.Swap)
    return not isinstance(model, s.Shift | s.Undo)


def _is_line(step: s.Step) -> bool:
    if not isinstance(step, s.Place) or step.figure or step.shape in ("wall", "hollow"):
        return False
    single = isinstance(step.size, tuple) and len(step.size) == 1 and step.size != (1,)
    return single and (step.shape is not None or step.heading is not None)


def _again(model: s.Step, changes: s.Answer) -> s.Step | None:
    step, pick, rest = model, changes.pick, replace(changes, pick=None)
    if isinstance(step, s.Move) and not pick and (changes.size or changes.color):
        noun = getattr(step.blocks.parts[0], "noun", None)
        step = s.Place(None, (1,), s.PREVIOUS, step.location, noun=noun)
    if (
        isinstance(step, s.Place)
        and _is_line(step)
        and changes.size
        and not (pick or changes.location)
    ):
        further = s.Offset.toward("further")
        step = s.Place(None, (1,), step.color, s.Side((further,), _LAST), noun=step.noun)
    elif not (pick and isinstance(step, s.Place)):
        step = _further_on(_with_reference(step, _SAME))
    if isinstance(step, s.Move | s.Shift) and not (pick or changes.color):
        step = replace(step, blocks=s.IT)
    if pick is not None:
        step = _with_subject(step, model, pick)
    step = _unbound(step)
    return with_parts(step, rest) if rest.fragment else step


def _with_subject(step: s.Step, model: s.Step, pick: s.Selection) -> s.Step:
    """The blocks that are moved or taken, or else those that are built on."""
    old = next((node for node in s.walk(model) if isinstance(node, s.Blocks)), None)
    new = next((node for node in s.walk(step) if isinstance(node, s.Blocks)), None)
    if old and isinstance(old.parts[0], s.Select) and isinstance(pick, s.Select):
        bare = s.Select("the", colors=old.parts[0].colors, unit=old.parts[0].unit)
        pick = pick if pick.colors or pick.noun else merged(bare, pick, None)
    return s.substitute(step, new, s.Blocks((pick,))) if new else s.Do(s.Blocks((pick,)))


def _with_reference(step: s.Step, blocks: s.Blocks) -> s.Step:
    location = getattr(step, "location", None)
    place = location.place if isinstance(location, s.At) else location
    named = isinstance(place, s.Side | s.Nearby) and isinstance(place.reference, s.Blocks)
    if (
        not named
        or not isinstance(place, s.Side | s.Nearby)
        or getattr(place, "word", "") == "between"
    ):
        return step
    return s.substitute(step, place.reference, blocks)


def _further_on(step: s.Step) -> s.Step:
    """The step, placing past what its first run has filled."""
    if not isinstance(step, s.Place | s.Move | s.Copy):
        return step
    at = step.location if isinstance(step.location, s.At) else s.At(step.location)
    plain = at.place is not None and not (at.ranks or at.grounded)
    return replace(step, location=replace(at, onward=True)) if plain else step


def _unbound(step: s.Step) -> s.Step:
    while words := next((n for n in s.walk(step) if getattr(n, "bound", None) is not None), None):
        step = s.substitute(step, words, replace(words, bound=None))
    return step
