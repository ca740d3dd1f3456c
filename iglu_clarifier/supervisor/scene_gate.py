"""Holds a verdict back until the scene that it is about is fresh, at rest and in sight."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

from iglu_clarifier.dialogue.state import State, Turn
from iglu_clarifier.faults import Fault, FaultError
from iglu_clarifier.perception.view import View
from iglu_clarifier.supervisor.clock import ClockWatch
from iglu_clarifier.supervisor.job import Job
from iglu_clarifier.supervisor.ports import RefusalError, SceneSource

_MAX_SCENE_CHANGES = 3
# Someone who is asked to clear the view has first to hear that, and then to do it.
_PATIENCE_AFTER_ASKING = 2


@dataclass(frozen=True)
class SceneGate:
    scenes: SceneSource
    # The time that the scene's stamps are in.
    now: Callable[[], float]
    clock: ClockWatch
    patience: float
    say: Callable[[str], None]

    @property
    def is_opening(self) -> bool:
        """Whether the first frames are arriving, so that a scene is about to."""
        arriving = self.scenes.view is None and self.scenes.unsettled_since < math.inf
        return arriving and not self.clock.problem

    def fresh(self) -> View:
        """Raises a FaultError if there is no scene that is new enough."""
        if self.clock.is_dead:
            raise RefusalError(Fault.STALE_SCENE, self.clock.problem, "My clock is not running.")
        return self.scenes.fresh(self.now())

    def has_rested(self, job: Job) -> bool:
        """Only changes that began before the wait count, since noise is always starting more."""
        since, until = job.waiting = job.waiting or (self.now(), self.clock.now() + self.patience)
        if self.scenes.unsettled_since > since:
            return True
        self.fresh()
        if self.clock.now() > until:
            raise FaultError(Fault.SCENE_CHANGED, "the blocks did not come to rest in time")
        return False

    def count_change(self, job: Job, state: State) -> None:
        """Call it before `job` is judged again. Raises a FaultError after too many new scenes."""
        if job.judged_on and job.judged_on.table.scene != state.table.scene:
            job.scene_changes, job.waiting = job.scene_changes + 1, None
        if job.scene_changes > _MAX_SCENE_CHANGES:
            raise FaultError(Fault.SCENE_CHANGED, "the scene kept changing under the command")

    def awaits_hidden(self, job: Job, turn: Turn, view: View) -> bool:
        """Whether to put off a question about hidden objects, since they may show by themselves."""
        if turn.awaits.isdisjoint(view.awaited) and not turn.before_waiting:
            return False
        if job.hidden_until == math.inf:
            times = _PATIENCE_AFTER_ASKING if turn.before_waiting else 1
            job.hidden_until = self.clock.now() + times * self.patience
            if turn.before_waiting and job.utterance.spoken:
                self.say(turn.before_waiting)
        return self.clock.now() <= job.hidden_until
