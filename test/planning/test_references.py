"""References by what people see, and choices that the robot makes for itself."""

import pytest

from planning.tables import Bench, bowl, colors, cube, loose

SCATTERED = [
    *(cube("red", x, y) for x, y in ((-24, 10), (-19, 17), (-17, 8))),
    *(cube("blue", x, -20) for x in (18, 24)),
    cube("green", 2, -22),
    cube("yellow", 5, 20),
    cube("yellow", 5, 20, 1),
]


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("those leftmost", ["red"] * 3),
        ("all leftmost", ["red"]),
        ("those nearest", ["blue", "blue", "green"]),
        ("the cluster sized 3", ["red"] * 3),
        ("the largest cluster", ["red"] * 3),
        ("the blue cluster sized 2", ["blue"] * 2),
        ("the isolated", ["green"]),
        ("the near speaker", ["green"]),
        ("the top near robot", ["yellow"]),
        ("all in left half", ["red"] * 3),
    ],
)
def test_a_reference_names_what_a_person_sees(words, meant):
    bench = Bench(*SCATTERED, robot_facing="south")
    assert sorted(colors(bench.say(f"face speaker ; remove {words}").proposal)) == meant


@pytest.mark.parametrize("cells", [7, 9, 15])
def test_a_count_in_a_half_is_true_on_a_table_of_any_size(cells):
    bench = Bench(cube("red", -10, 0), cube("blue", 3, 0), cube("blue", 10, 0), cube("red", -40, 9))
    bench.scene = type(bench.scene)(bench.scene.blocks, (cells, cells, 9), 0.04)
    assert bench.say("count all in left half").reply == "I count two red blocks."


@pytest.mark.parametrize(
    "program", ["place tower 2 red at ?", "place row 2 red at ?", "gather 2 red tower at ?"]
)
def test_a_structure_with_no_place_is_offered_near_the_middle_from_any_blocks(program):
    verdict = Bench(*loose("red", "red", "red"), cube("blue", 0, 0)).say(program)
    places = [edit.position for edit in verdict.proposal if edit.op == "place"]
    assert len(places) == 2
    assert all(0.05 < max(map(abs, place[:2])) < 0.12 for place in places)


def test_blocks_that_differ_are_still_asked_about():
    bench = Bench(*loose("red", "red"), cube("red", 0, 0, size=(0.03,) * 3))
    assert bench.say("gather 2 red tower at ?").category == "which_block"


def test_on_top_is_on_the_last_build():
    bench = Bench(*loose("red", "blue", "green"))
    bench.does("gather the red and the blue tower at center")
    assert bench.say("move the green to above ?").question.startswith(
        "Put the green block on the blue block."
    )


def test_no_choice_repeats_the_question_or_offers_a_bowl_to_build_on():
    bench = Bench(*loose("red", "blue", "blue"), bowl("white", 0, 0))
    assert bench.say("move the red to above the blue").choices == ("the left one", "the right one")
    assert bench.say("place 1 red above the pink").choices == ("the blue one",)
