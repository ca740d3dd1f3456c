"""Why a program has no plan in a scene, with the evidence."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Literal

from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.tree import holds
from iglu_clarifier.scene.geometry import Spot, Unit
from iglu_clarifier.scene.objects import Block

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
    COLOR = "no colour was given"
    NUMBER = "no number was given"
    POSITION = "no place was given, or several fit"
    SIDE = "the side of the reference is open"
    HEADING = "the way that a shape runs is open"
    SEVERAL = "several blocks fit"
    ANCHOR = "several of the named blocks could take the new ones"
    UNNAMED = "no block was named"
    MISSING = "no block fits"
    TOO_FEW = "fewer blocks fit than were named"
    OCCUPIED = "a cell is taken"
    OFF_GRID = "a cell is off the grid"
    TOO_MANY = "the grid cannot hold that many blocks"
    UNSUPPORTED = "a new block would have nothing under it"
    LOAD_BEARING = "a block to remove carries another"
    NO_CHANGE = "the scene would stay as it is"
    DISTANCE = "a distance is less than half a cell"
    SHORT = "the table has too few blocks of that kind"
    GONE = "an object that was asked about is no longer there"
    UNSTACKABLE = "nothing can stand on the object beneath"
    HOLDS_NOTHING = "an object is no container"
    IMMOVABLE = "an object is fixed, or out of reach"
    NO_ROOM = "there is no room in a container, or to set something aside"
    ENCLOSED = "the gripper cannot get at an object"
    CRAMPED = "the gripper has no room at a place"
    UNKNOWN_ACTION = "the language lacks the action"
    NO_PAST = "there is nothing to undo or to repeat"
    IRREVERSIBLE = "the table has changed too much to undo a build"


_CATEGORIES: dict[Category, tuple[Cause, ...]] = {
    "color": (Cause.COLOR,),
    "number": (Cause.NUMBER, Cause.DISTANCE),
    "position": (Cause.POSITION,),
    "direction": (Cause.SIDE, Cause.HEADING),
    "which_block": (Cause.SEVERAL, Cause.ANCHOR, Cause.UNNAMED),
    "block_missing": (Cause.MISSING, Cause.TOO_FEW, Cause.SHORT, Cause.GONE),
    "impossible": (
        Cause.OCCUPIED,
        Cause.OFF_GRID,
        Cause.TOO_MANY,
        Cause.UNSUPPORTED,
        Cause.LOAD_BEARING,
        Cause.UNSTACKABLE,
        Cause.HOLDS_NOTHING,
        Cause.IMMOVABLE,
        Cause.NO_ROOM,
        Cause.ENCLOSED,
        Cause.CRAMPED,
        Cause.IRREVERSIBLE,
    ),
    "other": (Cause.NO_CHANGE, Cause.UNKNOWN_ACTION, Cause.NO_PAST),
}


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
    def is_dead_end(self) -> bool:
        """Whether the words contradict the scene, and do not merely leave something open."""
        return self.category in ("block_missing", "impossible", "other")

    @property
    def category(self) -> Category:
        selections = (node for node in s.walk(self.step) if isinstance(node, s.Select))
        if self.cause is Cause.POSITION and any(holds(each, self.subject) for each in selections):
            return "which_block"  # As in "the block in the corner".
        return next(name for name, causes in _CATEGORIES.items() if self.cause in causes)


class GapFound(Exception):  # noqa: N818 - a result that unwinds the interpreter, not an error
    def __init__(self, gap: Gap) -> None:
        super().__init__(gap.cause.value)
        self.gap = gap
