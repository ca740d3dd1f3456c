"""A make's driver with no physics, and a camera that sees the judge's objects, on a ROS node."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from benchmarks.arms.bench import Bench, judge_for, preset
from benchmarks.arms.makes import hardware
from iglu_clarifier.harness.camera import Camera
from iglu_clarifier.harness.controllers import TrajectoryController
from iglu_clarifier.harness.driver import StandInDriver
from iglu_clarifier.harness.person import Person
from iglu_clarifier.scene.grid import Grid
from iglu_clarifier.scene.objects import Scene
from iglu_clarifier.scene.transforms import Array, rigid

_TICK = 0.04


class ArmOnRos:
    """Its own time stands still whenever the node does not spin, so every sample is judged."""

    def __init__(self, person: Person, make: str) -> None:
        self.judge, self.frame, self.camera = judge_for(make), preset(make)[0], Camera(person)
        self.driver = StandInDriver(person, hardware(make), lambda _: None)
        self.camera.frame, self.time, self._make = self.frame, 1.0, make
        self.timer: Any = person.create_timer(_TICK, self._tick)

    def _tick(self) -> None:
        self.time += _TICK
        self.judge.step(self.driver.step(self.time, self.judge.positions, False), _TICK)
        self.camera.scene = Scene(self.judge.blocks(), self.frame.grid.size, self.frame.cell_size)

    def guide_to(self, point: Array | None) -> None:
        """As a hand would: the fingertips onto that point of the grid, or else the arm home."""
        robot = self._twin.robot
        robot.out_of_reach(replace(self.frame, grid=Grid((1, 1, 1))))
        q: Any = robot.model.home
        if point is not None and robot.fingers:
            down = np.diag([1.0, -1.0, -1.0])
            q = robot.model.solve(
                rigid(down, point - down @ robot.fingers.between(robot.fingers.widest)), q, True
            )
        self.driver.arm = TrajectoryController(
            dict(zip(self.driver.arm.joints, q.tolist(), strict=True))
        )

    @cached_property
    def _twin(self) -> Bench:
        return Bench(self._make)
