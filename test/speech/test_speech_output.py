"""Read-backs, announcements and replies: what is spoken, and what of it is not heard back."""

import pytest
from helpers import TWO_REDS
from supervisor.world import ON_RED

from iglu_clarifier.speech.speech_output import SpeechOutput
from speech.room import Room

READ_BACK = "Put two blue blocks on the red block. Shall I go ahead?"
SUMMARY = "Put a blue block on the red block."


def heard_after(seconds, text, question=READ_BACK, choices=("yes", "no"), guard=1.0):
    """What is left of `text`, heard so long after the question's end."""
    time = 0.0
    voice = SpeechOutput(lambda: time, lambda _: None)
    voice.remark(question, choices, states_plan="yes" in choices)
    time = len(question.split()) / 2.5 + seconds
    return voice.without_echo(text, guard)


@pytest.mark.parametrize("seconds", [-1, 0.5, 2, 4.5])
@pytest.mark.parametrize(
    "echo",
    [
        READ_BACK,
        "put 2 blue blocks on the red block shall I go ahead",
        "Put two blue blocks on a bread block.",
        "Put two blue blocks",
        "on the red block",
        "blue blocks on the read block shall I",
        "Go ahead.",
        "go a head",
    ],
)
def test_a_read_back_is_not_heard_back_whole_or_in_part(echo, seconds):
    assert heard_after(seconds, echo) == ""


@pytest.mark.parametrize("seconds", [-1, 0.1, 2])
@pytest.mark.parametrize("answer", ["Yes.", "no", "yes go ahead", "No, on the green block."])
def test_an_answer_to_it_passes_at_any_time(answer, seconds):
    assert heard_after(seconds, answer) == answer


def test_an_answer_passes_in_one_transcript_with_the_echo():
    assert heard_after(2, f"{READ_BACK} Yes.") == "Yes."


@pytest.mark.parametrize(
    ("question", "choices"),
    [
        ("Remove the red block, yes or no?", ("yes", "no")),
        ("The left one or the right one?", ("the left one", "the right one")),
    ],
)
def test_a_choice_passes_after_the_question_and_its_last_words_after_the_guard(question, choices):
    passed = [
        [bool(heard_after(seconds, choice, question, choices)) for seconds in (-1, 0.1, 1.1)]
        for choice in choices
    ]
    assert passed == [[False, True, True], [False, False, True]]


@pytest.mark.parametrize(("seconds", "guard"), [(2, 1.0), (-1, 0.0)])
@pytest.mark.parametrize(
    "command", ["Put two green blocks on the red block.", "Put 3 blue blocks on the red block"]
)
def test_a_command_that_resembles_the_plan_is_no_echo(command, seconds, guard):
    assert heard_after(seconds, command, guard=guard) == command


@pytest.mark.parametrize("announce", [False, True])
def test_a_goal_is_announced_and_neither_its_echo_nor_a_repeat_is_built(announce):
    room = Room(announce=announce, echo_guard=1.0)
    room.speak(ON_RED)
    assert room.said == [SUMMARY] * announce
    room.speak(ON_RED)
    room.speak("on the red block", after=6)
    assert room.listener.dropped == {"repeat": 1} | ({"echo": 1} if announce else {})


def test_a_reply_is_spoken_and_leaves_the_question_open():
    room = Room(TWO_REDS)
    room.speak(ON_RED)
    room.speak("count all red", after=20)
    room.wait(20)
    assert room.said[-1] == "There are two red blocks."
    assert (room.supervisor.state.is_asking, room.goals) == (True, [])
