"""Stand-ins for ros2_control's controllers and Franka's gripper, with their rules. No ROS."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.interpolate import CubicHermiteSpline

from iglu_clarifier.arm.driver import Status
from iglu_clarifier.arm.timing import Trajectory

_AT_REST = 1e-6
_STALL_SECONDS = 0.2
# In metres of one finger: Franka's grasp must end within 5 mm of the width that was asked for.
_FRANKA_EPSILON = 0.0025


@dataclass(frozen=True)
class Hardware:
    """What a make's driver offers."""

    urdf: str
    # The trajectory controller's joints, and where they are at the start.
    start: Mapping[str, float]
    trajectory_action: str
    # As `tool.type`, or `franka`.
    tool_type: str
    tool_name: str
    finger: str = ""
    # That joint's position at the start, and when it is closed.
    open: float = 0.0
    closed: float = 0.0
    allow_stalling: bool = False
    # Whether it reports angles from -pi to pi.
    wraps: bool = False
    # Put before `robot_description` and `joint_states`.
    prefix: str = ""
    finger_topic: str = ""
    sensor_topic: str = ""


@dataclass
class Goal:
    status: Status = "running"
    message: str = ""
    on_cancel: Callable[[], None] = lambda: None

    def cancel(self) -> None:
        if self.status == "running":
            self.status = "aborted"
            self.on_cancel()


class TrajectoryController:
    """A new goal takes over from the present setpoint. A cancel holds the arm at once."""

    def __init__(self, start: Mapping[str, float]) -> None:
        self.joints, self._goal = list(start), Goal("succeeded")
        self._position, self._velocity = np.array(list(start.values())), np.zeros(len(start))
        # As a speed slider, which stretches time.
        self.pace = 1.0

    def fault_in(self, names: Sequence[str], path: Trajectory) -> str:
        if sorted(names) != sorted(self.joints):
            return "the joints do not match the controller's"
        if not len(path.times) or path.times[0] < 0 or (np.diff(path.times) <= 0).any():
            return "the times do not rise"
        if np.abs(path.velocities[-1]).max() > _AT_REST:
            return "the last velocity is not zero"
        return ""

    def follow(self, names: Sequence[str], path: Trajectory) -> Goal:
        if fault := self.fault_in(names, path):
            return Goal("rejected", fault)
        self._goal.status = "aborted" if self._goal.status == "running" else self._goal.status
        order, later = [list(names).index(name) for name in self.joints], path.times > 0
        positions = path.positions[later][:, order]
        # A joint with no limits goes the short way to the first point.
        positions = positions + math.tau * np.round((self._position - positions[0]) / math.tau)
        self._curve = CubicHermiteSpline(
            np.append(0, path.times[later]),
            np.vstack([self._position, positions]),
            np.vstack([self._velocity, path.velocities[later][:, order]]),
        )
        self._goal, self._time = Goal(on_cancel=self.hold), 0.0
        return self._goal

    def hold(self) -> None:
        self._velocity = np.zeros(len(self.joints))

    def abort(self, reason: str) -> None:
        if self._goal.status == "running":
            self._goal.status, self._goal.message = "aborted", reason
            self.hold()

    def advance(self, seconds: float) -> dict[str, float]:
        """The setpoints. Success says only that the time is up."""
        if self._goal.status == "running":
            self._time = min(self._time + seconds * self.pace, self._curve.x[-1])
            self._position, self._velocity = self._curve(self._time), self._curve(self._time, 1)
            if self._time == self._curve.x[-1]:
                self._goal.status = "succeeded"
        return dict(zip(self.joints, self._position.tolist(), strict=True))


class GripperController:
    def __init__(self, hardware: Hardware) -> None:
        self._hardware, self._goal = hardware, Goal("succeeded")
        self.setpoint = self._position = self._asked = hardware.open
        self._near, self._still = abs(hardware.open - hardware.closed) / 100, 0.0

    def move(self, position: float) -> Goal:
        """Franka's gripper takes any narrower opening for a grasp, and closes until stopped."""
        self._grasps = self._hardware.tool_type == "franka" and position < self._position
        self._goal.cancel()
        self._goal, self._asked, self._still = Goal(), position, 0.0
        self.setpoint = self._hardware.closed if self._grasps else position
        return self._goal

    def advance(self, seconds: float, position: float) -> None:
        is_moving = abs(position - self._position) > self._near * seconds
        self._position, self._still = position, 0.0 if is_moving else self._still + seconds
        has_arrived = abs(position - self.setpoint) < self._near
        if self._goal.status == "running" and (has_arrived or self._still > _STALL_SECONDS):
            went_well = has_arrived or self._hardware.allow_stalling
            if self._grasps:
                went_well = abs(position - self._asked) < _FRANKA_EPSILON
            self._goal.status = "succeeded" if went_well else "aborted"


def reported(hardware: Hardware, positions: Mapping[str, float]) -> dict[str, float]:
    return {n: math.remainder(q, math.tau) if hardware.wraps else q for n, q in positions.items()}
