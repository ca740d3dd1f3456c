from xml.etree import ElementTree

import pytest
from helpers import GREEN_TOWER

from iglu_clarifier.scene.vocabulary import COLORS
from iglu_clarifier.sim.hardware import simulated
from iglu_clarifier.sim.sdf import piece_named, write_world
from iglu_clarifier.sim.start_scene import load_start_scene


@pytest.fixture
def world_sdf(tmp_path):
    def text(scene, camera, has_feeder=True):
        options = {"camera": camera, "has_feeder": has_feeder, "speed": 1.0, "depth_camera": False}
        return write_world(tmp_path, scene, simulated(has_feeder), **options).read_text()

    return text


def pieces_in(world):
    """The label and the pose of each."""
    models = ElementTree.fromstring(world).iter("model")
    named = ((piece_named(m.get("name"), (0, 0, 0), (0, 0, 0, 1)), m) for m in models)
    return [(p.label, *map(float, model.findtext("pose").split())) for p, model in named if p]


def test_the_world_holds_the_scene_and_one_spare_of_each_colour(world_sdf):
    labels = [label for label, *_ in pieces_in(world_sdf(GREEN_TOWER, camera=False))]
    assert sorted(labels) == sorted([*COLORS, "green", "green", "red"])


def test_without_a_feeder_it_holds_the_scene_alone_as_that_lies(world_sdf):
    scene = load_start_scene("", "table")
    pieces = pieces_in(world_sdf(scene, camera=False, has_feeder=False))
    assert len(pieces) == len(scene.blocks)
    assert ("orange prism", 0.08, -0.05, 0.025, 0, 0, pytest.approx(0.4)) in pieces
    assert ("white bowl", 0.16, 0.13, 0.025, 0, 0, 0) in pieces


@pytest.mark.parametrize("camera", [False, True])
def test_nothing_is_rendered_unless_the_camera_is_wanted(world_sdf, camera):
    assert ("gz-sim-sensors-system" in world_sdf(GREEN_TOWER, camera)) == camera
