"""Runs motions on a driver, and judges them by the joints, whatever the controller reports."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable

import numpy as np

from iglu_clarifier.arm.driver import Command, Driver
from iglu_clarifier.arm.failure import ArmError, Code
from iglu_clarifier.arm.model import Model
from iglu_clarifier.arm.motions import Motion
from iglu_clarifier.arm.timing import BRAKE_SECONDS, Trajectory
from iglu_clarifier.errors import printable
from iglu_clarifier.scene.transforms import Array

# Radians or metres: how far a joint may be from its path, and the least that counts as moving.
_OFF_PATH, _MOVED = 0.1, 0.001
# Seconds without motion after which it has arrived though the controller goes on, or is stuck.
_SETTLED, _STALLED = 0.3, 1.5
# Seconds that a goal takes to reach the controller, and that it is given to meet a new path.
_LATENCY, _LEAD = 0.01, 0.05
# Seconds since the joints were seen, after which a stop only cancels.
_LONGEST_GUESS = 0.15
# On the wall clock, for which a stop waits at most.
_BRAKE_PATIENCE = 2.0
_MOST_QUOTED = 120


class _StandingError(ArmError):
    """The arm is not following the path, so there is no path to brake along."""


class _WaitError(Exception):
    """Someone speaks. It holds the time that the path had reached."""


class Mover:
    """`check` runs all the while, and may raise to stop the arm."""

    def __init__(self, model: Model, driver: Driver, check: Callable[[], None]) -> None:
        self._model, self._driver, self._check = model, driver, check

    def position(self, name: str) -> float:
        state = self._driver.joint(name)
        if state is None or not math.isfinite(state.position):
            raise ArmError(Code.UNKNOWN, f"My driver does not tell me where {printable(name)} is.")
        if state.age > self._model.arm.joint_timeout:
            raise ArmError(Code.UNKNOWN, "My driver no longer tells me where my joints are.")
        return state.position

    def posture(self) -> Array:
        return self._model.unwound(self._reported())

    def wait(self) -> None:
        self._driver.wait()
        self._check()

    def pause(self, seconds: float) -> None:
        end = self._driver.now() + seconds
        while self._driver.now() < end:
            self.wait()
            self.posture()

    def await_leave(self, watch: Callable[[], None] = lambda: None) -> None:
        """Before anything new begins. It raises after a stop, and waits while someone speaks."""
        self._check()
        while self._driver.is_told_to_wait():
            self.wait()
            watch()

    def run(self, motions: Iterable[Motion], watch: Callable[[], None] = lambda: None) -> None:
        for motion in motions:
            path = motion.trajectory
            while True:
                self.await_leave(watch)
                try:
                    self._follow(path, watch)
                    break
                except _WaitError as paused:
                    path = path.resumed(path.time_nearest(self.posture(), paused.args[0])[0])

    def _reported(self) -> Array:
        return np.array([self.position(name) for name in self._model.arm.joints])

    def _follow(self, path: Trajectory, watch: Callable[[], None]) -> None:
        driver, reported = self._driver, self._reported()
        rested = self._model.unwound(reported)
        turns, off = reported - rested, float(np.abs(rested - path.positions[0]).max())
        if off > _OFF_PATH / 2:
            raise ArmError(Code.UNKNOWN, "My arm has been moved since I planned this.")
        # The controller has this long to bring the arm gently to the path's first point.
        lead = max(_LATENCY, math.sqrt(12 * off / self._model.arm.acceleration))
        command = driver.follow(
            Trajectory(path.times + lead, path.positions + turns, path.velocities)
        )
        started = moved_at = seen_at = driver.now()
        reached = still = 0.0
        try:
            while True:
                self.wait()
                q, now = self.posture(), driver.now()
                reached, off = path.time_nearest(q, reached)
                age = max(state.age for state in map(driver.joint, self._model.arm.joints) if state)
                # A gap in the joint states says nothing about a halt.
                still, seen_at = still + min(now - age - seen_at, _LONGEST_GUESS), now - age
                if np.abs(q - rested).max() > _MOVED:
                    rested, moved_at, still = q, now, 0.0
                _require_running(command, "arm")
                watch()
                has_ended = command.status == "succeeded" or now - moved_at > _SETTLED
                if has_ended and self._is_at(q, path.positions[-1]):
                    return
                if driver.is_told_to_wait():
                    raise _WaitError(reached)
                if off > _OFF_PATH:
                    raise _StandingError(Code.UNKNOWN, "My arm has left its path.")
                if still > _STALLED:
                    sentence = "My arm came to a halt short of its goal. It may have touched "
                    raise _StandingError(Code.UNREACHABLE, f"{sentence}something, or be locked.")
        except _StandingError:
            raise
        except BaseException:
            # A speed slider stretches the controller's time.
            pace = min(1.0, reached / max(seen_at - started - lead, _LEAD))
            # A path from a guessed place would make the arm leap there.
            if (unseen := driver.now() - seen_at) < _LONGEST_GUESS:
                self._brake(path, reached + pace * (unseen + _LATENCY), turns)
            raise
        finally:
            command.cancel()

    def _brake(self, path: Trajectory, reached: float, turns: Array) -> None:
        """A cancel alone would hold the arm at once, which can fault it."""
        times, positions, velocities = path.braking(reached + _LEAD)
        command = self._driver.follow(Trajectory(times + _LEAD, positions + turns, velocities))
        end = self._driver.now() + _LEAD + 2 * BRAKE_SECONDS
        latest = time.monotonic() + _BRAKE_PATIENCE
        while (
            command.status == "running" and self._driver.now() < end and time.monotonic() < latest
        ):
            self._driver.wait()
        command.cancel()

    def _is_at(self, q: Array, goal: Array) -> bool:
        here, there = (self._model.pose_at(each)[:3, 3] for each in (q, goal))
        near = math.dist(here, there) <= self._model.arm.tolerance
        return near and bool(np.abs(q - goal).max() < _OFF_PATH / 2)


def _require_running(command: Command, part: str) -> None:
    if problem := problem_of(command, part):
        raise _StandingError(Code.UNKNOWN, problem)


def problem_of(command: Command, part: str) -> str:
    """The sentence for a command that has failed. `part` is "arm" or the tool."""
    what = {"rejected": "refused to move", "aborted": "gave up", "lost": "is not running"}
    if command.status not in what:
        return ""
    reason = printable(command.message.strip().rstrip("."))[:_MOST_QUOTED]
    return f"The controller of my {part} {what[command.status]}{f': {reason}' if reason else ''}."
