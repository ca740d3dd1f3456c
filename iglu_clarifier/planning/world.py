"""Everything but the words that a program's result depends on."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from iglu_clarifier.scene.geometry import COMPASS, Spot, reverse
from iglu_clarifier.scene.grid import Cell, Point
from iglu_clarifier.scene.grid_space import GridSpace, IgluSpace
from iglu_clarifier.scene.identity import is_same_size
from iglu_clarifier.scene.objects import IGLU, Block, Scene
from iglu_clarifier.scene.operation import Operations
from iglu_clarifier.scene.space import Space
from iglu_clarifier.scene.vocabulary import CUBE, Vocabulary, built_in
from iglu_clarifier.settings import Settings


@dataclass(frozen=True, eq=False)
class World:
    """It alone reads the scene's `world`, `stock` and `gravity`, and opens the space for them."""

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
    # `speaker` or `robot`, once the speaker has said whose a bare "left" is.
    whose_left: str | None = None
    # The place that the speaker points at.
    there: Point | None = None
    # Whether anything that the last build did not touch has changed since.
    meddled_with: bool = False
    # The builds that were taken back, with the one that "redo" would do first at the end.
    undone: tuple[Operations, ...] = ()
    # The cells in which the robot has said that it cannot work, with its reason if it gave one.
    barred: Mapping[Cell, str] = field(default_factory=dict)

    @cached_property
    def items(self) -> dict[int, Block]:
        keys = self.keys or range(len(self.scene.blocks))
        return {key: b.with_key(key) for key, b in zip(keys, self.scene.blocks, strict=True)}

    @cached_property
    def space(self) -> Space:
        """The objects in their places. Copy it before changing it."""
        space = self._open_space()
        space.barred = self.barred
        return space

    def _open_space(self) -> Space:
        if not self.scene.in_metres:
            kind = IgluSpace if self.has_feeder else GridSpace
            return kind(self.scene, self.vocabulary, self.items.values())
        from iglu_clarifier.scene.table_space import TableSpace  # It imports NumPy.

        return TableSpace(self.scene, self.vocabulary, self.items.values(), self.settings)

    @property
    def gravity(self) -> bool:
        """Whether a plan must leave every object supported, after each of its steps."""
        chosen = self.settings.gravity
        return self.space.is_table or (self.scene.world != IGLU if chosen is None else chosen)

    @property
    def has_feeder(self) -> bool:
        return self.settings.stock == "feeder"

    @property
    def facing(self) -> Spot:
        return COMPASS[self.turned_to or self.settings.facing]

    @property
    def robot_facing(self) -> Spot:
        return COMPASS.get(self.settings.robot_facing, COMPASS[self.settings.facing])

    @property
    def has_two_lefts(self) -> bool:
        """Whether speaker and robot face each other, and the speaker has not taken a side."""
        return self.turned_to is None and self.robot_facing == reverse(self.facing)

    def after(self, operations: Operations) -> World:
        """The world as these operations would leave it."""
        scene = self.scene.with_blocks(self.space.after(operations).items.values())
        return replace(self, scene=scene, keys=tuple(block.key for block in scene.blocks))

    def supplies(self, block: Block) -> bool:
        """Whether the robot can fetch an object like this: a feeder has cubes of one size."""
        usual = (self.scene.cell_size,) * 3
        return self.has_feeder and block.shape == CUBE and is_same_size(block.size or usual, usual)
