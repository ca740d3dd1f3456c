"""A build stops for what enters a place that it still needs, and for a protest."""

import pytest
from helpers import ONE_RED

from iglu_clarifier import Block, Scene
from iglu_clarifier.clarifier import library_options
from iglu_clarifier.dialogue.events import Click
from iglu_clarifier.perception.view import View
from iglu_clarifier.scene.operation import Operation
from iglu_clarifier.settings import Settings
from iglu_clarifier.supervisor.intrusion import IntrusionWatch
from iglu_clarifier.supervisor.ports import Utterance
from supervisor.world import Watched

TOWER = "place tower 2 blue east of the red"


def building(command=TOWER):
    world = Watched(ONE_RED)
    world.supervisor.goals.accepted(world.hear(command).utterance.id)
    return world


def plus(*blocks):
    return Scene([*ONE_RED.blocks, *blocks])


@pytest.mark.parametrize(
    ("command", "intruder"),
    [(TOWER, Block(1, 0, 0, "green")), ("remove the red", Block(0, 0, 1, "green"))],
)
def test_a_block_in_a_needed_place_stops_the_build_and_what_waits(command, intruder):
    world = building(command)
    world.hear("place 1 yellow west of the red")
    world.show(plus(intruder), 1.5)
    assert world.cancelled == [world.goals[0].utterance.id]
    world.finish("cancelled")
    world.show(plus(intruder))
    assert (world.said[0], len(world.goals)) == ("Stopped. A green block is in the way.", 1)


@pytest.mark.parametrize(
    ("shown", "seconds"),
    [
        (plus(Block(1, 0, 0, "blue")), 3),
        (plus(Block(1, 0, 0, "blue"), Block(1, 0, 1, "blue")), 3),
        (plus(Block(4, 4, 0, "green")), 3),
        (Scene(), 3),
        (plus(Block(1, 0, 0, "green")), 0.1),
    ],
    ids=["half built", "built", "elsewhere", "covered by the arm", "one ghost frame"],
)
def test_nothing_else_does(shown, seconds):
    world = building()
    world.show(shown, seconds)
    world.show(ONE_RED)
    assert not world.cancelled


def at(x, color, level=0):
    return Block.at((x, 0.0, 0.025 + 0.05 * level), color)


@pytest.mark.parametrize(
    ("now", "name"),
    [
        ([at(0.0, "red"), at(0.13, "green")], "a green block"),
        ([at(0.0, "red"), at(0.0, "green", 1)], "a green block"),
        ([at(0.0, "red"), at(0.2, "green")], ""),
        ([at(0.08, "red", 1)], ""),
        ([at(0.1, "red"), at(0.0, "green")], ""),
    ],
    ids=["half in the target", "on the source", "clear", "being carried", "where it was"],
)
def test_in_metres_the_bodies_decide(now, name):
    red = at(0.0, "red").with_key(1)
    steps = (Operation(red, at(0.1, "red").with_key(1)),)
    watch = IntrusionWatch(steps, Scene([red]), library_options(Settings(stock="table")))
    assert watch.intruder(View(Scene(now), {}, (), 0.0)) == name


def test_a_protest_in_listed_words_needs_no_model():
    world = building()
    world.up.discard("generator")
    world.hear("That's the wrong one!")
    assert world.cancelled == [world.goals[0].utterance.id]


@pytest.mark.parametrize(("as_an_answer", "stops"), [("no", True), ("none", False)])
def test_other_words_stop_it_if_they_would_have_refused_its_read_back(as_an_answer, stops):
    world, words = building(), "I hate that"
    world.meanings = {
        words: (("none", 0.99),),
        (f"confirm : {TOWER}", words): ((as_an_answer, 0.99),),
    }
    world.hear(words)
    assert bool(world.cancelled) == stops


def test_no_command_that_waited_goes_out_after_a_protest():
    world, words = building(), "I hate that"
    world.meanings = {words: (("none", 0.99),), (f"confirm : {TOWER}", words): (("no", 0.99),)}
    for line in ("place 1 green west of the red", "place 1 yellow north of the red", words):
        world.hear(line)
    world.finish("cancelled")
    world.show(ONE_RED)
    assert (len(world.goals), len(world.reports)) == (1, 4)


def test_the_robots_own_changes_do_not_delay_a_withdrawal():
    world = building()
    world.meanings["I changed my mind"] = (("cancel", 0.99),)
    world.supervisor.submit(Utterance("I changed my mind"))
    for _ in range(6):
        world.see(plus(Block(1, 0, 0, "blue")), after=0.1)
    world.answer_models(most=1)
    assert world.cancelled


@pytest.mark.parametrize(("frames", "stops"), [(2, False), (10, True)])
def test_an_obstacle_must_last(frames, stops):
    world = building()
    for _ in range(frames):
        world.see(ONE_RED, after=0.1, obstacles=[(1, 0, 0)])
    world.show(ONE_RED)
    assert bool(world.cancelled) == stops


def test_chatter_does_not_use_up_the_click_of_a_command_that_waits():
    world = Watched(plus(Block(0, 3, 0, "green")))
    world.meanings["lovely weather"] = (("none", 0.99),)
    world.hear(TOWER)
    world.supervisor.apply(Click((0.0, 0.15, 0.025), world.time))
    for words in ("remove it", "lovely weather"):
        world.hear(words)
    world.finish()
    world.show(world.scene)
    assert world.plans()[1] == [("remove", 0, 3, 0, "green")]
