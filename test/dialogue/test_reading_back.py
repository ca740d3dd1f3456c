"""A doubtful plan is read back, and only "yes" runs it."""

import pytest
from planning.building import BLUE_ON_RED, RED, RED_ROW, scene

from dialogue.talking import Talk
from iglu_clarifier import Block, ClarifierError, Scene
from iglu_clarifier.dialogue.questions.wording import REPHRASE, START_OVER
from iglu_clarifier.dialogue.requests import Fit, Judge

ON_RED, BESIDE_RED = "place 1 blue above the red", "place 1 blue east of the red"
DOUBTFUL = ("hmm hmm", (ON_RED, 0.6), (BESIDE_RED, 0.3))


@pytest.mark.parametrize(
    ("program", "blocks", "sentence"),
    [
        (
            "remove the western red",
            RED_ROW,
            "Remove the western red block.",
        ),
        (ON_RED, RED, "Put a blue block on the red block."),
        (
            "remove all red",
            "red 5,5,0 5,5,1 5,5,2 blue 0,0,0",
            "Remove all three blocks of the red tower.",
        ),
        (
            "remove all",
            "red 0,0,0 blue 1,0,0 5,-5,0",
            "Remove all three blocks.",
        ),
        (
            "place row 3 green at southwest corner going north",
            "",
            "Line up three green blocks, from south to north, in the south-west corner.",
        ),
        (
            "place tower 2 blue left of the red",
            RED,
            "Stack two blue blocks just to the left of the red block.",
        ),
        (
            "place 1 blue above each red",
            RED_ROW,
            "Line up three blue blocks, from west to east, on the red row.",
        ),
        (
            "move the blue by 2 cells north",
            "blue 3,0,0",
            "Move the blue block two cells north.",
        ),
        (
            "move the blue to above the red",
            "red 0,0,0 blue 3,2,0",
            "Put the blue block on the red block.",
        ),
    ],
)
def test_the_sentence_comes_from_the_plan_with_counts_and_places(program, blocks, sentence):
    verdict = Talk(blocks, confirm="always").say(program)
    assert (verdict.decision, verdict.plan, verdict.choices) == ("ask", None, ("yes", "no"))
    assert verdict.question == f"{sentence} Shall I?"


def test_yes_runs_exactly_the_proposal():
    talk = Talk(RED)
    proposal = talk.say(*DOUBTFUL).proposal
    verdict = talk.say("Yes.")
    assert (verdict.decision, verdict.plan, verdict.proposal) == ("execute", proposal, None)
    assert talk.say("yes").decision == "ignore"


def test_it_reads_back_again_if_the_plan_would_now_differ():
    talk = Talk(RED)
    first = talk.say(*DOUBTFUL)
    talk.scene = scene("red 2,2,0")
    again = talk.say("yes")
    assert again.question.startswith("The table has changed.")
    assert again.proposal not in (None, first.proposal)
    talk.scene = scene("red 2,2,0 green -4,0,0")
    assert talk.say("yes").plan == again.proposal


def test_a_cameras_jitter_is_no_change():
    talk = Talk(Scene([Block.at((0.1, 0, 0.025), "red", id="r")]))
    talk.say(*DOUBTFUL)
    talk.scene = Scene([Block.at((0.101, 0, 0.025), "red", id="r")])
    assert talk.say("yes").decision == "execute"


def test_echo_noise_chatter_and_a_doubtful_yes_are_never_yes():
    talk = Talk(RED)
    question = talk.say(*DOUBTFUL).question
    for text in (question, "shall I", "[BLANK_AUDIO]"):
        assert talk.say(text, ("yes", 0.999)).decision == "ignore"
    assert talk.say("thank you", ("none", 0.99)).decision == "ignore"
    assert talk.say("yeah right", ("yes", 0.7), ("none", 0.3)).plan is None
    assert talk.say("yes").decision == "execute"


def test_yes_with_words_that_are_not_accounted_for_is_no_yes():
    talk = Talk(RED)
    talk.say(*DOUBTFUL)
    assert talk.say("yes after lunch", ("yes", 0.999), fit=Fit(0.1, ("lunch",))).plan is None


def test_yes_but_is_a_correction():
    talk = Talk(RED, confirm="always")
    talk.say(ON_RED)
    assert talk.say("instead place 1 green above the red").proposal[0].color == "green"


def test_no_brings_the_next_reading_and_then_asks_what_was_wrong():
    talk = Talk(RED)
    first, second = talk.say(*DOUBTFUL), talk.say("no")
    assert (first.program, second.program) == (ON_RED, BESIDE_RED)
    assert talk.say("no").question.startswith("What should be different")
    assert talk.say("yes").decision == "ignore"
    assert talk.say("the colour").category == "color"
    assert talk.say("green").proposal[0].color == "green"


def test_a_plan_that_got_no_never_runs_later_in_that_dialogue():
    talk = Talk(RED)
    talk.say(*DOUBTFUL)
    talk.say("no")
    back_to_it = talk.say(f"instead {ON_RED}")
    assert (back_to_it.plan, back_to_it.proposal) == (None, None)
    assert talk.say(ON_RED).plan is None


def test_the_bar_rises_with_the_harm():
    assert Talk(RED_ROW).say("so", ("place 1 blue at north midpoint", 0.95)).plan
    assert Talk(RED_ROW).say("so", ("remove all", 0.95)).proposal
    assert Talk(RED_ROW).say("so", ("remove all", 0.999)).plan


def test_a_word_that_is_not_accounted_for_stops_a_certain_parser_and_is_named():
    talk = Talk(RED)
    verdict = talk.say("dust it", ("remove the red", 1.0), fit=Fit(0.02, ("dust",)))
    assert verdict.question.startswith('I did not understand "dust". Remove the red block')
    assert talk.turn.unaccounted == ("dust",)
    verdict = talk.say("dust that", ("do the red", 1.0), fit=Fit(0.9, ("dust",)))
    assert verdict.question.startswith('I don\'t know how to "dust" a block.')


def test_the_steps_that_were_understood_are_offered_by_themselves():
    verdict = Talk(RED).say(f"{ON_RED} ; do ?")
    assert verdict.question.startswith("I can do only a part of that. Put a blue block")


def test_with_never_a_doubtful_plan_is_still_not_built():
    talk = Talk(RED, confirm="never")
    assert [talk.say(*DOUBTFUL).question for _ in "ab"] == [REPHRASE, START_OVER]
    assert talk.say(ON_RED).decision == "execute"


def test_a_bank_has_no_read_back():
    with pytest.raises(ClarifierError, match="bank_only"):
        Talk(confirm="always", bank_only=True)


def test_without_a_required_plan_doubt_does_not_decide():
    verdict = Talk(RED, require_plan=False).say(*DOUBTFUL)
    assert (verdict.decision, verdict.plan, verdict.proposal) == ("execute", None, None)


@pytest.mark.parametrize(("require_plan", "decision"), [(False, "execute"), (True, "ask")])
def test_nor_does_it_after_an_answer(require_plan, decision):
    talk = Talk(RED, require_plan=require_plan)
    talk.say("chuck a block on it", ("place 1 ? above the red", 0.95), fit=Fit(0.05, ("chuck",)))
    verdict = talk.say("yellow")
    assert (verdict.decision, verdict.plan) == (decision, None)


@pytest.mark.parametrize(
    ("words", "program", "fit", "decision"),
    [
        (20, "remove the green", 0.6, "execute"),
        (20, "remove the green", 0.95, "execute"),
        (5, "remove the green", 0.6, "ask"),
        (20, "place 1 ? above the red", 0.6, "ask"),
        (20, "do the red", 0.6, "ask"),
    ],
)
def test_without_a_required_plan_only_a_long_commands_misfit_may_pass(
    words, program, fit, decision
):
    talk = Talk(RED, require_plan=False)
    assert talk.say("word " * words, (program, 0.99), fit=Fit(fit)).decision == decision


@pytest.mark.parametrize("program", ["later", "either", "none", "cancel", "do the blue"])
def test_what_it_cannot_do_moves_nothing(program):
    verdict = Talk(BLUE_ON_RED).say(program)
    assert (verdict.plan, verdict.proposal) == (None, None)
    assert bool(verdict.question or verdict.reply) == (program not in ("none", "cancel"))


def test_a_length_between_cells_is_read_back():
    assert Talk(RED).say("move the red by 10 cm north").plan[1].y == 2
    assert "between cells" in Talk(RED).say("move the red by 7 cm north").question
    talk = Talk(RED)
    assert talk.say("move the red by 3 mm north").category == "number"
    assert talk.say("two").plan[1].y == 2


def test_with_a_robot_the_generator_is_not_asked_about_a_sure_plan():
    talk = Talk(RED)
    talk.say(ON_RED)
    assert not any(isinstance(request, Judge) for request in talk.requests)


def test_doubtful_words_are_read_back_and_a_doubtful_yes_builds_nothing():
    talk = Talk(RED)
    assert talk.say(ON_RED, doubtful=True).proposal
    again = talk.say("yes", doubtful=True)
    assert again.decision != "execute"
    assert talk.say("yes").decision == "execute"


def test_nothing_is_picked_from_mid_air_or_put_onto_it():
    blocks = [Block.at((0, 0, 0.05), "red"), Block.at((0.15, 0, 0.025), "blue")]
    for text in ("move the red to above the blue", "move the blue to above the red"):
        assert "nothing could rest" in Talk(Scene(blocks), stock="table").say(text).question


def test_what_is_taken_apart_and_stacked_again_is_read_back_as_a_stack():
    talking = Talk("red 0,0,0 green 0,0,1 blue 0,0,2", stock="table", confirm="always")
    verdict = talking.say("dismantle the column ; gather the blue and the red and the green tower")
    assert verdict.question.endswith("Put the red and green tower on the blue block. Shall I?")


def test_what_is_moved_and_then_inverted_is_read_back_with_its_move():
    talking = Talk("red 0,0,0 green 0,0,1 blue 0,0,2", stock="table", confirm="always")
    question = talking.say("move the column by 3 cells north ; invert it").question
    assert question == "Stack blue, green and red, from the bottom, at the back. Shall I?"
