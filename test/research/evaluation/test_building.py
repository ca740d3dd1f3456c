"""Builds are compared with their targets, at once and after a simulated speaker's answers."""

import pytest
from dialogue.talking import CALIBRATION
from planning.building import TWO_REDS, scene
from scripted import read

from iglu_clarifier import Block, Edit, Scene
from iglu_clarifier.dialogue.requests import Fit
from iglu_clarifier.dialogue.state import Options
from iglu_clarifier.models.driver import drive
from iglu_clarifier.research.data.labelled import Task
from iglu_clarifier.research.evaluation.building import builds, miss_of
from iglu_clarifier.research.evaluation.plots import build_curve
from iglu_clarifier.research.evaluation.speaker import attempt
from iglu_clarifier.settings import Settings
from research.evaluation.samples import BLUE_ON_TOP, clear, evaluation_of, executes, tried

BESIDE = (Edit("place", 1, 0, 0, "blue"),)


@pytest.mark.parametrize(
    ("verdict", "kind"),
    [
        ({"plan": BLUE_ON_TOP}, "exact"),
        ({"plan": (Edit("place", 0, 0, 1, "green"),)}, "wrong: colour"),
        ({"plan": BESIDE}, "wrong: place"),
        ({"plan": BLUE_ON_TOP + BESIDE}, "wrong: number of blocks"),
        ({"proposal": BLUE_ON_TOP}, "read back: right"),
        ({"proposal": BESIDE}, "read back: wrong"),
        ({}, "asked: not understood"),
    ],
)
def test_a_build_is_compared_with_what_people_built(verdict, kind):
    assert miss_of(tried(clear(), **verdict)) == kind


def test_requiring_less_confidence_builds_more():
    verdicts = [(BLUE_ON_TOP, None, 0.9), (BESIDE, None, 0.6), (None, BLUE_ON_TOP, 0.3), ()]
    found = [tried(clear(), *each) for each in verdicts]
    assert builds(found, "rows").rows[0] == ("0", "25.0%", "25.0%", "25.0%", "25.0%", "0.0%")
    curve = build_curve(evaluation_of([clear()], [executes()], builds=found))
    assert curve == [(0, 0), (0, 0.25), (0.25, 0.25), (0.25, 0.5)]


def results(readings, target):
    def answer(requests):
        return [read(each, lambda _: readings, lambda _: Fit(0.99)) for each in requests]

    task = Task("a", "so to speak", scene(TWO_REDS), scene(target))
    (found,) = drive([attempt(task, Options(CALIBRATION, Settings()))], answer)
    return [found.result(answers) for answers in range(3)]


def test_the_speaker_gives_the_offered_answers_that_lead_to_the_target():
    target = f"{TWO_REDS} green 2,1,1"
    assert results([("place 1 ? above the red", 0.999)], target) == ["asked", "asked", "exact"]
    readings = [("remove all", 0.6), ("place 1 green above the eastern red", 0.3)]
    assert results(readings, target) == ["read back", "read back", "exact"]


@pytest.mark.parametrize(
    "misread",
    ["place tower 2 green above the red", "place 1 blue above the red", "remove the red"],
)
def test_a_true_answer_to_a_misread_command_ends_in_a_wrong_build(misread):
    assert results([(misread, 0.9999)], f"{TWO_REDS} green 2,1,1")[1] == "wrong"


def test_on_an_empty_board_any_shift_or_turn_is_as_good_but_no_mirror_image():
    task = Task("a", "an L", Scene(), scene("red 0,0,0 1,0,0 2,0,0 0,1,0"), anywhere=True)
    assert task.is_done(scene("red 3,3,0 3,4,0 3,5,0 2,3,0"))
    assert not task.is_done(scene("red 0,0,0 1,0,0 2,0,0 2,1,0"))


def test_in_metres_a_target_is_met_within_a_third_of_a_cell():
    def red_at(x):
        return Scene([Block.at((x, 0, 0.025), "red")])

    task = Task("a", "move it", red_at(0), red_at(0.1))
    assert [task.is_done(red_at(x)) for x in (0.11, 0.12)] == [True, False]
