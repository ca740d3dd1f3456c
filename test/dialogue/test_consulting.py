"""What a language model's replies may and may not bring about."""

from dataclasses import replace

import pytest
from planning.building import TWO_REDS

from dialogue.talking import Talk
from iglu_clarifier.dialogue.consulting import meanings_in
from iglu_clarifier.dialogue.requests import Consult, Fit
from iglu_clarifier.dialogue.state import Running
from iglu_clarifier.scene.vocabulary import built_in

TABLE = f"{TWO_REDS} blue 0,3,0"
ON_BLUE, BESIDE = "place 1 green above the blue", "place 1 green east of the blue"


def said(*readings, llm, **settings):
    talking = Talk(TABLE, **settings)
    talking.say("some words", *readings, llm=llm)
    return talking


def consulted(talking):
    return [request for request in talking.requests if isinstance(request, Consult)]


@pytest.mark.parametrize("program", [ON_BLUE, "remove the red", "none"])
def test_it_is_not_asked_when_the_parser_is_sure(program):
    assert not consulted(said((program, 0.999), llm=["remove all"]))


def test_a_plan_that_both_reach_is_built():
    turn = said((ON_BLUE, 0.6), llm=["place 1 green above all blue"]).turn
    assert (turn.verdict.decision, turn.reader) == ("execute", "both")


def test_a_model_that_offers_two_plans_agrees_with_neither():
    verdict = said((ON_BLUE, 0.6), llm=[f"{ON_BLUE}\n{BESIDE}"]).turn.verdict
    assert (verdict.plan, verdict.program) == (None, ON_BLUE)


@pytest.mark.parametrize(
    "readings",
    [
        [(BESIDE, 0.6)],
        [(BESIDE, 0.6), (ON_BLUE, 0.3)],
        [(ON_BLUE, 0.05)],
        [("none", 0.5), (ON_BLUE, 0.45)],
        [("unknown", 0.99)],
    ],
)
def test_its_own_plan_is_read_back_and_built_after_a_yes(readings):
    talking = said(*readings, llm=[ON_BLUE])
    assert (talking.turn.verdict.program, talking.turn.reader) == (ON_BLUE, "llm")
    assert talking.turn.verdict.plan is None
    assert talking.say("yes").plan[0].cell == (0, 3, 1)


def test_after_a_no_the_parsers_plan_is_offered():
    assert said((BESIDE, 0.6), llm=[ON_BLUE]).say("no").program == BESIDE


def test_nothing_is_built_on_its_word_where_nothing_may_be_read_back():
    assert said(("unknown", 0.9), llm=[ON_BLUE], confirm="never").turn.verdict.plan is None


def test_what_it_leaves_open_is_asked_and_the_result_read_back():
    talking = said((BESIDE, 0.4), llm=["place 1 ? above the blue"])
    assert talking.turn.verdict.category == "color"
    assert talking.say("green").proposal


def test_a_guess_between_equal_blocks_is_no_agreement():
    readings = ("remove the red", 0.55), ("remove the leftmost red", 0.4)
    assert said(*readings, llm=["remove the leftmost red"]).turn.verdict.category == "which_block"


def test_agreement_never_clears_the_table():
    assert said(("remove all", 0.8), llm=["remove all"]).turn.verdict.plan is None


def test_its_yes_builds_nothing():
    talking = said((ON_BLUE, 0.6), llm=[BESIDE])
    assert talking.say("if you must", ("yes", 0.5), llm=["yes"]).plan is None


@pytest.mark.parametrize(
    ("first", "reason"),
    [("Sure! Put it on top.", "not a program"), ("remove the pink", "no pink blocks")],
)
def test_it_is_told_what_was_wrong_and_tries_once_more(first, reason):
    talking = said(("unknown", 0.9), llm=[first, ON_BLUE])
    assert talking.turn.verdict.program == ON_BLUE
    assert reason in consulted(talking)[1].reason
    assert len(consulted(said((BESIDE, 0.6), llm=[first] * 3))) == 2
    assert said((BESIDE, 0.6), llm=[first] * 2).turn.verdict.program == BESIDE


def test_it_revises_a_command():
    talking = said((ON_BLUE, 0.9999), llm=())
    verdict = talking.say("not quite", ("unknown", 0.9), llm=[f"instead {BESIDE}"])
    assert [edit.cell for edit in verdict.proposal] == [(0, 3, 1), (1, 3, 0)]


def test_words_during_a_build_wait_for_no_endpoint():
    talking = Talk(TABLE)
    talking.state = replace(talking.state, running=Running(None, talking.state.history))
    talking.say("oh dear", ("unknown", 0.5), llm=[ON_BLUE])
    assert not consulted(talking)


def test_other_lines_of_a_reply_are_ignored():
    reply = f"Here you are:\n```\n1. {ON_BLUE}\n- `undo`\nundo\nredo\nnone\n```\nHope it helps"
    assert list(map(str, meanings_in(reply, built_in())[0])) == [ON_BLUE, "undo", "redo"]


def test_an_agreement_does_not_pass_on_to_a_doubtful_correction():
    talking = Talk(TABLE)
    talking.say("some words", (ON_BLUE, 0.6), llm=[ON_BLUE], doubtful=True)
    assert (
        talking.say(
            "hmm yellow", (f"instead {ON_BLUE.replace('red', 'yellow')}", 0.2), fit=Fit(0.01)
        ).plan
        is None
    )


def test_it_cannot_overrule_a_withdrawal():
    talking = said(("remove the red", 0.999), llm=["none"])
    verdict = talking.say("drop it", ("cancel", 0.85), llm=["remove the blue"])
    assert (verdict.decision, consulted(talking)) == ("ignore", [])
