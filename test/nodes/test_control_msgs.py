"""The stand-in for control_msgs must be the same on the wire as Jazzy's."""

import json
import os
import sys
from pathlib import Path

import pytest

HASHES = {
    "FollowJointTrajectory": "738ebcb7a2d7cfa42f9f1001cc99ce3a4383d1cfe508015d9be8485e4b1c66f6",
    "GripperCommand": "e17c0e644eccf14bea84a0a93e0977182872c2eb7873ca6694900059b46dbc84",
    "ParallelGripperCommand": "adfd3c1ebe8abc38ebcc0e454b6423d291d4010dd5697d14eca5b9be4726ae18",
}


@pytest.mark.parametrize("name", HASHES)
def test_an_actions_type_hash_is_upstreams(name):
    path = Path(sys.prefix, f"share/control_msgs/action/{name}.json")
    if not path.exists() and os.environ.get("ROS_DISTRO"):
        pytest.skip("the stand-in package is absent: this ROS has its own control_msgs")
    hashes = {h["type_name"]: h["hash_string"] for h in json.loads(path.read_text())["type_hashes"]}
    assert hashes[f"control_msgs/action/{name}"] == f"RIHS01_{HASHES[name]}"
