"""The verifier's examples: the parser's right pairs, altered ones, and the parser's mistakes."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from tqdm import tqdm

from iglu_clarifier.errors import InputError
from iglu_clarifier.language.slots import fill_slots
from iglu_clarifier.models.protocols import Parse, Parser
from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.research.training.augment import vary_meaning
from iglu_clarifier.research.training.negatives.judged import Judged
from iglu_clarifier.research.training.negatives.programs import ProgramNegatives
from iglu_clarifier.research.training.negatives.words import WordNegatives
from iglu_clarifier.research.training.parser_data import Example, built_by
from iglu_clarifier.research.training.speech_noise import transcribed
from iglu_clarifier.scene.vocabulary import built_in

_TRANSCRIBED, _PADDED, _JOINED = 0.2, 0.12, 0.04
_ACTIONS = ("place", "move", "remove", "replace", "swap", "gather")
# Words with these meanings call for no plan at all.
_NO_PLAN = ("none", "later", "either", "cancel", "do")
_LONG, _TRIES = 14, 6
_AT_ONCE = 64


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
    ways = negatives.ways | ProgramNegatives(rng, commands).ways
    for pair in right:
        is_command = pair.program[0] in _ACTIONS and not pair.context
        if is_command and rng.random() < _JOINED:
            pair = negatives.joined(pair)
        if is_command and rng.random() < _PADDED:
            pair = negatives.padded(pair)
        pairs.append(pair)
        if pair.program[0] not in (*_NO_PLAN, "unknown", "stop"):
            tried = (way(pair) for way in rng.choices(list(ways), list(ways.values()), k=_TRIES))
            pairs += islice(filter(None, tried), 1)
    for context, text, program in examples:
        if program == "none" and context:
            answer = "yes" if context == "confirm" else " ".join(rng.choice(right).program)
            pairs.append(Judged.wrong(context, text, answer))
    return pairs


def parsers_attempts(
    parser: Parser, rows: Sequence[Row], examples: Sequence[Example]
) -> list[Judged]:
    """Its own candidates, where a built world or a label says whether they are right."""
    agreed = {fill_slots(row.command, built_in()).text: row for row in rows if row.agreed}
    traps = [each for each in examples if each.program.split()[0] in (*_NO_PLAN, "unknown")]
    requests = [*(Parse("", text) for text in agreed), *(Parse(c, text) for c, text, _ in traps)]
    found: list[Judged] = []
    for start in tqdm(range(0, len(requests), _AT_ONCE), "parsing", unit="batch"):
        batch = requests[start : start + _AT_ONCE]
        for n, (asked, parsing) in enumerate(zip(batch, parser.parse(batch), strict=True), start):
            programs = [program for program, _ in parsing.candidates]
            if n < len(agreed):
                found += _on_row(asked.text, agreed[asked.text], programs)
            else:
                bold = (
                    p
                    for p in programs
                    if p.startswith((*_ACTIONS, "answer", "yes")) and "?" not in p
                )
                found += [Judged.wrong(asked.context, asked.text, program) for program in bold][:1]
    return found


def _on_row(text: str, row: Row, programs: Sequence[str]) -> Iterator[Judged]:
    """The likeliest that builds the row's world, and the likeliest that builds another."""
    first: dict[bool, str] = {}
    for program in programs:
        try:
            if (scene := built_by(program, row.scene)) is not None:
                first.setdefault(scene == row.built, program)
        except InputError:
            continue
    # An unlikely candidate may well be right by luck.
    if programs and first.get(True) == programs[0]:
        yield Judged.right("", text, programs[0])
    if False in first:
        yield Judged.wrong("", text, first[False])


def varied(pair: Judged, rng: random.Random) -> Judged:
    text, program = vary_meaning(" ".join(pair.words), " ".join(pair.program), rng)
    return replace(pair, words=tuple(text.split()), program=tuple(program.split()))
