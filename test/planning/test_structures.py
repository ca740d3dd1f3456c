"""Turning, patterns, sorting, and steps on whole structures."""

import math

import pytest
from dialogue.talking import Talk

from planning.building import scene
from planning.tables import Bench, bowl, colors, cube, gap, loose, plank


@pytest.mark.parametrize(
    ("turning", "degrees"),
    [
        ("by 45 degrees anticlockwise", 65),
        ("by 90 degrees clockwise", -70),
        ("toward back", 90),
        ("toward the red", 45),
        ("parallel the red", 30),
        ("parallel left edge", 90),
        ("crosswise front edge", 90),
        ("straight", 0),
    ],
)
def test_a_plank_turns_where_it_lies_and_back_again(turning, degrees):
    start = (plank(0, 0, yaw=math.radians(20)), cube("red", 15, 15, yaw=math.radians(30)))
    bench = Bench(*start)
    bench.does(f"turn the wood {turning}")
    assert bench.of("wood")[0].position == start[0].position
    assert math.degrees(bench.of("wood")[0].yaw) == pytest.approx(degrees)
    bench.does("undo")
    assert bench.of("wood") == [start[0]]


def test_which_of_two_is_to_be_turned_is_asked():
    verdict = Bench(plank(-10, 0), plank(10, 10)).say("turn the wood by 45 degrees clockwise")
    assert verdict.category == "which_block"


def test_a_turn_with_no_sense_is_read_back_only_if_that_matters():
    assert Bench(plank(0, 0)).say("turn the wood by 90 degrees").plan
    assert "30 degrees clockwise" in Bench(plank(0, 0)).say("turn the wood by 30 degrees").question


def test_standing_a_block_on_end_is_plainly_refused():
    verdict = Bench(plank(0, 0)).say("turn the wood upright")
    assert verdict.question.startswith("I cannot stand a block on end")


def test_a_sequence_of_colours_goes_on_for_any_length():
    bench = Bench(stock="feeder")
    bench.does("place tower 7 red then green then green at center")
    assert colors(bench.of(None)) == ["red", "green", "green"] * 2 + ["red"]


@pytest.mark.parametrize(
    ("program", "expected"),
    [
        ("2 by 2 red then blue", "red -5,-5,0 -4,-4,0 blue -4,-5,0 -5,-4,0"),
        ("wall 2 by 2 red then blue layered", "red -5,-5,0 -4,-5,0 blue -5,-5,1 -4,-5,1"),
        ("wall 2 by 2 red then blue striped", "red -5,-5,0 -5,-5,1 blue -4,-5,0 -4,-5,1"),
    ],
)
def test_patterns_over_a_plane(program, expected):
    assert Talk().does(f"place {program} at southwest corner going east") == scene(expected)


@pytest.mark.parametrize(
    ("start", "program", "expected"),
    [
        (
            "red 0,0,0 blue 0,0,1 green 0,0,2",
            "invert the column",
            "green 0,0,0 blue 0,0,1 red 0,0,2",
        ),
        ("red 0,0,0 0,0,1 0,0,2 0,0,3", "resize the column to 3", "red 0,0,0 0,0,1 0,0,2"),
        ("red 0,0,0 0,0,1 0,0,2 0,0,3", "resize the column to half", "red 0,0,0 0,0,1"),
        ("red 0,0,0 0,0,1 0,0,2 0,0,3", "remove half of the column", "red 0,0,0 0,0,1"),
        ("red 0,0,0 blue 0,0,1", "resize the column to double", "red 0,0,0 0,0,2 blue 0,0,1 0,0,3"),
        (
            "red 0,0,0 blue 3,0,0 3,0,1",
            "resize the red to level the blue column",
            "red 0,0,0 0,0,1 blue 3,0,0 3,0,1",
        ),
        ("red 0,0,0 blue 1,0,0", "extend the line by 2", "red 0,0,0 2,0,0 blue 1,0,0 3,0,0"),
        (
            "red 0,0,0 1,0,0 0,0,1 1,0,1",
            "extend all by 1 going west",
            "red -1,0,0 -1,0,1 0,0,0 1,0,0 0,0,1 1,0,1",
        ),
        (
            "red 0,0,0 1,0,0 4,0,0",
            "fill all red with blue",
            "red 0,0,0 1,0,0 4,0,0 blue 2,0,0 3,0,0",
        ),
        (
            "red -1,0,0 0,0,0 blue 1,0,0",
            "turn the line by 90 degrees anticlockwise",
            "red 0,-1,0 0,0,0 blue 0,1,0",
        ),
        (
            "red -5,5,0 -5,5,1 blue 5,5,0 -5,-4,0",
            "copy the column to at free corner",
            "red -5,5,0 -5,5,1 5,-5,0 5,-5,1 blue 5,5,0 -5,-4,0",
        ),
    ],
)
def test_whole_structures_on_a_grid(start, program, expected):
    assert Talk(scene(start)).does(program) == scene(expected)


def tower(*stack):
    return [cube(color, 0, 0, level) for level, color in enumerate(stack)]


def test_on_a_table_what_is_cut_off_or_taken_apart_stays_there():
    bench = Bench(*tower("red", "blue", "green", "yellow"))
    bench.does("resize the column to 3")
    assert [block.z for block in bench.of(None)] == [0, 0, 1, 2]
    bench.does("invert the column")
    assert colors(bench.of(None)[2:]) == ["blue", "red"]
    bench.does("dismantle the column")
    blocks = bench.of(None)
    assert [block.z for block in blocks] == [0] * 4
    assert min(gap(a, b) for n, a in enumerate(blocks) for b in blocks[:n]) > 15


def test_a_hole_in_a_row_on_a_table_is_filled():
    bench = Bench(*(cube("red", 4.1 * n, 0) for n in (0, 1, 3)), cube("red", 0, 20, yaw=0.5))
    bench.does("fill all red in center and the rightmost red")
    assert [round(b.position[0] / 0.041, 2) for b in bench.of("red")] == [0, 1, 2, 3]


def inside(bench, color):
    (container,) = (block for block in bench.of(color) if block.shape == "bowl")
    near = (b for b in bench.of(None) if math.dist(b.position, container.position) < 0.07)
    return sorted(block.color for block in near if block is not container)


def test_each_goes_into_the_bowl_of_its_colour_and_out_again():
    bench = Bench(*loose("red", "blue", "red", "blue"), bowl("blue", -12, 0), bowl("red", 12, 0))
    bench.does("sort all by color inside all bowl")
    assert (inside(bench, "red"), inside(bench, "blue")) == (["red"] * 2, ["blue"] * 2)
    assert "change nothing" in bench.say("sort all by color inside all bowl").question
    bench.does("move all inside the red bowl to at floor")
    assert inside(bench, "red") == []


def test_what_is_already_in_the_big_bowl_stays():
    bench = Bench(*loose("red", "blue"), bowl("white", -12, 0), bowl("grey", 12, 0, 0.2))
    bench.does("move the red to inside the grey bowl")
    assert colors(bench.say("move all to inside the largest bowl").plan) == ["blue", "blue"]


@pytest.mark.parametrize("by", ["color", "shape", "size"])
def test_sorted_groups_are_close_together_and_far_apart(by):
    other = {"color": {}, "shape": {"shape": "cylinder"}, "size": {"size": (0.03,) * 3}}[by]
    blues = [cube("blue", x, 10, **other) for x in (-20, 0, 20)]
    bench = Bench(*(cube("red", x, -10) for x in (-20, 0, 20)), *blues)
    bench.does(f"sort all by {by}")
    reds, blues = bench.of("red"), bench.of("blue")
    within = max(gap(a, b) for group in (reds, blues) for a in group for b in group)
    assert 2 * within < min(gap(a, b) for a in reds for b in blues)


def test_a_row_is_sorted_by_a_rank():
    sides = {"red": 0.05, "blue": 0.03, "green": 0.04}
    bench = Bench(*(cube(c, 10 * n, 20, size=(s,) * 3) for n, (c, s) in enumerate(sides.items())))
    bench.does("gather all row sorted smallest at center")
    assert colors(sorted(bench.of(None), key=lambda b: b.position[0])) == ["blue", "green", "red"]


@pytest.mark.parametrize(("facing", "place"), [("north", (0, -0.28)), ("east", (-0.28, 0))])
def test_what_is_handed_over_is_set_at_the_speakers_edge(facing, place):
    bench = Bench(cube("yellow", 10, 10), facing=facing)
    bench.does("move the yellow to at speaker")
    assert bench.of("yellow")[0].position[:2] == pytest.approx(place)


def test_redo_follows_undo_until_something_else_is_built():
    talk = Talk(scene("red 0,0,0"))
    built = talk.does("place 1 blue above the red", "move the blue to at northeast corner")
    assert talk.does("undo 2", "redo", "redo") == built
    assert talk.does("undo", "redo") == built
    talk.does("undo", "place 1 green at southwest corner")
    assert talk.say("redo").question.startswith("There is nothing to redo.")


def test_any_object_that_was_moved_can_be_put_back():
    bench = Bench(*(start := loose("red", "blue", "green")))
    bench.does("move the red to at center", "move the blue by 10 cm front", "restore the red")
    assert [bench.of(b.color)[0].position == b.position for b in start] == [True, False, True]
    assert bench.say("restore the green").question.startswith("I have not moved that")


def test_sorting_beside_a_bowl_puts_nothing_into_it():
    bench = Bench(*loose("red", "red"), bowl("white", 0, 0))
    bench.does("sort all by color left of the bowl")
    assert all(block.position[0] < -0.09 for block in bench.of("red"))


def test_stairs_are_cut_down_by_level():
    stairs = scene("red 0,0,0 1,0,0 1,0,1 2,0,0 2,0,1 2,0,2 blue 5,5,0")
    assert Talk(stairs).does("resize the group to 2") == scene(
        "red 0,0,0 1,0,0 1,0,1 2,0,0 2,0,1 blue 5,5,0"
    )


def test_inverting_keeps_the_load_on_top_and_must_show():
    bench = Bench(*tower("red", "blue", "green"))
    bench.does("invert the red blue column")
    assert colors(bench.of(None)) == ["blue", "red", "green"]
    assert "change nothing" in Bench(*tower("red", "blue", "red")).say("invert the column").question


def test_a_shortage_is_that_of_the_whole_step():
    bench = Bench(*(cube("red", x, 0) for x in (-15, 0, 15)), *loose(*["blue"] * 4))
    question = bench.say("extend all red by 2 blue").question
    assert question.startswith("I need six blue blocks, and there are only four.")


def test_blocks_that_make_a_row_turn_as_one_after_a_read_back():
    bench = Bench(*(cube("red", x, 0) for x in (-4.1, 0, 4.1)))
    assert "Turn the red row" in bench.say("turn all red by 90 degrees clockwise").question
