"""Labels that hold a part of a step become whole commands, judged by what those build."""

from dataclasses import replace
from random import Random

import pytest
from planning.building import (
    BLUE_ON_RED,
    RED,
    RED_ROW,
    RED_TOWER,
    TWO_REDS,
    TWO_TOWERS,
    edits,
    exchange,
    scene,
    unordered,
)

from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.planning.gap import Gap
from iglu_clarifier.research.training.situations.corrections import Corrector
from iglu_clarifier.research.training.situations.fragments import amend
from iglu_clarifier.scene.operation import as_edits

SQUARE = "0,0,0 1,0,0 0,1,0 1,1,0"


def run(program, blocks, *answers, **settings):
    """The edits after the answers, or None if one of them does not fit."""
    reading, world = exchange(program, scene(blocks), **settings)
    for answer in map(read_program, answers):
        if isinstance(reading.result, Gap):
            revised = amend(reading.program, reading.result, answer)
        else:
            revised = Corrector(reading.program, Random(0)).by_fragment(answer)
        if revised is None:
            return None
        reading = replace(reading, program=revised).run(world)
    return as_edits(reading.result.steps, world.scene)


def replies(text):
    return [
        reply if reply.startswith("instead") else f"answer {reply}" for reply in text.split(", ")
    ]


@pytest.mark.parametrize(
    ("words", "blocks", "answers", "filled"),
    [
        ("1 ? at center", "", "blue", "0,0,0"),
        ("1 ? at center", "", "pick the blue", "0,0,0"),
        ("1 ? at center", "", "pick any", "0,0,0"),
        ("tower ? ? at ?", "", "at center, blue, 2 blocks", "0,0,0 0,0,1"),
        ("2 blue at ?", "", "tower at southwest corner", "-5,-5,0 -5,-5,1"),
        ("2 blue at ?", RED, "row above the red going east", "0,0,1 1,0,1"),
        ("2 blue at ?", "", "row going east, at center", "0,0,0 1,0,0"),
        ("2 blue at ? going east", "", "row at center", "0,0,0 1,0,0"),
        ("1 blue at ?", "", "pick any", "0,0,0"),
        ("1 blue 2 cells ? of the red", RED, "going west", "-2,0,0"),
        ("1 blue at ?", "", "going northeast", "5,5,0"),
        ("1 blue at north corner", "", "going west", "-5,5,0"),
        ("1 blue at north corner", "", "at west corner", "-5,5,0"),
        ("1 blue at north edge", "", "at center", "0,5,0"),
        ("1 blue at north edge", "", "pick the leftmost", "-5,5,0"),
        ("1 blue beside the red", RED, "going left", "-1,0,0"),
        ("1 blue beside the red", RED, "pick the leftmost", "-1,0,0"),
        ("1 blue beside the red", RED, "north of it", "0,1,0"),
        ("1 blue beside the red", "red 5,5,0", "pick all", "4,5,0 5,4,0"),
        ("row 2 blue at center", "", "going north", "0,0,0 0,1,0"),
        ("2 by 2 blue at center", "", "going east, going north", SQUARE),
        ("hollow ? blue at center going east by north", "", "2 blocks", SQUARE),
        ("1 blue above the red", TWO_REDS, "pick the eastern", "2,1,1"),
        ("1 blue above the red", TWO_REDS, "going left", "-3,0,1"),
        ("1 blue above the red", TWO_REDS, "pick all", "-3,0,1 2,1,1"),
        ("1 blue above the red", "red 0,0,0 5,5,0", "at northeast corner", "5,5,1"),
        ("1 blue above the red line", RED_ROW, "pick the middle", "0,0,1"),
        ("1 blue above the green", RED, "red", "0,0,1"),
        ("1 blue above it", RED, "pick the red", "0,0,1"),
        ("1 blue above the red", "red 0,0,0 green 0,0,1", "above it", "0,0,2"),
        ("1 blue at center", RED, "above it", "0,0,1"),
        ("1 blue at center", RED, "going left", "-1,0,0"),
        ("1 blue east of the red", "red 5,0,0", "going west", "4,0,0"),
        ("tower 20 blue at center", "", "2 blocks", "0,0,0 0,0,1"),
        ("1 blue east of the top red", RED_TOWER, "at floor", "1,0,0"),
        ("1 red at center", "", "instead blue", "0,0,0"),
        ("1 blue 2 cells east of the red", RED, "instead going west", "-2,0,0"),
        ("3 by 3 blue at center going east by north", "", "instead 2 blocks", SQUARE),
    ],
)
def test_answers_settle_what_is_placed(words, blocks, answers, filled):
    gravity = "row" not in answers
    plan = run(f"place {words}", blocks, *replies(answers), gravity=gravity)
    assert unordered(plan) == edits(placed=f"blue {filled}")


@pytest.mark.parametrize(
    ("words", "blocks", "answers", "removed"),
    [
        ("the red", TWO_REDS, "pick the leftmost", "red -3,0,0"),
        ("the red", TWO_REDS, "pick all", TWO_REDS),
        ("the red", TWO_REDS, "pick any", "red 2,1,0"),
        ("the red", RED_ROW, "pick all except the eastern", "red -1,0,0 0,0,0"),
        ("the red", "red 0,0,0 0,2,0 3,0,0", "pick the western, pick the northern", "red 0,2,0"),
        ("2 red", RED_ROW, "pick all eastern", "red 0,0,0 1,0,0"),
        ("2 red", RED_ROW, "pick all", RED_ROW),
        ("4 top red", RED_TOWER, "pick all", RED_TOWER),
        ("the top of the column", TWO_TOWERS, "pick all", "red -2,0,1 2,0,2"),
        ("all green", TWO_REDS, "red", TWO_REDS),
        ("the red", BLUE_ON_RED, "blue", "blue 0,0,1"),
        ("the red", f"{BLUE_ON_RED} green 3,3,0 3,3,1 3,3,2", "pick the top", "blue 0,0,1"),
        ("the red", BLUE_ON_RED, "pick all", BLUE_ON_RED),
        ("the eastern red", f"{TWO_REDS} blue -5,0,0", "instead pick the western", "red -3,0,0"),
    ],
)
def test_answers_settle_what_is_removed(words, blocks, answers, removed):
    plan = run(f"remove {words}", blocks, *replies(answers), gravity=True)
    assert unordered(plan) == edits(removed)


@pytest.mark.parametrize(
    ("program", "answer", "target"),
    [
        ("move the red by ?", "going north", "0,1,0"),
        ("move the red by 9 cells east", "2 blocks", "2,0,0"),
        ("move the red by 9 cells east", "at northeast corner", "5,5,0"),
        ("move the red to at ?", "going 2 cells west", "-2,0,0"),
        ("face up ; move the red by back", "going east", "1,0,0"),
    ],
)
def test_answers_settle_a_move(program, answer, target):
    assert unordered(run(program, RED, *replies(answer))) == edits(RED, f"red {target}")


@pytest.mark.parametrize(
    ("program", "answer"),
    [
        ("remove all green", "tower"),
        ("remove all green", "pick all"),
        ("place 1 blue at north edge", "pick the eastern touching the red"),
        ("place 1 blue at ground north of the red line", "pick the eastern"),
        ("place 3 by 2 blue at northeast corner along north", "instead 4 blocks"),
        ("place 3 by 2 blue 3 cells up of center along north", "going east"),
        ("place tower 2 blue at north midpoint", "instead going east"),
    ],
)
def test_an_answer_with_no_slot_is_not_half_used(program, answer):
    assert run(program, RED_ROW, *replies(answer)) is None
