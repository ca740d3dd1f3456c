"""Poses in metres: steady while nothing moves, and right after something has."""

import math

import pytest

from iglu_clarifier import Block
from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.poses import Pose
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.scene.operation import Operation
from perception.bench import Bench, at


def test_an_object_keeps_its_pose_size_shape_and_id():
    plank = at("white cuboid", 0.101, -0.033, yaw=0.4, name="a", size=(0.08, 0.04, 0.05))
    details = {"id": "a", "shape": "cuboid", "yaw": 0.4, "size": (0.08, 0.04, 0.05)}
    (block,) = Bench(plank).blocks
    assert block == Block(2, -1, 0, "white", position=(0.101, -0.033, 0.025), **details)


def test_poses_are_in_the_grids_frame_and_go_back_to_the_worlds():
    frame = GridFrame(origin=(1.0, 2.0, 0.0), yaw=math.pi / 2)
    seen = at("red", 1.0, 2.13, yaw=2.0)
    (block,) = Bench(seen, frame=frame).blocks
    assert (*block.position, block.yaw) == pytest.approx((0.13, 0, 0.025, 0.4292), abs=1e-4)
    position, turn = Pose.upright(frame.to_world(block.position), frame.yaw + block.yaw)
    assert (*position, *turn) == pytest.approx((*seen.position, *seen.orientation), abs=1e-4)


def test_a_block_that_lies_on_its_side_is_described_upright():
    quarter_about_y = (0.0, math.sqrt(0.5), 0.0, math.sqrt(0.5))
    lying = Detection("", "red cuboid", (0.0, 0.0, 0.015), quarter_about_y, (0.03, 0.04, 0.09))
    (block,) = Bench(lying).blocks
    assert (block.size, block.yaw) == ((0.04, 0.09, 0.03), pytest.approx(math.pi / 2, abs=1e-4))


def test_a_box_in_pixels_gives_way_to_the_usual_size():
    sizes = [
        b.size for b in Bench(at("red", 0.0, size=(40, 52, 0.01)), at("white_bowl", 0.2)).blocks
    ]
    assert sizes == [(0.05, 0.05, 0.05), (0.15, 0.15, 0.05)]


@pytest.mark.parametrize("seed", range(3))
def test_noise_is_averaged_away_and_the_scene_then_stands(seed):
    things = [at("red", 0.06 * n - 0.15, 0.011 * n) for n in range(6)]
    bench = Bench(noise=0.002, seed=seed)
    bench.show(*things, seconds=6)
    first = bench.view.scene
    for _ in range(300):
        bench.show(*(each for each in things if bench.rng.random() > 0.1), seconds=0)
        assert bench.view.scene is first
    errors = [math.dist(b.position, t.position) for b, t in zip(first.blocks, things, strict=True)]
    assert max(errors) < 0.001


def test_no_pose_is_refined_under_an_open_command():
    bench = Bench(at("red", 0.1))
    bench.perception.hold(True)
    bench.show(at("red", 0.1008), seconds=8)
    assert bench.blocks[0].position[0] == 0.1
    bench.perception.hold(False)
    bench.show(at("red", 0.1008), seconds=0)
    assert bench.blocks[0].position[0] == 0.1008


def test_a_cube_may_be_reported_at_any_quarter_turn():
    bench = Bench(at("red", 0.0, yaw=0.3))
    for quarter in range(20):
        bench.show(at("red", 0.0, yaw=0.3 + quarter * math.pi / 2), seconds=0.5)
        assert bench.blocks[0].yaw == 0.3


@pytest.mark.parametrize(("x", "yaw"), [(0.003, 0.0), (0.0, 0.2), (0.03, 0.5), (0.2, 0.1)])
def test_a_nudge_is_waited_for_and_then_believed(x, yaw):
    bench = Bench(at("red", 0.0))
    (before,) = bench.blocks
    bench.show(at("red", x, yaw=yaw), seconds=0.1)
    assert bench.blocks == (before,)
    assert bench.perception.unsettled_since < bench.time
    bench.show(at("red", x, yaw=yaw), seconds=0.4)
    assert [(b.id, b.position[0], b.yaw) for b in bench.blocks] == [(before.id, x, yaw)]
    assert bench.perception.unsettled_since == math.inf


def test_a_sliding_block_is_believed_nowhere_on_its_way():
    bench, shown = Bench(at("red", 0.0)), set()
    for step in [*range(60), *[60] * 10]:
        bench.show(at("red", step * 0.002), seconds=0)
        shown.add(tuple(bench.places().items()))
    assert shown == {(("object_1", 0),), (("object_1", 12),)}


def test_a_publisher_of_changes_is_believed_to_the_millimetre():
    bench = Bench(max_age=0.0)
    for x in (0.0, 0.02, 0.022, 0.2, 0.203):
        bench.show(at("red", x), seconds=0, period=0.5)
        bench.perception.tick(bench.time + 0.31)
        assert [(b.id, b.position[0]) for b in bench.blocks] == [("object_1", x)]


@pytest.mark.parametrize(("exact", "side"), [(True, 0.025), (True, 0.05), (False, 0.036)])
def test_blocks_that_touch_stay_two(exact, side):
    one, other = (at("red", x, size=(side,) * 3) for x in (0.0, side))
    bench = Bench(one, exact=exact)
    bench.show(one, other, seconds=3)
    assert len(bench.blocks) == 2


def test_a_block_in_a_bowl_is_beside_it_in_the_scene():
    bench = Bench(at("white bowl", 0.1), at("red", 0.1))
    assert sorted(block.shape for block in bench.blocks) == ["bowl", "cube"]


def test_a_bowl_is_an_obstacle_where_objects_snap_to_cells():
    view = Bench(at("white bowl", 0.1), exact=False).view
    assert (view.scene.blocks, view.obstacles) == ((), {(2, 0, 0)})
    assert "set blocks.poses to exact" in view.rejected[0]


def test_nothing_is_put_down_partly_on_an_unknown_thing():
    table = Bench(at("stapler", 0.02)).view.table
    near, far = (Operation(None, Block(x, 0, 0, "red")) for x in (1, 2))
    assert (table.obstacles_to((near,)), table.obstacles_to((far,))) == (((1, 0, 0),), ())


def test_what_is_far_from_the_table_is_left_out():
    view = Bench(at("red", 0.33), at("red", 2.0, name="shirt")).view
    assert len(view.scene.blocks) == 1
    assert view.rejected == ("block 'shirt': it is at (2.00, 0.00, 0.03) m, well outside the grid",)
