"""The one function that moves a dialogue on, for the library, the console, nodes and `replay`."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple, overload

from iglu_clarifier.dialogue.calls import answer_call
from iglu_clarifier.dialogue.events import (
    Call,
    Click,
    GoalEnded,
    Happening,
    Spoken,
    Status,
    Stop,
    TableChanged,
    Timeout,
    Words,
    WordsLost,
)
from iglu_clarifier.dialogue.rehearsal import take_rehearsed_turn
from iglu_clarifier.dialogue.requests import Exchange
from iglu_clarifier.dialogue.state import Options, Running, State, Turn
from iglu_clarifier.dialogue.turn import is_protest

_SHORTFALLS: dict[Status, str] = {
    "failed": "The robot could not finish it.",
    "rejected": "The robot refused it.",
    "cancelled": "I was stopped.",
    "lost": "I do not know whether it was finished.",
}


class Notice(NamedTuple):
    """What follows an event that gets no verdict."""

    state: State
    # What the robot says, if anything.
    remark: str = ""


@overload
def respond(state: State, event: Spoken, options: Options) -> Exchange[Turn]: ...
@overload
def respond(state: State, event: Happening, options: Options) -> Notice: ...
def respond(state: State, event: Spoken | Happening, options: Options) -> Exchange[Turn] | Notice:
    """The next state, and what to do. It has no effects, so a result can be tried and dropped.

    For words the result is a coroutine, which yields its requests for the models.
    """
    match event:
        case Words() | Call():
            return _turn(state, event, options)
        case Click():
            return Notice(replace(state, clicks=(*state.clicks[-1:], event) if event.point else ()))
        case TableChanged(table):
            return Notice(replace(state, table=table, gone=state.gone & table.hidden))
        case GoalEnded(status):
            return Notice(_after_goal(state, status))
        case Timeout():
            remark = "I heard no answer, so I have dropped that command." * state.is_asking
            return Notice(state.afresh(), remark)
        case Stop():
            return Notice(replace(state.without_question(), missing=None, clicks=()))
        case WordsLost():
            pending = None if state.pending and state.pending.question.takes_yes else state.pending
            unsure = state.without_last_build()
            return Notice(replace(unsure, pending=pending, missing=None, clicks=()))


def _turn(state: State, event: Spoken, options: Options) -> Exchange[Turn]:
    if isinstance(event, Call):
        turn = yield from answer_call(event, state, options)
        return _with_goal(turn, state) if event.executes else turn
    turn = yield from take_rehearsed_turn(event, state, options)
    if state.running and (yield from is_protest(event, turn, state, options)):
        turn = replace(turn, protests=True)
    return _with_goal(turn, state)


def _with_goal(turn: Turn, before: State) -> Turn:
    """The state of a turn that builds has that build as running."""
    if turn.if_seen:
        return replace(turn, if_seen=_with_goal(turn.if_seen, before))
    if turn.verdict.decision != "execute":
        return turn
    running = Running(turn.plan, before.history)
    return replace(turn, state=replace(turn.state, running=running))


def _after_goal(state: State, status: Status) -> State:
    history = state.history
    if state.running and state.running.plan and status != "succeeded":
        history = history.cut_short(state.running.plan, state.running.before, _SHORTFALLS[status])
    return replace(state, running=None, history=history)
