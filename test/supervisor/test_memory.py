"""The dialogue remembers what the person heard, and what the robot really did."""

import pytest
from helpers import ONE_RED
from planning.building import scene

from iglu_clarifier.supervisor.ports import Utterance
from supervisor.world import ON_RED, World

DOUBTFUL = (("remove the red", 0.6),)


def test_a_yes_from_before_the_read_back_does_not_answer_it():
    world = World(ONE_RED)
    world.meanings["mumble"] = DOUBTFUL
    world.supervisor.submit(Utterance("mumble"))
    assert world.hear("yes").turn.verdict.decision == "ignore"
    assert world.hear("yes").goal_sent


def test_a_read_back_closes_when_its_answer_is_lost():
    world = World(ONE_RED)
    world.meanings["mumble"] = DOUBTFUL
    world.hear("mumble")
    world.time += 5
    assert world.hear("no").error
    world.see(ONE_RED)
    assert not world.hear("yes").goal_sent


def test_a_correction_that_was_stopped_can_be_corrected():
    start = scene("red 0,0,0 blue 2,0,0 green 4,0,0")
    world = World(start)
    world.hear("place 1 purple above the red")
    world.finish()
    world.hear("instead place 1 purple above the blue")
    world.finish("cancelled")
    world.hear("instead place 1 purple above the green")
    world.finish()
    assert world.scene == scene("red 0,0,0 blue 2,0,0 green 4,0,0 purple 4,0,1")


@pytest.mark.parametrize("status", ["rejected", "cancelled", "failed"])
def test_an_undo_that_did_not_happen_can_be_asked_for_again(status):
    world = World(ONE_RED)
    for command in (ON_RED, "place 1 green east of the red"):
        world.hear(command)
        world.finish()
    wanted = world.hear("undo").turn.verdict.plan
    world.finish(status)
    verdict = world.hear("undo").turn.verdict
    assert (verdict.plan or verdict.proposal) == wanted


def test_it_tells_that_its_last_job_was_refused():
    world = World(ONE_RED)
    world.hear(ON_RED)
    world.finish("rejected")
    assert world.hear("recap").turn.verdict.reply.endswith("The robot refused it.")


def test_a_build_through_the_service_leaves_the_speaker_and_earlier_builds_alone():
    world = World(scene("red 0,0,0 green 0,3,0"))
    world.hear("stand opposite")
    for utterance in (Utterance("move the red by left"), Utterance("move the green by left", ())):
        world.supervisor.submit(utterance)
        world.answer_models()
        world.finish()
    assert world.scene == scene("red 1,0,0 green -1,3,0")
    world.hear("undo everything")
    world.finish()
    world.hear("move the red by left")
    world.finish()
    assert world.scene == scene("red 1,0,0 green 0,3,0")


def test_a_yes_from_before_a_colour_was_suggested_does_not_take_it():
    world = World(scene("red 0,0,0 green 3,3,0"))
    world.hear(ON_RED)
    world.finish()
    world.supervisor.submit(Utterance("place 1 ? above the green"))
    assert not world.hear("yes").goal_sent
    assert world.hear("yes").goal_sent


def test_words_that_cancel_a_goal_are_remembered_though_it_ends_before_they_are_read():
    world, words = World(ONE_RED), "Wait, I am on the other side of the table"
    world.meanings[words] = (("stand opposite", 0.99),)
    world.hear("move the red by left")
    world.supervisor.submit(Utterance(words))
    world.finish("cancelled")
    assert world.hear("move the red by left").turn.verdict.plan[-1].cell == (1, 0, 0)
