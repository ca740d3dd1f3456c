"""What goes wrong at a table, and goals that the clarifier would never send."""

import math
import statistics

import pytest

from iglu_clarifier import action, msg
from iglu_clarifier.nodes.messages import grid_pose
from iglu_clarifier.sim import layout
from iglu_clarifier.sim.layout import FRAME
from iglu_clarifier.sim.templating import RELEASE_TOPIC
from sim.grid import cells
from sim.placement import UNMOVED

Result = action.Execute.Result


@pytest.fixture(scope="module")
def send(table):
    """Sends a plan of (op, colour, cell) for the present scene, and returns the goal's handle."""

    def send(*plan, feedback=None):
        goal = action.Execute.Goal(scene=table.person.scenes[-1], has_plan=True)
        goal.header.frame_id = FRAME.frame_id
        for op, color, cell in plan:
            where = msg.Cell(**dict(zip("xyz", cell, strict=True)))
            goal.plan.append(
                msg.Edit(
                    op=op, color=color, cell=where, pose=grid_pose(FRAME, FRAME.center_of(cell))
                )
            )
        return table.send(goal, feedback)

    return send


def hear_of_failure(table, verdict):
    outcome = table.person.outcome_of(verdict)
    assert outcome.status == "failed"
    person = table.person
    person.wait_for("its words", lambda: [w for w in person.heard if outcome.message in w.data])
    return outcome.message


def test_a_dropped_block_is_a_failed_goal_that_the_person_hears_of(table):
    table.lay_out(cells("red 4 0 0"))
    verdict = table.build("Put a blue block on the red block.", cells("red 4 0 0, blue 4 0 1"))
    table.wait_until_carrying(1)

    def suction_fails():
        table.commands.publish(RELEASE_TOPIC, "empty_pb2.Empty", {})
        return table.now.held is None

    table.person.wait_for("the block to fall", suction_fails)
    assert hear_of_failure(table, verdict) == "I dropped the blue block."


def test_a_tower_toppled_in_mid_build_is_a_failed_goal(table):
    table.lay_out(cells("red 4 0 0, green 4 0 1"))
    meant = cells("red 4 0 0, green 4 0 1, blue 4 0 2, blue 4 0 3, blue 4 0 4")
    verdict = table.build("Stack three blue blocks on the green block.", meant)
    table.wait_until_carrying(3)
    # Its centre is then past the edge of the block below.
    (green,) = (block for block in table.now.on_grid if block.color == "green")
    x, y, z = green.position
    table.hand.move(green.id, (x, y + 0.035, z))
    assert hear_of_failure(table, verdict) == "I do not see the blue block where I put it."


def test_feedback_names_each_edit(table, send):
    table.lay_out(cells("red 0 0 0"))
    heard = []
    plan = ("remove", "red", (0, 0, 0)), ("place", "blue", (1, 0, 0))
    result = table.result_of(send(*plan, feedback=lambda m: heard.append(m.feedback)))
    assert (result.error_code, result.edits_done) == (Result.NONE, 2)
    steps = [(feedback.edits_done, feedback.activity) for feedback in heard]
    assert steps.index((0, "taking away the red block")) < steps.index((1, "fetching a blue block"))
    assert steps[-1][0] == 2
    table.judge(cells("blue 1 0 0"))


def test_a_cancelled_robot_keeps_its_block_and_stands_still(table, send):
    table.lay_out({})
    handle = send(("place", "green", (5, 5, 0)))
    held = table.wait_until_carrying(0)
    assert not send(("place", "red", (0, 0, 0))).accepted
    handle.cancel_goal_async()
    assert table.result_of(handle).edits_done == 0
    table.pass_time(1.0)
    cup = table.now.tool
    table.judge({})
    assert math.dist(cup, table.now.tool) < UNMOVED
    assert table.now.held.id == held.id


def test_a_block_set_on_nothing_falls(table, send):
    table.lay_out({})
    result = table.result_of(send(("place", "red", (0, 0, 1))))
    assert (result.error_code, result.edits_done) == (Result.BLOCK_DROPPED, 1)


def test_the_gripper_stalls_on_a_stack_rather_than_crush_it(table, send):
    scene = cells("red 0 0 0, blue 0 0 1")
    table.lay_out(scene)
    assert table.result_of(send(("remove", "red", (0, 0, 0)))).error_code == Result.UNREACHABLE
    table.judge(scene)


def test_a_block_put_in_the_way_is_not_run_into(table, send):
    table.lay_out({})
    handle = send(("place", "blue", (5, 0, 0)))
    table.wait_until_carrying(0)
    table.put("red", (5, 0, 0))
    assert table.result_of(handle).error_code == Result.SCENE_CHANGED
    table.judge(cells("red 5 0 0"))


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        (("place", "red", (6, 0, 0)), Result.UNREACHABLE),
        (("place", "pink", (1, 0, 0)), Result.UNREACHABLE),
        (("remove", "red", (1, 0, 0)), Result.NO_BLOCK),
        (("paint", "red", (0, 0, 0)), Result.UNREACHABLE),
    ],
)
def test_a_plan_that_does_not_fit_moves_nothing(table, send, edit, code):
    table.lay_out(cells("red 0 0 0"))
    cup = table.now.tool
    assert table.result_of(send(edit)).error_code == code
    assert math.dist(cup, table.now.tool) < UNMOVED


def test_a_full_bin_is_emptied(table, send):
    table.lay_out(cells("red 0 0 0"))
    old = {table.hand.add("blue", slot) for slot in layout.BIN_SLOTS}
    assert table.result_of(send(("remove", "red", (0, 0, 0)))).error_code == Result.NONE
    assert not old & {block.id for block in table.now.blocks}
    table.judge({})


def test_perception_has_the_noise_and_the_drop_outs_that_it_is_given(table):
    table.lay_out(cells("red 0 0 0"), noise=0.003, dropout=0.2)
    frames = []
    table.person.create_subscription(msg.BlockArray, "blocks", frames.append, 100)
    table.person.wait_for("frames", lambda: len(frames) >= 150)
    xs = [block.pose.position.x for frame in frames for block in frame.blocks]
    assert 0.6 < len(xs) / len(frames) < 0.95
    assert 0.002 < statistics.stdev(xs) < 0.004
