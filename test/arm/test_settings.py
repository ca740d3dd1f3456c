import pytest

from arm.tables import red_on_blue
from benchmarks.arms.bench import Bench
from benchmarks.arms.makes import hardware
from iglu_clarifier.arm.description import Description
from iglu_clarifier.errors import InputError


@pytest.mark.parametrize(("make", "millimetres"), [("fr3", 79), ("ur5e", 85), ("gen3", 85)])
def test_the_fingers_opening_is_measured_as_its_maker_gives_it(make, millimetres):
    assert 1000 * Bench(make).robot.fingers.widest == pytest.approx(millimetres, abs=1)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"tool.joint": "finger"}, "has no joint 'finger'; it has fr3_joint1"),
        ({"tool.link": "tcp"}, "tool.link is 'tcp'"),
        ({"tool.link": "fr3_link3"}, "'fr3_joint4' does not move tool.link"),
        ({"tool.open": 0.0}, "tool.open and tool.closed must differ"),
        ({"home": [0.0, 0.0]}, "home must be 7 numbers"),
        ({"home": [0.0] * 7}, "home puts fr3_joint4 at or past its limit"),
        ({"boxes": ["wall=0 1 2"]}, "write it as 'NAME=X Y Z WIDTH DEPTH HEIGHT'"),
        ({"bin": "0,3 0,4 0"}, "write it as 'X Y Z'"),
        ({"mount.rpy": [0.0]}, "mount.rpy must be three numbers"),
    ],
)
def test_a_bad_setting_names_the_cause(changes, cause):
    with pytest.raises(InputError, match=cause):
        Bench("fr3", **changes).robot.plan(red_on_blue())


def test_a_goal_in_a_frame_that_it_does_not_know_is_refused():
    with pytest.raises(InputError, match="'base_link' is no fixed link"):
        Bench("fr3").robot.plan(red_on_blue("gen3"))


def test_a_mount_puts_the_arm_into_another_frame():
    mount = {"mount.frame_id": "base_link", "mount.position": [0.0, 0.1, 0.0]}
    robot = Bench("fr3", **mount).robot
    robot.plan(red_on_blue("gen3"))
    base = robot.model.data.xpos[robot.model.body_of("fr3_link0")]
    assert base == pytest.approx((0.1, 0.46, 0), abs=1e-4)


def test_meshes_are_found_in_their_packages():
    urdf = hardware("fr3").urdf.replace("file:///", "package://root/")
    assert list(Description(urdf, {"root": "/"}.__getitem__).pieces("fr3_link1"))
    with pytest.raises(InputError, match="install the package 'root'"):
        list(Description(urdf, {}.__getitem__).pieces("fr3_link1"))


@pytest.mark.parametrize("text", ["", "<robot>", "<robot><link/></robot>", "<robot/>"])
def test_what_is_no_urdf_is_refused(text):
    with pytest.raises(InputError, match="robot description"):
        Description(text, str)
