"""What a goal asks for, and the objects on the table. Every block has its pose and size."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from iglu_clarifier.arm.collisions import Obstacle
from iglu_clarifier.scene.body import Body
from iglu_clarifier.scene.frame import GridFrame, Point
from iglu_clarifier.scene.grid import Cell, cell_center
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.operation import Operations
from iglu_clarifier.scene.vocabulary import Thing, Vocabulary

# An object is in a place if it is within this share of its shortest side.
_IN_PLACE = 0.4
# Metres and radians. A smaller change is a camera's noise.
_NUDGED, _TURNED = 0.004, 0.15


@dataclass(frozen=True)
class Task:
    frame: GridFrame
    things: Vocabulary
    objects: tuple[Block, ...]
    operations: Operations
    # Cells that hold something that is no block.
    blocked: tuple[Cell, ...] = ()

    def body(self, block: Block) -> Body:
        return Body.of(block, self.things.things.get(block.shape, Thing()), self.frame.cell_size)

    def obstacles(self, blocks: Iterable[Block]) -> list[Obstacle]:
        return [Obstacle(f"the {block.noun}", self.body(block)) for block in blocks]

    def unknown_things(self) -> list[Obstacle]:
        side = self.frame.cell_size
        bodies = (
            Body(cell_center(c, side), (side, side, side), 0.0, Thing()) for c in self.blocked
        )
        return [Obstacle("something that I do not recognise", body) for body in bodies]


def center(block: Block) -> Point:
    assert block.position is not None
    return block.position


def counterpart(block: Block, others: Sequence[Block]) -> Block | None:
    """The nearest of its colour, if that is in its place."""

    def apart(other: Block) -> float:
        return math.dist(center(other), center(block))

    assert block.size is not None
    most = _IN_PLACE * min(block.size)
    alike = (other for other in others if other.color == block.color and apart(other) < most)
    return min(alike, key=apart, default=None)


def nudged(block: Block, seen: Sequence[Block]) -> Block | None:
    """As it lies now, if it has been pushed or turned a little."""
    if (now := counterpart(block, seen)) is None:
        return None
    turn = math.remainder((now.yaw or 0.0) - (block.yaw or 0.0), math.pi / 2)
    if math.dist(center(now)[:2], center(block)[:2]) < _NUDGED and abs(turn) < _TURNED:
        return None
    return block.posed((*center(now)[:2], center(block)[2]), (block.yaw or 0.0) + turn)
