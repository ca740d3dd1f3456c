"""Room for the tool at each pick and place."""

import pytest
from dialogue.talking import Talk

from iglu_clarifier import Block, Scene
from planning.physics import run_safely

SIDE = 0.04


def block(color, x, y, level=0, **details):
    details = {"id": f"{color} {x} {y} {level}", "size": (SIDE,) * 3, "yaw": 0.0, **details}
    return Block.at((x * SIDE, y * SIDE, (level + 0.5) * SIDE), color, **details)


def table(*blocks):
    return Scene(blocks, (15, 15, 9), SIDE)


WALLS = [block("green", x, y) for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))]
BLUE = block("blue", 5, 5)
PIERS = [block("green", x, 0, level) for x in (-2, 2) for level in (0, 1)]
BRIDGE = [*PIERS, block("yellow", 0, 0, 2, shape="cuboid", size=(5 * SIDE, SIDE, SIDE))]
ONTO_BLUE = "move the red to above the blue"


def moved(plan):
    return [edit.color for edit in plan if edit.op == "remove"]


@pytest.mark.parametrize("stock", ["feeder", "table"])
def test_a_walled_in_block_is_freed_on_one_pair_of_faces_after_a_read_back(stock):
    scene = table(block("red", 0, 0), *WALLS, BLUE)
    talk = Talk(scene, stock=stock)
    offer = talk.say(ONTO_BLUE)
    assert offer.plan is None
    assert "my fingers, I will move two green blocks aside and put them back." in offer.question
    plan = talk.say("yes").plan
    assert moved(plan) == ["green", "green", "red", "green", "green"]
    assert set(table(*WALLS).blocks) < set(run_safely(scene, plan).blocks)


def test_suction_needs_no_room_at_the_sides():
    talk = Talk(table(block("red", 0, 0), *WALLS, BLUE), gripper="suction")
    assert moved(talk.say(ONTO_BLUE).plan) == ["red"]


@pytest.mark.parametrize(
    "neighbours",
    [WALLS[:2], [block("green", x, y, size=(SIDE, SIDE, SIDE / 4)) for x, y in ((1, 0), (0, 1))]],
    ids=["one pair is free", "they are low"],
)
def test_neighbours_that_leave_room_are_not_touched(neighbours):
    low = [Block.at((*b.position[:2], b.size[2] / 2), "green", size=b.size) for b in neighbours]
    assert moved(Talk(table(block("red", 0, 0), *low, BLUE)).say(ONTO_BLUE).plan) == ["red"]


def test_two_neighbours_at_a_right_angle_leave_no_pair():
    talk = Talk(table(block("red", 0, 0), WALLS[0], WALLS[2], BLUE))
    assert moved(talk.say(ONTO_BLUE).proposal) == ["green", "red", "green"]


@pytest.mark.parametrize("gripper", ["fingers", "suction"])
@pytest.mark.parametrize(
    ("red", "program"), [((0, 0), ONTO_BLUE), ((0, 5), "move the red by 20 cm south")]
)
def test_nothing_is_picked_or_placed_under_a_bridge(gripper, red, program):
    scene = table(block("red", *red), *BRIDGE, BLUE)
    offer = Talk(scene, gripper=gripper).say(program)
    assert moved(offer.proposal) == ["yellow", "red", "yellow"]
    assert set(table(*BRIDGE).blocks) < set(run_safely(scene, offer.proposal, gripper).blocks)


def test_the_steps_are_ordered_so_that_each_has_room():
    scene = table(block("green", 0, 0), *WALLS)
    plan = Talk(scene).say("remove all").plan
    assert len(plan) == 5
    assert run_safely(scene, plan).blocks == ()


def test_the_middle_of_a_tight_figure_is_set_down_while_there_is_room():
    scene = table(block("red", 0, 0), *WALLS)
    plan = Talk(scene).say("move all by 20 cm east").plan
    after = run_safely(scene, plan)
    assert sorted(round(b.position[0] / SIDE) for b in after.blocks) == [4, 5, 5, 5, 6]


def test_a_block_that_nothing_can_free_is_refused():
    square = [block("green", *spot) for spot in ((1, 0), (0, 1), (1, 1))]
    verdict = Talk(table(block("red", 0, 0), *square, BLUE)).say(ONTO_BLUE)
    assert (verdict.decision, verdict.proposal) == ("ask", None)
    assert verdict.question.startswith("There is no room for my fingers at the red block")


def test_a_place_that_nothing_can_free_is_asked_about():
    corner = [block("green", *spot) for spot in ((1, 0), (0, 1), (1, 1))]
    talk = Talk(table(block("red", -3, 0), *corner, BLUE))
    verdict = talk.say("move the red by 12 cm east")
    assert (
        verdict.question
        == "There would be no room for my fingers there. Where should it go instead?"
    )
    assert moved(talk.say("instead move the red to above the blue").plan) == ["red"]


def test_a_plank_is_held_across_its_width():
    plank = block("red", 0, 0, shape="cuboid", size=(3 * SIDE, SIDE, SIDE))
    talk = Talk(table(plank, WALLS[2]))
    assert moved(talk.say("move the red by 10 cm south").proposal) == ["green", "red", "green"]


def test_the_wall_of_a_narrow_cup_keeps_fingers_out():
    cup = Block.at((0, 0, 0.03), "white", shape="cup", size=(0.07, 0.07, 0.06))
    scene, program = table(cup, block("red", 4, 0)), "move the red to inside the cup"
    assert "no room" in Talk(scene).say(program).question
    assert Talk(scene, gripper="suction").say(program).plan


def test_any_block_means_one_that_is_easy_to_take():
    talk = Talk(table(block("red", 0, 0), *WALLS, BLUE, block("red", -6, -6)), stock="table")
    assert talk.say("place 1 red above the blue").plan[0].id == "red -6 -6 0"


def test_a_low_bridge_does_not_rest_on_what_lies_under_it():
    piers = [block("green", x, 0) for x in (-2, 2)]
    lintel = block("yellow", 0, 0, 1, shape="cuboid", size=(5 * SIDE, SIDE, SIDE))
    small = Block.at((0, 0, 0.0155), "red", size=(0.031,) * 3)
    talk = Talk(table(*piers, lintel, small, BLUE), stock="table")
    assert "one yellow cuboid aside and put it back" in talk.say(ONTO_BLUE).question
