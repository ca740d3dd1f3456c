"""Bridges, turns and touching rows, on a table with a plank."""

from contextlib import closing

import pytest
import yaml
from helpers import ROOT

from iglu_clarifier.sim.layout import PLANK
from iglu_clarifier.sim.startup import simulation
from sim.scattered import ScatteredTable
from sim.table_script import PLANK_DIALOGUES, play


@pytest.fixture(scope="module", params=["true poses", "camera"])
def with_plank(gazebo, request, tmp_path_factory):
    has_camera, path = request.param == "camera", tmp_path_factory.mktemp("sim") / "sim.yaml"
    parameters = yaml.safe_load((ROOT / "config/sim.yaml").read_text())
    # BlockArray carries no size, and to a camera this plank measures like three cubes.
    (names := path.with_name("names.yaml")).write_text(
        f"things: {{cuboid: {{size: {list(PLANK)}}}}}"
    )
    for node in ("clarifier", "camera"):
        parameters[f"/**/{node}"]["ros__parameters"]["vocabulary"] = str(names)
    path.write_text(yaml.safe_dump(parameters))
    with (
        simulation(path, {"gui": False}, "table", true_poses=not has_camera) as stack,
        closing(ScatteredTable(stack.person, has_camera)) as table,
    ):
        yield table


@pytest.mark.parametrize("name", PLANK_DIALOGUES)
def test_each_line_leaves_every_piece_in_its_place(with_plank, name):
    play(with_plank, PLANK_DIALOGUES[name])
