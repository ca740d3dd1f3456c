from xml.etree import ElementTree

import pytest
from helpers import GREEN_TOWER

from iglu_clarifier.core.errors import InputError
from iglu_clarifier.core.scene import COLORS
from iglu_clarifier.sim.description import color_of, load_start_scene, world_sdf


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("blocks: [{x: 0, y: 0, z: 1, color: red}]", "nothing holds up the red block"),
        ("{grid: [21, 21, 9], blocks: [{x: 8, y: 0, z: 0, color: red}]}", "outside the grid"),
    ],
)
def test_a_start_scene_must_stand_on_the_marked_grid(tmp_path, text, problem):
    path = tmp_path / "start.yaml"
    path.write_text(text)
    with pytest.raises(InputError, match=f"start.yaml: .*{problem}"):
        load_start_scene(str(path))


def test_the_world_holds_the_scene_and_one_spare_of_each_colour():
    models = ElementTree.fromstring(world_sdf(GREEN_TOWER, camera=False)).iter("model")
    colors = filter(None, (color_of(model.get("name")) for model in models))
    assert sorted(colors) == sorted([*COLORS, "green", "green", "red"])


@pytest.mark.parametrize("camera", [False, True])
def test_nothing_is_rendered_unless_the_camera_is_wanted(camera):
    assert ("gz-sim-sensors-system" in world_sdf(GREEN_TOWER, camera)) == camera
