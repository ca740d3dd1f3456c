"""Runs many dialogues side by side, so that their requests to a model share a batch."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from iglu_clarifier.dialogue.requests import (
    Consult,
    Exchange,
    Judge,
    Rank,
    Request,
    Result,
    Situation,
)
from iglu_clarifier.errors import ClarifierError, explained

Answer = Callable[[Sequence[Any]], Sequence[Any]]

# The order in which a turn needs them, so that early dialogues wait for the rest.
_ORDER = [Situation, Consult, Judge, Rank]


def drive(exchanges: Sequence[Exchange[Result]], answer: Answer) -> list[Result | ClarifierError]:
    """Each exchange's result or error. `answer` gets requests of one type."""
    results: dict[int, Result | ClarifierError] = {}
    waiting: dict[int, Request] = {}

    def resume(index: int, reply: object) -> None:
        waiting.pop(index, None)
        try:
            if isinstance(reply, ClarifierError):
                raise reply
            waiting[index] = exchanges[index].send(reply)
        except StopIteration as finished:
            results[index] = finished.value
        except Exception as error:  # Even a bug must not end the other dialogues.
            results[index] = explained(error)

    for index in range(len(exchanges)):
        resume(index, None)
    while waiting:
        stage = min(map(_stage, waiting.values()))
        group = {index: request for index, request in waiting.items() if _stage(request) == stage}
        for index, reply in zip(group, _replies(list(group.values()), answer), strict=True):
            resume(index, reply)
    return [results[index] for index in range(len(exchanges))]


def _stage(request: Request) -> int:
    return _ORDER.index(type(request))


def _replies(requests: list[Request], answer: Answer) -> list[object]:
    """One bad request fails alone."""
    try:
        return list(answer(requests))
    except ClarifierError as error:
        if len(requests) == 1:
            return [error]
    half = len(requests) // 2
    return _replies(requests[:half], answer) + _replies(requests[half:], answer)
