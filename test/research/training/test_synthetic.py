"""The generator of synthetic training pairs."""

import re
from random import Random

import pytest

from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.research.training.synthetic import generate
from iglu_clarifier.research.training.synthetic.grammar import expand

TRIPLES = generate(3000, seed=1)


def test_the_seed_decides_the_pairs() -> None:
    assert generate(50, seed=2) == generate(50, seed=2) != generate(50, seed=3)


def test_every_program_is_canonical() -> None:
    for _, _, program in TRIPLES:
        assert str(read_program(program)) == program


def test_no_notation_reaches_an_utterance() -> None:
    assert not [text for _, text, _ in TRIPLES if re.search(r"[<>{}|@]", text)]


def test_every_question_is_a_context() -> None:
    contexts = {context for context, _, _ in TRIPLES}
    assert contexts == {"", "color", "number", "position", "direction", "which", "confirm"}


def test_a_negated_command_builds_nothing() -> None:
    negated = re.compile(r"(Don't|Do not|Never) (put|place|remove|build) (?!anything)[^,.]*\.?$")
    programs = {program for _, text, program in TRIPLES if negated.match(text)}
    assert {"none"} <= programs <= {"none", "later"}


def test_a_program_names_only_colours_that_were_said() -> None:
    for _, text, program in TRIPLES:
        for color in re.findall(r"\b(blue|red|green|yellow|orange|purple)\b", program):
            assert color in text.lower()


def test_the_robots_left_turns_the_viewpoint() -> None:
    programs = [program for _, text, program in TRIPLES if re.search(r"your (left|right)\b", text)]
    moves = [program for program in programs if "move " in program or "place " in program]
    assert any(program.startswith("face robot ; ") for program in moves)
    assert not [program for _, _, program in TRIPLES if "@" in program]


@pytest.mark.parametrize(
    "pool",
    [
        *(f"unknown_{part}" for part in ("verb", "noun", "modifier", "manner")),
        *(f"{kind}_{side}" for kind in ("spoiler", "harmless") for side in ("before", "after")),
    ],
)
def test_a_pool_has_many_wordings_and_no_program(pool: str) -> None:
    random = Random(0)
    wordings, programs = zip(*(expand(pool, random) for _ in range(1500)), strict=True)
    assert len(set(wordings)) >= 150
    assert set(programs) == {""}
