"""Carries out a script, and holds each step against what the camera shows."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from iglu_clarifier.arm.collisions import Obstacle
from iglu_clarifier.arm.driver import Driver
from iglu_clarifier.arm.failure import ArmError, Code
from iglu_clarifier.arm.hand import Hand
from iglu_clarifier.arm.motions import BlockedError, Motion, Motions
from iglu_clarifier.arm.mover import Mover
from iglu_clarifier.arm.planner import Script
from iglu_clarifier.arm.site import Site
from iglu_clarifier.arm.task import Task, center, counterpart, nudged
from iglu_clarifier.arm.timing import Trajectory
from iglu_clarifier.arm.transfers import Transfer
from iglu_clarifier.english import capitalised
from iglu_clarifier.scene.objects import Block

_HOVER_SECONDS = 1.0
# An object of the held one's colour within so many metres of the tool is that one.
_IN_HAND = 0.08
HOVERED = "I only hovered, and touched nothing."

Problem = Callable[[Sequence[Block]], ArmError | None]


class Build:
    """`tell` hears what the arm is doing."""

    def __init__(
        self,
        motions: Motions,
        driver: Driver,
        mover: Mover,
        hand: Hand,
        site: Site,
        task: Task,
        tell: Callable[[str], None],
    ) -> None:
        self._motions, self._driver, self._mover, self._hand = motions, driver, mover, hand
        self._site, self._task, self._tell, self._arm = site, task, tell, motions.model.arm
        self._standing: list[Block] = []
        # What it has set down, and those of them that the camera is yet to show.
        self._unseen: list[Block] = []

    def run(self, script: Script) -> Iterator[None]:
        """Yields each time that an edit is done."""
        self._standing = list(script.objects)
        # What the goal only remembers cannot be missed afterwards.
        remembered = [block for block in script.objects if not counterpart(block, self._seen())]
        if script.lets_go:
            self._mover.await_leave()
            self._hand.release()
        self._mover.run(script.escape, self._hand.check_hold)
        for transfer in script.transfers:
            if not transfer.is_left_over:
                self._pick(transfer)
                if transfer.operation.kind == "move":
                    yield
            self._place(transfer)
            if not transfer.is_left_over:
                yield
        self._tell("going home")
        self._move(script.go_home)
        self._hand.open(self._motions.fingers.widest if self._motions.fingers else 0.0)
        expected = [block for block in self._standing if block not in remembered]
        if problem := self._watch(lambda seen: self._missing(seen, expected)):
            raise problem

    def hover(self, script: Script) -> None:
        """Only the motions that keep clear of everything, with nothing in the tool."""
        self._standing = list(script.objects)
        self._mover.run(script.escape)
        for transfer in script.transfers:
            for what, down in (("pick", transfer.descend), ("place", transfer.lower)):
                self._tell(f"hovering over the {what} of the {transfer.hold.block.noun}")
                self._travel_to(down[0])
                self._mover.pause(_HOVER_SECONDS)
        self._travel_to(None)
        raise ArmError(Code.UNKNOWN, HOVERED)

    def _pick(self, transfer: Transfer) -> None:
        hold, source = transfer.hold, transfer.hold.block
        self._tell(f"{'fetching a' if hold.is_new else 'picking up the'} {source.noun}")
        self._move(transfer.approach)
        self._mover.await_leave()
        self._hand.open(hold.grasp.opening)
        # Once the tool is over it, an object that is to go may be hidden and no longer shown.
        self._confirm(lambda seen: self._missing(seen, self._under(source)), transfer.descend)
        self._standing = list(transfer.others)
        self._move(transfer.descend, [source], around=[source] * bool(self._motions.fingers))
        self._mover.await_leave()
        self._hand.grip(hold)
        self._unseen = [block for block in self._unseen if block is not source]
        self._move(transfer.lift, known=[source])

    def _place(self, transfer: Transfer) -> None:
        source, target = transfer.hold.block, transfer.target
        stays, self._standing = transfer.operation.after is not None, list(transfer.others)
        self._tell(f"{'setting down' if stays else 'taking away'} the {source.noun}")
        self._move(transfer.carry, known=[source])

        def problem(seen: Sequence[Block]) -> ArmError | None:
            left = not transfer.is_left_over and counterpart(source, self._strangers(seen))
            is_blind = self._motions.fingers is None and self._driver.has_vacuum() is None
            # The cup stays on, since it may be the camera that is wrong.
            if left and is_blind and self._driver.objects() is not None:
                return ArmError(Code.NO_BLOCK, f"I did not get hold of the {source.noun}.")
            return self._missing(seen, self._under(target))

        self._confirm(problem, transfer.lower)
        self._move(transfer.lower, known=[source])
        self._mover.await_leave(self._hand.check_hold)
        self._hand.release()
        self._move(transfer.leave, known=[source, target])
        self._standing += [target] * stays
        self._unseen += [target] * stays

    def _move(
        self, motions: Sequence[Motion], known: Sequence[Block] = (), around: Sequence[Block] = ()
    ) -> None:
        """What is left of each is checked against whatever has changed since the plan.

        The `known` objects are no strangers, and the fingers go `around` some of them.
        """
        for motion in motions:
            watch = partial(self._mind, motion, known, around, checked=[])
            watch()
            self._mover.run([motion], watch)

    def _mind(
        self,
        motion: Motion,
        known: Sequence[Block],
        around: Sequence[Block],
        checked: list[Obstacle],
    ) -> None:
        self._hand.check_hold()
        seen, task = self._seen(), self._task
        new = [block for block in self._strangers(seen) if not counterpart(block, known)]
        new += filter(None, (nudged(block, seen) for block in (*self._standing, *around)))
        cells = tuple(cell for cell in self._driver.obstacles() if cell not in task.blocked)
        changes = [*task.obstacles(new), *replace(task, blocked=cells).unknown_things()]
        if changes and changes != checked:
            checked[:], path = changes, motion.trajectory
            here = np.abs(path.positions - self._mover.posture()).max(axis=1).argmin()
            rest = motion._replace(trajectory=Trajectory(*(part[here:] for part in path)))
            if name := self._motions.in_the_way(rest, changes):
                raise ArmError(Code.SCENE_CHANGED, f"{capitalised(name)} is in my way.")

    def _seen(self) -> Sequence[Block]:
        """Without the object in the tool, which a camera may see there."""
        seen, hold = self._driver.objects(), self._hand.hold
        if seen is None or hold is None:
            return self._task.objects if seen is None else seen
        tool = self._motions.model.pose_at(self._mover.posture())[:3, 3]
        near = (
            b for b in seen if b.color == hold.block.color and math.dist(center(b), tool) < _IN_HAND
        )
        held = [block for block in near if not counterpart(block, [*self._standing, hold.block])]
        return [block for block in seen if block not in held]

    def _strangers(self, seen: Sequence[Block]) -> list[Block]:
        """Not those that it has moved, which are shown in their old places for a while."""
        gone = [op.before for op in self._task.operations if op.before]
        mine = [*self._standing, *(b for b in gone if not self._is_held(b))]
        return [block for block in seen if not counterpart(block, mine)]

    def _is_held(self, block: Block) -> bool:
        return self._hand.hold is not None and bool(counterpart(block, [self._hand.hold.block]))

    def _under(self, block: Block) -> list[Block]:
        body = self._task.body(block)
        below = ((other, self._task.body(other)) for other in self._standing)
        return [
            other
            for other, each in below
            if abs(each.seat - body.bottom) < body.size[2] / 2 and each.overlaps(body)
        ]

    def _missing(self, seen: Sequence[Block], needed: Sequence[Block]) -> ArmError | None:
        self._unseen = [block for block in self._unseen if not counterpart(block, seen)]
        for block in (block for block in needed if not counterpart(block, seen)):
            # What carries another object is judged by that one.
            if any(block in self._under(other) for other in needed):
                continue
            if block not in self._unseen:
                return ArmError(Code.SCENE_CHANGED, f"One {block.noun} has fallen or been moved.")
            return ArmError(Code.BLOCK_DROPPED, f"I do not see the {block.noun} where I put it.")
        return None

    def _watch(self, problem_in: Problem) -> ArmError | None:
        """What is still wrong once the camera has had its time."""
        end = self._driver.now() + self._arm.look_timeout
        while (problem := problem_in(self._seen())) and self._driver.now() < end:
            self._mover.wait()
            self._hand.check_hold()
        return problem

    def _confirm(self, problem_in: Problem, next_motions: Sequence[Motion]) -> None:
        """The arm itself may hide what it has set down, so it looks again from home."""
        problem = self._watch(problem_in)
        if problem and problem.code is Code.BLOCK_DROPPED:
            self._travel_to(None)
            if not (problem := self._watch(problem_in)):
                self._travel_to(next_motions[0])
        if problem:
            raise problem

    def _travel_to(self, motion: Motion | None) -> None:
        """To where that motion starts, or else home."""
        end = motion.trajectory.positions[0] if motion else self._motions.model.home
        held = self._hand.hold.held(self._task) if self._hand.hold else None
        obstacles: list[Obstacle] = [
            *self._task.obstacles(self._standing),
            *self._task.unknown_things(),
            *self._site.obstacles(),
        ]
        try:
            way = self._motions.travel(
                self._mover.posture(), end, obstacles, self._hand.position, held
            )
        except BlockedError as error:
            sentence = f"{capitalised(str(error) or 'my own arm')} is in my way."
            raise ArmError(Code.UNREACHABLE, sentence) from error
        self._move(way)
