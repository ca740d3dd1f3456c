"""Finds a grasp, a turn and the motions that take one object from its place to another."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import shapely

from iglu_clarifier.arm.collisions import Held, Obstacle
from iglu_clarifier.arm.grasps import Grasp
from iglu_clarifier.arm.motions import UP, BlockedError, Motion, Motions, Station
from iglu_clarifier.arm.site import Site
from iglu_clarifier.arm.task import Task
from iglu_clarifier.scene.body import Body
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.operation import Operation
from iglu_clarifier.scene.transforms import Array, inverse, upright

# Metres. An object is let go this far above its place, and comes down this far from a neighbour.
_DROP, _EASE = 0.0005, 0.003
# Objects this near to the straight way are passed over, and not merely avoided.
_CORRIDOR = 0.12
_MOST_SEARCHES = 3


class Hold(NamedTuple):
    """An object in the tool: as it lay before, and how it is held."""

    block: Block
    grasp: Grasp
    is_new: bool = False

    def held(self, task: Task) -> Held:
        return Held(task.body(self.block), inverse(self.grasp.pose))


@dataclass
class Transfer:
    """One object's way. The motions are in the order of the fields."""

    operation: Operation
    hold: Hold
    # Where it is let go, which for `after` of None is over the bin.
    target: Block
    # All else on the table.
    others: tuple[Block, ...]
    approach: list[Motion] = field(default_factory=list)
    descend: list[Motion] = field(default_factory=list)
    lift: list[Motion] = field(default_factory=list)
    carry: list[Motion] = field(default_factory=list)
    lower: list[Motion] = field(default_factory=list)
    leave: list[Motion] = field(default_factory=list)
    # Whether it only sets down what a stopped goal left in the tool.
    is_left_over: bool = False


class Posture(NamedTuple):
    q: Array
    # The position of `tool.joint`.
    fingers: float
    hold: Hold | None = None


class TransferSearch:
    """`move` has the object where it truly lies, and where it is to be let go."""

    def __init__(
        self,
        motions: Motions,
        task: Task,
        site: Site,
        arm: Posture,
        move: Operation,
        others: tuple[Block, ...],
    ) -> None:
        assert move.before is not None and move.after is not None
        self._motions, self._arm, self._others = motions, arm, others
        self._source, self._target = move.before, move.after
        self._start, self._end = task.body(move.before), task.body(move.after)
        self._around = [
            *task.obstacles(others),
            *task.unknown_things(),
            *site.obstacles(but=self._start.center),
        ]
        bodies = [task.body(block) for block in others]
        way = shapely.LineString([self._start.center[:2], self._end.center[:2]])
        near = [
            b for b in bodies if way.distance(shapely.Point(b.center[:2])) < b.radius + _CORRIDOR
        ]
        self._ceiling = max(self._start.top, self._end.top, *(body.top for body in near))
        self._ease, self._searches = _ease(self._end, bodies), 0
        # Whether any grasp can pick it up, and what was first in the way of a pick and a place.
        self.can_pick, self.obstacle = arm.hold is not None, ["", ""]
        # The posture in which the transfer that was found ends.
        self.end = arm.q

    def best_of(
        self, operation: Operation, grasps: Sequence[Grasp], turns: Sequence[float], thorough: bool
    ) -> Transfer | None:
        """The one of least travel that works. A `thorough` search tries other postures and ways."""
        postures, here, options = self._motions.postures, self._arm.q, []
        for grasp in grasps:
            pose = upright(self._start.center, self._start.yaw) @ grasp.pose
            for q in [here] if self._arm.hold else postures(pose, here, thorough):
                pick = None if self._arm.hold else self._station(0, q, self._start, grasp)
                if pick or self._arm.hold:
                    self.can_pick = True
                    options += self._options(grasp, pick, q, turns, thorough)
                    break
        for _, grasp, pick, end, q in sorted(options, key=lambda option: option[0]):
            place = self._station(1, q, end, grasp)
            may_search = thorough and self._searches < _MOST_SEARCHES
            if place is not None:
                self._searches += may_search
                try:
                    return self._timed(operation, grasp, pick, place, end, may_search)
                except BlockedError as error:
                    self.obstacle[1] = self.obstacle[1] or str(error)
        return None

    def _options(
        self, grasp: Grasp, pick: Station | None, q: Array, turns: Sequence[float], thorough: bool
    ) -> list[tuple[float, Grasp, Station | None, Body, Array]]:
        options, center = [], tuple((self._end.center + _DROP * UP).tolist())
        for turn in turns:
            end = Body(center, self._end.size, self._end.yaw + turn, self._end.role)
            for there in self._motions.postures(upright(center, end.yaw) @ grasp.pose, q, thorough):
                ways = (q - self._arm.q, there - q, (there - self._motions.model.home) / 2)
                options.append((sum(math.hypot(*way) for way in ways), grasp, pick, end, there))
        return options

    def _station(self, which: int, q: Array, body: Body, grasp: Grasp) -> Station | None:
        """`which` is 0 for the pick and 1 for the place."""
        eases = [self._ease, np.zeros(3)] if which and self._ease.any() else [np.zeros(3)]
        for ease in eases:
            try:
                return self._motions.station(q, body, grasp, self._around, self._ceiling, ease)
            except BlockedError as error:
                self.obstacle[which] = self.obstacle[which] or str(error)
        return None

    def _timed(
        self,
        operation: Operation,
        grasp: Grasp,
        pick: Station | None,
        place: Station,
        end: Body,
        may_search: bool,
    ) -> Transfer:
        motions, around, here = self._motions, self._around, self._arm.q
        shut, open_ = motions.position_for(grasp.width), motions.position_for(grasp.opening)
        held = Held(self._start, inverse(grasp.pose))
        hold = self._arm.hold or Hold(self._source, grasp, operation.before is None)
        target = self._target.posed(self._end.center, end.yaw)
        transfer = Transfer(operation, hold, target, self._others)

        def legs(
            lists: Sequence[list[Array]], inward: bool, body: Body | None = None
        ) -> list[Motion]:
            """With the object in the tool or, given its `body`, beside the tool."""
            ordered = [each[::-1] for each in lists[::-1]] if inward else lists
            state = (open_, None, [Obstacle("", body)]) if body else (shut, held, [])
            return [
                m for each in ordered for m in motions.along(each, around, motions.working, *state)
            ]

        above = pick.loaded[1][-1] if pick else here
        transfer.carry = motions.travel(above, place.loaded[1][-1], around, shut, held, may_search)
        if pick:
            # The fingers take their opening once they are above the object.
            everything = [*around, Obstacle(f"the {self._source.noun}", self._start)]
            over = pick.empty[1][-1]
            transfer.approach = motions.travel(
                here, over, everything, self._arm.fingers, None, may_search
            )
            transfer.descend, transfer.lift = (
                legs(pick.empty, True, self._start),
                legs(pick.loaded, False),
            )
        transfer.lower, transfer.leave = legs(place.loaded, True), legs(place.empty, False, end)
        self.end = place.empty[1][-1]
        return transfer


def _ease(body: Body, others: Sequence[Body]) -> Array:
    """A small step away from the neighbours that it is to touch, so that it lands on none."""
    axes, away = upright(body.center, body.yaw)[:3, :3], np.zeros(3)
    for other in others:
        beside = other.top > body.bottom + _EASE and other.bottom < body.top
        if beside and not other.role.holds and body.is_within(other, _EASE):
            toward = np.subtract(other.center, body.center) @ axes
            side = int(np.argmax(np.abs(toward[:2]) / body.size[:2]))
            away[side] -= np.sign(toward[side])
    return np.asarray(axes @ np.sign(away) * _EASE)
