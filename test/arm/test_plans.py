"""Each preset on its real description, with every sample judged by FCL."""

import math
from dataclasses import replace
from itertools import islice, pairwise

import pytest

from arm.tables import carry_out, cube, red_on_blue, where
from benchmarks.arms.bench import Bench
from benchmarks.arms.makes import MAKES
from benchmarks.arms.run import play
from benchmarks.arms.tasks import seeded_tasks, task_for
from iglu_clarifier.arm.failure import ArmError, Code, ReachError
from iglu_clarifier.scene.operation import Operation


@pytest.fixture(scope="module")
def fr3():
    return Bench("fr3")


@pytest.mark.parametrize("make", MAKES)
def test_seeded_plans_hit_nothing_and_pass_no_limit(make):
    bench = Bench(make)
    results = [play(bench, task) for _, task in islice(seeded_tasks(make, 1), 4)]
    assert [result.outcome for result in results] == ["built"] * 4
    assert max(result.error for result in results) < 0.003


def test_the_judge_sees_a_collision_that_the_planner_was_not_told_of(fr3):
    task = red_on_blue()
    fr3.judge.lay_out([*task.objects, cube("pink", 0, 0, sides=(1, 3, 6))])
    fr3.objects = lambda: [block for block in fr3.judge.blocks() if block.color != "pink"]
    carry_out(fr3, task)
    del fr3.objects
    assert "the held object hits the pink block" in fr3.judge.faults


def test_a_bridge_a_turn_and_a_touching_row(fr3):
    plank = cube("pink", 0, -3, sides=(3, 1, 0.4), shape="cuboid", yaw=1.0)
    blocks = [plank, cube("red", -1, 1), cube("blue", 1, 1), cube("green", 4, 2, yaw=0.5)]
    assert (
        play(fr3, task_for("fr3", blocks, "move the pink to bridging the red and the blue")).outcome
        == "built"
    )
    assert where(fr3.judge, "pink") == pytest.approx((0, 0.05, 0.06), abs=0.001)
    assert (
        play(fr3, task_for("fr3", blocks, "turn the pink by 90 degrees anticlockwise")).outcome
        == "built"
    )
    yaw = next(block.yaw for block in fr3.judge.blocks() if block.color == "pink")
    assert yaw == pytest.approx(1.0 + math.pi / 2, abs=0.01)
    assert (
        play(fr3, task_for("fr3", blocks, "move the green to against right of the blue")).outcome
        == "built"
    )
    assert where(fr3.judge, "green") == pytest.approx((0.1, 0.05, 0.025), abs=0.001)


def test_it_goes_round_a_sites_own_box():
    # In the arm's frame, a wall between the two blocks that is too high to pass over.
    bench = Bench("fr3", boxes=["wall=0.62 0 0.2 0.3 0.02 0.4"])
    task = task_for(
        "fr3", [cube("red", -4, 0), cube("blue", 4, 0)], "move the red to above the blue"
    )
    bench.judge.lay_out([*task.objects, cube("white", 0, -2.4, sides=(0.4, 6, 8))])
    bench.objects = lambda: [block for block in bench.judge.blocks() if block.color != "white"]
    assert (carry_out(bench, task), bench.judge.faults) == (2, [])


@pytest.mark.parametrize(
    ("source", "target", "kind", "sentence"),
    [
        (cube("red", 0, -10), cube("red", 0, 0), ReachError, "The red block is out of my reach."),
        (cube("red", 0, 0), cube("red", 0, -10), ReachError, "That place is out of my reach."),
        (
            cube("red", 0, 0, sides=(2, 2, 1)),
            cube("red", 3, 0),
            ArmError,
            "too wide for my fingers",
        ),
        (cube("red", 0, 0), None, ArmError, "I have no bin"),
        (None, cube("red", 0, 0), ArmError, "I have no new red block"),
        (cube("red", 0, 0), cube("red", 3, 3), ArmError, "The blue block is in the way"),
    ],
)
def test_what_cannot_be_done_is_refused_before_any_motion(fr3, source, target, kind, sentence):
    good = Operation(cube("pink", -3, 0), cube("pink", -3, 2))
    objects = (good.before, cube("blue", 3, 3), *filter(None, [source]))
    task = replace(red_on_blue(), objects=objects, operations=(good, Operation(source, target)))
    fr3.judge.lay_out(objects)
    before = dict(fr3.judge.positions)
    with pytest.raises(kind, match=sentence) as refusal:
        carry_out(fr3, task)
    assert (refusal.value.code, fr3.judge.positions) == (Code.UNREACHABLE, before)


def test_it_is_slower_next_to_an_object(fr3):
    task = red_on_blue()
    fr3.judge.lay_out(task.objects)
    (transfer,) = fr3.robot.plan(task).transfers

    def speeds(motion):
        times, positions, _ = motion.trajectory
        points = [fr3.robot.model.pose_at(q)[:3, 3] for q in positions]
        return [(a[2], math.dist(a, b) / times[1]) for a, b in pairwise(points)]

    assert 0.2 < max(speed for _, speed in speeds(transfer.carry[0])) < 0.2501
    assert max(speed for height, speed in speeds(transfer.descend[0]) if height < 0.05) < 0.11


def test_hovering_touches_nothing():
    bench, task = Bench("fr3", hover=True), red_on_blue()
    bench.judge.lay_out(task.objects)
    path, fingers = [], bench.gripper.setpoint
    bench.on_tick = lambda: path.append(bench.judge.tips())
    with pytest.raises(ArmError, match="I only hovered"):
        carry_out(bench, task)
    assert (bench.judge.faults, bench.gripper.setpoint) == ([], fingers)
    assert min(z for _, _, z in path) > 0.06
    for x in (-0.15, 0.15):
        assert min(math.dist(point[:2], (x, 0)) for point in path) < 0.002
