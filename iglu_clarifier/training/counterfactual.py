"""The same command in two scenes: with the blocks that it names, and without them.

IGLU alone has too few such cases for the generator to learn to read the Map Description.
"""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping
from dataclasses import replace

from iglu_clarifier.core.command import words_of
from iglu_clarifier.core.program import syntax as s
from iglu_clarifier.core.program.gap import Cause, Gap
from iglu_clarifier.core.program.interpreter import Setting, interpret
from iglu_clarifier.core.program.reader import read_program
from iglu_clarifier.core.scene import COLORS
from iglu_clarifier.formats.iglu import Row
from iglu_clarifier.training.augment import recolor_scene

# Short commands show the contrast best.
_PAIRS = 700


def counterfactual_rows(programs: Mapping[Row, str], seed: int) -> list[Row]:
    """Clear rows, each followed by its unclear twin."""
    rng, twins = random.Random(seed), []
    for row in sorted(programs, key=lambda row: len(row.command)):
        if not row.unclear and (options := list(_twins(row, programs[row], rng))):
            twins += [row, rng.choice(options)]
        if len(twins) == 2 * _PAIRS:
            break
    return twins


def _twins(row: Row, text: str, rng: random.Random) -> Iterator[Row]:
    program, words = read_program(text), words_of(row.command)
    unnamed = [color for color in COLORS if color not in words]
    for color in COLORS:
        if not isinstance(program, s.Program) or color not in words or not unnamed:
            continue
        scene = recolor_scene(row.scene, {c: c for c in COLORS} | {color: rng.choice(unnamed)})
        gap = interpret(program, scene, Setting())
        if scene != row.scene and isinstance(gap, Gap) and gap.cause is Cause.MISSING:
            question = f"There are no {color} blocks. Which blocks do you mean?"
            yield replace(row, scene=scene, unclear=True, question=question)
