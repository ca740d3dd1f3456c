"""A preset's robot, the stand-in controllers and the judge in one process, on its own clock."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from benchmarks.arms.judge import Judge
from benchmarks.arms.makes import PRESETS, hardware
from iglu_clarifier.arm.description import Description
from iglu_clarifier.arm.joint_history import JointState
from iglu_clarifier.arm.robot import Robot
from iglu_clarifier.arm.timing import Trajectory
from iglu_clarifier.formats.parameter_file import read_parameters
from iglu_clarifier.harness.controllers import (
    Goal,
    GripperController,
    TrajectoryController,
    reported,
)
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.scene.grid import Cell
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.transforms import upright
from iglu_clarifier.settings import Arm, Mount, Settings, Tool

TICK = 0.04


def preset(make: str) -> tuple[GridFrame, Settings]:
    values = read_parameters(PRESETS / f"{make}.yaml", "clarifier")
    return GridFrame.of(values), Settings.of(values)


def judge_for(make: str) -> Judge:
    frame, _ = preset(make)
    return Judge(make, np.linalg.inv(upright(frame.origin, frame.yaw)))


class Bench:
    """The robot's `Driver`. `changes` are parameters, and `on_tick` may make trouble."""

    def __init__(self, make: str, **changes: Any) -> None:
        self._hardware, self.judge = hardware(make), judge_for(make)
        values = read_parameters(PRESETS / f"{make}.yaml", "arm") | changes
        self.settings = (Arm.of(values), Tool.of(values), Mount.of(values))
        self.arm, self.gripper = (
            TrajectoryController(self._hardware.start),
            GripperController(self._hardware),
        )
        self.time = self.heard = 0.0
        self.is_heard, self.waits = True, False
        self.blocked: list[Cell] = []
        self.on_tick: Callable[[], None] = lambda: None
        self.check: Callable[[], None] = lambda: None
        self._joints = reported(self._hardware, self.judge.positions)
        self.restart()

    def restart(self) -> None:
        description = Description(self._hardware.urdf, str)
        self.robot = Robot(description, self.settings, self, lambda: self.check())

    def now(self) -> float:
        return self.time

    def wait(self) -> None:
        self.time += TICK
        finger = self._hardware.finger
        self.judge.step({**self.arm.advance(TICK), finger: self.gripper.setpoint}, TICK)
        self.gripper.advance(TICK, self.judge.positions[finger])
        if self.is_heard:
            self.heard, self._joints = self.time, reported(self._hardware, self.judge.positions)
        self.on_tick()

    def joint(self, name: str) -> JointState | None:
        return JointState(self._joints[name], self.time - self.heard)

    def follow(self, trajectory: Trajectory) -> Goal:
        return self.arm.follow(self.settings[0].joints, trajectory)

    def move_fingers(self, position: float) -> Goal:
        return self.gripper.move(position)

    def suck(self, on: bool) -> Goal:
        return Goal("rejected", "this arm has fingers")

    def has_vacuum(self) -> bool | None:
        return None

    def obstacles(self) -> Sequence[Cell]:
        return self.blocked

    def objects(self) -> Sequence[Block] | None:
        return self.judge.blocks()

    def is_told_to_wait(self) -> bool:
        return self.waits
