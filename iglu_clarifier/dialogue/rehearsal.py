"""Has the robot try each plan in thought, before it is offered or sent."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.dialogue.events import Words
from iglu_clarifier.dialogue.hidden_objects import take_turn_minding_hidden
from iglu_clarifier.dialogue.questions.question import Kind, Question
from iglu_clarifier.dialogue.requests import Exchange, Objection, Rehearse
from iglu_clarifier.dialogue.retaking import asking_instead, sharing_replies
from iglu_clarifier.dialogue.state import Options, State, Turn
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.scene.grid import Cell

_MOST_TRIES = 5


def take_rehearsed_turn(words: Words, state: State, options: Options) -> Exchange[Turn]:
    """Where the robot objects, the same program gets another place, or else a question."""
    if not options.may_rehearse or state.running:
        return (yield from take_turn_minding_hidden(words, state, options))
    replies: dict[object, object] = {}
    # What was in the way belongs to the open command.
    barred = dict(state.history.barred if state.is_asking else ())
    first, objection = None, None
    for _ in range(_MOST_TRIES):
        taken = take_turn_minding_hidden(words, _with(state, barred), options)
        turn = yield from sharing_replies(taken, replies)
        meant, first = turn.if_seen or turn, first or turn
        gap = turn.question.gap if turn.question else None
        is_about_it = gap is not None and gap.cause in (Cause.OFF_GRID, Cause.IMMOVABLE)
        is_same = turn.verdict.program == first.verdict.program and (meant.steps or is_about_it)
        if objection and not is_same:
            break
        latest: Objection | None = (
            (yield Rehearse(meant.state.scene, meant.steps)) if meant.steps else None
        )
        if latest is None:
            return turn
        objection = objection or latest
        # A "yes" was to one plan, and to no other.
        agreed = turn.continued and state.pending is not None and state.pending.question.proposal
        if latest.at is None or latest.at in barred or agreed:
            break
        used = {end.cell for step in meant.steps for end in (step.before, step.after) if end}
        barred |= {cell: "" for cell in latest.out_of_reach if cell not in {*used, *barred}}
        barred[latest.at] = latest.sentence
    assert first is not None and objection is not None
    question = Question(
        Kind.AFRESH, f"{objection.sentence} What should I do instead?", "impossible"
    )
    asking = asking_instead(first, question, _with(state, {}).afresh())
    return replace(asking, about=(objection.at,) if objection.at else ())


def _with(state: State, barred: dict[Cell, str]) -> State:
    cells = tuple(barred.items())
    same = cells == state.history.barred
    return state if same else replace(state, history=replace(state.history, barred=cells))
