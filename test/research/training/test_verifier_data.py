"""The pairs that the verifier learns from."""

import random

from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.research.training.example import Example
from iglu_clarifier.research.training.negatives.judged import Judged
from iglu_clarifier.research.training.synthetic import generate
from iglu_clarifier.research.training.teaching.variants import variant
from iglu_clarifier.research.training.verifier_data import judged_pairs


def test_each_word_has_its_mark_and_each_program_reads():
    examples = [Example(*each) for each in generate(1500, seed=1)]
    pairs = judged_pairs(examples, ["what is the weather like in lisbon"], random.Random(0))
    assert 0.4 < sum(pair.fits for pair in pairs) / len(pairs) < 0.6
    for pair in pairs:
        assert len(pair.word_marks) == len(pair.words)
        assert len(pair.program_marks) == len(pair.program)
        read_program(" ".join(pair.program))


def test_words_that_are_spliced_in_are_the_ones_marked():
    pair = Judged.right("", "Remove the red block.", "remove the red").spliced(
        4, 4, ", if I say so"
    )
    assert (pair.words[3], pair.fits) == ("block,", False)
    assert [word for word, mark in zip(pair.words, pair.word_marks, strict=True) if mark] == [
        "if",
        "i",
        "say",
        "so",
    ]


def test_a_lesson_varies_only_in_what_both_sides_name():
    lesson = Example("", "Cap the reds twice, going two left", "place 2 blue left of each red")
    found = {variant(lesson, random.Random(seed)) for seed in range(60)}
    assert len({each.program for each in found}) > 30
    for _, text, program in found:
        _, _, new, side, _, _, old = program.split()
        assert new == "blue" != old
        assert f"the {old}s twice" in text and text.endswith(side)
