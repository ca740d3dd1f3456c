import math

import pytest
from hypothesis import given, settings, strategies as st
from supervisor.world import UNFILTERED

from iglu_clarifier import Block
from iglu_clarifier.perception.detection import Detection
from iglu_clarifier.perception.scene_estimator import Perception
from iglu_clarifier.scene.frame import GridFrame

GOOD = Detection("good", " Red ", (0.0, 0.0, 0.025))


def test_the_centre_cell_stands_on_the_origin():
    assert GridFrame().center_of((0, 0, 0)) == (0.0, 0.0, 0.025)


def test_a_quarter_turn_points_the_grids_east_along_the_frames_y():
    frame = GridFrame(origin=(1.0, 2.0, 3.0), yaw=math.pi / 2, cell_size=0.1)
    assert frame.center_of((2, 0, 1)) == pytest.approx((1.0, 2.2, 3.15))


@settings(derandomize=True)
@given(
    st.tuples(*[st.integers(-5, 5)] * 3),
    st.floats(-math.pi, math.pi),
    st.tuples(*[st.floats(-0.015, 0.015)] * 3),
)
def test_a_pose_near_a_cells_centre_snaps_to_it(cell, yaw, noise):
    frame = GridFrame(origin=(0.4, -1.0, 0.7), yaw=yaw)
    assert frame.cell_at(tuple(map(sum, zip(frame.center_of(cell), noise, strict=True)))) == cell


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (Detection("bad", "teal", (0.1, 0.0, 0.025)), "unknown colour 'teal'"),
        (Detection("bad", "blue", (math.nan, 0.0, 0.025)), "not finite"),
        (Detection("bad", "blue", (1e308, 0.0, 0.025)), "not finite"),
        (Detection("bad", "blue", (0.1, 0.0, 0.025), (0, 0, math.inf, 1)), "not finite"),
        (Detection("bad", "blue", (9.0, 0.0, 0.025)), "outside the grid"),
        (Detection("bad", "blue", (0.01, 0.0, 0.03)), "two blocks"),
    ],
)
def test_a_bad_block_is_left_out_and_the_rest_stands(bad, cause):
    perception = Perception(GridFrame(), 1.0, UNFILTERED)
    perception.observe([GOOD, bad], 0.0, 0.0)
    view = perception.fresh(0.0)
    assert view.scene.blocks == (Block(0, 0, 0, "red"),)
    assert "'bad'" in view.rejected[0]
    assert cause in view.rejected[0]


def test_an_unchanged_scene_is_not_built_again():
    perception = Perception(GridFrame(), 0.0, UNFILTERED)
    perception.observe([GOOD], 0.0, 0.0)
    first = perception.fresh(0.0).scene
    perception.observe([GOOD._replace(position=(0.01, 0.0, 0.02))], 1.0, 1.0)
    assert perception.fresh(1e6).scene is first
