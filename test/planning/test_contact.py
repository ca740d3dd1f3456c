"""Blocks that touch, stay in line, or rest on two."""

import math
from itertools import pairwise

import pytest
from dialogue.talking import Talk

from planning.building import scene
from planning.tables import SIDE, Bench, are_parallel, colors, cube, gap, loose, plank, touch


@pytest.mark.parametrize("yaw", [0.0, 0.35, -0.7])
@pytest.mark.parametrize(("side", "way"), [("", (1, 0)), ("left of", (-1, 0)), ("back of", (0, 1))])
def test_a_block_goes_against_the_face_that_is_named(yaw, side, way):
    bench = Bench(cube("black", 0, 0, yaw=yaw), cube("red", 20, 20, yaw=1.0, size=(0.03,) * 3))
    bench.does(f"move the red to against {side} the black")
    (red,), (black,) = bench.of("red"), bench.of("black")
    assert touch(red, black)
    assert red.position[0] * way[0] + red.position[1] * way[1] > 0.025


def test_with_no_side_named_it_takes_one_that_has_room():
    bench = Bench(cube("black", 0, 0), cube("blue", 6, 0), cube("red", 20, 20))
    bench.does("move the red to against the black")
    assert bench.of("red")[0].position[:2] == pytest.approx((-0.041, 0))


@pytest.mark.parametrize(
    "program", ["gather all red tight row at center", "place tight row 3 red at center"]
)
def test_a_tight_row_of_mixed_sizes_touches_and_is_centred(program):
    sizes = [(side,) * 3 for side in (0.04, 0.03, 0.05)]
    bench = Bench(*(cube("red", 15 * n - 15, 20, yaw=n, size=sizes[n]) for n in range(3)))
    bench.does(program)
    row = sorted(bench.of("red"), key=lambda block: block.position)
    assert all(touch(*pair) for pair in pairwise(row))
    assert [block.position[1] for block in row] == pytest.approx([0, 0, 0], abs=1e-4)
    assert abs(row[1].position[0]) < 0.01


@pytest.mark.parametrize(("spacing", "millimetres"), [("", 15), ("gaps 2 point 5 cm", 25)])
def test_other_rows_have_equal_gaps(spacing, millimetres):
    bench = Bench(*(cube("red", 10 * n, 20, size=(0.01 * n + 0.03,) * 3) for n in range(3)))
    bench.does(f"gather all red {spacing} row at center")
    gaps = [gap(*pair) for pair in pairwise(bench.of("red"))]
    assert gaps == pytest.approx([millimetres] * 2, abs=0.1)


def test_two_planks_lie_across_the_ends_of_two_others():
    sills = [cube("red", 0, y, size=(0.14, SIDE, 0.02), shape="cuboid") for y in (-5, 5)]
    bench = Bench(*sills, plank(-20, 20), plank(20, 20))
    bench.does(
        "move the leftmost wood to at leftmost bridging 2 red",
        "move the ground wood to at rightmost bridging 2 red",
    )
    assert [b.position for b in bench.of("wood")] == [(-0.05, 0, 0.03), (0.05, 0, 0.03)]


@pytest.mark.parametrize(("gripper", "touching"), [("suction", 4), ("fingers", 0)])
def test_a_square_touches_where_the_gripper_allows(gripper, touching):
    bench = Bench(*loose(*["red"] * 4), gripper=gripper)
    bench.does("place 2 by 2 red at center")
    square = bench.of("red")
    assert sum(gap(a, b) < 1.1 for n, a in enumerate(square) for b in square[:n]) == touching


def test_gaps_that_were_not_wanted_are_read_back():
    verdict = Bench(*loose(*["red"] * 4)).say("place tight 2 by 2 red at center")
    assert verdict.question.startswith("I have to leave gaps for my fingers.")


@pytest.mark.parametrize("pitch", [0.041, 0.052])
@pytest.mark.parametrize(
    "program",
    [
        "extend the red line by 1 blue",
        "move the blue to right of the rightmost red",
        "place 1 blue beyond the red line",
    ],
)
def test_a_row_that_is_added_to_stays_in_line_with_its_own_gaps(program, pitch):
    way = (100 * pitch * math.cos(0.5), 100 * pitch * math.sin(0.5))
    row = [cube("red", n * way[0], n * way[1], yaw=0.5) for n in (-1, 0, 1)]
    bench = Bench(*row, cube("blue", -20, 20, yaw=1.2))
    bench.does(program)
    (blue,) = bench.of("blue")
    assert blue.position[:2] == pytest.approx((way[0] / 50, way[1] / 50), abs=2e-4)
    assert are_parallel(blue, row[0])


def test_a_plank_lies_along_the_line_between_its_supports():
    bench = Bench(cube("red", -3, -4), cube("blue", 3, 4), plank(20, 20))
    bench.does("move the wood to bridging the red and the blue")
    (deck,) = bench.of("wood")
    assert deck.position == pytest.approx((0, 0, 0.05))
    assert deck.yaw == pytest.approx(math.atan2(4, 3))


@pytest.mark.parametrize(
    ("others", "reason"),
    [
        ([cube("blue", 20, 0)], "The wood cuboid is too short to rest on both."),
        ([cube("blue", 8, 0, size=(0.05,) * 3)], "Those two differ in height"),
    ],
)
def test_what_cannot_lie_across_says_why(others, reason):
    bench = Bench(cube("red", 0, 0), plank(20, 20), *others)
    assert bench.say("move the wood to bridging the red and the blue").question.startswith(reason)


def test_a_block_rests_half_on_each_of_two():
    bench = Bench(cube("red", 0, 0), cube("red", 4.1, 0), cube("blue", 20, 20, yaw=0.6))
    bench.does("move the blue to bridging 2 red")
    assert bench.of("blue")[0].position == pytest.approx((0.0205, 0, 0.06))


@pytest.mark.parametrize(
    ("program", "courses"),
    [("figure pyramid 6", [3, 2, 1]), ("staggered 5 by 3", [5, 4, 3])],
)
def test_each_course_lies_over_the_joints_of_the_one_below(program, courses):
    bench = Bench(*loose(*["red"] * sum(courses)))
    bench.does(f"place {program} red at center")
    expected = [
        (0.041 * (n - (count - 1) / 2), 0, SIDE * (level + 0.5))
        for level, count in enumerate(courses)
        for n in range(count)
    ]
    assert [b.position for b in bench.of("red")] == [pytest.approx(p, abs=1e-4) for p in expected]


def test_a_bridge_has_its_piers_under_the_ends_of_the_longest_block():
    bench = Bench(*loose(*["red"] * 4), plank(0, -20, yaw=0.3))
    bench.does("place bridge 2 red at center")
    assert [block.position for block in bench.of("red")] == [
        pytest.approx((x, 0, z)) for z in (0.02, 0.06) for x in (-0.05, 0.05)
    ]
    assert (*bench.of("wood")[0].position, bench.of("wood")[0].yaw) == pytest.approx(
        (0, 0, 0.09, 0)
    )


def test_a_weight_on_the_end_of_a_plank_would_tip_it():
    lever = cube("wood", 0, 0, 1, size=(0.2, SIDE, 0.01), shape="cuboid")
    bench = Bench(cube("red", 0, 0), lever, cube("blue", 8, 20))
    assert bench.say("move the blue to 8 cm right up of the wood").question.startswith(
        "The wood cuboid would tip over."
    )


def test_a_counterweight_is_not_taken_off():
    lever = cube("wood", 0, 0, 1, size=(0.2, SIDE, SIDE), shape="cuboid")
    weights = [cube(c, x, 0, n) for c, x in (("blue", -8), ("green", 8)) for n in (2, 3)]
    verdict = Bench(cube("red", 0, 0), lever, *weights).say(
        "move the blue column to at back midpoint"
    )
    assert "would tip over" in verdict.question


def test_on_a_grid_against_is_next_to_and_half_cells_are_refused():
    talk = Talk(scene("red 0,0,0"))
    assert colors(talk.does("place 1 blue against west of the red").blocks) == ["blue", "red"]
    assert (
        "each block fills one cell" in talk.say("place staggered 3 by 2 red at cell A 1").question
    )


def test_a_course_is_of_one_size_and_nothing_is_laid_over_a_step():
    odd = cube("red", 0, -12, size=(0.03,) * 3)
    bench = Bench(*loose("red", "red", "red"), odd)
    bench.does("place figure pyramid 3 red at center")
    assert odd.position in [block.position for block in bench.of("red")]
    mixed = Bench(*loose("red", "red"), odd)
    mixed.say("place figure pyramid 3 red at center")
    assert mixed.turn.verdict.plan is None


def test_a_distance_after_against_is_the_gap():
    bench = Bench(cube("black", 0, 0, yaw=0.3), cube("red", 20, 20))
    bench.does("move the red to against 2 cm left of the black")
    assert gap(*bench.of(None)) == pytest.approx(20, abs=0.1)


@pytest.mark.parametrize(
    ("place", "x"), [("4 cm left up of the wood", -0.04), ("at rightmost above the wood", 0.05)]
)
def test_a_block_goes_on_the_end_of_a_plank(place, x):
    bench = Bench(plank(0, 0), cube("red", 20, 20))
    bench.does(f"move the red to {place}")
    assert bench.of("red")[0].position == pytest.approx((x, 0, 0.04))
