"""Gives a path its times, within the limits of the joints and the tool, and brakes along it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import toppra
from scipy.interpolate import CubicHermiteSpline

from iglu_clarifier.arm.collisions import Checker
from iglu_clarifier.arm.model import Model
from iglu_clarifier.scene.transforms import Array

BRAKE_SECONDS = 0.3
_SAMPLE_SECONDS = 0.04
_LEAST_SAMPLES, _BRAKE_SAMPLES = 4, 8
# From this many metres to an object the tool has its top speed.
_NEAR = 0.05
# Metres of the tool's way between the points at which the limits are applied.
_GRID_STEP, _GRID_POINTS = 0.015, (9, 61)
# The share of the description's top speeds that is used.
_OF_JOINT_SPEED = 0.5


class Trajectory(NamedTuple):
    """One row for each time. It ends at rest."""

    times: Array
    positions: Array
    velocities: Array

    def time_nearest(self, q: Array, earliest: float) -> tuple[float, float]:
        """The time from `earliest` on at which it comes nearest to `q`, and how near."""
        first = min(max(0, int(np.searchsorted(self.times, earliest)) - 1), len(self.times) - 2)
        starts, steps = self.positions[first:-1], np.diff(self.positions[first:], axis=0)
        along = ((q - starts) * steps).sum(axis=1) / np.maximum((steps**2).sum(axis=1), 1e-18)
        share = np.clip(along, 0, 1)
        off = np.abs(starts + share[:, None] * steps - q).max(axis=1)
        best = int(off.argmin())
        start, end = self.times[first + best : first + best + 2]
        return float(start + share[best] * (end - start)), float(off[best])

    def braking(self, time: float) -> Trajectory:
        """The same path from that time on, ever slower until it stands."""
        curve = CubicHermiteSpline(self.times, self.positions, self.velocities)
        times = np.linspace(0, BRAKE_SECONDS, _BRAKE_SAMPLES)
        pace = 1 - times / BRAKE_SECONDS
        along = np.minimum(time + times * (1 + pace) / 2, self.times[-1])
        return Trajectory(times, curve(along), curve(along, 1) * pace[:, None])

    def resumed(self, time: float) -> Trajectory:
        """The rest of the path from that time on, ever faster from rest."""
        curve = CubicHermiteSpline(self.times, self.positions, self.velocities)
        left = max(self.times[-1] - time, 1e-3)
        duration = max(left + BRAKE_SECONDS / 2, math.sqrt(2 * left * BRAKE_SECONDS))
        times = np.linspace(0, duration, max(_LEAST_SAMPLES, math.ceil(duration / _SAMPLE_SECONDS)))
        pace = np.minimum(times / BRAKE_SECONDS, 1)
        along = np.minimum(time + times * pace - BRAKE_SECONDS * pace**2 / 2, self.times[-1])
        along[-1] = self.times[-1]
        return Trajectory(times, curve(along), curve(along, 1) * pace[:, None])


def timed(model: Model, checker: Checker, postures: Sequence[Array]) -> Trajectory:
    """A smooth motion through the postures, from rest to rest."""
    arm = model.arm
    path = toppra.SplineInterpolator(np.linspace(0, 1, len(postures)), np.array(postures))
    rough = _tool_steps(model, path(np.linspace(0, 1, _GRID_POINTS[0]))).sum()
    grid = np.linspace(0, 1, np.clip(math.ceil(rough / _GRID_STEP), *_GRID_POINTS))
    points = path(grid)
    nearness = np.array([checker.tool_distance(q, _NEAR) for q in points]) / _NEAR
    slow = min(arm.near_speed, arm.speed)
    steps = _tool_steps(model, points)
    rates = np.maximum(np.append(steps, 0), np.append(0, steps)) / grid[1]
    paces = (slow + (arm.speed - slow) * nearness) / np.maximum(rates, 1e-9)
    # Half of the acceleration is for a stop, and must be able to take away any speed in time.
    acceleration = arm.acceleration / 2
    speeds = np.minimum(_OF_JOINT_SPEED * model.speeds, acceleration * BRAKE_SECONDS)

    def limits(along: float) -> Array:
        most = np.minimum(speeds, np.abs(path(along, 1)) * np.interp(along, grid, paces) + 1e-6)
        return np.column_stack([-most, most])

    constraints = [
        toppra.constraint.JointVelocityConstraintVarying(limits),
        toppra.constraint.JointAccelerationConstraint(np.full(len(speeds), acceleration)),
    ]
    solver = toppra.algorithm.TOPPRA(constraints, path, grid, parametrizer="ParametrizeConstAccel")
    motion = solver.compute_trajectory(0, 0)
    count = max(_LEAST_SAMPLES, math.ceil(motion.duration / _SAMPLE_SECONDS) + 1)
    times = np.linspace(0, motion.duration, count)
    positions, velocities = motion(times), motion(times, 1)
    positions[-1], velocities[0], velocities[-1] = postures[-1], 0, 0
    # The limits hold at the grid's points. Between them they may be passed by a little.
    too_fast = _tool_steps(model, positions).max() / times[1] / arm.speed
    stretch = max(1.0, too_fast, (np.abs(velocities) / speeds).max())
    return Trajectory(times * stretch, positions, velocities / stretch)


def _tool_steps(model: Model, postures: Array) -> Array:
    points = [model.pose_at(q)[:3, 3] for q in postures]
    return np.asarray(np.linalg.norm(np.diff(points, axis=0), axis=1))
