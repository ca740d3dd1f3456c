"""What tells a plan from others that would be read back in the same words."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from iglu_clarifier.dialogue.describing.directions import Directions
from iglu_clarifier.dialogue.describing.naming import Namer
from iglu_clarifier.english import capitalised, with_article
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.operation import Operation


def difference(plan: Plan, rivals: Sequence[Plan], world: World, directions: Directions) -> str:
    """Sentences that are true of `plan` and of none of `rivals`. Empty if it only does less."""
    own, others = _facts(plan, world, directions), [_facts(r, world, directions) for r in rivals]
    told = []
    while others := [facts for facts in others if own - facts]:
        fact = min(sorted(own), key=lambda fact: sum(fact in facts for facts in others))
        told.append(fact)
        others = [facts for facts in others if fact in facts]
    return " ".join(told)


def _facts(plan: Plan, world: World, directions: Directions) -> set[str]:
    was = Namer(world.space, directions)
    will_be = replace(was, space=world.space.after(plan.operations))

    def facts_of(operation: Operation) -> Iterator[str]:
        block = operation.block
        if operation.before:
            yield f"I take the {block.noun} {was.exactly(was.space.spots[block.key])}."
        if operation.after:
            place = will_be.exactly(will_be.space.spots[block.key])
            yield f"{capitalised(with_article(block.noun))} ends up {place}."
        if degrees := round(math.degrees(operation.turn)):
            yield f"The {block.noun} turns by {degrees} degrees."

    return {fact for operation in plan.operations for fact in facts_of(operation)}
