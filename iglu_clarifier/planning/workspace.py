"""A copy of the world that one binding of a program changes, as its steps run."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause, Gap, GapFound
from iglu_clarifier.planning.plan import Form, Mention, Referents
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.geometry import COMPASS, Spot, Unit, add, reverse, vector
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.space import Space

# In cells. A length that is this near a whole number of them is taken for it.
_ROUNDING = 0.05


@dataclass
class Workspace:
    world: World
    space: Space
    facing: Spot
    steps: tuple[s.Step, ...]
    step: s.Step
    referents: Referents
    next_key: int
    # The objects as they stood once any earlier builds had been taken back, and how many were.
    base: dict[int, Block]
    undone: int = 0
    redone: int = 0
    edited: bool = False
    # The keys that this command has set down on purpose, and those that were only in its way.
    placed: list[int] = field(default_factory=list)
    set_aside: set[int] = field(default_factory=set)
    # The keys of originals, which must not be taken as stock for their own copy.
    kept: set[int] = field(default_factory=set)
    # The keys of what this step has taken something off.
    left_behind: frozenset[int] = frozenset()
    assumptions: list[str] = field(default_factory=list)
    forms: list[Form] = field(default_factory=list)
    # The figure that was last laid out, before its objects are known.
    drawn: Form | None = None
    # Where the middle of what was last laid out should be, and how far off it may find room.
    seeking: tuple[Spot, float] | None = None
    # Along how many axes a structure that should touch has gaps, and whether there is such a one.
    loosened: int = 0
    is_tight: bool = False
    lasting_facing: Spot | None = None
    # What this step has taken up, and from where.
    lifted_from: tuple[Mention, ...] = ()
    # The step that last filled or emptied each spot.
    authors: dict[Spot, s.Step] = field(default_factory=dict)
    # By the identity of each selection, the keys of the units that it stood for.
    selected: dict[int, tuple[tuple[int, ...], ...]] = field(default_factory=dict)
    # The same for the selections that were settled before their step lifted anything.
    settled: dict[int, tuple[tuple[int, ...], ...]] = field(default_factory=dict)
    # An ambiguity with more options than this is asked about without trying them.
    max_options: int = 1
    # Which option this binding takes at each ambiguity; past the end, the first.
    script: Sequence[int] = ()
    # The ambiguities met so far: how many options each had, and the gap that would ask about it.
    forks: list[tuple[int, Gap]] = field(default_factory=list)

    @property
    def speaker_facing(self) -> Spot:
        """Where the speaker looks, whoever's left the step is in."""
        return self.lasting_facing or self.world.facing

    def way(self, offset: s.Offset) -> Spot:
        total: Spot = (0, 0, 0)
        for distance, direction in offset.strides:
            way = self._direction(direction)
            total = add(total, way, self.cells(distance, whole=bool(way[2])))
        return total

    def cells(self, distance: s.Distance, whole: bool = False) -> float:
        """On a grid, and wherever it must be `whole`, a length is rounded to cells."""
        if not isinstance(distance, s.Length):
            return 1 if distance is None else distance
        size = self.space.cell_size
        exact = distance.amount * s.METRES.get(distance.unit, size) / size
        if not (self.space.snaps or whole):
            return exact
        if (rounded := round(exact)) == 0:
            raise self.stuck(Cause.DISTANCE)
        if abs(exact - rounded) > _ROUNDING:
            self.assume(f"That falls between cells, which are {100 * size:g} cm.")
        return rounded

    def _direction(self, word: str) -> Spot:
        last = self.referents.way
        if word in ("further", "opposite") and last is not None:
            return last if word == "further" else reverse(last)
        if word in (s.OPEN, "further", "opposite"):
            cause = Cause.HEADING if isinstance(self.step, s.Shift) else Cause.SIDE
            raise self.stuck(cause, options=tuple(COMPASS))
        if word in ("forward", "backward"):
            self.assume()
        return vector(word, self.facing)

    def assume(self, sentence: str = "") -> None:
        self.assumptions.append(sentence)

    def mentions(self, spots: Iterable[Spot]) -> tuple[Mention, ...]:
        items = self.space.items
        return tuple(Mention(items[spot].key if spot in items else None, spot) for spot in spots)

    def locate(self, mentions: Iterable[Mention]) -> Unit:
        spots = self.space.spots
        return tuple(spot if key is None else spots.get(key, spot) for key, spot in mentions)

    def remember(self, **referents: Any) -> None:
        self.referents = replace(self.referents, **referents)

    def gap(self, cause: Cause, units: Iterable[Unit] = (), **evidence: Any) -> Gap:
        units, items = tuple(units), self.space.items
        objects = tuple(tuple(items[spot] for spot in unit if spot in items) for unit in units)
        keys = tuple(tuple(b.key for b in unit if b.key in self.world.items) for unit in objects)
        number = next(n for n, step in enumerate(self.steps) if step is self.step)
        evidence = {"objects": objects, "after_edits": self.edited, "number": number, **evidence}
        return Gap(cause, self.step, units=units, keys=keys, facing=self.facing, **evidence)

    def stuck(self, cause: Cause, units: Iterable[Unit] = (), **evidence: Any) -> GapFound:
        return GapFound(self.gap(cause, units, **evidence))

    def blocked(self, spot: Spot) -> GapFound:
        if not self.space.in_reach(spot):
            return self.stuck(Cause.OFF_GRID, [(spot,)])
        return self.stuck(Cause.OCCUPIED, [(self.space.occupant(spot) or spot,)])

    def choose(self, count: int, gap: Gap) -> int:
        """This binding's choice among `count` options that fit equally well."""
        if count == 1:
            return 0
        if count > self.max_options:
            raise GapFound(gap)
        turn = len(self.forks)
        self.forks.append((count, gap))
        return self.script[turn] if turn < len(self.script) else 0
