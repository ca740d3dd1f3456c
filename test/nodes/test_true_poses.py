"""A real table through real messages: its scene, its goals, its markers and its stand-ins."""

import json
import math
from dataclasses import replace

import pytest
from helpers import ROOT
from perception.bench import Bench, at
from std_msgs.msg import Header
from visualization_msgs.msg import Marker

from iglu_clarifier import Block, Scene, Verdict, msg
from iglu_clarifier.dialogue.state import Said, State, Turn
from iglu_clarifier.formats.scenes import item_fields
from iglu_clarifier.harness.camera import Camera
from iglu_clarifier.harness.spinning import EDITS_QOS
from iglu_clarifier.nodes.markers import marker_array
from iglu_clarifier.nodes.messages import goal_message, pose_of
from iglu_clarifier.planning.plan import Plan, Referents
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.scene.operation import Operation, as_edits
from iglu_clarifier.supervisor.focus import Focus
from iglu_clarifier.supervisor.ports import Report, Utterance

TABLE = ROOT / "config/table.yaml"
FRAME = GridFrame(origin=(1.0, 0.0, 0.0), yaw=math.pi)
PRISM = Block.at((0.101, -0.033, 0.025), "grey", id="a", shape="prism", yaw=0.4)
BOWL = Block.at((-0.15, 0.1, 0.025), "white", id="b", shape="bowl")


def numbers(pose):
    place, turn = pose.position, pose.orientation
    return pytest.approx((place.x, place.y, place.z, 2 * math.atan2(turn.z, turn.w)), abs=1e-4)


@pytest.fixture
def table():
    """A view, and a plan that puts its pink block on its red one. The pink one has a new id."""
    red, bowl = at("red", 0.913, yaw=2.8, name="r"), at("white bowl", 0.8, 0.2)
    bench = Bench(red, at("pink", 1.107, yaw=2.0, name="7"), bowl, frame=FRAME)
    bench.show(red, at("pink", 1.107, yaw=2.0, name="8"), bowl)
    pink, red, _ = bench.blocks
    lifted = replace(pink, position=(*red.position[:2], 0.075), yaw=red.yaw)
    return bench.view, (Operation(pink, lifted),)


def test_a_goal_has_the_detectors_id_and_the_true_poses(table):
    view, plan = table
    verdict = Verdict("execute", "complete", 0.0, plan=as_edits(plan, view.scene))
    turn = Turn(verdict, State(), Said("go"), plan=Plan(plan, plan, Referents()))
    goal = goal_message(Header(), Report(Utterance("go"), turn, view), FRAME, "north")
    assert [edit.block_id for edit in goal.plan] == ["8", "8"]
    assert [numbers(e.pose) for e in goal.plan] == [(1.107, 0, 0.025, 2.0), (0.913, 0, 0.075, 2.8)]
    assert (goal.scene.blocks[0].id, goal.scene.blocks[0].pose) == ("8", goal.plan[0].pose)


def test_markers_show_true_poses_the_proposal_and_the_answers(table):
    view, plan = table
    pink, red, bowl = view.scene.blocks
    focus = Focus("id", True, (), "", (("the left one", (pink,)),), (), (), plan)
    hidden = frozenset([red])
    drawn = marker_array(FRAME, replace(view, hidden=hidden, awaited=hidden), focus).markers
    assert drawn[0].action == Marker.DELETEALL
    assert len({(each.ns, each.id) for each in drawn}) == len(drawn)
    last = {each.ns: each for each in drawn}
    assert last["question"].pose == last["proposed_remove"].pose == pose_of(FRAME, pink)
    assert numbers(last["proposed_place"].pose) == (0.913, 0, 0.075, 2.8)
    assert numbers(last["hidden"].pose) == (0.913, 0, 0.025, 2.8)
    assert (last["scene"].type, last["scene"].scale.x) == (Marker.CYLINDER, 0.94 * bowl.size[0])
    assert last["labels"].text == "the left one"


def test_two_cameras_that_publish_at_once_give_one_table_and_the_doctor_checks_it(bare):
    bare.start("clarifier", TABLE, max_scene_age=100.0)
    bare.camera.scene, second = Scene([PRISM]), Camera(bare.person)
    second.scene = Scene([BOWL])
    shown = bare.person.wait_for(
        "both", lambda: [scene for scene in bare.person.scenes if len(scene.blocks) == 2]
    )
    assert [(each.id, each.color) for each in shown[0].blocks] == [("b", "white"), ("a", "grey")]
    assert numbers(shown[0].blocks[1].pose) == (*PRISM.position, 0.4)
    second.scene = None
    bare.camera.scene = Scene([replace(PRISM, position=(0.1, 0.0, 0.05))])
    assert "the objects sit 25 mm above the table" in bare.doctor("--params-file", TABLE)[1]


def test_the_stand_in_camera_follows_a_move(bare, tmp_path):
    file = tmp_path / "scene.json"
    file.write_text(json.dumps({"blocks": [item_fields(PRISM), item_fields(BOWL)]}))
    frames = bare.listen(msg.BlockArray, "blocks")
    bare.launch("demo.scene_publisher", {"scene": str(file)})
    edits = bare.publisher(msg.Edit, "edits", EDITS_QOS)
    poses = [pose_of(GridFrame(), each) for each in (PRISM, replace(BOWL, yaw=1.0))]
    for op, pose in zip(("remove", "place"), poses, strict=True):
        edits.publish(msg.Edit(op=op, color="grey", block_id="a", pose=pose))
    moved = msg.Block(id="a", color="grey prism", pose=poses[1])
    bare.person.wait_for("the move", lambda: frames and moved in frames[-1].blocks)
    assert [block.color for block in frames[-1].blocks] == ["white bowl", "grey prism"]
