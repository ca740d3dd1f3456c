"""A Perception with true poses, and a camera that the test points at things."""

import math
import random

from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.intake import Intake
from iglu_clarifier.perception.scene_estimator import Perception
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.settings import Filtering


def at(label, x, y=0.0, level=0, yaw=0.0, name="", **details):
    turn = (0.0, 0.0, math.sin(yaw / 2), math.cos(yaw / 2))
    return Detection(name, label, (x, y, 0.025 + 0.05 * level), turn, **details)


class Bench:
    def __init__(self, *first, exact=True, noise=0.0, max_age=2.0, frame=None, seed=0, **filtering):
        intake, frame = Intake(exact=exact), frame or GridFrame()
        self.perception = Perception(frame, max_age, Filtering(**filtering), intake)
        self.time, self.noise, self.rng = 100.0, noise, random.Random(seed)
        if first:
            self.show(*first)

    def show(self, *found, seconds=1.0, period=0.05, camera="", stamp=None):
        for _ in range(round(seconds / period) or 1):
            self.time += period
            noisy = [
                each._replace(position=tuple(self.rng.gauss(p, self.noise) for p in each.position))
                for each in self.rng.sample(found, len(found))
            ]
            self.perception.observe(noisy, stamp or self.time, self.time, camera=camera)
            self.perception.tick(self.time)

    @property
    def view(self):
        return self.perception.fresh(self.time)

    @property
    def blocks(self):
        return self.view.scene.blocks

    def places(self):
        """Each object's x in centimetres, by its id."""
        return {block.id: round(100 * block.position[0]) for block in self.blocks}

    def ids_for_robot(self):
        return [self.view.detection_of(block).id for block in self.blocks]
