"""Readings that people often mean, where the program of their words has no plan.

"The purple block" may be a purple column, and eight blocks "around" one are its whole ring.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from iglu_clarifier.dialogue.readings import Reading
from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.planning.world import World

# Only likely readings are bent, and each variant gets this share of their probability.
_LIKELY, _SHARE = 0.1, 0.02
_MOST_READINGS = 2
_UNITS = ("column", "line", "group")
_OTHER_RING = {"around": "surrounding", "surrounding": "around"}
_PLACE_MISFITS = (Cause.ANCHOR, Cause.HEADING, Cause.OFF_GRID, Cause.OCCUPIED, Cause.SIDE)


def near_readings(readings: Iterable[Reading], world: World) -> Iterator[Reading]:
    """Those that have a plan. They go beyond the words, so they are always read back."""
    likely = [r for r in readings if r.probability >= _LIKELY and isinstance(r.result, Gap)]
    for reading in sorted(likely, key=lambda each: -each.probability)[:_MOST_READINGS]:
        gap, probability = reading.result, reading.probability * _SHARE
        assert isinstance(gap, Gap)
        for old, new, count in (*_other_blocks(gap), *_other_places(gap), *_other_color(gap)):
            program = s.substitute(reading.program, old, new)
            near = replace(reading, probability=probability, program=program, guessed=True)
            near = replace(near, is_near=True).run(world)
            plan = near.result
            if isinstance(plan, Plan) and count in (None, _added(plan)):
                yield near


# A part of the program, what takes its place, and how many blocks the plan must then add.
_Change = tuple[object, object, int | None]


def _other_blocks(gap: Gap) -> Iterator[_Change]:
    words = gap.subject
    if not isinstance(words, s.Select) or words.bound or words.namely:
        return
    if gap.cause is Cause.MISSING and words.unit:
        others = (unit for unit in _UNITS if unit != words.unit)
        yield from ((words, replace(words, unit=unit), None) for unit in others)
        yield words, replace(words, unit=None, unit_size=None), None
    if gap.cause is not Cause.SEVERAL or words.unit:
        return
    if words.quantifier == "the" and len({spot[:2] for u in gap.units for spot in u}) == 1:
        yield words, replace(words, unit="column"), None
    if isinstance(size := words.quantifier, int):
        for unit in _UNITS:
            yield words, replace(words, quantifier="the", unit=unit, unit_size=size), None


def _other_places(gap: Gap) -> Iterator[_Change]:
    step = gap.step
    if not isinstance(step, s.Place) or gap.cause not in _PLACE_MISFITS:
        return
    if not isinstance(step.size, tuple) or len(step.size) > 1 or gap.number:
        return
    # They may have counted what fills the place.
    where = step.location
    filled = replace(step, shape=None, size=s.ENOUGH, heading=None)
    yield step, filled, step.size[0]
    if isinstance(where, s.Nearby) and (other := _OTHER_RING.get(where.word)):
        yield step, replace(filled, location=replace(where, word=other)), step.size[0]


def _other_color(gap: Gap) -> Iterator[_Change]:
    """With no block placed before, "the same colour" is that of the block beside it."""
    if (
        gap.cause is Cause.COLOR
        and isinstance(step := gap.step, s.Place)
        and step.color == s.PREVIOUS
    ):
        yield step, replace(step, color=s.MATCHING), None


def _added(plan: Plan) -> int:
    return sum(operation.kind == "add" for operation in plan.operations)
