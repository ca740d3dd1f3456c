"""Runs a program for each binding of its words to objects, and finds the choice that matters."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from iglu_clarifier.language.syntax import Rotate
from iglu_clarifier.language.tree import holds
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import Spot

# Runs the binding that takes these options, and returns its world and its gap, if it has one.
Read = Callable[[Sequence[int]], tuple[Workspace, Gap | None]]


@dataclass
class Alternatives:
    read: Read
    # How many more may be run. After that it asks, even if those tried so far agree.
    budget: int

    def outcome(self) -> Workspace | Gap:
        return self._agreed(0, *self.read(()))

    def _agreed(self, turn: int, work: Workspace, gap: Gap | None) -> Workspace | Gap:
        """The result that the bindings share which choose as `world` did before fork `turn`.

        Where they differ, it is the gap of the first fork that makes the difference.
        """
        if turn == len(work.forks):
            return gap or work
        count, fork = work.forks[turn]
        earlier = [*work.script, *[0] * turn][:turn]
        outcome = self._agreed(turn + 1, work, gap)
        for option in range(1, count):
            if self.budget == 0:
                return fork
            self.budget -= 1
            other = self._agreed(turn + 1, *self.read([*earlier, option]))
            if _rules_out(outcome, fork):
                outcome = other
            elif not _rules_out(other, fork) and not _alike(outcome, other):
                return fork
        return outcome


def _rules_out(outcome: Workspace | Gap, fork: Gap) -> bool:
    """In "the green on the red block", a red block that carries no green one is not meant."""
    if isinstance(outcome, Workspace) or outcome.cause is not Cause.MISSING:
        return False
    return holds(outcome.subject, fork.subject)


def _look(work: Workspace) -> dict[Spot, object]:
    """What a person would see, to whom two blocks of one colour and shape are the same."""
    turns = any(isinstance(step, Rotate) for step in work.steps)
    items = work.space.items.items()
    return {spot: (block.color, block.shape, turns and block.yaw) for spot, block in items}


def _alike(one: Workspace | Gap, other: Workspace | Gap) -> bool:
    if isinstance(one, Workspace):
        return isinstance(other, Workspace) and _look(one) == _look(other)
    if isinstance(other, Workspace) or one.cause is not other.cause or one.step is not other.step:
        return False
    # Where no binding has room, it does not matter which was meant.
    return one.cause in (Cause.OCCUPIED, Cause.OFF_GRID) or one == other
