"""The generator's training pairs."""

from __future__ import annotations

import random
from collections.abc import Sequence

from iglu_clarifier.models.bart.prompts import generator_input, generator_target
from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.research.training.augment import random_palette, recolor_scene, recolor_text
from iglu_clarifier.research.training.recipe import Pair
from iglu_clarifier.scene.description import describe

# Most rows are clear and teach little each, so an epoch takes the next share of them.
_CLEAR_ROWS_PER_UNCLEAR = 2.5
_RECOLORED_SHARE = 0.5
_FALLBACK_QUESTION = "Could you say that another way?"


def generator_epochs(
    rows: Sequence[Row], epochs: int, input_format: str, seed: int
) -> list[list[Pair]]:
    """Each epoch has every unclear row, and clear rows in rotation."""
    rng = random.Random(seed)
    unclear = [row for row in rows if row.unclear]
    clear = [row for row in rows if not row.unclear]
    rng.shuffle(clear)
    share = min(len(clear), round(len(unclear) * _CLEAR_ROWS_PER_UNCLEAR))
    return [
        [
            _pair(row, input_format, rng)
            for row in unclear + [clear[(epoch * share + i) % len(clear)] for i in range(share)]
        ]
        for epoch in range(epochs)
    ]


def pairs_of(rows: Sequence[Row], input_format: str, seed: int) -> list[Pair]:
    rng = random.Random(seed)
    return [_pair(row, input_format, rng) for row in rows]


def _pair(row: Row, input_format: str, rng: random.Random) -> Pair:
    scene, command, question = row.scene, row.command, row.question or _FALLBACK_QUESTION
    if rng.random() < _RECOLORED_SHARE:
        palette = random_palette(rng, command, question)
        scene = recolor_scene(scene, palette)
        command, question = recolor_text(command, palette), recolor_text(question, palette)
    return Pair(
        generator_input(input_format, describe(scene), command),
        generator_target(question if row.unclear else None),
    )
