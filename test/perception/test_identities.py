"""Objects keep their ids while hands cover them and move them."""

import pytest

from perception.bench import Bench, at

WEST, EAST, GREEN = at("red", -0.1), at("red", 0.1), at("green", 0.0, 0.1)


def hidden(bench):
    return sorted(block.x for block in bench.view.hidden)


@pytest.mark.parametrize("exact", [True, False])
def test_a_covered_block_is_never_forgotten_but_is_shown_only_for_a_while(exact):
    bench = Bench(WEST, EAST, exact=exact)
    before = bench.view.scene
    bench.show(WEST, seconds=9)
    assert (bench.view.scene, hidden(bench), bench.view.shown) == (before, [2], before)
    bench.show(WEST, EAST, seconds=0)
    assert (bench.view.scene, hidden(bench)) == (before, [])
    bench.show(WEST, seconds=11)
    assert (bench.view.scene, hidden(bench)) == (before, [2])
    assert bench.view.shown.blocks == before.blocks[:1]


def test_nothing_is_forgotten_under_an_open_command():
    bench = Bench(WEST, EAST)
    bench.perception.hold(True)
    bench.show(WEST, seconds=30, period=0.5)
    assert hidden(bench) == [2]


def test_a_block_that_is_moved_out_of_sight_keeps_its_id():
    bench = Bench(WEST, EAST)
    west, east = bench.places()
    bench.show(EAST, seconds=2)
    bench.show(EAST, at("red", 0.2))
    assert (bench.places(), hidden(bench)) == ({east: 10, west: 20}, [])


def test_a_moved_block_is_not_taken_for_the_one_that_the_hand_still_hides():
    bench = Bench(WEST, EAST)
    west, east = bench.places()
    bench.show(at("red", 0.04))
    assert hidden(bench) == [-2, 2]
    bench.show(at("red", 0.04), EAST)
    assert (bench.places(), hidden(bench)) == ({west: 4, east: 10}, [])


def test_a_block_that_shows_again_gets_its_id_back_from_a_new_one():
    bench = Bench(EAST)
    (east,) = bench.places()
    bench.show(WEST)
    bench.show(WEST, EAST)
    assert bench.places()[east] == 10


def test_two_blocks_that_change_places_take_their_ids_along():
    bench = Bench(WEST, at("blue", 0.1))
    red, blue = bench.places()
    bench.show(EAST, at("blue", -0.1))
    assert bench.places() == {red: 10, blue: -10}


def test_a_colour_that_flickers_changes_nothing():
    bench = Bench(EAST)
    before = bench.view.scene
    for _ in range(20):
        bench.show(at("orange", 0.1), seconds=0.15)
        bench.show(EAST, seconds=0)
        assert bench.view.scene is before


def test_a_stack_is_known_under_its_top():
    bench = Bench(EAST, at("blue", 0.104, level=1), at("green", 0.1, level=2))
    bench.show(at("green", 0.1, level=2), seconds=15, period=0.25)
    assert (len(bench.blocks), hidden(bench)) == (3, [])


def test_the_detectors_own_ids_are_used_and_say_which_block_moved():
    bench = Bench(WEST._replace(id="w"), EAST._replace(id="e"))
    bench.show(at("red", 0.15, 0.1, name="w"))
    assert (bench.places(), bench.ids_for_robot()) == ({"e": 10, "w": 15}, ["e", "w"])
    assert hidden(bench) == [2]


def test_the_robot_gets_the_new_id_that_a_tracker_gave_after_a_hand():
    bench = Bench(EAST._replace(id="7"))
    bench.show()
    bench.show(EAST._replace(id="8"))
    assert (list(bench.places()), bench.ids_for_robot()) == (["7"], ["8"])


@pytest.mark.parametrize("names", [["0", "1"], ["b", "b"], ["", ""]])
def test_ids_that_do_not_stay_with_their_objects_are_replaced(names):
    bench = Bench()
    for frame in range(20):
        first, second = names if frame % 2 else names[::-1]
        bench.show(WEST._replace(id=first), EAST._replace(id=second), seconds=0)
    assert bench.ids_for_robot() == list(bench.places())
    assert len(set(bench.places())) == 2


def test_another_tag_is_another_block():
    bench = Bench(at("red", 0.1, name="1", tagged=True))
    bench.show(at("red", -0.1, name="2", tagged=True))
    assert (bench.places(), hidden(bench)) == ({"2": -10, "1": 10}, [2])
