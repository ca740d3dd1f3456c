"""Makes each kind of question."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from iglu_clarifier.dialogue.describing.directions import Directions
from iglu_clarifier.dialogue.describing.naming import tally
from iglu_clarifier.dialogue.describing.summary import summary
from iglu_clarifier.dialogue.holes import Color, OfColor
from iglu_clarifier.dialogue.questions.choices import (
    change_choices,
    gap_choices,
    like_colors,
    lone_colors,
)
from iglu_clarifier.dialogue.questions.question import YES_OR_NO, Choice, Kind, Question
from iglu_clarifier.dialogue.questions.wording import gap_question, not_understood, offered, tool_of
from iglu_clarifier.dialogue.readings import Reading
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import keywords
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.interpreter import new_workspace
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.planning.steps.viewpoint import turn_speaker
from iglu_clarifier.planning.world import World


def plan_summary(reading: Reading, world: World) -> str:
    assert isinstance(reading.result, Plan)
    directions = Directions.of(world, reading.program)
    if reading.program is not None:
        work = new_workspace(world, reading.program.steps, reading.referents)
        turn_speaker(work, (step for step in work.steps if step != s.Face("robot")))
        directions = replace(directions, facing=work.facing)
    return summary(reading.result, world, directions)


def read_back(reading: Reading, world: World, lead: str = "") -> Question:
    plan = reading.result
    assert isinstance(plan, Plan)
    lead += not_understood(reading.fit.unaccounted) + reading.lead
    lead += "".join(f"{sentence} " for sentence in plan.assumptions if sentence)
    if plan.obstacles:
        room, them = f"To make room for my {tool_of(world)}", "them" if plan.obstacles[1:] else "it"
        lead += f"{room}, I will move {tally(plan.obstacles)} aside and put {them} back. "
    final = " That cannot be undone." * plan.is_final
    text = f"{lead}{plan_summary(reading, world)}{final} Shall I?"
    return Question(Kind.READ_BACK, text, subject=plan, choices=YES_OR_NO)


def about_change(reading: Reading, world: World) -> Question:
    choices = change_choices(reading, world)
    among = f": {options}" if (options := offered(choices)) else ""
    return Question(Kind.CHANGE, f"What should be different{among}?", choices=choices)


def about_gap(
    reading: Reading,
    world: World,
    refused: frozenset[Plan] = frozenset(),
    asked: Collection[object] = (),
) -> Question:
    """No choice is offered that leads to a `refused` plan, or back to a topic that was `asked`."""
    gap, program = reading.result, reading.program
    assert isinstance(gap, Gap) and program is not None
    if gap.cause in (Cause.UNKNOWN_ACTION, Cause.NO_PAST, Cause.IRREVERSIBLE, Cause.ENCLOSED):
        return Question(Kind.AFRESH, _refusal(gap, reading, world), gap.category, gap)
    choices = gap_choices(
        gap, reading, world, Directions.of(world, program, gap.facing), refused, asked
    )
    text = gap_question(gap, program, world, choices)
    if gap.cause in (Cause.UNNAMED, Cause.COLOR, Cause.NUMBER, Cause.POSITION):
        text = not_understood(reading.fit.unaccounted) + text
    suggestion = _suggestion(gap, reading, world, choices[0]) if choices else ""
    return Question(Kind.GAP, text + suggestion, gap.category, gap, choices, suggestion)


def _suggestion(gap: Gap, reading: Reading, world: World, first: Choice) -> str:
    """The first choice as a question that "yes" answers, if it is the likely one."""
    color = first.meaning.name if isinstance(first.meaning, Color | OfColor) else None
    if color is None:
        return ""
    if gap.cause is Cause.COLOR:
        return f" {first.text.capitalize()} again?" * (color == reading.referents.color)
    if [color] == lone_colors(gap, world):
        return f" The only {first.text.removeprefix('the ')}?"
    return f" {first.text.capitalize()}?" * ([color] == like_colors(gap, world)[:1])


def _refusal(gap: Gap, reading: Reading, world: World) -> str:
    step, words = gap.step, reading.fit.unaccounted
    if gap.cause is Cause.ENCLOSED:
        room = f"There is no room for my {tool_of(world)} at the {gap.objects[0][0].noun}"
        return f"{room}, and I cannot clear what is around it. What should I do instead?"
    if gap.cause is Cause.IRREVERSIBLE:
        found = [block for unit in gap.objects for block in unit]
        what = f"the {found[0].noun}" if found else "something"
        why = f"{what} is in the way now" if gap.units else f"{what} is no longer on the table"
        return f"I cannot undo that, because {why}. What should I do instead?"
    if isinstance(step, s.Undo):
        limit = (
            f"I can undo only the last {gap.wanted}." if gap.wanted else "There is nothing to undo."
        )
        return f"{limit} What should I do?"
    if gap.cause is Cause.NO_PAST:
        return "I have no last step to repeat. What should I do?"
    if 0 < len(words) <= 2 and words[0].isalpha() and words[0] not in keywords():
        return f'I don\'t know how to "{" ".join(words)}" a block. What should I do instead?'
    return f"{not_understood(words)}I don't know how to do that. What should I do instead?"
