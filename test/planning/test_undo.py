"""What runs unasked can be undone, and what cannot be undone is read back."""

import pytest
from dialogue.talking import Talk

from iglu_clarifier import Block, Scene
from planning.building import scene
from planning.test_gripper import BLUE, SIDE, block, table

LOADED = [block("red", 0, 0), block("blue", 0, 0, 1), block("green", 4, 0)]


@pytest.mark.parametrize("start", [table(*LOADED), scene("red 0,0,0 blue 0,0,1 green 4,0,0")])
def test_a_swap_beneath_a_load_is_undone(start):
    talk = Talk(start, stock="table")
    assert talk.does("swap the red with the green") != start
    assert talk.does("undo") == start


def test_a_block_returns_beside_one_that_it_was_measured_to_overlap():
    talk = Talk(table(block("red", 0, 0), block("green", 0.975, 0), BLUE), stock="table")
    back = talk.does("move the red to above the blue", "undo")
    assert back.blocks[0].position == pytest.approx((-0.001, 0, SIDE / 2))


@pytest.mark.parametrize(("side", "is_final"), [(0.05, False), (0.048, False), (0.04, True)])
def test_a_feeder_brings_back_only_cubes_of_its_own_size(side, is_final):
    verdict = Talk(Scene([Block.at((0, 0, side / 2), "red", size=(side,) * 3)])).say(
        "remove the red"
    )
    assert (verdict.proposal is not None) == is_final
