"""Runs the dialogue on one utterance, against models that are elsewhere, without waiting."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from functools import partial

from iglu_clarifier.dialogue.dialogue import respond
from iglu_clarifier.dialogue.events import Call, Spoken, Words
from iglu_clarifier.dialogue.requests import Advice, Consult, Exchange, Rank, Rehearse, Request
from iglu_clarifier.dialogue.state import Options, State, Turn
from iglu_clarifier.errors import ClarifierError, explained
from iglu_clarifier.faults import Fault, FaultError
from iglu_clarifier.settings import Limits
from iglu_clarifier.supervisor.ports import Peer, Ports, Utterance

_PEERS: dict[type, Peer] = {Rank: "ranker", Rehearse: "executor"}


def _is_same(one: Request, other: Request) -> bool:
    if isinstance(one, Consult) and isinstance(other, Consult):
        return one.topic == other.topic
    return one == other


class Job:
    """It keeps the models' replies, so judging the words again on a new state costs little."""

    def __init__(
        self,
        utterance: Utterance,
        ports: Ports,
        limits: Limits,
        now: Callable[[], float],
        wake: Callable[[], None],
    ) -> None:
        """`wake` is called when a reply has come."""
        self.utterance, self._ports, self._limits = utterance, ports, limits
        self._now, self._wake = now, wake
        self._replies: list[tuple[Request, object]] = []
        self._give_up: Callable[[], object] | None = None
        # Whether the words came before the open question, and whether someone has objected since.
        self.early = self.objected = False
        # Whether they were heard during a build, and are known to be for after it.
        self.is_held = False
        self.forget_result()

    def forget_result(self) -> None:
        self.result: Turn | ClarifierError | None = None
        self.judged_on: State | None = None
        self.scene_changes = 0
        # Since when it has waited for the blocks to rest, and until when it may wait.
        self.waiting: tuple[float, float] | None = None
        self.hidden_until = math.inf

    def take_over(self, utterance: Utterance) -> None:
        """Go on for another utterance of the same words, whose wait starts now."""
        self.utterance, self._sent = utterance, time.perf_counter()
        self.forget_result()

    def start(self, state: State, options: Options) -> None:
        """Judge the words in this state. `result` is set when that is done."""
        said = self.utterance
        event: Spoken = Words(said.text, said.pointing, self.early, said.typed, said.doubtful)
        if said.answers is not None:
            event = Call(said.text, said.answers, executes=said.may_execute)
        self.judged_on, self.result = state, None
        self._exchange: Exchange[Turn] = respond(state, event, options)
        self._resume(None)

    def is_thinking(self) -> bool:
        """Whether it waits for a model. One that has gone or is late is given up."""
        if self._give_up is not None:
            late = self._now() > self._deadline
            if late or not self._ports.is_up(self._peer):
                self.abandon()
                problem = "did not answer in time" if late else "went away"
                self._received(FaultError(Fault.NO_GENERATOR, f"the {self._peer} node {problem}"))
        return self._give_up is not None

    def abandon(self) -> None:
        if self._give_up is not None:
            self._give_up()
            self._give_up = None

    def _resume(self, reply: object) -> None:
        try:
            request = self._exchange.send(reply)
            while known := [each for asked, each in self._replies if _is_same(asked, request)]:
                request = self._exchange.send(known[0])
            self._send(request)
        except StopIteration as finished:
            self.result = finished.value
        except Exception as error:  # Even a bug must end in a verdict.
            self.result = explained(error)

    def _send(self, request: Request) -> None:
        ranking = isinstance(request, Rank)
        self._peer: Peer = _PEERS.get(type(request), "generator")
        timeout = self._limits.ranker_timeout if ranking else self._limits.model_timeout
        timeout += request.timeout if isinstance(request, Consult) else 0.0
        self._request, self._deadline, self._sent = (
            request,
            self._now() + timeout,
            time.perf_counter(),
        )
        if self._ports.is_up(self._peer):
            self._give_up = self._ports.request(request, partial(self._on_reply, request))
        else:
            self._received(FaultError(Fault.NO_GENERATOR, f"the {self._peer} node is not running"))

    def _on_reply(self, request: Request, reply: object) -> None:
        if self._give_up is not None and request is self._request:
            self._give_up = None
            self._received(reply)
            self._wake()

    def _received(self, reply: object) -> None:
        waited = self.utterance.waited
        waited[self._peer] = waited.get(self._peer, 0.0) + time.perf_counter() - self._sent
        if isinstance(reply, ClarifierError) and isinstance(self._request, Consult):
            reply = Advice(self._request.situation.words, problem=str(reply))
        if isinstance(reply, ClarifierError) and self._peer == "generator":
            self.result = reply
            return
        # Without the ranker, the question goes out unranked. A robot checks a goal again anyway.
        self._replies.append((self._request, None if isinstance(reply, ClarifierError) else reply))
        self._resume(self._replies[-1][1])
