"""Takes the turns of a log again, each on the table that it had."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from iglu_clarifier.dialogue.dialogue import respond
from iglu_clarifier.dialogue.events import GoalEnded, Stop, TableChanged, Timeout, Words, WordsLost
from iglu_clarifier.dialogue.requests import Consult, Request
from iglu_clarifier.dialogue.state import Options, State
from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.formats.logs.entries import LoggedTurn
from iglu_clarifier.models.driver import drive
from iglu_clarifier.models.readers.recorded import RecordedAdvice
from iglu_clarifier.replay.player import Replayed
from iglu_clarifier.scene.objects import Scene, three_numbers
from iglu_clarifier.scene.pointing import Pointing
from iglu_clarifier.scene.table import Table
from iglu_clarifier.supervisor.ports import Report, Utterance

_SHORTFALLS = ("failed", "rejected", "cancelled", "lost")


def play_log(
    conversations: Sequence[Sequence[LoggedTurn]],
    options: Options,
    answer: Callable[[Request], object],
) -> Iterator[Replayed]:
    """A turn that ended in an error is left out, since a log does not hold its cause."""
    for turns in conversations:
        state, scene = State(), Scene()
        for logged in turns:
            if logged.timed_out:
                state = respond(state, Timeout(), options).state
            if logged.outcome == "error" or not logged.words:
                state = respond(state, WordsLost() if logged.words else Stop(), options).state
                continue
            scene = logged.scene or scene
            state = respond(state, TableChanged(Table(scene)), options).state
            report = _taken_again(logged, state, options, answer)
            yield Replayed(logged.time - conversations[0][0].time, report)
            if report.turn is not None:
                status: Any = logged.outcome if logged.outcome in _SHORTFALLS else "succeeded"
                state = respond(report.turn.state, GoalEnded(status), options).state


def _taken_again(
    logged: LoggedTurn, state: State, options: Options, answer: Callable[[Request], object]
) -> Report:
    recorded = RecordedAdvice([logged.llm])

    def replies(requests: Sequence[Any]) -> list[object]:
        return [(isinstance(r, Consult) and recorded.reply(r)) or answer(r) for r in requests]

    points = (three_numbers(point, "a click") if point else None for point in logged.clicks[:2])
    words = Words(logged.words, Pointing(*points), typed=logged.typed, doubtful=logged.doubtful)
    (turn,) = drive([respond(state, words, options)], replies)
    utterance = Utterance(logged.words)
    if isinstance(turn, ClarifierError):
        return Report(utterance, error=turn)
    return Report(utterance, turn)
