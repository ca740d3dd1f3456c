import pytest

from iglu_clarifier.errors import InputError
from iglu_clarifier.sim.start_scene import load_start_scene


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


@pytest.mark.parametrize(
    ("stock", "block", "problem"),
    [
        ("feeder", "position: [0, 0, 0.025]", "needs `stock: table`"),
        ("feeder", "x: 0, y: 0, z: 0, shape: prism", "needs `stock: table`"),
        (
            "table",
            "position: [0, 0, 0.025], shape: cone",
            "no model; choose from cube, cuboid, prism",
        ),
        ("table", "position: [0, 0, 0.02], size: [0.04, 0.04, 0.04]", "can only have the size"),
        ("table", "position: [0.4, 0, 0.025]", "beyond the robot's reach"),
        ("table", "position: [0, 0, 0.075]", "nothing holds up the red cube"),
        ("table", "position: [0, 0, 0.025]}, {color: pink, position: [0.03, 0, 0.025]", "overlaps"),
        (
            "table",
            "position: [0, 0, 0.025], shape: prism}, {color: pink, position: [0, 0, 0.075]",
            "nothing holds up the pink cube",
        ),
    ],
)
def test_what_cannot_be_simulated_is_named(tmp_path, stock, block, problem):
    path = tmp_path / "start.yaml"
    path.write_text(f"blocks: [{{color: red, {block}}}]")
    with pytest.raises(InputError, match=f"start.yaml: .*{problem}"):
        load_start_scene(str(path), stock)
