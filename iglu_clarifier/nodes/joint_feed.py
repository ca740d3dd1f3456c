"""A robot's description and its joints, as its driver publishes them."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from ament_index_python.packages import get_package_share_directory
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import JointState as JointStateMessage
from std_msgs.msg import String

from iglu_clarifier.arm.description import Description
from iglu_clarifier.arm.joint_history import JointHistory, JointState
from iglu_clarifier.nodes.publishers import LATCHED
from iglu_clarifier.perception.poses import seconds

# On the wall clock. After so long a standing /clock no longer keeps joint states fresh.
_SILENCE_SECONDS = 30.0


class JointFeed:
    """Any thread may read it."""

    def __init__(
        self,
        node: Any,
        description_topic: str,
        joint_topics: Sequence[str],
        on_description: Callable[[], object] = lambda: None,
    ) -> None:
        self._node, self._on_description = node, on_description
        self.urdf, self.news, self.history = "", threading.Event(), JointHistory()
        # By name: the position, its stamp, and when it arrived by the node's clock and the wall's.
        self._joints: dict[str, tuple[float, float, float, float]] = {}
        self._subscriptions = [
            node.create_subscription(String, description_topic, self._describe, LATCHED),
            *(
                node.create_subscription(
                    JointStateMessage, topic, self._note, qos_profile_sensor_data
                )
                for topic in joint_topics
            ),
        ]

    def description(self) -> Description:
        return Description(self.urdf, get_package_share_directory)

    def now(self) -> float:
        return float(self._node.get_clock().now().nanoseconds / 1e9)

    def joint(self, name: str) -> JointState | None:
        if (known := self._joints.get(name)) is None:
            return None
        position, _, arrived, on_the_wall = known
        silence = time.monotonic() - on_the_wall
        return JointState(
            position, silence if silence > _SILENCE_SECONDS else abs(self.now() - arrived)
        )

    def close(self) -> None:
        while self._subscriptions:
            self._node.destroy_subscription(self._subscriptions.pop())

    def _describe(self, message: Any) -> None:
        if message.data != self.urdf:
            self.urdf = message.data
            self._on_description()

    def _note(self, message: Any) -> None:
        stamp, arrived = seconds(message.header.stamp), (self.now(), time.monotonic())
        for name, position in zip(message.name, message.position, strict=False):
            # A state that is merely sent again is no fresher.
            if not stamp or name not in self._joints or self._joints[name][1] != stamp:
                self._joints[name] = (position, stamp, *arrived)
        self.history.add(stamp, zip(message.name, message.position, strict=False))
        self.news.set()
