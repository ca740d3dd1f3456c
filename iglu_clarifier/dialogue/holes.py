"""The typed values that a question offers, and the hole in a command that each one fills.

A gap is the hole. What fills it is known when it is offered, so no model reads it and nothing is
guessed. Answers in a person's own words go to a reader instead.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from iglu_clarifier.dialogue.editing.objects import UnusableError, with_pick
from iglu_clarifier.dialogue.editing.parts import with_cells, with_color, with_size
from iglu_clarifier.dialogue.editing.places import (
    with_heading,
    with_location,
    with_open_way,
    with_ranks,
)
from iglu_clarifier.dialogue.readings import Reading
from iglu_clarifier.dialogue.revising import bind_picked, is_unclear_edit
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import is_spellable
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.planning.world import World


class Filling(ABC):
    @abstractmethod
    def into(self, step: s.Step, gap: Gap | None) -> s.Step:
        """The step with this in its hole. Raises UnusableError if it has none of this type."""


@dataclass(frozen=True)
class Color(Filling):
    """Of what is to be placed."""

    name: str

    def into(self, step: s.Step, gap: Gap | None) -> s.Step:
        if isinstance(step, s.Extend | s.Fill):
            return replace(step, color=self.name)
        if isinstance(step, s.Place) and step.then and gap and gap.cause is Cause.SHORT:
            lacking = gap.options[0].replace(" ", "_")
            first, *then = (self.name if c == lacking else c for c in (step.color, *step.then))
            return replace(step, color=first, then=tuple(then))
        if isinstance(step, s.Mirror | s.Resize) and gap and gap.cause is Cause.SHORT:
            raise UnusableError
        return with_color(step, self.name)


@dataclass(frozen=True)
class Thing(Filling):
    """What to use in place of an object that there is none of."""

    color: str
    shape: str

    def into(self, step: s.Step, gap: Gap | None) -> s.Step:
        if not isinstance(step, s.Place | s.Replace | s.Copy):
            raise UnusableError
        return replace(step, color=self.color, noun=self.shape)


@dataclass(frozen=True)
class Number(Filling):
    """Of blocks or, for a distance that is too short, of cells."""

    value: int

    def into(self, step: s.Step, gap: Gap | None) -> s.Step:
        if isinstance(step, s.Resize | s.Extend) and not (gap and gap.cause is Cause.DISTANCE):
            return replace(step, size=self.value)
        if gap is None or gap.cause is not Cause.DISTANCE:
            return with_size(step, gap, (self.value,))
        return with_cells(step, self.value)


@dataclass(frozen=True)
class Place(Filling):
    location: s.Location

    def into(self, step: s.Step, gap: Gap | None) -> s.Step:
        return with_location(step, gap, self.location)


@dataclass(frozen=True)
class PartOfPlace(Filling):
    """One of the cells that a place has room in."""

    ranks: tuple[str, ...]

    def into(self, step: s.Step, gap: Gap | None) -> s.Step:
        return with_ranks(step, self.ranks)


@dataclass(frozen=True)
class Direction(Filling):
    name: str

    def into(self, step: s.Step, gap: Gap | None) -> s.Step:
        heading = s.Heading("going", (s.Offset.toward(self.name),))
        if isinstance(step, s.Extend):
            return replace(step, heading=heading)
        if isinstance(step, s.Rotate):
            return s.Rotate(step.blocks, "toward", heading.ways[0])
        return with_heading(step, gap, heading)


@dataclass(frozen=True)
class Angle(Filling):
    degrees: int

    def into(self, step: s.Step, gap: Gap | None) -> s.Step:
        if not isinstance(step, s.Rotate):
            raise UnusableError
        return s.Rotate(step.blocks, "by", self.degrees, step.sense)


@dataclass(frozen=True)
class Viewpoint(Filling):
    """Whose left is meant: the `speaker`'s or the `robot`'s. It is about the whole command."""

    whose: str

    def into(self, step: s.Step, gap: Gap | None) -> s.Step:
        return step


@dataclass(frozen=True)
class Objects(Filling):
    """Some of those that fit. The selection is bound to their keys, where they have any."""

    selection: s.Select

    def into(self, step: s.Step, gap: Gap | None) -> s.Step:
        return with_pick(step, gap, self.selection)


@dataclass(frozen=True)
class OfColor(Filling):
    """As many objects as were named, but of this colour."""

    name: str

    def into(self, step: s.Step, gap: Gap | None) -> s.Step:
        quantifier = gap.subject.quantifier if gap and isinstance(gap.subject, s.Select) else "the"
        return with_pick(step, gap, s.Select(quantifier, colors=(self.name,)))


@dataclass(frozen=True)
class Reopened(Filling):
    """After a "no": makes a hole of a part that was wrong, so that it is asked for."""

    part: Literal["color", "number", "place", "direction", "objects"]

    def into(self, step: s.Step, gap: Gap | None) -> s.Step:
        match self.part:
            case "color":
                return with_color(step, s.OPEN)
            case "number":
                return with_size(step, None, s.OPEN)
            case "place":
                return with_location(step, None, s.At(None))
            case "direction":
                return with_open_way(step)
            case "objects":
                return with_pick(step, None, s.Pronoun(s.OPEN))


def filled(earlier: Reading, filling: Filling, asked: World, world: World) -> Reading | None:
    """`earlier` with its hole filled, run on `world`. None unless just one step has such a hole.

    `asked` is the table as it was when the question was put.
    """
    if isinstance(filling, Viewpoint):
        return replace(earlier, whose_left=filling.whose, continues=True).run(world)
    result, programs = earlier.result, list(_programs(earlier, filling))
    if len(programs) != 1:
        return None
    program, referents = programs[0], earlier.referents
    guessed = earlier.guessed or is_unclear_edit(earlier, program, world)
    if isinstance(result, Plan):  # "The other one" is none of those that the plan names.
        referents = replace(referents, spoken_of=result.referents.spoken_of)
    elif isinstance(result, Gap):
        program = bind_picked(program, result, earlier, asked)
    return replace(
        earlier, program=program, guessed=guessed, referents=referents, continues=True
    ).run(world)


def _programs(reading: Reading, filling: Filling) -> Iterator[s.Program]:
    program, gap = reading.program, reading.result if isinstance(reading.result, Gap) else None
    for step in () if program is None else [gap.step] if gap else program.actions:
        with suppress(UnusableError):
            # A verdict shows its program, so the language must be able to say it.
            if program and is_spellable(
                new := s.substitute(program, step, filling.into(step, gap))
            ):
                yield new
