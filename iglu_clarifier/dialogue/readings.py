"""Ways to understand an utterance, pooled where they come to the same result."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from iglu_clarifier.dialogue.requests import FULL_FIT, Fit
from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Gap
from iglu_clarifier.planning.interpreter import interpret
from iglu_clarifier.planning.plan import Plan, Referents
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.grid import Point

Result = Plan | Gap | s.Signal | s.Inquiry


@dataclass(frozen=True)
class Reading:
    """One way to understand what was said, and its result in the scene."""

    probability: float
    result: Result = s.UNKNOWN
    program: s.Program | None = None
    # The worst of the command's and its answers'.
    fit: Fit = FULL_FIT
    # Whether it carries on the open or the last command, and whether it replaces the last build.
    continues: bool = False
    corrects: bool = False
    # What "it" and "there" meant when the command was said.
    referents: Referents = field(default_factory=Referents)
    there: Point | None = None
    # Whether the dialogue had to guess, as between two steps that a correction fits.
    guessed: bool = False
    # What its read-back begins with.
    lead: str = ""

    @property
    def is_assumed(self) -> bool:
        """Whether its plan is read back, however sure the models are."""
        plan = self.result
        doubted = isinstance(plan, Plan) and (plan.assumptions or plan.obstacles or plan.is_final)
        return self.guessed or bool(doubted)

    def is_among(self, plans: frozenset[Plan]) -> bool:
        return isinstance(self.result, Plan) and any(map(self.result.is_like, plans))

    def in_world(self, world: World) -> World:
        return world if self.there is None else replace(world, there=self.there)

    def run(self, world: World) -> Reading:
        if self.program is None:
            return self
        result = interpret(self.program, self.in_world(world), self.referents, self.corrects)
        return replace(self, result=result)


@dataclass(frozen=True)
class Outcome:
    """Readings that agree, likeliest first."""

    readings: tuple[Reading, ...]

    @property
    def first(self) -> Reading:
        return self.readings[0]

    @property
    def result(self) -> Result:
        return self.first.result

    @property
    def confidence(self) -> float:
        return min(1.0, sum(reading.probability for reading in self.readings))


def pool_by_result(readings: Iterable[Reading]) -> list[Outcome]:
    """At least one outcome, the most confident first."""
    pools: dict[object, list[Reading]] = {}
    for reading in sorted(readings, key=lambda reading: -reading.probability):
        result = reading.result
        key = (result.cause, result.units) if isinstance(result, Gap) else result
        pools.setdefault(key, []).append(reading)
    outcomes = [Outcome(tuple(pool)) for pool in pools.values()]
    outcomes.sort(key=lambda outcome: -outcome.confidence)
    return outcomes or [Outcome((Reading(0.0),))]
