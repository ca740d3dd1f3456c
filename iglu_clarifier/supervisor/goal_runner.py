"""Follows the one running goal, to its end."""

from __future__ import annotations

import math
from collections.abc import Callable

from iglu_clarifier.dialogue.state import Options
from iglu_clarifier.english import capitalised
from iglu_clarifier.faults import Fault, FaultError
from iglu_clarifier.scene.operation import Operations
from iglu_clarifier.settings import Limits
from iglu_clarifier.speech.speech_output import SpeechOutput
from iglu_clarifier.supervisor.clock import ClockWatch
from iglu_clarifier.supervisor.intrusion import SOMETHING, IntrusionWatch
from iglu_clarifier.supervisor.ports import Ports, Report, SceneSource, Status

_SENTENCES: dict[Status, str] = {
    "succeeded": "Done.",
    "failed": "I could not finish that.",
    "rejected": "The robot refused that.",
    "cancelled": "Stopped.",
    "lost": "I do not know whether that was finished.",
}
# These hold no call to stop, which the robot would hear back.
_NOT_STOPPED = "The robot has not stopped. Please keep clear of it."
_MAY_MOVE = "It may still be moving."
# How long to wait for a scene after a build, where scenes never go stale.
_SETTLE_SECONDS = 1.0
# How long a table that differs from the plan gets to agree with it, as the arm withdraws.
_LOOKING_SECONDS = 2.0
_UNCHECKED = "I cannot see the blocks to check that"


class GoalRunner:
    def __init__(
        self,
        ports: Ports,
        limits: Limits,
        scenes: SceneSource,
        clock: ClockWatch,
        voice: SpeechOutput,
        on_end: Callable[[Status, bool], None],
    ) -> None:
        """`on_end` also hears whether the goal went wrong, so that nothing may follow it."""
        self._clock, self._voice, self._on_end = clock, voice, on_end
        self._plan: Operations = ()
        self._ports, self._limits, self._scenes = ports, limits, scenes
        self.goal_id: str | None = None
        self._deadline = 0.0
        # When the last goal ended, on the scene's clock, and until when a later scene is awaited.
        self._ended: tuple[float, float] | None = None
        # The steady time by which a cancelled goal should have ended.
        self._stop_by: float | None = None
        # A goal that was given up without a word from the robot.
        self._lost_id: str | None = None
        # The robot's words on a goal that succeeded, and until when the table may be looked at.
        self._looking: tuple[str, float] | None = None

    @property
    def busy(self) -> bool:
        """Building, or not yet shown what the last build left."""
        view = self._scenes.view
        if self._ended is not None:
            ended, until = self._ended
            if (view is not None and view.stamp > ended) or self._clock.now() > until:
                self._ended = None
        return self.goal_id is not None or self._ended is not None

    @property
    def is_stopping(self) -> bool:
        return self._stop_by is not None

    @property
    def is_looking(self) -> bool:
        """Whether a goal has succeeded, and the person is yet to hear how the table compares."""
        return self._looking is not None

    def start(self, report: Report, options: Options) -> None:
        if not self._ports.is_up("executor"):
            raise FaultError(Fault.NO_EXECUTOR, "no robot is serving the Execute action")
        assert report.turn is not None and report.view is not None
        self._ports.send_goal(report)
        self.goal_id, self._plan = report.utterance.id, report.turn.steps
        self._watch = IntrusionWatch(self._plan, report.view.scene, options)
        self._intruded_at, self._in_the_way = math.inf, ""
        self._deadline = self._clock.now() + self._limits.accept_timeout

    def accepted(self, goal_id: str) -> None:
        if goal_id == self.goal_id:
            self._deadline = self._clock.now() + self._limits.build_timeout
            self._scenes.building(self._plan)

    def cancel(self) -> None:
        if self.goal_id is not None:
            self._ports.cancel_goal(self.goal_id)
            self._stop_by = self._stop_by or self._clock.steady() + self._limits.stop_timeout

    def look(self, last_chance: bool = False) -> None:
        """Say "Done." once the table agrees with the plan, or in the end what differs."""
        if self._looking is None:
            return
        (message, until), now = self._looking, self._clock.now()
        if (differences := self._scenes.differences()) is not None:
            until = min(until, now + _LOOKING_SECONDS)
        self._looking = (message, until)
        if differences == "" or last_chance or now > until:
            self._looking = None
            self._scenes.end_build_check()
            doubt = f"The robot has finished, but {differences or _UNCHECKED}."
            sentence = _SENTENCES["succeeded"] if differences == "" else doubt
            self._voice.say(f"{sentence} {message}".strip())

    def check(self) -> None:
        self.look()
        if (goal_id := self.goal_id) is None:
            return
        late = self._clock.now() > self._deadline
        if late or not self._ports.is_up("executor"):
            self.cancel()
            reason = "The robot did not answer in time." if late else "The robot went away."
            self.finished(goal_id, "lost", reason)
            self._voice.remark(_MAY_MOVE)
            self._lost_id = goal_id
        elif self._stop_by is not None and self._clock.steady() > self._stop_by:
            self._stop_by = math.inf
            self._voice.remark(_NOT_STOPPED)
        elif not self.is_stopping:
            self._look_for_intruders()

    def _look_for_intruders(self) -> None:
        view, now = self._scenes.view, self._clock.now()
        name = self._watch.intruder(view) if view else ""
        self._intruded_at = min(self._intruded_at, now) if name else math.inf
        # An object has had to settle. An obstacle has not, and lingers in the view for as long.
        lasting = 2 * self._scenes.settle_time if name == SOMETHING else 0.0
        if now - self._intruded_at >= lasting:
            self._in_the_way = f"{capitalised(name)} is in the way."
            self.cancel()

    def finished(self, goal_id: str, status: Status, message: str) -> None:
        if goal_id == self._lost_id:
            self._lost_id = None
            self._await_scene(status, None)
        elif goal_id == self.goal_id:
            self.goal_id = self._stop_by = None
            message = f"{self._in_the_way if status == 'cancelled' else ''} {message}".strip()
            self._await_scene(status, (status == "succeeded" and self._plan) or None)
            self._ports.announce(goal_id, status, message)
            if status == "succeeded" and self._plan:
                patience = self._scenes.max_age + _LOOKING_SECONDS
                self._looking = (message, self._clock.now() + patience)
            else:
                self._voice.say(f"{_SENTENCES[status]} {message}".strip())
            self._on_end(status, status not in ("succeeded", "cancelled") or bool(self._in_the_way))

    def _await_scene(self, status: Status, built: Operations | None) -> None:
        now, patience = self._ports.now(), self._scenes.max_age or _SETTLE_SECONDS
        self._ended = (now, self._clock.now() + patience)
        if status != "rejected":
            self._scenes.built(built, now)
