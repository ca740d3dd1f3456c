"""Everything but the words that a program's result depends on."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from iglu_clarifier.scene.geometry import COMPASS, Spot
from iglu_clarifier.scene.grid import Point
from iglu_clarifier.scene.grid_space import GridSpace
from iglu_clarifier.scene.identity import is_same_size
from iglu_clarifier.scene.objects import IGLU, Block, Scene
from iglu_clarifier.scene.operation import Operations
from iglu_clarifier.scene.space import Item, Space
from iglu_clarifier.scene.vocabulary import CUBE, Vocabulary, built_in
from iglu_clarifier.settings import Settings


@dataclass(frozen=True, eq=False)
class Stage:
    scene: Scene
    settings: Settings = field(default_factory=Settings)
    vocabulary: Vocabulary = field(default_factory=built_in)
    # One for each of the scene's blocks. With none, they are numbered from 0.
    keys: tuple[int, ...] = ()
    # No object has ever had this key, or a higher one.
    next_key: int = 0
    # The earlier builds, oldest first, and how many of the last nobody has changed anything since.
    builds: tuple[Operations, ...] = ()
    undisturbed: int = 0
    # Where the speaker looks, if they have said that they moved.
    turned_to: str | None = None
    # The place that the speaker points at.
    there: Point | None = None
    # Whether anything that the last build did not touch has changed since.
    meddled_with: bool = False

    @cached_property
    def items(self) -> dict[int, Item]:
        keys = self.keys or range(len(self.scene.blocks))
        return {key: Item(key, block) for key, block in zip(keys, self.scene.blocks, strict=True)}

    @cached_property
    def space(self) -> Space:
        """Copy it before changing it."""
        if not self.scene.in_metres:
            return GridSpace(self.scene, self.vocabulary, self.items.values())
        from iglu_clarifier.scene.table_space import TableSpace  # It imports NumPy.

        return TableSpace(self.scene, self.vocabulary, self.items.values(), self.settings)

    @property
    def facing(self) -> Spot:
        return COMPASS[self.turned_to or self.settings.facing]

    @property
    def has_feeder(self) -> bool:
        return self.settings.stock == "feeder"

    @property
    def is_real_table(self) -> bool:
        """There nothing floats, and people think of left and right before north and south."""
        return self.scene.in_metres or not self.has_feeder

    @property
    def gravity(self) -> bool:
        chosen = self.settings.gravity
        return self.is_real_table or (self.scene.world != IGLU if chosen is None else chosen)

    def supplies(self, block: Block) -> bool:
        """Whether the robot can fetch an object like this: a feeder has cubes of one size."""
        usual = (self.scene.cell_size,) * 3
        return self.has_feeder and block.shape == CUBE and is_same_size(block.size or usual, usual)
