"""Makes each kind of question."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from iglu_clarifier.dialogue.describing.differences import difference
from iglu_clarifier.dialogue.describing.directions import Directions
from iglu_clarifier.dialogue.describing.naming import tally
from iglu_clarifier.dialogue.describing.summary import MOST_WORDS, summary
from iglu_clarifier.dialogue.holes import Color, OfColor
from iglu_clarifier.dialogue.questions.choices import (
    change_choices,
    gap_choices,
    like_colors,
    lone_colors,
)
from iglu_clarifier.dialogue.questions.question import YES_OR_NO, Choice, Kind, Question
from iglu_clarifier.dialogue.questions.refusals import refusal
from iglu_clarifier.dialogue.questions.wording import gap_question, not_understood, offered, tool_of
from iglu_clarifier.dialogue.readings import Reading
from iglu_clarifier.english import in_words
from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.interpreter import new_workspace
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.planning.steps.viewpoint import turn_speaker
from iglu_clarifier.planning.world import World


def plan_summary(reading: Reading, world: World) -> str:
    assert isinstance(reading.result, Plan)
    return summary(reading.result, world, _directions(reading, world))


def _directions(reading: Reading, world: World) -> Directions:
    """The speaker's, also where the command was in the robot's."""
    directions = Directions.of(world, reading.program)
    if reading.program is None:
        return directions
    work = new_workspace(world, reading.program.steps, reading.referents)
    turn_speaker(work, (step for step in work.steps if step != s.Face("robot")))
    return replace(directions, facing=work.facing)


def read_back(
    reading: Reading, world: World, lead: str = "", rivals: Collection[Plan] = ()
) -> Question:
    """It is worded unlike any of `rivals`, the other plans that the same words may get."""
    plan = reading.result
    assert isinstance(plan, Plan)
    lead += not_understood(reading.fit.unaccounted) + reading.lead
    lead += "".join(f"{sentence} " for sentence in plan.assumptions if sentence)
    room, them = f"To make room for my {tool_of(world)}", "them" if plan.obstacles[1:] else "it"
    asides = (
        f"{room}, I will move {tally(plan.obstacles)} aside and put {them} back. ",
        f"I will lift {in_words(len(plan.obstacles))} aside and back. ",
    )
    for aside in asides if plan.obstacles else ("",):
        text = _read_back(reading, plan, world, lead + aside, rivals)
        if len(text.split()) <= MOST_WORDS:
            break
    return Question(Kind.READ_BACK, f"{text} Shall I?", subject=plan, choices=YES_OR_NO)


def _read_back(
    reading: Reading, plan: Plan, world: World, lead: str, rivals: Collection[Plan]
) -> str:
    final = " That cannot be undone." * plan.is_final
    directions = _directions(reading, world)
    rivals = [rival for rival in rivals if not rival.is_like(plan)]
    most = MOST_WORDS - len(f"{lead}{directions.viewpoint_of('left', world)}{final}".split())
    sentence = summary(plan, world, directions, most)
    alike = [rival for rival in rivals if summary(rival, world, directions, most) == sentence]
    if told := difference(plan, alike, world, directions) if alike else "":
        # What makes room for that may no longer tell it from the other rivals.
        if len(f"{sentence} {told}".split()) > most:
            told = difference(plan, rivals, world, directions)
            sentence = summary(plan, world, directions, most - len(told.split()))
        sentence = f"{sentence} {told}"
    return f"{lead}{directions.viewpoint_of(sentence, world)}{sentence}{final}"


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
    if text := refusal(gap, reading.fit.unaccounted, world):
        return Question(Kind.AFRESH, text, gap.category, gap)
    directions = Directions.of(world, program, gap.facing)
    choices = gap_choices(gap, reading, world, directions, refused, asked)
    text = gap_question(gap, program, world, choices)
    text = directions.viewpoint_of(" ".join(choice.text for choice in choices), world) + text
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
