"""A command that is withdrawn or corrected while it waits sends nothing."""

import pytest
from helpers import ONE_RED, TWO_REDS

from iglu_clarifier import Block, Scene
from iglu_clarifier.supervisor.ports import Utterance
from supervisor.world import ON_RED, Watched

EAST_ONLY = Scene(TWO_REDS.blocks[1:])
ON_WESTERN = "place 1 blue above the western red"
MEANINGS = {
    "never mind": (("cancel", 0.99),),
    "I changed my mind": (("cancel", 0.99),),
    "make it yellow": (("instead place 1 yellow above the western red", 0.99),),
    "no, yellow": (("instead place 1 yellow above the western red", 0.99),),
    "lovely weather": (("none", 0.99),),
}


def for_a_hidden_block():
    world = Watched(TWO_REDS, EAST_ONLY)
    world.meanings = MEANINGS
    world.hear(ON_WESTERN)
    return world


def for_the_blocks_to_rest():
    world = Watched(TWO_REDS)
    world.meanings = MEANINGS
    world.show(Scene([*TWO_REDS.blocks, Block(4, 4, 0, "green")]), 0.1)
    world.hear(ON_WESTERN)
    return world


def for_the_models():
    world = Watched(TWO_REDS)
    world.meanings = MEANINGS
    world.supervisor.submit(Utterance(ON_WESTERN))
    return world


waits = pytest.mark.parametrize(
    "waiting", [for_a_hidden_block, for_the_blocks_to_rest, for_the_models]
)


def plans_after(waiting, words):
    world = waiting()
    assert not world.reports
    world.hear(words)
    world.show(TWO_REDS, 8)
    assert len(world.reports) == 2
    return world.plans()


@waits
@pytest.mark.parametrize("words", ["never mind", "I changed my mind", "undo", "Wait!"])
def test_a_withdrawn_command_sends_nothing(waiting, words):
    assert plans_after(waiting, words) == []


@waits
@pytest.mark.parametrize("words", ["make it yellow", "no, yellow"])
def test_only_the_corrected_command_is_sent(waiting, words):
    assert plans_after(waiting, words) == [[("place", -3, 0, 1, "yellow")]]


@waits
def test_chatter_withdraws_nothing(waiting):
    assert plans_after(waiting, "lovely weather") == [[("place", -3, 0, 1, "blue")]]


def test_a_command_that_follows_never_mind_still_stands():
    world = Watched(ONE_RED)
    world.meanings = MEANINGS
    for words in ("remove the red", "I changed my mind", ON_RED):
        world.supervisor.submit(Utterance(words))
    world.show(ONE_RED)
    assert world.plans() == [[("place", 0, 0, 1, "blue")]]


def test_a_correction_behind_a_question_to_the_robot_still_keeps_the_goal_back():
    world = for_a_hidden_block()
    for words in ("count all red", "make it yellow"):
        world.hear(words)
    world.show(TWO_REDS)
    assert world.plans() == [[("place", -3, 0, 1, "yellow")]]


def test_words_that_a_full_queue_refuses_may_have_been_a_withdrawal():
    world = for_a_hidden_block()
    for words in ("lovely weather", "lovely weather", "I changed my mind"):
        world.hear(words)
    world.show(TWO_REDS)
    assert (world.goals, len(world.reports)) == ([], 4)


def test_an_undo_does_not_withdraw_the_undo_before_it():
    world = Watched(ONE_RED)
    for words in (ON_RED, "place 1 green east of the red"):
        world.hear(words)
        world.finish()
        world.show(world.scene)
    for _ in range(2):
        world.supervisor.submit(Utterance("undo"))
    for _ in range(2):
        world.show(world.scene)
        world.finish()
    assert world.scene == ONE_RED


@pytest.mark.parametrize("meanwhile", ["a call", "a build"])
def test_a_callers_yes_runs_only_the_plan_that_it_was_given(meanwhile):
    before = Scene([*ONE_RED.blocks, Block(0, 3, 0, "green")])
    world = Watched(before)
    world.meanings = {"one": (("remove all green", 0.6),), "two": (("remove the red", 0.6),)}
    assert len(world.call("one").turn.verdict.proposal) == 1
    if meanwhile == "a call":
        world.call("two")
    else:
        world.hear("place 1 green east of the red")
        world.finish()
    world.show(Scene([*before.blocks, Block(1, 0, 0, "green")]))
    again = world.call("one", "yes")
    assert (again.goal_sent, len(again.turn.verdict.proposal)) == (False, 2)
