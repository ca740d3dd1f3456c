"""One dialogue through the supervisor, on its own clock, judged by where the blocks really are."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from benchmarks.hands.table import AWAY, SIDE, Place, Table, Thing
from iglu_clarifier.dialogue.requests import Request
from iglu_clarifier.dialogue.state import Options
from iglu_clarifier.perception.poses import Pose
from iglu_clarifier.speech.speech_input import Transcript
from iglu_clarifier.supervisor.inputs import Inputs
from iglu_clarifier.supervisor.ports import Peer, Report, Status

KINDS = ("passing", "pointing", "moving")
_MODEL_SECONDS, _ANSWER_SECONDS, _HAND_SPEED = 0.2, 1.5, 0.4
_TOLERANCE = 0.005


class Command(NamedTuple):
    text: str
    # What it is about: a colour, and which of those from the west, or None for all.
    color: str
    which: int | None
    stacks: bool


_COMMANDS = (
    Command("Put the blue block on top of the green block.", "green", None, True),
    Command("Put a blue block on top of the eastern red block.", "red", -1, True),
    Command("Remove the western red block.", "red", 0, False),
    Command("Remove all the red blocks.", "red", None, False),
)
_UNCLEAR = [Command("Put a blue block on top of the red block.", "red", n, True) for n in (0, -1)]


class Trial:
    """The supervisor's `Ports`. The person answers truthfully, after a moment."""

    def __init__(
        self,
        seed: int,
        values: Mapping[str, Any],
        options: Options,
        answer: Callable[[Request], object],
    ) -> None:
        self._rng, self._answer, self._time = random.Random(seed), answer, 100.0
        self._from_table = values["stock"] == "table"
        self._table = Table(self._rng, scattered=self._from_table)
        self._period = 1 / self._rng.choice([5, 10, 30])
        self._inputs = Inputs(self, values, options, lambda *_: Pose())
        self._due: list[tuple[float, Callable[[], None]]] = []
        self._command, self._meant = _COMMANDS[0], list[Thing]()
        self.result, self.asked_about_hidden, self.said = "no goal", False, list[str]()

    def run(self, kind: str) -> None:
        self._wait(2.0)
        getattr(self, f"_{kind}")()
        self._reach(AWAY)
        for _ in range(15):
            if self.result == "no goal":
                self._wait(1.0)

    def _passing(self) -> None:
        self._reach(self._pick(_COMMANDS + tuple(_UNCLEAR)).place)
        stay = self._stay()
        self._say_after(self._rng.uniform(0, min(stay, 4.0)), self._command.text)
        self._wait(stay)
        self._reach(self._rng.choice(self._table.things).place)

    def _pointing(self) -> None:
        self._pick(tuple(_UNCLEAR))
        self._say_after(0.0, self._command.text)
        self._wait(0.3)
        self._reach(self._targets()[0].place)
        self._wait(_ANSWER_SECONDS + self._stay())

    def _moving(self) -> None:
        thing, table = self._pick(_COMMANDS), self._table
        self._reach(thing.place)
        self._wait(0.4)
        table.held.append(thing)
        self._say_after(self._rng.uniform(0, 1.0), self._command.text)
        self._reach(place := table.free_place(thing.color))
        table.held.clear()
        thing.place, thing.yaw = place, self._rng.uniform(-0.7, 0.7) * self._from_table
        self._wait(self._rng.uniform(0.2, 1.0))

    def _pick(self, commands: tuple[Command, ...]) -> Thing:
        """Choose the command. Returns a block that it is about, or one time in four any block."""
        self._command = self._rng.choice(commands)
        if not self._from_table:
            self._command = self._command._replace(
                text=self._command.text.replace("the blue", "a blue")
            )
        return self._rng.choice(
            self._targets() if self._rng.random() < 0.75 else self._table.things
        )

    def _stay(self) -> float:
        """One hand in six outstays the robot's patience."""
        return self._rng.uniform(6, 14) if self._rng.random() < 1 / 6 else self._rng.uniform(0.5, 3)

    def _targets(self) -> list[Thing]:
        fitting = (thing for thing in self._table.things if thing.color == self._command.color)
        ordered, which = sorted(fitting, key=lambda thing: thing.place), self._command.which
        return ordered if which is None else [ordered[which]]

    def _reach(self, goal: Place) -> None:
        (x, y), table = self._table.hand, self._table
        steps = math.ceil(math.dist(table.hand, goal) / _HAND_SPEED / self._period)
        for step in range(1, steps + 1):
            table.hand = (x + (goal[0] - x) * step / steps, y + (goal[1] - y) * step / steps)
            self._wait(self._period)

    def _wait(self, seconds: float) -> None:
        for _ in range(round(seconds / self._period)):
            self._time += self._period
            self._inputs.see(self._table.frame(self._time))
            while ready := [each for each in self._due if each[0] <= self._time]:
                self._due.remove(ready[0])
                ready[0][1]()

    def _say_after(self, seconds: float, text: str) -> None:
        def speak() -> None:
            if text == self._command.text:
                self._meant = self._targets()
            self._inputs.hear(Transcript(text))

        self._due.append((self._time + seconds, speak))

    def _is_right(self, report: Report, targets: list[Thing]) -> bool:
        """No block in the hand may be picked or built on, and each pose must be its block's."""
        assert report.turn is not None and report.view is not None
        expected = [("remove", thing, 0.5) for thing in targets]
        if self._command.stacks:
            blue = next(thing for thing in self._table.things if thing.color == "blue")
            expected = [("remove", blue, 0.5)] * self._from_table + [("place", targets[0], 1.5)]
        plan, center_of = report.turn.verdict.plan or (), report.view.scene.center_of
        return len(plan) == len(expected) and all(
            thing not in self._table.held
            and any(
                edit.op == op
                and edit.color == ("blue" if self._command.stacks else thing.color)
                and math.dist(center_of(edit), (*thing.place, level * SIDE)) <= _TOLERANCE
                for edit in plan
            )
            for op, thing, level in expected
        )

    # Ports

    def now(self) -> float:
        return self._time

    def is_up(self, peer: Peer) -> bool:
        return peer != "ranker"

    def request(self, request: Request, on_reply: Callable[[object], None]) -> Callable[[], None]:
        entry = (self._time + _MODEL_SECONDS, lambda: on_reply(self._answer(request)))
        self._due.append(entry)
        return lambda: self._due.remove(entry)

    def report(self, report: Report) -> None:
        verdict = report.turn.verdict if report.turn and not report.error else None
        if verdict is None or verdict.decision != "ask":
            return
        if "taken away" in (verdict.question or ""):
            self.asked_about_hidden = True
            self._say_after(_ANSWER_SECONDS, "No.")
        elif verdict.category == "which_block" and self._command in _UNCLEAR:
            self._say_after(
                _ANSWER_SECONDS, f"The {'eastern' if self._command.which else 'western'} one."
            )
        elif verdict.proposal:
            self._say_after(_ANSWER_SECONDS, "Yes.")

    def say(self, text: str) -> None:
        self.said.append(text)

    def send_goal(self, report: Report) -> None:
        """A moved block may change which is the eastern. Either that of now or of then will do."""
        right = self._is_right(report, self._targets()) or self._is_right(report, self._meant)
        self.result = "right goal" if right else "wrong goal"

    def cancel_goal(self, goal_id: str) -> None:
        """The first goal is the one that counts."""

    def announce(self, goal_id: str, status: Status, message: str) -> None:
        """No robot answers."""
