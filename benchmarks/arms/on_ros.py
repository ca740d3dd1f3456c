"""A make's driver with no physics, and a camera that sees the judge's objects, on a ROS node."""

from __future__ import annotations

from typing import Any

from benchmarks.arms.bench import judge_for, preset
from benchmarks.arms.makes import hardware
from iglu_clarifier.harness.camera import Camera
from iglu_clarifier.harness.driver import StandInDriver
from iglu_clarifier.harness.person import Person
from iglu_clarifier.scene.objects import Scene

_TICK = 0.04


class ArmOnRos:
    """Its own time stands still whenever the node does not spin, so every sample is judged."""

    def __init__(self, person: Person, make: str) -> None:
        self.judge, self.frame, self.camera = judge_for(make), preset(make)[0], Camera(person)
        self.driver = StandInDriver(person, hardware(make), lambda _: None)
        self.camera.frame, self.time = self.frame, 1.0
        self.timer: Any = person.create_timer(_TICK, self._tick)

    def _tick(self) -> None:
        self.time += _TICK
        self.judge.step(self.driver.step(self.time, self.judge.positions, False), _TICK)
        self.camera.scene = Scene(self.judge.blocks(), self.frame.grid.size, self.frame.cell_size)
