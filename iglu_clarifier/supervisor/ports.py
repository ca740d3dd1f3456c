"""What passes between a supervisor and the world around it."""

from __future__ import annotations

import time
import uuid
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Literal, Protocol

from iglu_clarifier.dialogue.events import Status as Status
from iglu_clarifier.dialogue.requests import Request
from iglu_clarifier.dialogue.state import Turn
from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.faults import Fault, FaultError
from iglu_clarifier.perception.view import View
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.operation import Operations
from iglu_clarifier.scene.pointing import Pointing

Peer = Literal["generator", "ranker", "executor"]


class RefusalError(FaultError):
    """A fault with its own sentence for the person."""

    def __init__(self, fault: Fault, message: str, sentence: str) -> None:
        super().__init__(fault, message)
        self.sentence = sentence


@dataclass(eq=False)
class Utterance:
    text: str
    # None for words of the spoken dialogue; a service call brings its own answers.
    answers: tuple[str, ...] | None = None
    may_execute: bool = True
    pointing: Pointing | None = None
    # The sender's own id for these words, if it gave one.
    command_id: str = ""
    # If set, they are refused unless the question of this verdict is the next to be answered.
    answers_to: str = ""
    # As in `Words`.
    typed: bool = False
    doubtful: bool = False
    # Whether the dialogue timed out since the words before.
    timed_out: bool = False
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    started: float = field(default_factory=time.perf_counter)
    # When the supervisor got it, on the ports' clock.
    heard: float | None = None
    # Wall-clock seconds spent waiting for each model.
    waited: dict[Peer, float] = field(default_factory=dict)

    @property
    def spoken(self) -> bool:
        return self.answers is None


@dataclass(frozen=True)
class Report:
    """The one result of an utterance."""

    utterance: Utterance
    turn: Turn | None = None
    view: View | None = None
    error: ClarifierError | None = None
    goal_sent: bool = False


class Ports(Protocol):
    """No call may block, or call back before it has returned."""

    def now(self) -> float: ...

    def is_up(self, peer: Peer) -> bool: ...

    def request(self, request: Request, on_reply: Callable[[object], None]) -> Callable[[], object]:
        """Ask a model; the reply may be a ClarifierError. Returns a function that gives up."""

    def report(self, report: Report) -> None: ...

    def say(self, text: str) -> None: ...

    def send_goal(self, report: Report) -> None:
        """Raises a FaultError while a goal that was lost may still be running."""

    def cancel_goal(self, goal_id: str) -> None:
        """The port keeps at it until the goal has ended."""

    def announce(self, goal_id: str, status: Status, message: str) -> None: ...


class SceneSource(Protocol):
    """Where the scene comes from. `Perception` implements it, and explains each member."""

    view: View | None
    max_age: float

    @property
    def settle_time(self) -> float: ...

    @property
    def unsettled_since(self) -> float: ...

    def fresh(self, now: float) -> View: ...

    def hold(self, holding: bool) -> None: ...

    def forget(self, blocks: Collection[Block]) -> None: ...

    def building(self, plan: Operations) -> None: ...

    def built(self, plan: Operations | None, now: float) -> None: ...

    def differences(self) -> str | None: ...

    def end_build_check(self) -> None: ...
