"""A scene with what a camera cannot be sure of."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from iglu_clarifier.scene.grid import Cell
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.operation import Operation


@dataclass(frozen=True)
class Table:
    scene: Scene = field(default_factory=Scene)
    # Objects of the scene that are out of sight. They may be covered, or may have been taken away.
    hidden: frozenset[Block] = frozenset()
    # Cells that hold something of no known colour.
    obstacles: frozenset[Cell] = frozenset()

    def without(self, blocks: frozenset[Block]) -> Table:
        """As it is if those of these objects that are hidden have been taken away."""
        if not (gone := blocks & self.hidden):
            return self
        scene = self.scene.with_blocks(block for block in self.scene.blocks if block not in gone)
        return replace(self, scene=scene, hidden=self.hidden - gone)

    def obstacles_to(self, steps: Iterable[Operation]) -> tuple[Cell, ...]:
        """Those where an object is to go, or that stand on one that is to be picked up."""
        ends = ((block, up) for step in steps for block, up in ((step.before, 1), (step.after, 0)))
        cells = ((block.x, block.y, block.z + up) for block, up in ends if block)
        return tuple(cell for cell in cells if cell in self.obstacles)
