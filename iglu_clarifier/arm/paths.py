"""Ways from one posture to another, with no times yet."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import Any

import numpy as np
from ompl import base, geometric, util

from iglu_clarifier.arm.collisions import Checker
from iglu_clarifier.arm.model import Model
from iglu_clarifier.scene.transforms import Array, shifted

# Metres between the postures of a line, and the most that a joint may move between two of them.
_LINE_STEP, _JUMP = 0.01, 0.25
# Radians or metres between the postures that are checked while a way is sought.
_CHECK_STEP = 0.015
_SEARCH_SECONDS = 2.0
_SHORTCUTS = 30

util.setLogLevel(util.LOG_NONE)


def line(model: Model, start: Array, offset: Array) -> list[Array]:
    """Postures that move the tool straight by `offset`. They end early where the reach does."""
    pose, postures = model.pose_at(start), [start]
    count = max(2, math.ceil(math.hypot(*offset) / _LINE_STEP))
    for step in range(1, count + 1):
        q = model.solve(shifted(pose, offset * step / count), postures[-1])
        if q is None or np.abs(q - postures[-1]).max() > _JUMP:
            break
        postures.append(q)
    return postures


def is_direct(checker: Checker, start: Array, end: Array) -> bool:
    count = math.ceil(np.linalg.norm(end - start) / _CHECK_STEP / 2) + 1
    return not checker.in_the_way(np.linspace(start, end, count))


def way_round(model: Model, checker: Checker, start: Array, end: Array) -> list[Array]:
    """Postures with a free straight way between each two; none if RRT-Connect finds no way."""
    size = len(start)
    space, bounds = base.RealVectorStateSpace(size), base.RealVectorBounds(size)
    for joint in range(size):
        bounds.setLow(joint, min(model.lower[joint], start[joint]))
        bounds.setHigh(joint, max(model.upper[joint], start[joint]))
    space.setBounds(bounds)
    space.setLongestValidSegmentFraction(_CHECK_STEP / space.getMaximumExtent())

    def posture(state: Any) -> Array:
        return np.array([state[joint] for joint in range(size)])

    ends = [space.allocState(), space.allocState()]
    for state, q in zip(ends, (start, end), strict=True):
        for joint in range(size):
            state[joint] = q[joint]
    setup = geometric.SimpleSetup(space)
    setup.setStateValidityChecker(lambda state: not checker.in_the_way([posture(state)]))
    setup.setStartAndGoalStates(*ends)
    planner = geometric.RRTConnect(setup.getSpaceInformation())
    planner.setRange(0.3)
    setup.setPlanner(planner)
    setup.solve(_SEARCH_SECONDS)
    if not setup.haveExactSolutionPath():
        return []
    path = setup.getSolutionPath()
    setup.getPathSimplifier().reduceVertices(path, _SHORTCUTS, _SHORTCUTS, 1.0)
    postures = [posture(path.getState(number)) for number in range(path.getStateCount())]
    return [start, *(b for a, b in pairwise(postures) if not np.allclose(a, b))]
