"""The exact question of each gap."""

import pytest
from planning.building import (
    BLUE_ON_RED,
    RED,
    RED_ROW,
    RED_TOWER,
    TWO_REDS,
    TWO_TOWERS,
    question,
)

from dialogue.talking import Talk
from iglu_clarifier import Block, Scene

CASES = [
    ("place tower 3 ? at center", "", "What colour should the tower be?"),
    ("place ? red at center", "", "How many red blocks should I place?"),
    ("place tower ? red at center", "", "How many blocks high should the red tower be?"),
    ("place 2 red at ?", "", "Where should the new red blocks go?"),
    ("place 1 red at north corner", "", "Which corner: the north-east or the north-west?"),
    (
        "place 1 red at north edge",
        "",
        "There is room in several places. Where exactly should the new red block go: "
        "the eastern, the western or the middle spot?",
    ),
    (
        "place 1 blue beside the red",
        "red 5,5,0",
        "On which side should the new blue block go: south or west?",
    ),
    (
        "place row 2 red at northeast corner",
        "",
        "In which direction should the red row run: south or west?",
    ),
    ("move the red by ?", RED, "In which direction should I move it?"),
    ("face up ; remove the red", RED, "Which way are you facing: north, east, south or west?"),
    ("remove the red", TWO_REDS, "There are two red blocks. The eastern or the western one?"),
    (
        "remove the red",
        RED_TOWER,
        "There are three red blocks. The top, the middle or the bottom one?",
    ),
    ("remove the", BLUE_ON_RED, "There are two blocks. The red or the blue one?"),
    (
        "remove the red column",
        TWO_TOWERS,
        "Two red towers fit that. The tallest or the shortest one?",
    ),
    ("remove 2 red", RED_ROW, "There are three red blocks. Which two should I remove?"),
    (
        "place 1 blue above the red column",
        TWO_REDS,
        "There are two red blocks. The eastern or the western one?",
    ),
    (
        "place 1 blue above all red",
        TWO_REDS,
        "At which red block should it go? The eastern or the western one?",
    ),
    ("remove it", RED, "Which block should I remove?"),
    ("remove all green", RED, "There are no green blocks. Which should I remove?"),
    ("move the red to above the green", RED, "There are no green blocks. Which should I use?"),
    (
        "remove the red column",
        RED_ROW,
        "I see three red blocks, but no tower of just those. Which should I remove?",
    ),
    ("remove 3 red", TWO_REDS, "There are only two red blocks. Which should I remove?"),
    (
        "place 1 green above the red",
        BLUE_ON_RED,
        "A blue block is in the way. Where should the new green block go instead?",
    ),
    (
        "move the red by 9 cells east",
        RED,
        "That would go off the grid. Where should it go instead?",
    ),
    ("move the red by down", RED, "That would be below the ground. Where should it go instead?"),
    (
        "place tower 20 red at center",
        "",
        "That does not fit on the grid. How many blocks high should the red tower be?",
    ),
    ("move the red by up", RED, "Nothing would hold the red block up. Where should it go instead?"),
    ("remove the red", BLUE_ON_RED, "A blue block rests on that. Which should I take instead?"),
    ("replace the red with red", RED, "That would change nothing. What should I do instead?"),
    (
        "remove the red ; remove the red",
        RED,
        "About step two. After the steps before it, there is no red block like that. "
        "Which should I remove?",
    ),
]


@pytest.mark.parametrize(("program", "blocks", "expected"), CASES)
def test_a_gap_asks_its_question(program, blocks, expected):
    assert question(program, blocks, gravity=True) == expected


def test_the_middle_one_is_offered_only_if_that_answer_picks_it():
    asked = question("remove the red", "red -5,0,0 0,5,0 1,0,0")
    assert asked.endswith("The eastern one, the second from the east or the western one?")


def test_a_shape_that_is_lacking_has_others_offered_in_its_place():
    prisms = [Block(0, 0, 0, "red", shape="prism"), Block(3, 3, 0, "green", shape="prism")]
    talk = Talk(Scene(prisms))
    verdict = talk.say("replace the red with blue")
    assert verdict.question.endswith("instead: a blue cube or a green prism?")
    assert [(e.op, e.color, e.shape) for e in talk.say("a blue cube").proposal] == [
        ("remove", "red", "prism"),
        ("place", "blue", "cube"),
    ]


def test_a_bowl_with_a_block_in_it_is_said_to_be_immovable():
    bowl = Block.at((0, 0, 0.025), "white", shape="bowl")
    verdict = Talk(Scene([bowl, Block.at((0, 0, 0.03), "red")])).say("remove the bowl")
    assert verdict.question.startswith("I cannot move the white bowl.")
