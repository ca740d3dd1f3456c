"""The table as it is believed to be."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from iglu_clarifier.perception.intake import Detection
from iglu_clarifier.scene.grid import Cell
from iglu_clarifier.scene.objects import Block, Edit, Edits, Scene
from iglu_clarifier.scene.vocabulary import Vocabulary, built_in


@dataclass(frozen=True)
class View:
    # It includes the hidden objects.
    scene: Scene
    # How each object was last seen, by its id or else its cell. The ids are those for the robot.
    detections: Mapping[object, Detection]
    # Why each other detection was left out.
    rejected: tuple[str, ...]
    # Seconds on the supervisor's clock.
    stamp: float
    # Cells that hold something of no known colour.
    obstacles: frozenset[Cell] = frozenset()
    # Objects that vanished a short while ago. They may be covered, or may have been taken away.
    hidden: frozenset[Block] = frozenset()
    vocabulary: Vocabulary = field(default_factory=built_in)

    @cached_property
    def in_sight(self) -> Scene:
        """The scene as it is if the hidden objects have been taken away."""
        return self.scene.with_blocks(b for b in self.scene.blocks if b not in self.hidden)

    def detection_of(self, item: Block | Edit) -> Detection | None:
        """None for a block that is yet to come from the feeder."""
        if self.scene.in_metres:
            return self.detections.get(item.id)
        is_new = isinstance(item, Edit) and item.op == "place"
        return None if is_new else self.detections.get(item.cell)

    def obstacles_to(self, plan: Edits) -> tuple[Cell, ...]:
        """Those where a block is to go, or that stand on one that is to go away."""
        cells = ((edit.x, edit.y, edit.z + (edit.op == "remove")) for edit in plan)
        return tuple(cell for cell in cells if cell in self.obstacles)
