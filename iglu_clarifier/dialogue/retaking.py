"""For taking a turn again, or putting a question in its place."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.dialogue.history import Entry
from iglu_clarifier.dialogue.questions.question import Question
from iglu_clarifier.dialogue.requests import Consult, Exchange, Judge, Request, Situation
from iglu_clarifier.dialogue.state import State, Turn
from iglu_clarifier.dialogue.verdict import Verdict


def asking_instead(turn: Turn, question: Question, state: State) -> Turn:
    choices, program = tuple(each.text for each in question.choices), turn.verdict.program
    verdict = Verdict(
        "ask", question.category, 1.0, question.text, program=program, choices=choices
    )
    state = replace(state, history=state.history.saying(Entry(turn.said.command, question.text)))
    said = replace(turn.said, questions=turn.said.questions[: len(turn.said.answers)])
    asking = Turn(verdict, state, said.asked(question.text), question, continued=turn.continued)
    return replace(asking, reader=turn.reader, advice=turn.advice)


def sharing_replies(exchange: Exchange[Turn], replies: dict[object, object]) -> Exchange[Turn]:
    """Run it so that no model is asked twice about the same words, whatever the scene."""
    known, reply = dict(replies), None
    try:
        while True:
            request = exchange.send(reply)
            key = _whatever_the_scene(request)
            reply = replies[key] = known[key] if key in known else (yield request)
    except StopIteration as finished:
        turn: Turn = finished.value
        return turn


def _whatever_the_scene(request: Request) -> object:
    if isinstance(request, Consult):
        return request.topic
    if isinstance(request, Situation):
        return request.words, request.question_kind, request.wide
    return request.command if isinstance(request, Judge) else request
