"""The library with the shipped weights, on model-written cases in everyday wording."""

import json
from pathlib import Path

import pytest
from helpers import GREEN_TOWER, ONE_RED, TWO_REDS, edits

from iglu_clarifier import Clarifier, Edit
from iglu_clarifier.formats.lines import query_from

CASES = [
    json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text().splitlines()
]


@pytest.fixture(scope="module")
def verdicts(clarifier):
    return clarifier.ask_many([query_from(case) for case in CASES])


@pytest.mark.parametrize("number", range(len(CASES)), ids=[case["command"] for case in CASES])
def test_case(verdicts, number):
    verdict, expected, scene = (
        verdicts[number],
        CASES[number]["expect"],
        query_from(CASES[number]).scene,
    )
    if expected["decision"] == "execute":
        # A `may_read_back` case is under the bar, or so near it that int8 rounding may decide.
        plan = verdict.plan or (CASES[number].get("may_read_back") and verdict.proposal)
        assert plan, verdict.question
        assert scene.apply(plan) == scene.apply(Edit(**edit) for edit in expected["plan"])
    elif expected["decision"] == "ask":
        assert verdict.decision == "ask"
        assert verdict.category in expected["categories"]
    else:
        assert verdict.decision != "execute"


def test_the_papers_example_depends_on_the_scene(paper):
    clear, unclear = (paper.ask("Break the green blocks.", s) for s in (GREEN_TOWER, TWO_REDS))
    assert (clear.decision, clear.plan) == ("execute", None)
    assert (unclear.decision, unclear.category) == ("ask", "block_missing")


@pytest.mark.parametrize("count", ["five hundred", "120"])
def test_too_many_blocks_are_refused(clarifier, count):
    verdict = clarifier.ask(f"Stack {count} blue blocks on the red block.", ONE_RED)
    assert verdict.category == "impossible"


@pytest.mark.parametrize("count", ["a million", "9000"])
def test_an_absurd_count_gets_no_plan(clarifier, count):
    verdict = clarifier.ask(f"Stack {count} blue blocks on the red block.", ONE_RED)
    assert verdict.category in ("impossible", "number")


def test_a_correction_counts_after_the_last_question_and_a_spare_answer_does_not(clarifier):
    command = "Put a blue block on the red block."
    assert edits(clarifier.ask(command, ONE_RED, ["no, yellow"]).plan) == [
        ("place", 0, 0, 1, "yellow")
    ]
    assert edits(clarifier.ask(command, ONE_RED, ["blue"]).plan) == [("place", 0, 0, 1, "blue")]
    # This one may be either.
    assert len(clarifier.ask(command, ONE_RED, ["three"]).proposal) == 3


@pytest.mark.parametrize("ending", [". Never mind.", " forget it", ", leave it"])
def test_a_command_that_is_taken_back_in_the_same_breath_is_ignored(clarifier, ending):
    assert clarifier.ask(f"Remove the red block{ending}", ONE_RED).decision == "ignore"


def test_a_command_that_is_held_back_in_the_same_breath_is_not_built(clarifier):
    assert clarifier.ask("Remove the red block. No wait.", ONE_RED).decision != "execute"


def test_a_spare_answer_that_objects_is_not_passed_over(clarifier):
    verdict = clarifier.ask("Put a blue block on the red block.", ONE_RED, ["no, a lighter one"])
    assert verdict.decision != "execute"


@pytest.mark.parametrize(
    "ending",
    [
        ". No, a green one.",
        ", no, a green one.",
        " no a green one",
        "\N{EM DASH}no, green.",
        ". Never mind. Thanks.",
        ". Scratch that. Remove the red block.",
        ". No wait, put a green block on it.",
        ". Actually, remove the red block.",
    ],
)
def test_what_was_corrected_in_the_same_breath_is_not_built(clarifier, ending):
    verdict = clarifier.ask(f"Put a blue block on the red block{ending}", ONE_RED)
    assert "blue" not in [edit.color for edit in verdict.plan or ()]


@pytest.mark.parametrize(
    "command",
    [
        "Stack three blue blocks on the red one. Thanks.",
        "Stack two blue blocks on the red one. Sorry, three.",
        "No, wait, stack three blue blocks on the red one.",
    ],
)
def test_other_last_words_leave_the_command_standing(clarifier, command):
    assert len(clarifier.ask(command, ONE_RED).plan) == 3


def test_the_speakers_facing_and_gravity_reach_the_interpreter():
    clarifier = Clarifier(facing="south", gravity=True, device="cpu")
    plan = clarifier.ask("Put a blue block to the left of the red block.", ONE_RED).plan
    assert edits(plan) == [("place", 1, 0, 0, "blue")]
    assert clarifier.ask("Remove the bottom green block.", GREEN_TOWER).category == "impossible"


@pytest.mark.parametrize("between", [(), ("Stop.",)])
def test_a_command_that_is_said_again_means_the_same(clarifier, between):
    talk, command = clarifier.conversation(), "Put a blue block on top of the red block."
    for words in (command, *between, command):
        talk.say(words, TWO_REDS)
    assert edits(talk.say("the eastern one", TWO_REDS).plan) == [("place", 2, 1, 1, "blue")]
