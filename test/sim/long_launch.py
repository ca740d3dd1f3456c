import os
import uuid
from contextlib import closing

import pytest
import rclpy
from install.test_installs import workspace  # noqa: F401 - a fixture
from rclpy.signals import SignalHandlerOptions

from iglu_clarifier.harness.person import Person
from iglu_clarifier.sim.layout import FRAME
from iglu_clarifier.sim.start_scene import load_start_scene
from sim.grid import Grid, cells
from sim.table import Table

pytest.importorskip("ros2launch", reason="the ros2launch package is absent")
DOMAIN = os.environ["ROS_DOMAIN_ID"]
LAUNCH = f"env -u DISPLAY ros2 launch iglu_clarifier sim.launch.py domain_id:={DOMAIN}"


@pytest.fixture(scope="module", autouse=True)
def _ros(gazebo):
    # The launch file keeps a partition that it is given, so the table can be watched from here.
    os.environ["GZ_PARTITION"] = f"iglu_{uuid.uuid4().hex[:8]}"
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    yield
    rclpy.shutdown()


def test_the_launch_file_builds_on_its_start_scene(workspace, tmp_path):  # noqa: F811
    scene = tmp_path / "start.yaml"
    scene.write_text("blocks: [{x: 1, y: 2, z: 0, color: purple}]")
    meant = cells("purple 1 2 0, red 1 2 1")
    with workspace(f"{LAUNCH} scene:={scene}"):
        person = Person("")
        person.wait_until_ready()
        with closing(Grid(person)) as table:
            verdict = table.build("Put a red block on the purple block.", meant)
            assert person.outcome_of(verdict).status == "succeeded"
            built = {FRAME.cell_at(block.position): block.color for block in table.now.on_grid}
    assert built == meant


def test_a_bad_start_scene_ends_the_launch(workspace):  # noqa: F811
    with workspace("ros2 launch iglu_clarifier sim.launch.py scene:=absent.yaml") as output:
        assert any("error: " in line and "absent.yaml" in line for line in output.readlines())


def test_the_launch_file_lays_out_a_table_with_no_supply(workspace):  # noqa: F811
    with workspace(f"{LAUNCH} stock:=table"):
        person = Person("")
        person.wait_until_ready()
        with closing(Table(person)) as table:
            labels = [piece.label for piece in table.now.blocks]
    assert len(labels) == len(load_start_scene("", "table").blocks) == len(person.scenes[-1].blocks)
    assert "white bowl" in labels
