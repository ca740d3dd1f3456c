"""The table as it is believed to be."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.scene.grid import Cell
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.table import Table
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
    # Objects that have vanished. They may be covered, or may have been taken away.
    hidden: frozenset[Block] = frozenset()
    vocabulary: Vocabulary = field(default_factory=built_in)
    # Those of the hidden objects that vanished less than `blocks.memory` ago.
    awaited: frozenset[Block] = frozenset()

    @property
    def table(self) -> Table:
        return Table(self.scene, self.hidden, self.obstacles)

    @cached_property
    def shown(self) -> Scene:
        """The scene for displays and robots, without what has been out of sight for long."""
        return self.table.without(self.hidden - self.awaited).scene

    def detection_of(self, block: Block) -> Detection | None:
        return self.detections.get(block.id or block.cell)
