"""The verifier's examples: the parser's right pairs, and altered ones."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from iglu_clarifier.models.readers.context import ParserContext
from iglu_clarifier.research.training.example import Example
from iglu_clarifier.research.training.negatives.judged import Judged
from iglu_clarifier.research.training.negatives.programs import ProgramNegatives
from iglu_clarifier.research.training.negatives.words import WordNegatives
from iglu_clarifier.research.training.parser_data import vary
from iglu_clarifier.research.training.speech_noise import transcribed

_TRANSCRIBED, _PADDED, _JOINED = 0.2, 0.12, 0.04
_ACTIONS = ("place", "move", "remove", "replace", "swap", "gather", "turn", "sort", "resize")
# Words with these meanings call for no plan at all.
_NO_PLAN = ("none", "later", "either", "cancel", "do")
_LONG, _TRIES = 14, 6


def judged_pairs(
    examples: Sequence[Example], non_commands: Sequence[str], rng: random.Random
) -> list[Judged]:
    """Each example as it is, and once altered."""
    right = [
        Judged.right(
            context, transcribed(text, rng) if rng.random() < _TRANSCRIBED else text, program
        )
        for context, text, program in examples
        if program != "none"
    ]
    commands = [
        pair
        for pair in right
        if pair.program[0] in _ACTIONS and len(pair.words) < _LONG and None not in pair.word_marks
    ]
    negatives, pairs = WordNegatives(rng, commands, non_commands), []
    programs = ProgramNegatives(rng, commands)
    for pair in right:
        is_command = pair.program[0] in _ACTIONS
        ways = negatives.ways | programs.ways
        ways |= programs.ways_of_revisions if pair.program[0] == "instead" else {}
        if is_command and rng.random() < _JOINED:
            pair = negatives.joined(pair)
        if is_command and rng.random() < _PADDED:
            pair = negatives.padded(pair)
        pairs.append(pair)
        if pair.program[0] not in (*_NO_PLAN, "unknown", "stop"):
            tried = (way(pair) for way in rng.choices(list(ways), list(ways.values()), k=_TRIES))
            pairs += islice(filter(None, tried), 1)
    for context, text, program in examples:
        shown = ParserContext.read(context)
        if program == "none" and shown.kind not in ("", "built"):
            pairs.append(Judged.wrong(context, text, "yes"))
            made_up = programs.revised(Judged.right(context, text, " ".join(shown.program)))
            pairs[-1:] = [made_up] if made_up and rng.random() < 0.6 else pairs[-1:]
    return pairs


def misread_pair(example: Example, rng: random.Random) -> Judged:
    """It gets a context as often as right pairs do, or its lack of one would give it away."""
    shown = ParserContext.read(example.context)
    is_built = rng.random() < {"": 0.2, "confirm": 0.45}.get(shown.kind, 0)
    if is_built and not example.program.startswith(("yes", "also")):
        shown = replace(shown, kind="built")
    shown = replace(shown, table=shown.table or rng.random() < 0.2)
    return Judged.wrong(*vary(example._replace(context=str(shown)), rng))
