"""Work during the join window, and commands that begin before its end."""

import pytest
from helpers import ONE_RED
from supervisor.world import ON_RED

from iglu_clarifier import Block, Scene
from iglu_clarifier.faults import Fault, fault_of
from speech.room import Room

MORE = "; place 1 green east of the red"


def begun():
    room = Room(join_window=1.5, complete_window=0.45, echo_guard=1.0)
    room.speak(ON_RED)
    room.wait(0.4)
    assert not room.goals
    room.wait(0.1)
    assert len(room.goals) == 1
    return room


def test_the_models_have_run_when_the_window_ends():
    room = Room(join_window=1.5)
    room.speak(ON_RED)
    room.wait(1.4)
    assert not room.reports
    room.up.discard("generator")
    room.wait(0.2)
    assert room.plans() == [[("place", 0, 0, 1, "blue")]]


def test_that_work_is_done_again_if_the_scene_changes_meanwhile():
    room = Room(join_window=1.5)
    room.speak("place 1 blue above the top")
    room.see(Scene([*ONE_RED.blocks, Block(0, 0, 1, "red")]))
    room.wait(1.6)
    assert room.plans() == [[("place", 0, 0, 2, "blue")]]


def test_a_whole_command_that_only_adds_begins_early_and_once():
    room = begun()
    room.speak("the")
    room.speak("[BLANK_AUDIO]", final=False)
    room.wait(3)
    assert (len(room.goals), room.cancelled) == (1, [])
    assert [report.utterance.text for report in room.reports] == [ON_RED, "the"]


@pytest.mark.parametrize(
    ("text", "announce"),
    [
        ("remove the red", False),
        ("remove all", False),
        (f"{ON_RED} ; remove the blue ; remove the red", False),
        ("place 1 blue", False),
        (f"{ON_RED},", False),
        (ON_RED, True),
    ],
)
def test_a_removal_a_question_half_a_sentence_or_an_announcement_waits(text, announce):
    room = Room(announce=announce, join_window=1.5, complete_window=0.45)
    room.speak(text)
    room.wait(1.4)
    assert not room.reports
    room.wait(1.0)
    assert len(room.reports) == 1


@pytest.mark.parametrize("partial_first", [False, True])
def test_a_sentence_that_goes_on_is_cancelled_and_built_whole(partial_first):
    room = begun()
    room.speak(MORE, after=0.5, final=not partial_first)
    assert room.cancelled == [room.goals[0].utterance.id]
    room.finish("cancelled")
    if partial_first:
        room.speak(MORE, after=1.5)
    room.wait(1.4)
    assert len(room.goals) == 1
    room.wait(0.2)
    assert sorted(room.plans()[1]) == [("place", 0, 0, 1, "blue"), ("place", 1, 0, 0, "green")]


@pytest.mark.parametrize("final", [False, True])
def test_a_stray_word_holds_the_sentence_open(final):
    room = begun()
    room.speak("the", after=0.8, final=final)
    assert not room.cancelled
    room.speak(MORE, after=1.0)
    assert room.cancelled == [room.goals[0].utterance.id]


@pytest.mark.parametrize("status", ["rejected", "failed", "cancelled"])
def test_the_second_half_is_not_built_alone_after_the_first_fell_short(status):
    room = begun()
    room.finish(status)
    room.speak(MORE)
    room.wait(2)
    assert [goal.utterance.text for goal in room.goals] == [ON_RED, f"{ON_RED} {MORE}"]


@pytest.mark.parametrize("then", ["remove it", "undo"])
@pytest.mark.parametrize(
    ("meaning", "confidence"), [("none", 0.1), ("none", 1.0), ("cancel", 1.0), (ON_RED, 1.0)]
)
def test_a_half_that_was_built_anyway_is_not_mistaken_for_the_build_before(
    meaning, confidence, then
):
    room = Room(join_window=1.5, complete_window=0.45)
    room.speak("place 1 green west of the red")
    room.wait(2)
    room.finish()
    room.meanings[f"{ON_RED} or so"] = ((meaning, 0.99),)
    room.speak(ON_RED, after=5)
    room.wait(0.5)
    room.speak("or so", confidence=confidence)
    room.finish("succeeded")
    room.wait(3)
    room.speak(then, after=5)
    room.wait(2)
    assert (len(room.goals), room.reports[-1].turn.verdict.proposal) == (2, None)


@pytest.mark.parametrize(
    "whole",
    [
        pytest.param(("place 1 blue above the top", 0.99), id="plan"),
        pytest.param(("place 1 blue above the top", 0.6), id="read-back"),
        pytest.param(("place 1 ? above the top", 0.99), id="question"),
    ],
)
def test_it_is_not_built_again_on_top_of_what_its_first_words_left(whole):
    room = begun()
    room.speak(MORE)
    room.finish("succeeded")
    room.meanings[f"{ON_RED} {MORE}"] = (whole,)
    room.wait(2)
    assert (len(room.goals), fault_of(room.reports[-1].error)) == (1, Fault.SCENE_CHANGED)
    assert room.said[-1] == "I had already begun. Please tell me what is left to do."


@pytest.mark.parametrize(
    "details", [{"text": "after I leave", "confidence": 0.1}, {"text": "\x07"}]
)
def test_a_second_half_that_cannot_be_read_cancels_the_first(details):
    room = begun()
    room.speak(**details)
    room.finish("cancelled")
    room.wait(5)
    assert (len(room.cancelled), len(room.goals)) == (1, 1)


def test_another_speaker_cancels_nothing():
    room = begun()
    room.speak("none", speaker="b")
    room.wait(2)
    assert not room.cancelled
