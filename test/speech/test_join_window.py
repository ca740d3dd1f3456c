"""The models work during the join window, and nothing moves before its end."""

import pytest
from helpers import ONE_RED
from supervisor.world import ON_RED

from iglu_clarifier import Block, Scene
from speech.room import Room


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


@pytest.mark.parametrize("pause", [0.5, 1.4])
def test_no_goal_goes_out_on_half_a_sentence(pause):
    room = Room(join_window=1.5)
    room.speak(ON_RED)
    room.speak("; place 1 green east of the red", after=pause)
    room.wait(1.4)
    assert not room.goals
    room.wait(0.2)
    assert room.plans() == [[("place", 1, 0, 0, "green"), ("place", 0, 0, 1, "blue")]]
