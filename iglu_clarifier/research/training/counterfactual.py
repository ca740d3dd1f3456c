"""The same command in two scenes: with the blocks that it names, and without them.

IGLU alone has too few such cases for the generator to learn to read the Map Description.
"""

from __future__ import annotations

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.models.bart.prompts import generator_input, generator_target
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.interpreter import interpret
from iglu_clarifier.planning.world import World
from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.research.training.augment import random_palette, recolor_scene, recolor_text
from iglu_clarifier.research.training.recipe import Pair
from iglu_clarifier.scene.description import describe_colors
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.vocabulary import COLORS
from iglu_clarifier.settings import BENCHMARK

# The shortest commands are taken, since they show the contrast best.
_PAIRS = 700
_QUESTION = "There are no {} blocks."
_DRILL_COMMANDS = 160
# How many colours the description has, and for how many examples.
_DRILL = ((2, 960), (3, 480), (6, 480))
_FLOATING_SHARE = 0.7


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
        gap = interpret(program, World(scene, BENCHMARK))
        if scene != row.scene and isinstance(gap, Gap) and gap.cause is Cause.MISSING:
            question = _QUESTION.format(color)
            yield replace(row, scene=scene, unclear=True, question=question)


def drill_epochs(twins: Sequence[Row], seed: int) -> list[list[Pair]]:
    """Commands that name one colour, under descriptions that grow from that colour to all six.

    Among noisy rows and whole descriptions, the link from "no green blocks" to "the green blocks"
    is too faint to be found in a few hundred steps.
    """
    rng = random.Random(seed)
    simple = [
        (row.command, named[0]) for row in twins if len(named := _colors_in(row.command)) == 1
    ]
    return [
        [_drill_pair(*rng.choice(simple[:_DRILL_COMMANDS]), shown, rng) for _ in range(size)]
        for shown, size in _DRILL
        if simple
    ]


def _colors_in(command: str) -> list[str]:
    return [color for color in COLORS if color in words_of(command)]


def _drill_pair(command: str, color: str, shown: int, rng: random.Random) -> Pair:
    palette = random_palette(rng, command)
    command, color = recolor_text(command, palette), palette[color]
    others = rng.sample([other for other in COLORS if other != color], shown - 1)
    counts = {
        name: rng.choice([0, rng.randint(1, 9)]) for name in COLORS if name in (color, *others)
    }
    blocks = [
        Block(COLORS.index(name), 0, z + lift, name)
        for name, count in counts.items()
        for lift in [int(rng.random() < _FLOATING_SHARE)]
        for z in range(count)
    ]
    description = describe_colors(Scene(blocks, (21, 1, 10)), list(counts))
    question = None if counts[color] else _QUESTION.format(color)
    return Pair(generator_input("md+command", description, command), generator_target(question))
