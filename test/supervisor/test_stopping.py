"""Calls to stop, goals that go on, and a clock that does not."""

import pytest
from helpers import ONE_RED

from iglu_clarifier import Block, Scene
from iglu_clarifier.dialogue.stop import interrupts
from iglu_clarifier.faults import Fault, fault_of
from iglu_clarifier.supervisor.ports import Utterance
from supervisor.world import IN_YELLOW, ON_RED, World

NEXT = "place 1 green east of the red"


@pytest.mark.parametrize("text", ["Hold on", "Whoa, wait for me.", "Wait!", "not now stop", "no"])
def test_a_call_to_stop_needs_no_model(text):
    world = World(ONE_RED)
    goal = world.hear(ON_RED).utterance.id
    world.supervisor.submit(Utterance(text))
    assert (world.cancelled, world.waiting) == ([goal], [])
    assert world.reports[-1].turn.verdict.program == "stop"


def test_at_rest_a_bare_no_goes_to_the_dialogue():
    world = World(ONE_RED)
    world.supervisor.submit(Utterance("no"))
    assert [request.words for request, _ in world.waiting] == ["no"]


@pytest.mark.parametrize("ending", [", then stop", " and then just stop", ". Then stop there"])
def test_at_rest_a_command_that_ends_in_then_stop_is_built(ending):
    world = World(ONE_RED)
    world.hear(ON_RED + ending)
    assert world.plans() == [[("place", 0, 0, 1, "blue")]]


def test_a_correction_halts_the_arm_before_any_model_and_is_then_built():
    world = World(Scene([Block(0, 0, 0, "red"), Block(2, 0, 0, "yellow")]))
    world.meanings["No, on the yellow one"] = (("instead place 1 blue above the yellow", 0.99),)
    goal = world.hear(ON_RED).utterance.id
    world.supervisor.submit(Utterance("No, on the yellow one"))
    assert world.cancelled == [goal]
    world.answer_models()
    world.finish("cancelled")
    assert world.plans()[1] == [("place", 2, 0, 1, "blue")]


@pytest.mark.parametrize("words", [["No, yellow"], ["no", "yellow"]])
def test_an_objection_behind_a_waiting_command_corrects_neither(words):
    world = World(ONE_RED)
    world.meanings = dict.fromkeys(("No, yellow", "yellow"), ((IN_YELLOW, 0.99),))
    for line in (ON_RED, NEXT, *words):
        world.hear(line)
    world.finish("cancelled")
    assert {*world.cancelled} == {world.goals[0].utterance.id}
    assert len(world.goals) == 1


def test_a_call_to_wait_drops_a_command_that_is_being_judged():
    world = World(ONE_RED)
    world.supervisor.submit(Utterance(ON_RED))
    world.hear("Hang on!")
    assert (world.goals, fault_of(world.reports[0].error)) == ([], Fault.CANCELLED)


def test_an_objection_that_came_just_before_the_goal_keeps_it_back():
    world = World(ONE_RED)
    for text in (ON_RED, "no"):
        world.supervisor.submit(Utterance(text))
    world.answer_models()
    assert (world.goals, fault_of(world.reports[0].error)) == ([], Fault.CANCELLED)


def test_a_robot_that_goes_on_is_cancelled_again_and_the_person_is_told_once():
    world = World(ONE_RED)
    goal = world.hear(ON_RED).utterance.id
    world.supervisor.goals.accepted(goal)
    for _ in range(5):
        world.hear("Stop!")
        world.see(ONE_RED, after=2)
    assert world.cancelled == [goal] * 5
    assert world.said == ["The robot has not stopped. Please keep clear of it."]
    assert not interrupts(world.said[0])


def test_the_scene_from_before_a_lost_goal_really_ended_is_not_built_on():
    world = World(ONE_RED)
    goal = world.hear(ON_RED).utterance.id
    world.see(ONE_RED, after=6)
    world.see(ONE_RED, after=6)
    world.supervisor.goals.finished(goal, "succeeded", "")
    world.hear(NEXT)
    assert (world.outcomes, len(world.goals)) == (["lost"], 1)
    world.see(ONE_RED)
    world.answer_models()
    assert len(world.goals) == 2


def test_a_short_pause_of_the_clock_times_nothing_out_and_a_long_one_does():
    world = World(ONE_RED)
    world.hear(ON_RED)
    world.stand_still(4)
    assert (world.outcomes, world.supervisor.clock.problem) == ([], "")
    world.stand_still(7)
    assert world.outcomes == ["lost"]
    assert (
        "stood for 11 s: use_sim_time is set, and /clock is paused"
        in world.supervisor.clock.problem
    )


def test_a_paused_world_is_still_answered_but_a_frozen_generator_times_out():
    world = World(ONE_RED)
    world.stand_still(60)
    assert world.hear("remove the green").turn.verdict.decision == "ask"
    world.supervisor.submit(Utterance(ON_RED))
    world.stand_still(11)
    assert fault_of(world.reports[-1].error) is Fault.NO_GENERATOR


def test_nothing_is_built_while_nobody_publishes_the_clock():
    world = World(ONE_RED)
    world.up.discard("clock")
    world.stand_still(6)
    assert "nothing publishes /clock" in str(world.hear(ON_RED).error)
    assert world.said == ["My clock is not running."]
    world.see(ONE_RED)
    assert world.hear(ON_RED).goal_sent
