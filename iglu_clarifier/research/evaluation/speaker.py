"""A simulated speaker, who knows the target and gives only answers that are offered."""

from __future__ import annotations

import math
from dataclasses import dataclass

from iglu_clarifier.dialogue.dialogue import respond
from iglu_clarifier.dialogue.events import Words
from iglu_clarifier.dialogue.requests import Exchange
from iglu_clarifier.dialogue.state import Options, State, Turn
from iglu_clarifier.research.data.labelled import Task
from iglu_clarifier.scene.table import Table

MAX_ANSWERS = 2


@dataclass(frozen=True)
class Attempt:
    task: Task
    # The verdict on the command, and then on each answer.
    turns: tuple[Turn, ...]

    def result(self, answers: int = 0) -> str:
        """After at most so many answers: exact, wrong, read back, asked or kept still."""
        verdict = self.turns[: answers + 1][-1].verdict
        if verdict.plan is not None:
            return "exact" if self.task.is_done(self.task.scene.apply(verdict.plan)) else "wrong"
        if verdict.decision == "ask":
            return "asked" if verdict.proposal is None else "read back"
        return "kept still"


def attempt(task: Task, options: Options) -> Exchange[Attempt]:
    first = yield from respond(State(Table(task.scene)), Words(task.command), options)
    return Attempt(task, (first, *(yield from _answers(task, first, options, MAX_ANSWERS))))


def _answers(task: Task, asked: Turn, options: Options, left: int) -> Exchange[tuple[Turn, ...]]:
    """A read-back gets "yes" only if it is right. Elsewhere the answer that comes nearest is given.

    It is given even if it ends in a wrong build, as by a person whose command was misread.
    """
    verdict, ways = asked.verdict, []
    offered = verdict.choices
    if verdict.proposal is not None:
        offered = ("yes" if task.is_done(task.scene.apply(verdict.proposal)) else "no",)
    for answer in offered if left else ():
        turn = yield from respond(asked.state, Words(answer), options)
        turns = (turn, *(yield from _answers(task, turn, options, left - 1)))
        plan = turns[-1].verdict.plan
        if plan is not None and task.is_done(task.scene.apply(plan)):
            return turns
        ways.append(turns)
    return min(ways, key=lambda turns: _distance(task, turns), default=())


def _distance(task: Task, turns: tuple[Turn, ...]) -> float:
    """From the target, of the nearest plan that is built or offered."""
    plans = (turn.verdict.plan or turn.verdict.proposal for turn in turns)
    return min((task.differences(task.scene.apply(p)) for p in plans if p), default=math.inf)
