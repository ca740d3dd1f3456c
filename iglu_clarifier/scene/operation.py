"""What a robot does to one object: add it, move it or take it away."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from iglu_clarifier.scene.objects import Block, Edit, Edits, Scene
from iglu_clarifier.scene.vocabulary import Vocabulary, built_in


@dataclass(frozen=True)
class Operation:
    """What becomes of one object. It has no `before` if it is new, and no `after` if it goes."""

    before: Block | None
    after: Block | None

    @property
    def kind(self) -> Literal["add", "take away", "move"]:
        return "add" if self.before is None else "take away" if self.after is None else "move"

    @property
    def block(self) -> Block:
        """The object where it ends or, if it is taken away, where it was."""
        block = self.after or self.before
        assert block is not None
        return block

    @property
    def turn(self) -> float:
        """Radians anticlockwise, the shorter way round."""
        if self.before is None or self.after is None:
            return 0.0
        return math.remainder((self.after.yaw or 0.0) - (self.before.yaw or 0.0), math.tau)

    @property
    def key(self) -> int:
        return self.block.key


Operations = tuple[Operation, ...]


def as_edits(
    operations: Iterable[Operation], scene: Scene, names: Vocabulary | None = None
) -> Edits:
    """The public form of a plan, in which a move is a `remove` and then at once a `place`."""
    edits = []
    for operation in operations:
        if operation.before is not None:
            edits.append(Edit.of("remove", operation.before))
        if operation.after is not None:
            edits.append(Edit.of("place", operation.after))
    if scene.in_metres:
        return tuple(replace(edit, size=scene.size_of(edit, names or built_in())) for edit in edits)
    return tuple(edits)


def net_change(steps: Iterable[Operation]) -> Operations:
    """One operation for each object, from where it began to where it ends."""
    found: dict[int, Operation] = {}
    for step in steps:
        found[step.key] = Operation(found.get(step.key, step).before, step.after)
    return tuple(found.values())
