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
    "make it yellow": (("instead yellow", 0.99),),
    "no, yellow": (("instead yellow", 0.99),),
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
