"""Words that point back: pronouns, repetition, undo, corrections and the speaker's side."""

import pytest
from planning.building import RED, RED_ROW, TWO_REDS, scene

from dialogue.talking import Talk
from iglu_clarifier.dialogue.dialogue import respond
from iglu_clarifier.dialogue.events import Timeout
from iglu_clarifier.dialogue.history import MAX_UNDO
from iglu_clarifier.scene.pointing import Pointing

FOUR = "red -3,0,0 blue 0,0,0 green 3,1,0 yellow 1,-3,0"
RED_ON_BLUE = "move the red to above the blue"


@pytest.mark.parametrize(
    ("blocks", "turns", "after"),
    [
        (RED_ROW, ["move all red by east", "move it by north"], "red 0,1,0 1,1,0 2,1,0"),
        (RED, ["move the red by 2 cells east", "again"], "red 4,0,0"),
        (RED, ["move the red by 2 cells east", "again going opposite"], RED),
        (RED, ["move the red by 2 cells east", "move it by further"], "red 3,0,0"),
        (RED, ["move the red by north ; repeat 3"], "red 0,3,0"),
        (RED, ["place 1 blue above the red", "repeat 2"], f"{RED} blue 0,0,1 0,0,2 0,0,3"),
        (RED, ["place 1 blue above the red", "again green"], f"{RED} blue 0,0,1 green 0,0,2"),
        ("", ["place row 2 red at center going east", "again 1 blocks"], "red 0,0,0 1,0,0 2,0,0"),
        (
            RED,
            ["place 1 blue east of the red", "place 1 previous west of same"],
            f"{RED} blue 1,0,0 -1,0,0",
        ),
        (RED, ["remove the red", "place 1 blue at there"], "blue 0,0,0"),
        (RED, ["move the red by east", "place 1 blue at it"], "blue 0,0,0 red 1,0,0"),
        (
            FOUR,
            [f"{RED_ON_BLUE} ; move the green to at it"],
            "blue 0,0,0 red 0,0,1 green -3,0,0 yellow 1,-3,0",
        ),
        (TWO_REDS, ["remove the eastern red", "move the other red by north"], "red -3,1,0"),
        (
            FOUR,
            [RED_ON_BLUE, "again pick the green"],
            "blue 0,0,0 red 0,0,1 green 0,0,2 yellow 1,-3,0",
        ),
        (
            FOUR,
            [RED_ON_BLUE, "instead move the red to above the yellow"],
            "blue 0,0,0 red 1,-3,1 green 3,1,0 yellow 1,-3,0",
        ),
        (FOUR, [RED_ON_BLUE, "swap the green with the yellow", "undo", "undo"], FOUR),
        (FOUR, [RED_ON_BLUE, "instead move the red to above the yellow", "undo"], FOUR),
        (FOUR, [RED_ON_BLUE, "remove the green", "undo everything"], FOUR),
        (
            RED,
            [
                "place 1 blue above the red ; place 1 green east of the red",
                "instead place 1 yellow above the red ; place 1 green east of the red",
            ],
            f"{RED} yellow 0,0,1 green 1,0,0",
        ),
    ],
)
def test_later_words_build_on_earlier_ones(blocks, turns, after):
    assert Talk(blocks).does(*turns) == scene(after)


def test_it_follows_a_block_that_a_person_has_moved():
    talk = Talk(FOUR)
    talk.does("move the red by north")
    talk.scene = scene(FOUR.replace("-3,0,0", "-5,5,0"))
    assert talk.does("move it by east") == scene(FOUR.replace("-3,0,0", "-4,5,0"))


def test_picking_up_asks_where_to_and_keeps_the_block():
    talk = Talk(FOUR, stock="table")
    assert talk.say("move the red to at ?").question == "Where should the red block go?"
    assert talk.does("instead move the red to above the blue") == Talk(FOUR).does(RED_ON_BLUE)


def test_it_is_not_the_last_build_once_another_command_is_open():
    talk = Talk(f"{TWO_REDS} blue 0,3,0")
    talk.does("move the blue by east")
    talk.say("remove the red")
    assert talk.say("remove it").category == "which_block"


def test_the_other_one_is_the_one_that_the_answer_did_not_pick():
    talk = Talk(f"{TWO_REDS} green 0,4,0", stock="table")
    assert talk.say("move the green to above the red").choices[:2] == (
        "the left one",
        "the right one",
    )
    assert talk.does("the left one", "instead move the green to above the other red") == scene(
        f"{TWO_REDS} green 2,1,1"
    )


def test_a_correction_that_fits_two_parts_is_read_back_with_the_other_to_follow():
    talk = Talk(FOUR, stock="table")
    talk.does(RED_ON_BLUE)
    either = ["move the yellow to above the blue", "move the red to above the yellow"]
    first = talk.say(
        "no, the yellow", (f"instead {either[0]}", 0.5), (f"instead {either[1]}", 0.45)
    )
    assert first.proposal
    assert [first.program, talk.say("no").program] == either


def test_undo_is_read_back_if_the_table_has_changed_and_refused_if_it_cannot_be_done():
    talk = Talk(FOUR, stock="table")
    built = talk.does(RED_ON_BLUE)
    talk.scene = scene("blue 0,0,0 red 0,0,1 green 5,5,0 yellow 1,-3,0")
    assert talk.say("undo").question.startswith("The table has changed since.")
    talk.scene = scene("blue 0,0,0 red 0,0,1 green -3,0,0 yellow 1,-3,0")
    assert talk.say("undo").question.startswith("I cannot undo that, because the green block is in")
    talk.scene = built
    assert talk.say("undo").decision == "execute"
    assert talk.say("undo").question.startswith("There is nothing to undo.")


def test_with_no_feeder_what_has_left_the_table_cannot_come_back():
    talk = Talk(FOUR, stock="table")
    talk.does("remove the red")
    assert "no longer on the table" in talk.say("undo").question


def test_the_history_is_bounded():
    talk = Talk(RED)
    talk.does(*["move the red by east", "move the red by west"] * 40)
    assert (len(talk.state.history.builds), len(talk.state.history.entries)) == (MAX_UNDO, 50)


def test_where_the_speaker_stands_lasts_even_through_silence():
    talk = Talk(RED)
    assert talk.say("stand opposite").reply
    talk.state = respond(talk.state, Timeout(), talk.options).state
    assert talk.does("move the red by left", "move the red by left") == scene("red 2,0,0")


def test_your_left_is_the_robots():
    assert Talk(RED, robot_facing="south").does("face robot ; move the red by left") == scene(
        "red 1,0,0"
    )


def test_an_answer_is_about_the_objects_that_were_asked_about():
    talk = Talk("red -3,0,0 2,0,0")
    talk.say("remove the red")
    talk.scene = scene("red -3,0,0 -5,0,0")
    assert talk.does("instead remove the red namely the eastern") == scene("red -3,0,0")


@pytest.mark.parametrize(
    "answer",
    [
        "the eastern one",
        "instead remove the red namely the eastern",
        "instead remove the eastern red",
    ],
)
def test_an_answer_never_passes_to_the_block_that_is_left(answer):
    talk = Talk(TWO_REDS)
    talk.say("remove the red")
    talk.scene = scene("red -3,0,0")
    assert talk.say(answer).question.startswith("The one that you chose is no longer there.")


def test_pointing_gives_this_and_there_their_meaning():
    talk = Talk(TWO_REDS)
    talk.say("move the red to at ?")
    talk.say("this one", pointing=Pointing(thing=(0.1, 0.05, 0.025)))
    talk.say("there", pointing=Pointing(place=(0.0, -0.1, 0.0)))
    assert talk.scene == scene("red -3,0,0 0,-2,0")


def test_a_colour_that_was_left_out_is_suggested_from_the_last_build():
    talk = Talk(RED)
    talk.does("place 1 blue east of the red")
    assert talk.say("place 1 ? west of the red").question.endswith("Blue again?")
    assert talk.does("yes") == scene(f"{RED} blue 1,0,0 -1,0,0")


def test_a_lost_answer_gets_the_question_once_more():
    talk = Talk(TWO_REDS)
    talk.say("remove the red")
    assert talk.say("unknown").question.startswith("I did not follow that. There are two red")
    assert talk.does("both") == scene()


def test_an_answer_may_describe_anew_a_block_that_could_not_be_found():
    talk = Talk("purple 0,0,0 2,0,0 pink 5,0,0")
    assert talk.say("remove the purple above the pink").category == "block_missing"
    assert talk.say("instead remove the rightmost purple").plan[0].cell == (2, 0, 0)


def test_the_other_one_is_not_the_one_that_it_stands_on():
    talk = Talk(f"{TWO_REDS} blue -3,0,1", stock="table")
    assert talk.does("move the blue to above the other red") == scene(f"{TWO_REDS} blue 2,1,1")


def test_the_other_block_corrects_the_robots_own_choice():
    talk = Talk(f"{TWO_REDS} blue 3,3,0", stock="table")
    assert talk.does(
        "place 1 red above the blue", "instead move the other red to above the blue"
    ) == scene("red 2,1,0 3,3,1 blue 3,3,0")


def test_undo_is_read_back_while_a_question_is_open():
    talk = Talk(FOUR)
    talk.does(RED_ON_BLUE)
    talk.say("move the pink by left")
    assert talk.say("undo").proposal


def test_a_reference_that_was_not_heard_is_left_out_and_the_plan_read_back():
    assert Talk(FOUR).say("remove the red above ?").proposal[0].color == "red"
