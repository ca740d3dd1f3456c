"""The parser's examples: labelled rows, written and generated pairs, and others' non-commands."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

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
from iglu_clarifier.research.training.example import Example
from iglu_clarifier.research.training.recipe import Pair
from iglu_clarifier.research.training.rounds import Mix
from iglu_clarifier.research.training.situations.staging import Stage
from iglu_clarifier.research.training.speech_noise import transcribed
from iglu_clarifier.research.training.synthetic import generate
from iglu_clarifier.scene.objects import Scene
from iglu_clarifier.scene.operation import as_edits
from iglu_clarifier.scene.vocabulary import built_in
from iglu_clarifier.settings import BENCHMARK

_WITH_MISREADINGS = (
    *("everyday.tsv", "subtle.tsv", "replies.tsv", "answers.tsv", "framed.tsv", "gaps.tsv"),
    *("corrections.tsv", "building.tsv", "lookalikes.tsv", "clicks.tsv", "architects.tsv"),
)
# Of the kinds that a model gets wrong after one round. These have misreadings too.
_HARD = ("revisions.tsv", "picks.tsv", "insincere.tsv", "visitors.tsv")
_WRITTEN = ("written.tsv", "hard.tsv", "table.tsv", "talk.tsv", "traps.tsv", *_WITH_MISREADINGS)
_COLUMNS = ("context", "utterance", "program")
# In each epoch.
_GENERATED, _MADE_UP, _NON_COMMANDS = 6000, 2600, 900
_QUESTIONS = 2500
# With each lap of the hard pairs.
_DRILLS = 600
# People's own words are the scarcest, so they come this many times in an epoch.
_OWN_WORDS = 1.6
_TRANSCRIBED_SHARE = 0.25
_KINDS = ("color", "number", "position", "direction", "which", "confirm")
_UNDER_A_QUESTION = 0.2

Item = TypeVar("Item")


@dataclass(frozen=True)
class Corpus:
    # Those in people's own words, and those written one by one.
    labelled: Sequence[Example]
    written: Sequence[Example]
    hard: Sequence[Example]
    non_commands: Sequence[str]
    stage: Stage

    @classmethod
    def of(
        cls, rows: Sequence[Row] = (), outside: Outside | None = None, questions: int = _QUESTIONS
    ) -> Corpus:
        """With no rows and no outside text, only what ships with the package."""
        own = [Example("", row.command, text) for row, text in labelled_programs(rows).items()]
        own += _minecraft(outside.minecraft(learn=True)) if outside else []
        own = list(dict.fromkeys(own))
        written, hard = _written(_WRITTEN), _written(_HARD)
        stage = Stage.of([*own, *written], questions, random.Random(0))
        return cls(own, written, hard, outside.non_commands("learn") if outside else (), stage)

    def epoch(self, rng: random.Random, mix: Mix) -> list[Example]:
        """The fixed examples, and fresh generated ones and non-commands, all varied anew."""
        share = mix.share

        def some(items: Sequence[Item], count: float) -> list[Item]:
            laps, rest = divmod(round(count * share), len(items)) if items else (0, 0)
            return [*items] * laps + rng.sample(items, rest)

        chatter = [
            Example(rng.choice(_KINDS) * (rng.random() < _UNDER_A_QUESTION), text, "none")
            for text in some(self.non_commands, _NON_COMMANDS)
        ]
        bare = (
            *some(self.labelled, _OWN_WORDS * len(self.labelled)),
            *some(self.written, len(self.written)),
            *(Example(*each) for each in generate(round(_GENERATED * share), rng.getrandbits(32))),
            *chatter,
            *some(self.hard, len(self.hard) * mix.hard / share),
        )
        staged = filter(None, (self.stage.staged(each, rng) for each in bare))
        made_up = self.stage.made_up(round(_MADE_UP * share), rng)
        drills = self.stage.drills(round(_DRILLS * mix.hard), rng)
        return [vary(each, rng) for each in (*staged, *made_up, *drills)]


def vary(example: Example, rng: random.Random) -> Example:
    """As the parser would be given it, with other names and directions."""
    words, joint = example.program.split(), f"{example.context} | {example.text.replace('|', ' ')}"
    has_shapes = "cube" in (*words, *example.context.split())
    slotted = fill_slots(joint, built_in(), SHAPE_SLOTS if has_shapes else ("cube",))
    slot_of = {word: slot for slot, word in slotted.words.items()}
    program = " ".join(slot_of.get(word, word) for word in words)
    joint, program = vary_meaning(slotted.text, program, rng)
    context, _, text = joint.rpartition("| ")
    return Example(context.strip(), text, program)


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


def misreadings(hard: bool = False) -> list[Example]:
    """Written words, each with a tempting program that is wrong."""
    rows = (
        row
        for name in (_HARD if hard else _WITH_MISREADINGS)
        for _, row in read_table(DATA / name, (*_COLUMNS, "misread"))
    )
    return [
        Example(row["context"].strip("-"), row["utterance"], row["misread"])
        for row in rows
        # Those of fragments are for a command that is not given.
        if row["misread"] != "-" and (" " in row["context"] or not _is_fragment(row["misread"]))
    ]


def _written(names: Sequence[str]) -> list[Example]:
    rows = (row for name in names for _, row in read_table(DATA / name, _COLUMNS))
    examples = (Example(r["context"].strip("-"), r["utterance"], r["program"]) for r in rows)
    return list(dict.fromkeys(examples))


def _is_fragment(program: str) -> bool:
    return program.startswith(("answer ", "instead "))
