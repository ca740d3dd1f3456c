"""The syntax tree of what an utterance means. `str` of any node is its one spelling."""

from __future__ import annotations

from dataclasses import dataclass

from iglu_clarifier.language.phrases import (
    ENOUGH as ENOUGH,
    MATCHING as MATCHING,
    METRES as METRES,
    OPEN as OPEN,
    PREVIOUS as PREVIOUS,
    WHATEVER as WHATEVER,
    Area as Area,
    At as At,
    Blocks as Blocks,
    Distance as Distance,
    Heading as Heading,
    Length as Length,
    Limit as Limit,
    Link as Link,
    Location as Location,
    Nearby as Nearby,
    Offset as Offset,
    Pronoun as Pronoun,
    Quality as Quality,
    Relative as Relative,
    Select as Select,
    Selection as Selection,
    Side as Side,
    Size as Size,
    size_words,
    spelled,
)
from iglu_clarifier.language.tree import substitute as substitute, walk as walk

IT = Blocks((Pronoun("it"),))
# What stands in a colour's place and names none.
NO_COLOR = (OPEN, MATCHING, PREVIOUS, WHATEVER)
# `tight`, `spaced` or the gap. With none, only walls, rectangles and figures touch.
Spacing = str | Length | None


def _spacing_words(spacing: Spacing) -> str | None:
    return f"gaps {spacing}" if isinstance(spacing, Length) else spacing


@dataclass(frozen=True)
class Face:
    direction: str

    def __str__(self) -> str:
        return f"face {self.direction}"


@dataclass(frozen=True)
class Stand:
    side: str

    def __str__(self) -> str:
        return f"stand {self.side}"


@dataclass(frozen=True)
class Place:
    shape: str | None
    size: Size
    color: str
    location: Location
    heading: Heading | None = None
    limit: Limit | None = None
    sparing: Blocks | Area | None = None
    noun: str | None = None
    figure: str | None = None
    spacing: Spacing = None
    # The colours that follow `color`, over and over, and whether they go `layered` or `striped`.
    then: tuple[str, ...] = ()
    pattern: str | None = None

    def __str__(self) -> str:
        form = (_spacing_words(self.spacing), self.shape, self.figure and f"figure {self.figure}")
        colors = " then ".join((self.color, *self.then))
        where = (
            self.location,
            self.heading,
            self.limit,
            self.sparing and f"sparing {self.sparing}",
        )
        return spelled(
            "place", *form, size_words(self.size), colors, self.pattern, self.noun, *where
        )


@dataclass(frozen=True)
class Remove:
    blocks: Blocks

    def __str__(self) -> str:
        return f"remove {self.blocks}"


@dataclass(frozen=True)
class Replace:
    blocks: Blocks
    color: str
    # With none, each new object has the shape of the old one.
    noun: str | None = None

    def __str__(self) -> str:
        return spelled("replace", self.blocks, "with", self.color, self.noun)


@dataclass(frozen=True)
class Move:
    blocks: Blocks
    location: Location

    def __str__(self) -> str:
        return f"move {self.blocks} to {self.location}"


@dataclass(frozen=True)
class Shift:
    blocks: Blocks
    offset: Offset | None

    def __str__(self) -> str:
        return f"move {self.blocks} by {self.offset or OPEN}"


@dataclass(frozen=True)
class Swap:
    blocks: Blocks
    others: Blocks | None = None

    def __str__(self) -> str:
        return spelled("swap", self.blocks, self.others and f"with {self.others}")


@dataclass(frozen=True)
class Gather:
    blocks: Blocks
    shape: str
    location: Location | None = None
    heading: Heading | None = None
    spacing: Spacing = None
    # The rank of those that come first.
    order: str | None = None

    def __str__(self) -> str:
        form = (_spacing_words(self.spacing), self.shape, self.order and f"sorted {self.order}")
        return spelled("gather", self.blocks, *form, self.location, self.heading)


@dataclass(frozen=True)
class Copy:
    blocks: Blocks
    location: Location
    color: str | None = None
    noun: str | None = None

    def __str__(self) -> str:
        material = self.color and spelled("with", self.color, self.noun)
        return spelled("copy", self.blocks, "to", self.location, material)


@dataclass(frozen=True)
class Mirror:
    blocks: Blocks
    offset: Offset | None
    # In the middle of the table, and not in the blocks' own side.
    across: bool = False

    def __str__(self) -> str:
        return spelled("mirror", self.blocks, "across" * self.across, "by", self.offset or OPEN)


@dataclass(frozen=True)
class Rotate:
    blocks: Blocks
    # `by`, `toward`, `parallel`, `crosswise`, `straight` or `upright`.
    how: str
    # The degrees, or what it is to point at or line up with. None with `by` is an open slot.
    goal: int | Offset | Blocks | Area | None = None
    sense: str | None = None

    def __str__(self) -> str:
        angle = OPEN if self.goal is None else f"{self.goal} degrees"
        goal = angle if self.how == "by" else self.goal
        return spelled("turn", self.blocks, self.how, goal, self.sense)


@dataclass(frozen=True)
class Sort:
    blocks: Blocks
    # `color`, `shape` or `size`.
    by: str
    shape: str | None = None
    location: Location | None = None

    def __str__(self) -> str:
        return spelled("sort", self.blocks, "by", self.by, self.shape, self.location)


@dataclass(frozen=True)
class Dismantle:
    blocks: Blocks

    def __str__(self) -> str:
        return f"dismantle {self.blocks}"


@dataclass(frozen=True)
class Invert:
    blocks: Blocks

    def __str__(self) -> str:
        return f"invert {self.blocks}"


@dataclass(frozen=True)
class Resize:
    blocks: Blocks
    # A number of blocks, `half`, `double`, `?`, or the blocks to draw level with.
    size: int | str | Blocks

    def __str__(self) -> str:
        level = "level" if isinstance(self.size, Blocks) else None
        return spelled("resize", self.blocks, "to", level, self.size)


@dataclass(frozen=True)
class Extend:
    blocks: Blocks
    size: int | str
    # With none, the colours go on as they began.
    color: str | None = None
    heading: Heading | None = None

    def __str__(self) -> str:
        return spelled("extend", self.blocks, "by", self.size, self.color, self.heading)


@dataclass(frozen=True)
class Fill:
    blocks: Blocks
    color: str | None = None

    def __str__(self) -> str:
        return spelled("fill", self.blocks, self.color and f"with {self.color}")


@dataclass(frozen=True)
class Restore:
    """Puts these objects back where they were before the robot last moved them."""

    blocks: Blocks

    def __str__(self) -> str:
        return f"restore {self.blocks}"


@dataclass(frozen=True)
class Redo:
    builds: int = 1

    def __str__(self) -> str:
        return "redo" if self.builds == 1 else f"redo {self.builds}"


@dataclass(frozen=True)
class Undo:
    # None is every build that is remembered.
    builds: int | None = 1

    def __str__(self) -> str:
        return {1: "undo", None: "undo everything"}.get(self.builds, f"undo {self.builds}")


@dataclass(frozen=True)
class Answer:
    """Some parts of a step, without the step."""

    correction: bool = False
    shape: str | None = None
    size: Size | None = None
    color: str | None = None
    location: Location | None = None
    heading: Heading | None = None
    pick: Selection | None = None
    # The colour that was wrong, which tells the step that a correction is for.
    was: str | None = None

    @property
    def fragment(self) -> str:
        return spelled(
            self.shape,
            self.size and f"{size_words(self.size)} blocks",
            self.color,
            self.location,
            self.heading,
            self.pick and f"pick {self.pick}",
        )

    def __str__(self) -> str:
        word = "instead" if self.correction else "answer"
        return spelled(word, self.fragment, self.was and f"was {self.was}")


@dataclass(frozen=True)
class Again:
    """The step before, once more, with these changes."""

    changes: Answer

    def __str__(self) -> str:
        return spelled("again", self.changes.fragment)


@dataclass(frozen=True)
class Repeat:
    times: int

    def __str__(self) -> str:
        return f"repeat {self.times}"


@dataclass(frozen=True)
class Do:
    """Something that the language cannot say, done to these blocks."""

    blocks: Blocks

    def __str__(self) -> str:
        return f"do {self.blocks}"


OnStructures = Dismantle | Invert | Resize | Extend | Fill
Moving = Move | Shift | Swap | Gather | Rotate | Sort | Restore
OnBlocks = Remove | Replace | Copy | Mirror | Moving | OnStructures | Do
Step = Face | Stand | Place | OnBlocks | Undo | Redo | Again | Repeat


@dataclass(frozen=True)
class Program:
    steps: tuple[Step, ...]

    @property
    def actions(self) -> list[Step]:
        """The steps that do more than turn the speaker."""
        return [step for step in self.steps if not isinstance(step, Face | Stand)]

    def __str__(self) -> str:
        return " ; ".join(map(str, self.steps))


@dataclass(frozen=True)
class Revision:
    """Steps that take the place of the command under discussion or, with `adds`, follow it."""

    program: Program
    adds: bool = False

    def __str__(self) -> str:
        return f"{'also' if self.adds else 'instead'} {self.program}"


@dataclass(frozen=True)
class Chosen:
    """One of the answers that were offered, counted from 1."""

    number: int

    def __str__(self) -> str:
        return f"choice {self.number}"


@dataclass(frozen=True)
class Inquiry:
    """A question to the robot, such as `count` or `locate`."""

    word: str
    blocks: Blocks
    # For `whether`.
    location: Location | None = None

    def __str__(self) -> str:
        return spelled(self.word, self.blocks, self.location and f"is {self.location}")


@dataclass(frozen=True)
class Signal:
    """A meaning of one word, such as `none`, `yes` or `stop`."""

    word: str
    # For `help`: what the robot is asked whether it can do.
    topic: str | None = None

    def __str__(self) -> str:
        return spelled(self.word, self.topic)


Meaning = Program | Revision | Chosen | Answer | Inquiry | Signal

UNKNOWN, NONE, YES, NO, STOP, CANCEL, LATER = map(
    Signal, ("unknown", "none", "yes", "no", "stop", "cancel", "later")
)
