"""A plan as a person would say it. The words that led to it play no part."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from iglu_clarifier.dialogue.describing.clauses import Clauses
from iglu_clarifier.dialogue.describing.directions import Directions
from iglu_clarifier.dialogue.describing.naming import Namer, tally
from iglu_clarifier.dialogue.describing.structures import (
    Clause,
)
from iglu_clarifier.english import counted, listed
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.planning.world import World

# With "Shall I?", a read-back has at most 40.
MOST_WORDS = 38
# Past this many operations, only counts are given.
_MOST_DESCRIBED = 150


def summary(plan: Plan, world: World, directions: Directions, most_words: int = MOST_WORDS) -> str:
    """Such as "Stack green, yellow and red, from the bottom, in the middle.".

    If that is too long, it gives rough places, then only the names of shapes, and then only counts.
    """
    after = world.space.after(plan.operations)
    was, will_be = Namer(world.space, directions), Namer(after, directions)
    for brevity in range(3) if len(plan.operations) <= _MOST_DESCRIBED else ():
        text = _joined(list(Clauses(plan, was, will_be, brevity)))
        if len(text.split()) <= most_words:
            return text
    text = _joined(list(_counts(plan, was, will_be, True)))
    return (
        text
        if len(text.split()) <= most_words
        else _joined(list(_counts(plan, was, will_be, False)))
    )


def _joined(clauses: Sequence[Clause]) -> str:
    sentences = []
    for verb, alike in groupby(clauses, key=lambda clause: clause[0]):
        parts = [rest for _, rest in alike]
        is_plain = not any("," in part or " and " in part for part in parts)
        sentences.append(f"{verb} {listed(parts, 'and') if is_plain else '; '.join(parts)}.")
    return " ".join(sentences)


def _counts(plan: Plan, was: Namer, will_be: Namer, by_kind: bool) -> Iterator[Clause]:
    for verb, kind in (("Remove", "take away"), ("Move", "move"), ("Place", "add")):
        if operations := [op for op in plan.operations if op.kind == kind]:
            namer, blocks = was if kind == "take away" else will_be, [op.block for op in operations]
            regions = {namer.region(namer.space.spots[op.key]) for op in operations}
            where = f" {regions.pop()}" if by_kind and len(regions) == 1 else ""
            is_all = kind != "add" and len(blocks) == len(was.space.items) > 2
            what = tally(blocks) if by_kind and not is_all else counted(len(blocks), "block")
            where = f" to places{where}" if kind == "move" and where else where
            yield verb, f"{'all ' * is_all}{what}{where}"
