"""All that can happen to a dialogue. `dialogue.respond` takes each of them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from iglu_clarifier.scene.grid import Point
from iglu_clarifier.scene.pointing import Pointing
from iglu_clarifier.scene.table import Table

Status = Literal["succeeded", "failed", "rejected", "cancelled", "lost"]


@dataclass(frozen=True)
class Words:
    """A command, an answer, a correction or none of them."""

    text: str
    pointing: Pointing | None = None
    # Whether they were said before the open question was put, and so are no "yes" to it.
    early: bool = False
    # Whether they were typed to the robot, and so cannot be meant for someone else.
    typed: bool = False
    # Whether a recogniser was unsure of them. Nothing is then built without a further "yes".
    doubtful: bool = False


@dataclass(frozen=True)
class Call:
    """A command with prepared answers, from a program. It stands apart from the spoken dialogue."""

    command: str
    answers: tuple[str, ...] = ()
    # The bank ids to rank; None stands for the whole bank.
    candidates: tuple[str, ...] | None = None
    # Whether a plan that it ends in goes to the robot, and so becomes the last build.
    executes: bool = False


@dataclass(frozen=True)
class Click:
    # None cancels those before it: one could not be placed, or words have used them.
    point: Point | None
    time: float


@dataclass(frozen=True)
class TableChanged:
    table: Table


@dataclass(frozen=True)
class GoalEnded:
    status: Status


@dataclass(frozen=True)
class Timeout:
    """Nobody has spoken for long."""


@dataclass(frozen=True)
class Stop:
    """Someone has stopped the robot."""


@dataclass(frozen=True)
class WordsLost:
    """Something was said and never judged. It may have been "no", or a new command."""


# These get a verdict, and may need the models for it. The others change the state at once.
Spoken = Words | Call
Happening = Click | TableChanged | GoalEnded | Timeout | Stop | WordsLost
