"""What recognisers really deliver."""

import pytest
from helpers import GREEN_TOWER, TWO_REDS
from supervisor.world import IN_YELLOW, ON_RED

from speech.room import Room

WHICH = "There are two red blocks. The eastern or the western one?"


def test_a_partial_transcript_gets_no_verdict_and_no_goal():
    room = Room()
    room.speak(ON_RED, final=False)
    room.wait(10)
    assert (room.reports, room.goals) == ([], [])


def test_an_unfinished_sentence_waits_for_its_end_even_when_typed():
    room = Room()
    room.speak("place 1 blue above the...")
    room.speak("red", after=1.5)
    assert [report.utterance.text for report in room.reports] == [ON_RED]


def test_a_first_half_that_is_a_command_of_its_own_is_not_built():
    room = Room(GREEN_TOWER, join_window=1.5)
    room.speak("remove all.")
    room.speak("[BLANK_AUDIO]")
    room.speak("green", after=1.0)
    assert not room.goals
    room.wait(1.5)
    assert room.plans() == [[("remove", 1, 1, 1, "green"), ("remove", 1, 1, 0, "green")]]


def test_partial_transcripts_hold_a_sentence_open():
    room = Room(join_window=0.5)
    room.speak("place 1 blue")
    for after in (0.4, 1.5, 1.5):
        room.speak("above", after, final=False)
    room.speak("above the red", after=1.5)
    room.wait(0.6)
    assert [report.utterance.text for report in room.reports] == [ON_RED]


def test_another_speaker_neither_joins_a_sentence_nor_cuts_it_short():
    room = Room(join_window=1.5)
    room.speak("place 1 blue", speaker="a")
    room.speak("none", speaker="b")
    room.speak("above the red", speaker="a")
    room.wait(2)
    assert room.goals[0].utterance.text == ON_RED


@pytest.mark.parametrize(
    "text", ["[BLANK_AUDIO]", "(music)", " Thank you.", "you", "\u266a", "...", "the", "the the"]
)
def test_what_is_made_of_silence_reaches_no_model_and_keeps_the_question_open(text):
    room = Room(TWO_REDS)
    room.speak(ON_RED)
    room.speak(text)
    assert room.listener.dropped == {"not speech": 1}
    assert room.reports[-1].turn.verdict.decision == "ignore"
    assert room.supervisor.state.is_asking


@pytest.mark.parametrize(("confidence", "goals"), [(0.2, 0), (0.9, 1), (0.0, 1)])
def test_low_confidence_is_dropped_but_none_is_not(confidence, goals):
    room = Room()
    room.speak(ON_RED, confidence=confidence)
    assert (len(room.goals), len(room.reports)) == (goals, 1)


def test_a_doubtful_second_half_takes_the_first_with_it():
    room = Room(join_window=1.5)
    room.speak("remove all")
    room.speak("red", confidence=0.1)
    room.wait(2)
    assert (room.goals, len(room.reports)) == ([], 2)


def test_a_repeat_is_dropped_but_saying_it_again_after_the_build_is_not():
    room = Room()
    room.speak("place 1 blue above the top")
    room.speak("Place 1 blue above the top.")
    room.finish()
    assert len(room.goals) == 1
    room.speak("place 1 blue above the top")
    assert len(room.goals) == 2


def test_a_command_may_be_repeated_at_once_after_an_error():
    room = Room()
    room.up.discard("executor")
    room.speak(ON_RED)
    room.up.add("executor")
    room.speak(ON_RED)
    assert len(room.goals) == 1


@pytest.mark.parametrize(
    "echo",
    [
        WHICH,
        "there are 2 red blocks the eastern or the western one",
        "They're two red blocks. The eastern or the western one.",
        "The eastern or the western one?",
        "eastern or the western one",
        "the western one",
    ],
)
def test_the_robot_does_not_answer_its_own_voice(echo):
    room = Room(TWO_REDS, echo_guard=1.0)
    room.speak(ON_RED)
    assert room.said == [WHICH]
    room.speak(echo, after=4.5)
    assert room.listener.dropped == {"echo": 1}


@pytest.mark.parametrize(
    ("text", "after", "guard"),
    [
        ("the western one", 6.0, 1.0),
        ("the western one", 0.1, 0.0),
        (f"{WHICH} the western one", 6, 1),
    ],
)
def test_an_answer_in_the_questions_own_words_is_no_echo(text, after, guard):
    room = Room(TWO_REDS, echo_guard=guard)
    room.speak(ON_RED)
    room.speak(text, after)
    assert room.plans() == [[("place", -3, 0, 1, "blue")]]


def test_an_answer_may_repeat_most_of_a_long_question():
    voice = Room().supervisor.voice
    voice.say("Should I remove all the red blocks?")
    for answer in ("remove all the red blocks", "yes remove all the red blocks"):
        assert voice.without_echo(answer, guard=0) == answer


@pytest.mark.parametrize("details", [{}, {"confidence": 0.01}, {"final": False}])
def test_stop_gets_through_everything(details):
    room = Room(wake_word="robot", echo_guard=1.0, join_window=1.0)
    room.speak(f"Robot, {ON_RED}")
    room.wait(1.1)
    room.speak("robot remove all")
    room.supervisor.voice.say("Say stop to stop me.")
    room.speak("stop", **details)
    assert room.cancelled == [room.goals[0].utterance.id]
    room.finish("cancelled")
    room.wait(2)
    assert len(room.goals) == 1


def test_with_a_wake_word_only_answers_need_none():
    room = Room(TWO_REDS, wake_word="Hey Iglu")
    room.speak("remove all")
    room.speak(f"Okay, hey, IGLU! {ON_RED}")
    room.speak("the western one")
    assert room.plans() == [[("place", -3, 0, 1, "blue")]]


@pytest.mark.parametrize(("pause", "goals"), [(3, 1), (9, 0)])
def test_the_wake_word_alone_wakes_it_for_a_while(pause, goals):
    room = Room(wake_word="iglu")
    room.speak("Iglu.")
    room.speak(ON_RED, after=pause)
    assert len(room.goals) == goals


def test_a_doubtful_first_half_takes_the_second_with_it():
    room = Room(join_window=1.5)
    room.speak("do not", confidence=0.3)
    room.speak("remove all", confidence=0.9)
    room.wait(2)
    assert (room.goals, len(room.reports)) == ([], 2)
    room.speak(ON_RED)
    room.wait(2)
    assert len(room.goals) == 1


def test_a_partial_stop_drops_words_that_are_not_yet_a_goal():
    room = Room(join_window=1.5)
    room.speak(ON_RED)
    room.speak("stop", final=False)
    room.wait(5)
    assert (room.goals, room.listener.dropped) == ([], {"stopped": 1})


def test_a_command_that_is_taken_back_after_a_pause_is_not_built():
    room = Room(join_window=1.5)
    room.meanings |= {"remove all Never mind": (("cancel", 0.99),)}
    room.speak("remove all.")
    room.speak(" Never mind")
    room.wait(2)
    assert (room.goals, room.reports[0].turn.verdict.program) == ([], "cancel")


@pytest.mark.parametrize(
    ("answer", "guard"),
    [("The eastern, not the western one.", 1.0), ("The eastern and the western one", 0.0)],
)
def test_an_answer_that_changes_the_questions_sense_is_no_echo(answer, guard):
    voice = Room().supervisor.voice
    voice.say(WHICH)
    assert voice.without_echo(answer, guard) == answer


def test_an_unreadable_second_half_takes_the_first_with_it():
    room = Room(join_window=1.5)
    room.speak("remove all")
    room.speak("eastern \x07 red")
    room.wait(2)
    assert (room.goals, len(room.reports)) == ([], 2)


def test_a_command_that_a_doubtful_sound_took_with_it_may_be_said_again():
    room = Room(join_window=1.5, repeat_window=10.0)
    room.speak(ON_RED)
    room.speak("uh", confidence=0.1)
    for _ in range(2):
        room.speak(ON_RED, after=1.2)
    room.wait(2)
    assert len(room.goals) == 1


@pytest.mark.parametrize(
    "parts", [(ON_RED, "the"), ("the", ON_RED), ("place 1 blue", "the", "above the red")]
)
def test_a_stray_article_is_joined_to_nothing(parts):
    room = Room(join_window=1.5)
    for part in parts:
        room.speak(part, after=1.2)
    room.wait(2.1)
    assert [goal.utterance.text for goal in room.goals] == [ON_RED]


@pytest.mark.parametrize("text", ["Hold on", "No.", "No, on the yellow one", "wait \x07"])
@pytest.mark.parametrize("details", [{}, {"confidence": 0.01}, {"final": False}])
def test_any_call_to_stop_halts_the_arm_before_every_filter(text, details):
    room = Room(wake_word="iglu", echo_guard=1.0, join_window=1.5)
    room.speak(f"Iglu, {ON_RED}")
    room.wait(1.6)
    room.up.discard("generator")
    room.supervisor.voice.say(text)
    room.speak(text, **details)
    assert room.cancelled == [room.goals[0].utterance.id]


def test_a_correction_whose_partial_halted_the_arm_is_still_built():
    room = Room(join_window=0.8)
    room.meanings["no yellow"] = ((IN_YELLOW, 0.99),)
    room.speak(ON_RED)
    room.wait(1)
    room.speak("no", final=False)
    room.finish("cancelled")
    room.speak("no yellow")
    room.wait(1)
    assert room.plans()[1] == [("place", 0, 0, 1, "yellow")]


def test_a_call_to_wait_within_the_window_drops_the_command():
    room = Room(join_window=1.5)
    room.speak("remove all")
    room.speak("Hang on!", after=1)
    room.wait(5)
    assert (room.goals, len(room.reports)) == ([], 2)


def test_an_objection_that_is_still_being_heard_keeps_the_goal_back():
    room = Room(join_window=1.5)
    room.speak(ON_RED, speaker="a")
    room.speak("no", after=1.4, speaker="b")
    room.wait(0.2)
    room.wait(5)
    assert (room.goals, len(room.reports)) == ([], 2)
