import math

import pytest
from perception.samples import transform

from iglu_clarifier import ClarifierError
from iglu_clarifier.demo.bag import header
from iglu_clarifier.replay.transforms import TransformTree


@pytest.fixture
def tree():
    """A camera that moves a metre and turns a right angle in a second."""
    tree = TransformTree()
    for time, x, yaw in ((10, 0.0, 0.0), (11, 1.0, math.pi / 2)):
        link = (message := transform("world", "camera", (x, 0.0, 0.0))).transforms[0]
        link.header = header(time, "world")
        link.transform.rotation.z, link.transform.rotation.w = math.sin(yaw / 2), math.cos(yaw / 2)
        tree.add(message, static=False)
    return tree


def test_a_transform_between_two_others_is_interpolated(tree):
    pose = tree.locate("world", "camera", 10.25)
    assert (*pose.position, pose.yaw) == pytest.approx((0.25, 0, 0, math.pi / 8))


def test_there_is_none_long_after_the_last(tree):
    with pytest.raises(ClarifierError, match="no transform of that time"):
        tree.locate("world", "camera", 20)
