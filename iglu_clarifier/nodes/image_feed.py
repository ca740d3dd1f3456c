"""A depth camera's three topics."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CameraInfo, Image

from iglu_clarifier.perception.camera.pipeline import Pairing
from iglu_clarifier.settings import Camera


class ImageFeed:
    """It is reliable wherever the camera is, since best effort loses most large images."""

    def __init__(
        self, node: Any, settings: Camera, on_pair: Callable[[Any, Any, Any], None]
    ) -> None:
        self._node, self._on_pair, self.pairing = node, on_pair, Pairing()
        topics = (settings.color_topic, settings.depth_topic, settings.info_topic)
        self._topics = dict(
            zip(("color", "depth", "info"), map(node.resolve_topic_name, topics), strict=True)
        )
        self._subscriptions: dict[str, tuple[Any, Any]] = {}
        self.follow_publishers()

    def follow_publishers(self) -> None:
        for kind, topic in self._topics.items():
            offers = [
                each.qos_profile.reliability
                for each in self._node.get_publishers_info_by_topic(topic)
            ]
            wanted = (
                ReliabilityPolicy.BEST_EFFORT
                if ReliabilityPolicy.BEST_EFFORT in offers
                else ReliabilityPolicy.RELIABLE
            )
            policy, old = self._subscriptions.get(kind, (None, None))
            if policy != wanted:
                if old is not None:
                    self._node.destroy_subscription(old)
                profile, message = (
                    QoSProfile(depth=2, reliability=wanted),
                    CameraInfo if kind == "info" else Image,
                )
                new = self._node.create_subscription(
                    message, topic, partial(self._take, kind), profile
                )
                self._subscriptions[kind] = (wanted, new)

    def close(self) -> None:
        while self._subscriptions:
            self._node.destroy_subscription(self._subscriptions.popitem()[1][1])

    def _take(self, kind: str, message: Any) -> None:
        if pair := self.pairing.add(kind, message):
            self._on_pair(*pair)
