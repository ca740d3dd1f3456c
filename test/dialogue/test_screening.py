"""Checks on the questions of the generator and the bank."""

import pytest
from planning.building import TWO_REDS, scene

from iglu_clarifier.dialogue.questions.screening import is_false, is_redundant, question_category
from iglu_clarifier.language.program_text import read_program


@pytest.mark.parametrize(
    ("question", "category"),
    [
        ("There are no red blocks. Which one?", "block_missing"),
        ("Which colour?", "color"),
        ("How many blocks?", "number"),
        ("Which side?", "direction"),
        ("Where?", "position"),
        ("Which block?", "which_block"),
        ("Pardon?", "other"),
    ],
)
def test_a_cue_gives_the_category(question, category):
    assert question_category(question) == category


@pytest.mark.parametrize(
    ("question", "false"),
    [
        ("There are no red blocks.", True),
        ("There are three red blocks.", True),
        ("Which green block?", True),
        ("There are only two red blocks.", False),
        ("There are no green blocks.", False),
        ("Where should the blue block go?", False),
        ("only only only only red", False),
    ],
)
def test_a_question_must_be_true_of_the_scene(question, false):
    assert is_false(question, scene(TWO_REDS), "Place a blue block.") is false


def test_a_colour_inside_another_word_was_not_said():
    assert is_false("Which red block?", scene(), "Place a block, centered.")


@pytest.mark.parametrize(
    ("question", "redundant"), [("What colour?", True), ("Where?", True), ("How many?", False)]
)
def test_what_the_command_gave_is_not_asked_for(question, redundant):
    assert is_redundant(question, read_program("place ? red at center")) is redundant
