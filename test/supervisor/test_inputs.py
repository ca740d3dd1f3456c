"""From a detector's messages to a goal, where a wrong scene would be a wrong build."""

import math

import pytest
from perception.samples import detection, detections, marker, markers, rgba

from iglu_clarifier.demo.bag import header, message
from iglu_clarifier.dialogue.state import Options
from iglu_clarifier.faults import Fault, fault_of
from iglu_clarifier.formats.parameter_file import read_parameters
from iglu_clarifier.perception.poses import Pose
from iglu_clarifier.settings import Settings
from iglu_clarifier.supervisor.inputs import Inputs
from iglu_clarifier.supervisor.ports import Utterance
from supervisor.world import CALIBRATION, World

CENTER, ABOVE = (0.0, 0.0, 0.025), (0.0, 0.0, 0.075)
AT_CENTER = "place 1 blue at center"


class Table(World):
    def __init__(self, kind, max_scene_age=2.0):
        super().__init__(None)
        self.camera = Pose()
        values = read_parameters(None, "clarifier")
        values |= {"blocks.type": kind, "max_scene_age": max_scene_age}
        options = Options(CALIBRATION, Settings(require_plan=True))
        self.robot = Inputs(self, values, options, lambda *_: self.camera)
        self.supervisor = self.robot.supervisor

    def show(self, seen, frames=10):
        for _ in range(frames):
            self.time += 0.1
            self.robot.see(seen)
        self.wait(0.5)

    def wait(self, seconds):
        self.time += seconds
        self.robot.update()

    def cells(self):
        return [block.cell for block in self.robot.perception.view.scene.blocks]


def test_nothing_is_built_into_an_object_of_an_unknown_class():
    table = Table("detections")
    table.show(detections(detection("5", box=CENTER)))
    turn = table.hear(AT_CENTER).turn
    assert (turn.verdict.category, turn.about, table.goals) == ("impossible", ((0, 0, 0),), [])
    table.show(detections())
    assert table.hear(AT_CENTER).goal_sent


def test_no_block_is_pulled_from_under_a_marker_with_no_colour():
    table = Table("markers")
    unset = marker(2, ABOVE, color=rgba(0.0, 0.0, 0.0, 0.0))
    table.show(markers(marker(1, CENTER), unset))
    assert table.hear("remove the red").turn.verdict.category == "impossible"


def test_a_block_whose_depth_fails_stays_where_it_was():
    table = Table("detections")
    table.show(detections(detection("red", box=CENTER)))
    table.show(detections(detection("red", box=(0.0, 0.0, math.nan))))
    assert table.cells() == [(0, 0, 0)]


@pytest.mark.parametrize(("locked", "x"), [(False, 0), (True, 2)])
def test_a_standing_marker_follows_the_camera_only_if_it_is_frame_locked(locked, x):
    table = Table("markers")
    table.show(markers(marker(1, CENTER, frame_id="camera", frame_locked=locked)), frames=1)
    table.camera = Pose((0.1, 0.0, 0.0))
    table.show(markers(marker(2, (0.0, 0.1, 0.025), frame_id="camera")))
    assert sorted(table.cells()) == sorted([(x, 0, 0), (2, 2, 0)])


def test_an_expired_marker_is_not_built_on_where_scenes_never_go_stale():
    table = Table("markers", max_scene_age=0.0)
    table.show(markers(marker(1, CENTER, seconds=1)))
    table.wait(60)
    assert "a marker has expired" in str(table.hear("remove the red").error)


@pytest.mark.parametrize("status", ["succeeded", "failed", "cancelled", "lost"])
def test_the_scene_from_before_a_goal_is_stale_however_that_ended(status):
    table = Table("markers", max_scene_age=0.0)
    table.show(markers(marker(1, CENTER)))
    table.supervisor.goals.finished(table.hear("remove the red").utterance.id, status, "")
    table.wait(60)
    assert fault_of(table.hear("remove the red").error) == Fault.STALE_SCENE


def test_while_a_question_is_open_only_the_last_click_counts():
    table = Table("detections")
    table.show(detections())
    table.hear("place 1 ? at center")
    assert table.supervisor.state.is_asking
    for x in (0.1, 0.2):
        point = message("geometry_msgs/Point", x, 0.0, 0.0)
        table.robot.click(message("geometry_msgs/PointStamped", header(0), point))
    table.supervisor.submit(Utterance("next to this"))
    pointing = table.waiting[0][0].pointing
    assert (pointing.thing, pointing.place) == (pytest.approx((0.2, 0, 0)), None)
