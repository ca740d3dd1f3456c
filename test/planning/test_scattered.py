"""The planner before the benchmark's judge, and that judge before plans that are wrong."""

from dataclasses import replace

import pytest

from benchmarks.tables.commands import MAKERS
from benchmarks.tables.trial import Trial
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.planning.interpreter import interpret
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.operation import as_edits
from iglu_clarifier.settings import Settings

# The benchmark's own seeds start at 0. This one is of the first kind, "on".
FIRST = 100 * len(MAKERS)


def planned(seed):
    trial = Trial.of(seed)
    world = World(trial.seen.scene(), Settings(stock="table"))
    return trial, as_edits(interpret(read_program(trial.command.program), world).steps, world.scene)


def test_each_kind_of_everyday_command_is_planned_right():
    for seed in range(FIRST, FIRST + 2 * len(MAKERS)):
        trial, edits = planned(seed)
        assert not trial.judge(edits).fault, seed


@pytest.mark.parametrize(
    ("number", "by", "fault"),
    [
        (0, (0.002, 0, 0), "2.0 mm off"),
        (1, (0.004, 0, 0), "4.0 mm off the middle"),
        (1, (0, 0, -0.01), "hits"),
        (1, (0, 0, 0.01), "in the air"),
    ],
)
def test_the_judge_finds_a_pose_that_is_off(number, by, fault):
    trial, (*edits,) = planned(FIRST)
    position = tuple(map(sum, zip(edits[number].position, by, strict=True)))
    edits[number] = replace(edits[number], position=position)
    assert fault in trial.judge(edits).fault


def test_the_judge_finds_a_plan_that_stops_short():
    trial, edits = planned(FIRST)
    assert "has left the table" in trial.judge(edits[:1]).fault
    assert "not as was asked" in trial.judge(()).fault
