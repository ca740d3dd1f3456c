"""Plans a whole goal before anything moves: a grasp and the motions for each object."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from iglu_clarifier.arm.collisions import Checker, Obstacle
from iglu_clarifier.arm.failure import ArmError, Code, ReachError
from iglu_clarifier.arm.grasps import grasp_groups, like_yaws
from iglu_clarifier.arm.motions import BlockedError, Motion, Motions
from iglu_clarifier.arm.site import Site
from iglu_clarifier.arm.task import Task, center, counterpart
from iglu_clarifier.arm.transfers import Hold, Posture, Transfer, TransferSearch
from iglu_clarifier.english import capitalised
from iglu_clarifier.scene.frame import Point
from iglu_clarifier.scene.grid import nearest_cell
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.operation import Operation

MAX_OPERATIONS = 200
# Metres. The tool leaves a stop by rising this far above everything.
_CLEAR = 0.06
_ON_THE_SPOT = 0.005
# For an object that is still held after a stop: the gap that it is left, and the places tried.
_APART, _MOST_SPOTS = 0.03, 12


class Script(NamedTuple):
    # Up and out of whatever the tool is among, and at the end back to home.
    escape: list[Motion]
    transfers: list[Transfer]
    go_home: list[Motion]
    # What stands on the table at the start.
    objects: tuple[Block, ...]
    # Whether the held object has not left its place, so that the tool need only let go.
    lets_go: bool = False


class Planner:
    """For one task. Raises ArmError with the sentence for the person."""

    def __init__(self, motions: Motions, site: Site, task: Task) -> None:
        self._motions, self._site, self._task = motions, site, task
        self._tool = "fingers" if motions.fingers else "suction cup"

    def script(self, arm: Posture) -> Script:
        task, (self._q, self._fingers, hold) = self._task, arm
        if len(task.operations) > MAX_OPERATIONS:
            raise ArmError(Code.UNREACHABLE, f"I move at most {MAX_OPERATIONS} objects in one go.")
        self._objects, transfers, lets_go = list(task.objects), [], False
        if hold and (shown := counterpart(self._where_held(hold), self._objects)):
            lets_go = (
                math.dist(center(shown), center(hold.block)) < _ON_THE_SPOT and not hold.is_new
            )
            lets_go &= math.dist(center(self._where_held(hold)), center(shown)) < _ON_THE_SPOT
            if lets_go:
                self._fingers, hold = self._motions.position_for(hold.grasp.opening), None
            else:  # The camera sees it in the tool.
                self._objects.remove(shown)
        start, escape = tuple(self._objects), self._escape(hold)
        if hold:
            transfers.append(self._set_down(hold))
        transfers += [self._transfer(operation) for operation in task.operations]
        return Script(escape, transfers, self._go_home(), start, lets_go)

    def _obstacles(self, blocks: Sequence[Block]) -> list[Obstacle]:
        return [
            *self._task.obstacles(blocks),
            *self._task.unknown_things(),
            *self._site.obstacles(),
        ]

    def _where_held(self, hold: Hold) -> Block:
        body = self._motions.held_body(self._q, hold.held(self._task))
        return hold.block.posed(body.center, body.yaw)

    def _escape(self, hold: Hold | None) -> list[Motion]:
        motions, obstacles = self._motions, self._obstacles(self._objects)
        state = (self._fingers, hold.held(self._task) if hold else None)
        if not Checker(motions.links, obstacles, motions.travelling, *state).in_the_way([self._q]):
            return []
        # What the tool has only just let go of may still touch it.
        tool = motions.model.pose_at(self._q)[:3, 3]
        bodies = [each.body for each in self._task.obstacles(self._objects)]
        under = [] if hold else [b for b in bodies if b.covers(*tool[:2]) and not b.role.holds]
        touched = max(under, key=lambda body: body.top, default=None)
        rest = [o for o in obstacles if touched is None or o.body.center != touched.center]
        height = max([0.0, *(body.top for body in bodies)]) + _CLEAR
        try:
            postures = motions.rise(self._q, height, rest, *state)
            escape = motions.along(postures, rest, motions.working, *state)
        except BlockedError as error:
            near = f"too near {error}" if str(error) else "in a posture that I cannot leave"
            raise ArmError(Code.UNREACHABLE, f"My arm is {near}. Please guide it clear.") from error
        self._q = postures[-1]
        return escape

    def _go_home(self) -> list[Motion]:
        obstacles, home = self._obstacles(self._objects), self._motions.model.home
        try:
            return self._motions.travel(self._q, home, obstacles, self._fingers)
        except BlockedError as error:
            what = str(error) or "my own arm"
            sentence = f"I could not go back to rest, since {what} would be in the way."
            raise ArmError(Code.UNREACHABLE, sentence) from error

    def _set_down(self, hold: Hold) -> Transfer:
        """On the table near where it lay, out of the plan's way, or else in the bin."""
        spots = () if hold.is_new else islice(self._free_spots(hold.block), _MOST_SPOTS)
        for target in (*spots, None):
            with suppress(ArmError):
                transfer = self._choose(Operation(hold.block, target), hold.block, hold)
                return replace(transfer, is_left_over=True)
        sentence = f"I am still holding the {hold.block.noun}, and find no place to set it down."
        raise ArmError(Code.UNREACHABLE, sentence)

    def _free_spots(self, block: Block) -> Iterator[Block]:
        task, body, frame = self._task, self._task.body(block), self._task.frame
        ends = [end for op in task.operations for end in (op.before, op.after) if end]
        taken = [each.body for each in self._obstacles([*self._objects, *ends])]
        taken = [other for other in taken if other.bottom < body.size[2] + _CLEAR]
        span = range(-2 * max(frame.grid.size[:2]), 2 * max(frame.grid.size[:2]))
        for east, north in sorted(product(span, span), key=lambda way: math.hypot(*way)):
            x, y = (
                at + n * frame.cell_size / 2
                for at, n in zip(body.center, (east, north), strict=False)
            )
            on_grid = nearest_cell((x, y, frame.cell_size / 2), frame.cell_size) in frame.grid
            if on_grid and not any(body.at(x, y).is_within(other, _APART) for other in taken):
                yield block.posed((x, y, body.size[2] / 2), block.yaw)

    def _transfer(self, operation: Operation) -> Transfer:
        block = operation.block
        if operation.before is None:
            if (spot := self._site.supply.get(block.color)) is None:
                raise ArmError(Code.UNREACHABLE, f"I have no new {block.noun} to place.")
            return self._choose(operation, self._standing(block, spot, self._site.supply_yaw), None)
        if (source := counterpart(operation.before, self._objects)) is None:
            raise ArmError(Code.NO_BLOCK, f"There is no {block.noun} where I should pick it up.")
        if self._task.body(source).role.holds:
            raise ArmError(Code.UNREACHABLE, f"I cannot lift the {block.noun}.", operation.before)
        return self._choose(operation, source, None)

    def _standing(self, block: Block, spot: Point, yaw: float | None) -> Block:
        return block.posed((*spot[:2], spot[2] + self._task.body(block).size[2] / 2), yaw)

    def _choose(self, operation: Operation, source: Block, hold: Hold | None) -> Transfer:
        """Tries each grasp with each turn that looks right, and takes the first that works."""
        task, motions, bin_spot = self._task, self._motions, self._site.bin
        if operation.after is None and bin_spot is None:
            raise ArmError(Code.UNREACHABLE, f"I have no bin to take the {source.noun} to.")
        target = operation.after or self._standing(source, bin_spot or (0, 0, 0), source.yaw)
        others = tuple(block for block in self._objects if block is not source)
        start, end = task.body(source), task.body(target)
        groups = (
            [[hold.grasp]] if hold else list(grasp_groups(start, source.shape, motions.fingers))
        )
        if not groups:
            why = "is too wide for my fingers" if motions.fingers else "has no flat top for my cup"
            raise ArmError(Code.UNREACHABLE, f"The {source.noun} {why}.", operation.before)
        # A turn on the spot is made as it is asked for, even if the object then looks the same.
        on_the_spot = not hold and math.dist(start.center, end.center) < _ON_THE_SPOT
        turns = [0.0] if on_the_spot else like_yaws(end, target.shape)
        arm = Posture(self._q, self._fingers, hold)
        attempt = TransferSearch(motions, task, self._site, arm, Operation(source, target), others)
        for thorough, group in product((False, True), groups):
            if transfer := attempt.best_of(operation, group, turns, thorough):
                self._q, self._fingers = (
                    attempt.end,
                    motions.position_for(transfer.hold.grasp.opening),
                )
                self._objects = [*others, *([transfer.target] if operation.after else [])]
                return transfer
        raise self._refusal(operation, source, attempt)

    def _refusal(self, operation: Operation, source: Block, attempt: TransferSearch) -> ArmError:
        at_place, what, noun = attempt.can_pick, attempt.obstacle[attempt.can_pick], source.noun
        at = operation.after if at_place else operation.before
        if not what:
            place = "That place" if operation.after else "The bin"
            subject = place if at_place else f"The {noun}" if at else f"The supply of {noun}s"
            return ReachError(Code.UNREACHABLE, f"{subject} is out of my reach.", at)
        doing = f"set the {noun} down there" if at_place else f"get at the {noun}"
        sentence = f"I cannot {doing}. {capitalised(what)} is in the way of my {self._tool}."
        return ArmError(Code.UNREACHABLE, sentence, at)
