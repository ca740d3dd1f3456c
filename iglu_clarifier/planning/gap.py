"""Why a program has no plan in a scene, with the evidence."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Literal

from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.tree import holds
from iglu_clarifier.scene.geometry import Spot, Unit
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.vocabulary import BLOCK, CUBE

Category = Literal[
    "complete",
    "color",
    "number",
    "position",
    "direction",
    "which_block",
    "block_missing",
    "impossible",
    "other",
]


class Cause(Enum):
    """Each with its category, and the kind of answer that a reader is told to expect."""

    COLOR = "no colour was given", "color", "color"
    NUMBER = "no number was given", "number", "number"
    DISTANCE = "a distance is less than half a cell", "number", "number"
    ANGLE = "no angle was given, or none that a grid has", "number", ""
    POSITION = "no place was given, or several fit", "position", "position"
    SIDE = "the side of the reference is open", "direction", "direction"
    HEADING = "the way that a shape runs is open", "direction", "direction"
    VIEWPOINT = "left may be the speaker's or the robot's", "direction", ""
    SEVERAL = "several blocks fit", "which_block", "which"
    ANCHOR = "several of the named blocks could take the new ones", "which_block", "which"
    UNNAMED = "no block was named", "which_block", "which"
    MISSING = "no block fits", "block_missing", "which"
    TOO_FEW = "fewer blocks fit than were named", "block_missing", "which"
    SHORT = "the table has too few blocks of that kind", "block_missing", "number"
    GONE = "an object that was asked about is no longer there", "block_missing", "which"
    OCCUPIED = "a cell is taken", "impossible", "position"
    OFF_GRID = "a cell is off the grid", "impossible", "position"
    TOO_MANY = "the grid cannot hold that many blocks", "impossible", "number"
    UNSUPPORTED = "a new block would have nothing under it", "impossible", "position"
    LOAD_BEARING = "a block to remove carries another", "impossible", "which"
    UNSTACKABLE = "nothing can stand on the object beneath", "impossible", "position"
    HOLDS_NOTHING = "an object is no container", "impossible", "position"
    IMMOVABLE = "an object is fixed, or out of reach", "impossible", "which"
    NO_ROOM = "there is no room in a container, or to set one aside", "impossible", "position"
    ENCLOSED = "the gripper cannot get at an object", "impossible", "position"
    CRAMPED = "the gripper has no room at a place", "impossible", "position"
    IRREVERSIBLE = "the table has changed too much to undo a build", "impossible", "position"
    TOPPLES = "a stack would tip over", "impossible", "position"
    UNEVEN = "two supports differ in height", "impossible", "position"
    NO_SPAN = "an object would not reach from one support to the other", "impossible", "position"
    NO_CONTAINER = "there are fewer containers than groups", "impossible", ""
    UPRIGHT = "an object would have to be tilted", "impossible", ""
    NEEDS_METRES = "it cannot be done in whole cells", "impossible", ""
    NO_LINE = "some blocks are no tower and no row", "other", ""
    NOT_MOVED = "the robot has not moved that object", "other", ""
    NO_CHANGE = "the scene would stay as it is", "other", ""
    UNKNOWN_ACTION = "the language lacks the action", "other", ""
    NO_PAST = "there is nothing to undo or to repeat", "other", ""

    def __init__(self, meaning: str, category: Category, asks_for: str) -> None:
        self.meaning, self.category, self.asks_for = meaning, category, asks_for


@dataclass(frozen=True)
class Gap:
    cause: Cause
    step: s.Step
    # The words at fault, where they are a part of the step.
    subject: s.Selection | s.Area | None = None
    # What fits equally well, what was found, or the cell in the way.
    units: tuple[Unit, ...] = ()
    # The objects of each unit, at that step.
    objects: tuple[tuple[Block, ...], ...] = ()
    # Their keys. An object that an earlier step would add has none yet, and is left out.
    keys: tuple[tuple[int, ...], ...] = ()
    # The directions, colours or sizes that are possible.
    options: tuple[str, ...] = ()
    # How many of `units` are wanted.
    wanted: int = 1
    # For words that nothing fits: whether there are objects of their colour and shape at all.
    kind_exists: bool = False
    # Earlier steps had changed the scene, so the evidence may not be visible yet.
    after_edits: bool = False
    # From 0: the side of a rectangle or cube that has no direction, or the end of a span at fault.
    side: int = 0
    # The step's place in the program, from 0.
    number: int = 0
    # Where the speaker looked, at that step.
    facing: Spot = (0, 1, 0)

    @property
    def colors(self) -> tuple[str, ...]:
        """That of the first object of each unit; "" for an empty place."""
        return tuple(blocks[0].color if blocks else "" for blocks in self.objects)

    @property
    def lacks_shape(self) -> bool:
        """Whether there are too few of a thing that is no plain block."""
        return self.cause is Cause.SHORT and self.options[1] not in (BLOCK, CUBE)

    @property
    def is_dead_end(self) -> bool:
        """Whether the words contradict the scene, and do not merely leave something open."""
        return self.category in ("block_missing", "impossible", "other")

    @property
    def category(self) -> Category:
        selections = (node for node in s.walk(self.step) if isinstance(node, s.Select))
        if self.cause is Cause.POSITION and any(holds(each, self.subject) for each in selections):
            return "which_block"  # As in "the block in the corner".
        return self.cause.category


class GapFound(Exception):  # noqa: N818 - a result that unwinds the interpreter, not an error
    def __init__(self, gap: Gap) -> None:
        super().__init__(gap.cause.meaning)
        self.gap = gap
