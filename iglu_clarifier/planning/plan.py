"""A plan: operations on objects that have identities, and what later words may point back to."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from iglu_clarifier.scene.geometry import Spot
from iglu_clarifier.scene.identity import same_place
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.operation import Operation, Operations

# In radians.
_SAME_TURN = 0.15


class Mention(NamedTuple):
    """An object where it was last seen or, with no key, a place."""

    key: int | None
    spot: Spot


@dataclass(frozen=True)
class Referents:
    """What the words that point back mean, after a step."""

    # "It" and "them": what the step placed, moved or removed.
    touched: tuple[Mention, ...] = ()
    # "Where it was": the objects that the step took up, in the spots that they had.
    vacated: tuple[Mention, ...] = ()
    # "The same": what it was measured from.
    reference: tuple[Mention, ...] = ()
    # "First", "last" and "new": the keys of what the command has set down, in order.
    placed: tuple[int, ...] = ()
    # "The other one" is none of these.
    spoken_of: frozenset[int] = frozenset()
    # "Further" and "the opposite side".
    way: Spot | None = None
    # "Another one".
    color: str | None = None
    shape: str | None = None
    # Whether other things have been spoken of since, so that "it" is a guess.
    vague: bool = False


# The forms of blocks that stay about where they were.
IN_PLACE = ("apart", "inverted", "turned")


class Form(NamedTuple):
    """What some objects make together, where their places alone would not tell."""

    # A figure's name, `staggered`, `bridge`, `group`, `apart`, `inverted`, `turned`, or one such
    # as `sorted tower`.
    name: str
    keys: tuple[int, ...]
    # For a figure: the ways in which its rows run, and in which they follow each other.
    across: Spot | None = None
    rising: Spot | None = None
    # For a turn: radians anticlockwise.
    angle: float = 0.0


@dataclass(frozen=True)
class Plan:
    """Two plans are equal if the robot would do the same."""

    # In an order that one gripper can run. An object that is parked on the way has two.
    steps: Operations
    # The net change, with one operation for each object.
    operations: Operations = field(compare=False)
    referents: Referents = field(compare=False)
    # How many earlier builds it takes back, and what "undo" would then have to take back.
    undoes: int = field(default=0, compare=False)
    build: Operations = field(default=(), compare=False)
    # What was taken for granted, as sentences that may be empty. With any, the plan is read back.
    assumptions: tuple[str, ...] = field(default=(), compare=False)
    # The keys of objects that are moved only because they were in the way.
    set_aside: frozenset[int] = field(default=frozenset(), compare=False)
    # Where the speaker looks from now on, if that has changed.
    facing: str | None = None
    # What is moved aside and put back, to make room for the gripper. With any, it is read back.
    obstacles: tuple[Block, ...] = field(default=(), compare=False)
    # Whether it takes away an object that the robot could not fetch again.
    is_final: bool = field(default=False, compare=False)
    forms: tuple[Form, ...] = field(default=(), compare=False)
    # How many of the builds that were taken back it does again.
    redoes: int = field(default=0, compare=False)

    def applies_to(self, items: Mapping[int, Block]) -> bool:
        """Whether its objects are where it takes them from, and its new ones are not there yet."""
        return all(_alike(items.get(op.key), op.before) for op in self.operations)

    def is_like(self, other: Plan) -> bool:
        """Equal but for a camera's jitter."""
        return len(self.steps) == len(other.steps) and all(
            _alike(a.before, b.before) and _alike(a.after, b.after) and _turns_alike(a, b)
            for a, b in zip(self.steps, other.steps, strict=True)
        )


def _turns_alike(a: Operation, b: Operation) -> bool:
    """Only a turn on the spot is judged, since a camera is unsure of a cube's yaw."""
    stays = a.before and a.after and same_place(a.before, a.after)
    return not stays or abs(math.remainder(a.turn - b.turn, math.pi)) < _SAME_TURN


def _alike(a: Block | None, b: Block | None) -> bool:
    if a is None or b is None:
        return a is b
    return (a.color, a.shape, a.id) == (b.color, b.shape, b.id) and same_place(a, b)
