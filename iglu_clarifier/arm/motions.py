"""Plans the motions that carry one object: to it, down, up, across, down and up again."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from iglu_clarifier.arm.collisions import ITSELF, Checker, Held, Links, Obstacle, Room
from iglu_clarifier.arm.fingers import Fingers
from iglu_clarifier.arm.grasps import Grasp
from iglu_clarifier.arm.model import Model
from iglu_clarifier.arm.paths import is_direct, line, way_round
from iglu_clarifier.arm.timing import Trajectory, timed
from iglu_clarifier.scene.body import Body
from iglu_clarifier.scene.transforms import Array, inverse, moved, shifted, upright

UP = np.array([0.0, 0.0, 1.0])
# Metres: the tool rises by the first at least, and until it is the second above what is near.
_LEAST_RISE, _HEADROOM = 0.04, 0.025
# Postures that differ by less than this, and shifts that are shorter, are not worth a motion.
_SAME_POSTURE, _LEAST_SHIFT = 1e-4, 0.0005
_SEEDS, _SEED_SPREAD = 6, 0.7


class BlockedError(Exception):
    """Its text names what is in the way. It is empty where the arm's reach ends."""


class Motion(NamedTuple):
    trajectory: Trajectory
    # What it was checked with.
    room: Room
    fingers: float
    held: Held | None


class Station(NamedTuple):
    """The postures of one pick or place, each list from the object outward."""

    # Sideways with the object, and up. Then the same with the tool empty.
    loaded: tuple[list[Array], list[Array]]
    empty: tuple[list[Array], list[Array]]


class Motions:
    """Raises BlockedError where there is no motion."""

    def __init__(self, model: Model, fingers: Fingers | None) -> None:
        self.model, self.fingers, self.links = model, fingers, Links(model)
        self.travelling = Room.travelling(model.arm.padding)
        self.working = Room.working(model.arm.padding)
        noise = np.random.default_rng(0).normal(0, _SEED_SPREAD, (_SEEDS, len(model.home)))
        self._seeds = [model.home, *(model.home + noise)]

    def position_for(self, width: float) -> float:
        return self.fingers.position_for(width) if self.fingers else 0.0

    def postures(self, pose: Array, near: Array, thorough: bool) -> Iterator[Array]:
        """Those that bring the tool to `pose`, first the one that is found from `near`."""
        found: list[Array] = []
        for seed in [near, *self._seeds] if thorough else [near]:
            q = self.model.solve(pose, seed, toward_home=True)
            if q is not None and all(np.abs(q - other).max() > _SEED_SPREAD for other in found):
                found.append(q)
                yield q

    def station(
        self,
        q: Array,
        body: Body,
        grasp: Grasp,
        others: Sequence[Obstacle],
        ceiling: float,
        ease: Array,
    ) -> Station:
        """`q` holds the object where it lies. It is eased sideways, and lifted over `ceiling`."""
        held, pose = Held(body, inverse(grasp.pose)), upright(body.center, body.yaw)
        shut, open_ = self.position_for(grasp.width), self.position_for(grasp.opening)
        height = max(_LEAST_RISE, ceiling + _HEADROOM - body.bottom)
        shift = self._shift(q, ease, Checker(self.links, others, self.working, shut, held))
        loaded = (shift, self.rise(shift[-1], height, others, shut, held))
        checker = Checker(self.links, others, self.working, open_)
        shift = self._shift(q, pose[:3, :3] @ grasp.aside, checker)
        # A cup touches the object's top, and fingers must keep clear of its sides.
        around = [*others, Obstacle("the object itself", body)]
        empty = (shift, self.rise(shift[-1], height, around if self.fingers else others, open_))
        self._require_free(Checker(self.links, around, self.travelling, open_), empty[1][-1:])
        return Station(loaded, empty)

    def rise(
        self,
        q: Array,
        height: float,
        obstacles: Sequence[Obstacle],
        fingers: float,
        held: Held | None = None,
    ) -> list[Array]:
        """Straight up, as far as the arm can, to where it is free to travel."""
        close, wide = (
            Checker(self.links, obstacles, room, fingers, held)
            for room in (self.working, self.travelling)
        )
        self._require_free(close, [q])
        postures = line(self.model, q, UP * height)
        count = next((n for n, p in enumerate(postures) if close.in_the_way([p])), len(postures))
        if wide.in_the_way([postures[count - 1]]):
            raise BlockedError(close.in_the_way(postures[count:][:1]))
        return postures[:count]

    def along(
        self,
        postures: Sequence[Array],
        obstacles: Sequence[Obstacle],
        room: Room,
        fingers: float,
        held: Held | None = None,
        minding: Sequence[Obstacle] = (),
    ) -> list[Motion]:
        """The timed and checked motion through them. It slows near what it is `minding` too."""
        if np.abs(postures[-1] - postures[0]).max() < _SAME_POSTURE:
            return []
        pacer = Checker(self.links, [*obstacles, *minding], room, fingers, held)
        motion = Motion(timed(self.model, pacer, postures), room.halved(), fingers, held)
        if name := self.in_the_way(motion, obstacles):
            raise BlockedError(name)
        return [motion]

    def travel(
        self,
        start: Array,
        end: Array,
        obstacles: Sequence[Obstacle],
        fingers: float,
        held: Held | None = None,
        may_search: bool = True,
    ) -> list[Motion]:
        checker = Checker(self.links, obstacles, self.travelling, fingers, held)
        # The arm may stand at the very edge of its room, where the last motion left it.
        if checker.in_the_way([start]):
            checker = Checker(self.links, obstacles, self.travelling.halved(), fingers, held)
        self._require_free(checker, [start, end])
        corners = [start, end]
        if not is_direct(checker, start, end):
            corners = way_round(self.model, checker, start, end) if may_search else []
        if not corners:
            raise BlockedError(checker.in_the_way(np.linspace(start, end, 200)) or ITSELF)
        legs = (
            self.along(ends, obstacles, self.travelling, fingers, held)
            for ends in pairwise(corners)
        )
        return [motion for leg in legs for motion in leg]

    def in_the_way(self, motion: Motion, obstacles: Sequence[Obstacle]) -> str:
        checker = Checker(self.links, obstacles, motion.room, motion.fingers, motion.held)
        return checker.in_the_way(motion.trajectory.positions)

    def held_body(self, q: Array, held: Held) -> Body:
        """Where the held object is, taken to be upright."""
        pose = self.model.pose_at(q) @ held.pose
        center = tuple(moved(pose, np.zeros(3)).tolist())
        return Body(center, held.body.size, math.atan2(pose[1, 0], pose[0, 0]), held.body.role)

    def _shift(self, q: Array, offset: Array, checker: Checker) -> list[Array]:
        postures = [q]
        if math.hypot(*offset) > _LEAST_SHIFT:
            if (end := self.model.solve(shifted(self.model.pose_at(q), offset), q)) is None:
                raise BlockedError
            postures.append(end)
        self._require_free(checker, postures)
        return postures

    @staticmethod
    def _require_free(checker: Checker, postures: Sequence[Array]) -> None:
        if name := checker.in_the_way(postures):
            raise BlockedError("" if name == ITSELF else name)
