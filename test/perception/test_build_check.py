"""The table after a plan that moves what is there."""

from dataclasses import replace

import pytest

from iglu_clarifier.scene.operation import Operation
from perception.bench import Bench, at

RED, BLUE = at("red", 0.1), at("blue", -0.1)


def move(block, x, z=0.025):
    block = block.with_key(hash(block.id))
    return (Operation(block, replace(block, position=(x, 0.0, z))),)


def carry_out(bench, plan, *after):
    bench.perception.building(plan)
    bench.show(*after)
    bench.perception.built(plan, bench.time)
    assert bench.perception.differences() is None
    bench.show(*after)
    return bench.perception.differences()


@pytest.mark.parametrize(
    ("blue", "difference"),
    [
        (at("blue", 0.104, level=1), ""),
        (BLUE, "the blue block is still there"),
        (at("blue", 0.16), "I do not see the blue block where it should be"),
    ],
)
def test_a_move_is_checked_and_the_block_keeps_its_id(blue, difference):
    bench = Bench(RED, BLUE)
    before = bench.blocks[0]
    assert carry_out(bench, move(before, 0.1, 0.075), RED, blue) == difference
    assert bench.places()[before.id] == round(100 * blue.position[0])
    assert len(bench.blocks) == 2


def test_a_block_that_the_arm_hides_where_it_put_it_is_remembered_there():
    bench = Bench(RED, BLUE)
    blue = bench.blocks[0]
    assert "I do not see" in carry_out(bench, move(blue, 0.2), RED)
    assert [(b.id, b.position[0]) for b in bench.view.hidden] == [(blue.id, 0.2)]


def test_blocks_of_one_colour_get_the_ids_that_the_plan_gave_them():
    bench = Bench(at("red", -0.1), RED)
    west, east = bench.blocks
    plan = move(west, 0.2) + move(east, -0.2)
    assert carry_out(bench, plan, at("red", 0.2), at("red", -0.2)) == ""
    assert bench.places() == {west.id: 20, east.id: -20}


def test_a_swap_by_way_of_a_parking_place():
    bench = Bench(RED, BLUE)
    blue, red = bench.blocks
    parked = replace(blue, position=(0.0, 0.0, 0.025))
    plan = move(blue, 0.0) + move(red, -0.1) + move(parked, 0.1)
    assert carry_out(bench, plan, at("red", -0.1), at("blue", 0.1)) == ""
    assert bench.places() == {red.id: -10, blue.id: 10}


def test_a_block_that_was_built_over_is_known_to_be_there():
    bench = Bench(RED, BLUE)
    blue, red = bench.blocks
    plan = move(blue, 0.0) + move(red, 0.0, 0.075)
    assert carry_out(bench, plan, at("red", 0.0, level=1)) == ""
    assert (bench.places(), bench.view.hidden) == ({blue.id: 0, red.id: 0}, set())


def test_a_block_may_roll_in_a_bowl():
    bowl = at("white bowl", 0.1)
    bench = Bench(BLUE, bowl)
    assert carry_out(bench, move(bench.blocks[0], 0.07, 0.03), bowl, at("blue", 0.13)) == ""
