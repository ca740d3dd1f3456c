"""Commands that run from one place to another."""

import pytest
from planning.building import scene

from dialogue.talking import Talk


@pytest.mark.parametrize(
    ("before", "program", "added"),
    [
        (
            "",
            "row enough blue at cell I 6 going north until border",
            "3,0,0 3,1,0 3,2,0 3,3,0 3,4,0 3,5,0",
        ),
        ("red 4,-2,0", "row enough blue south of the red until border", "4,-3,0 4,-4,0 4,-5,0"),
        ("", "enough blue at cell I 9 going northeast until northeast corner", "3,3,0 4,4,0 5,5,0"),
        (
            "red 0,0,0 0,0,1",
            "enough blue east of the top red going down until floor",
            "1,0,1 1,0,0",
        ),
    ],
)
def test_a_span_follows_its_direction(before, program, added):
    assert Talk(before).does(f"place {program}") == scene(f"{before} blue {added}")


@pytest.mark.parametrize(
    "program",
    [
        "place 2 by 3 blue at cell A 1 until cell A 6",
        "place row enough blue at cell C 6 going east until cell A 6",
    ],
)
def test_a_span_that_contradicts_its_words_is_read_back(program):
    assert Talk("").say(program).proposal


def test_equally_near_ends_are_asked_about():
    talk = Talk("")
    verdict = talk.say("place row enough blue at center until border")
    assert len(verdict.choices) == 4
    assert {edit.y for edit in talk.say("north").proposal} == set(range(6))


def test_a_new_place_for_a_span_is_read_back():
    talk = Talk("")
    talk.does("place enough blue at cell B 2 until cell C 3")
    assert talk.say("instead place enough blue at cell H 8 until cell C 3").proposal
    blocked = Talk("red 0,-5,0")
    blocked.say("place enough blue at cell F 1 until cell F 4")
    assert blocked.say("instead place enough blue at cell A 2 until cell F 4").proposal


@pytest.mark.parametrize("end", ["cell F 12", "spot 10000 10000"])
def test_an_end_off_the_grid_is_replaced_by_the_answer(end):
    talk = Talk("")
    assert talk.say(f"place row enough blue at cell F 9 until {end}").category == "impossible"
    assert talk.does("instead place row enough blue at cell F 9 until cell F 11") == scene(
        "blue 0,3,0 0,4,0 0,5,0"
    )


def test_the_number_that_fits_a_span_keeps_its_end():
    talk = Talk("red -5,-4,0")
    assert "four" in talk.say("place row 3 blue at cell A 1 until cell D 4").choices
    talk.say("four")
    assert talk.does("yes") == scene("red -5,-4,0 blue -5,-5,0 -4,-4,0 -3,-3,0 -2,-2,0")


def test_two_open_corners_are_asked_for_in_turn():
    talk = Talk("")
    first = talk.say("place row enough blue at ? corner until ? corner")
    assert first.choices[0] == "the north-east corner"
    assert talk.say(first.choices[0]).question.startswith("Up to which corner")
    assert {edit.y for edit in talk.say("the north-west corner").plan} == {5}
