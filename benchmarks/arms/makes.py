"""What each make's driver offers, by its source. The presets are tested against these."""

from __future__ import annotations

import math
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from iglu_clarifier.harness.controllers import Hardware
from iglu_clarifier.sim.hardware import fr3, models_folder, published_urdf

PRESETS = Path(__file__).parents[2] / "config/arms"
_KINOVA, _UR = "kinova_robot_model/kinova_robotiq", "ur_robot_model/ur5_gripper"
_SO101 = "so101_robot_model/so101"
_SRDFS = {
    "ur5e": (_UR, _KINOVA),
    "fr3": ("franka_robot_model/fr3",),
    "gen3": (_KINOVA,),
    "so101": (_SO101,),
}
MAKES = tuple(_SRDFS)
_ROBOTIQ = ("robotiq_gripper_controller/gripper_cmd", "robotiq_85_left_knuckle_joint", 0.0, 0.7929)


@cache
def hardware(make: str) -> Hardware:
    """None but the FR3 starts at the preset's home."""
    if make == "fr3":
        return fr3()
    if make == "ur5e":
        names = "shoulder_pan shoulder_lift elbow wrist_1 wrist_2 wrist_3".split()
        start = {
            f"{n}_joint": q for n, q in zip(names, (0, -1.57, 1.2, -1.2, -1.57, 0.0), strict=True)
        }
        action = "scaled_joint_trajectory_controller/follow_joint_trajectory"
        return Hardware(_ur_with_robotiq(), start, action, "gripper_command", *_ROBOTIQ)
    if make == "gen3":
        # Kinova's own home, in which the third joint is at the very place where its angle wraps.
        home = (0.0, 0.26, math.pi, -2.27, 0.0, 0.96, 1.57)
        start = {f"joint_{number}": q for number, q in enumerate(home, 1)}
        urdf, action = (
            published_urdf(f"{_KINOVA}.urdf"),
            "joint_trajectory_controller/follow_joint_trajectory",
        )
        kind = "parallel_gripper_command"
        return Hardware(urdf, start, action, kind, *_ROBOTIQ, allow_stalling=True, wraps=True)
    names = "shoulder_pan shoulder_lift elbow_flex wrist_flex wrist_roll".split()
    return Hardware(
        published_urdf(f"{_SO101}.urdf"),
        dict(zip(names, (0.0, -0.5, 0.0, 0.8, 0.0), strict=True)),
        "follower/arm_trajectory_controller/follow_joint_trajectory",
        "parallel_gripper_command",
        "follower/gripper_controller/gripper_cmd",
        "gripper",
        open=0.7,
        closed=-0.17,
        allow_stalling=True,
        prefix="follower/",
    )


def may_touch(make: str) -> set[frozenset[str]]:
    """The pairs of links that the make's SRDF excuses for being joined, or touching at rest."""
    files = (ElementTree.parse(models_folder() / f"{name}.srdf") for name in _SRDFS[make])
    pairs = (each.attrib for file in files for each in file.findall("disable_collisions"))
    return {frozenset((p["link1"], p["link2"])) for p in pairs if p.get("reason") != "Never"}


def _ur_with_robotiq() -> str:
    """The published UR is a UR5, whose links are a little shorter, and it has no fingers."""
    ur, kinova = (ElementTree.fromstring(published_urdf(f"{name}.urdf")) for name in (_UR, _KINOVA))
    for link in (*ur.findall("link[@name='tool0']"), *ur.findall("link[@name='ee_link']")):
        link[:] = []
    ur.extend(each for each in kinova if each.get("name", "").startswith("robotiq_85"))
    for parent in ur.findall("joint[@name='robotiq_85_base_joint']/parent"):
        parent.set("link", "tool0")
    return ElementTree.tostring(ur, "unicode")
