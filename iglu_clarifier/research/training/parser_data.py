"""The parser's examples: labelled rows, written and generated pairs, and others' non-commands."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from iglu_clarifier.formats.text import read_table
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.language.slots import fill_slots
from iglu_clarifier.language.version import SHAPE_SLOTS
from iglu_clarifier.models.bart.prompts import parser_input, parser_target
from iglu_clarifier.planning.interpreter import interpret
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.planning.world import World
from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.research.data.labelled import Task
from iglu_clarifier.research.data.learned import DATA, programs_of
from iglu_clarifier.research.data.outside import Outside
from iglu_clarifier.research.training.augment import vary_meaning
from iglu_clarifier.research.training.recipe import Pair
from iglu_clarifier.research.training.speech_noise import transcribed
from iglu_clarifier.research.training.synthetic import generate
from iglu_clarifier.scene.objects import Scene
from iglu_clarifier.scene.operation import as_edits
from iglu_clarifier.scene.vocabulary import built_in
from iglu_clarifier.settings import BENCHMARK

_WITH_MISREADINGS = ("everyday.tsv", "subtle.tsv", "replies.tsv", "answers.tsv", "framed.tsv")
_WRITTEN = ("written.tsv", "hard.tsv", "table.tsv", "talk.tsv", "traps.tsv", *_WITH_MISREADINGS)
_COLUMNS = ("context", "utterance", "program")
_GENERATED_PER_EPOCH, _NON_COMMANDS_PER_EPOCH = 7500, 900
_TRANSCRIBED_SHARE = 0.25
_CONTEXTS = ("color", "number", "position", "direction", "which", "confirm")
_NON_COMMANDS_UNDER_A_QUESTION = 0.2


class Example(NamedTuple):
    # The kind of question that is open, if any.
    context: str
    text: str
    program: str


@dataclass(frozen=True)
class Corpus:
    # Those in people's own words, or written one by one.
    fixed: Sequence[Example]
    non_commands: Sequence[str] = ()

    @classmethod
    def of(cls, rows: Sequence[Row] = (), outside: Outside | None = None) -> Corpus:
        """With no rows and no outside text, only what ships with the package."""
        fixed = [Example("", row.command, text) for row, text in labelled_programs(rows).items()]
        fixed += _minecraft(outside.minecraft(learn=True)) if outside else []
        fixed += [example for name in _WRITTEN for example in _written(name)]
        return cls(list(dict.fromkeys(fixed)), outside.non_commands("learn") if outside else ())

    def epoch(self, rng: random.Random) -> list[Example]:
        """Every fixed example, and fresh generated ones and non-commands, all varied anew."""
        generated = generate(_GENERATED_PER_EPOCH, rng.getrandbits(32))
        count = min(len(self.non_commands), _NON_COMMANDS_PER_EPOCH)
        chatter = [
            (
                rng.choice(_CONTEXTS) if rng.random() < _NON_COMMANDS_UNDER_A_QUESTION else "",
                text,
                "none",
            )
            for text in rng.sample(self.non_commands, count)
        ]
        return [vary(Example(*each), rng) for each in (*self.fixed, *generated, *chatter)]


def vary(example: Example, rng: random.Random) -> Example:
    """As the parser would be given it, with other names and directions."""
    words = example.program.split()
    slotted = fill_slots(example.text, built_in(), SHAPE_SLOTS if "cube" in words else ("cube",))
    slot_of = {word: slot for slot, word in slotted.words.items()}
    program = " ".join(slot_of.get(word, word) for word in words)
    return Example(example.context, *vary_meaning(slotted.text, program, rng))


def pair_of(example: Example, rng: random.Random) -> Pair:
    text = transcribed(example.text, rng) if rng.random() < _TRANSCRIBED_SHARE else example.text
    return Pair(parser_input(example.context, text), parser_target(example.program))


def built_by(program: str, scene: Scene) -> Scene | None:
    """The scene that the program leaves, or None if it has no plan."""
    meaning = read_program(program)
    plan = interpret(meaning, World(scene, BENCHMARK)) if isinstance(meaning, s.Program) else None
    return scene.apply(as_edits(plan.steps, scene)) if isinstance(plan, Plan) else None


def labelled_programs(rows: Sequence[Row]) -> dict[Row, str]:
    """The committed, model-labelled programs of these rows."""
    programs = programs_of("iglu")
    return {row: programs[row.key] for row in rows if row.key in programs}


def _minecraft(tasks: Sequence[Task]) -> list[Example]:
    """A program is left out if it builds something else than the player did."""
    programs = programs_of("minecraft")
    return [
        Example("", task.command, programs[task.key])
        for task in tasks
        if task.key in programs
        and (task.anywhere or built_by(programs[task.key], task.scene) in (None, task.target))
    ]


def misreadings() -> list[Example]:
    """Written words, each with a tempting program that is wrong."""
    rows = (
        row
        for name in _WITH_MISREADINGS
        for _, row in read_table(DATA / name, (*_COLUMNS, "misread"))
    )
    return [
        Example(row["context"].strip("-"), row["utterance"], row["misread"])
        for row in rows
        if row["misread"] != "-"
    ]


def _written(name: str) -> list[Example]:
    table = read_table(DATA / name, _COLUMNS)
    return [
        Example(row["context"].strip("-"), row["utterance"], row["program"]) for _, row in table
    ]
