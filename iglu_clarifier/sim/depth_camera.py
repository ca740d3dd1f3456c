"""The node that stands in for realsense-ros, with Gazebo's rendered images."""

from __future__ import annotations

import math
import threading
from array import array
from typing import Any

import numpy as np
import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from rclpy.time import Time
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Header

from iglu_clarifier.harness.spinning import spin
from iglu_clarifier.sim import layout
from iglu_clarifier.sim.gazebo.client import Relay
from iglu_clarifier.sim.snapshot import Snapshot
from iglu_clarifier.sim.templating import DEPTH_CAMERA_TOPIC
from iglu_clarifier.sim.world import Watcher

_FRAME = "camera_color_optical_frame"


class DepthCamera(Node):
    """It also publishes the simulator's clock."""

    def __init__(self) -> None:
        super().__init__("depth_camera")
        topics = {"color": "color", "depth": "aligned_depth_to_color"}
        self._images = {
            k: self.create_publisher(Image, f"camera/{t}/image_raw", 2) for k, t in topics.items()
        }
        self._infos = self.create_publisher(CameraInfo, "camera/color/camera_info", 2)
        self._ticks = self.create_publisher(Clock, "/clock", 1)
        self._watcher, self._relay = Watcher(self._tick), Relay("frames", DEPTH_CAMERA_TOPIC)
        threading.Thread(target=self._forward, daemon=True).start()

    def _tick(self, snapshot: Snapshot) -> None:
        self._publish(
            self._ticks, Clock(clock=Time(nanoseconds=round(snapshot.time * 1e9)).to_msg())
        )

    def _forward(self) -> None:
        width, height = layout.OVERHEAD_PIXELS
        focal = width / 2 / math.tan(layout.OVERHEAD_VIEW / 2)
        k = [focal, 0.0, (width - 1) / 2, 0.0, focal, (height - 1) / 2, 0.0, 0.0, 1.0]
        for kind, time, count in self._relay.lines():
            if len(data := self._relay.read(count)) < count:
                return
            header = Header(stamp=Time(nanoseconds=round(time * 1e9)).to_msg(), frame_id=_FRAME)
            if kind == "depth":
                metres = np.nan_to_num(np.frombuffer(data, np.float32), posinf=0, neginf=0)
                data = np.rint(1000 * metres).astype(np.uint16).tobytes()
            else:
                self._publish(
                    self._infos, CameraInfo(header=header, width=width, height=height, k=k)
                )
            image = Image(header=header, width=width, height=height, step=len(data) // height)
            image.encoding, image.data = "16UC1" if kind == "depth" else "rgb8", array("B", data)
            self._publish(self._images[kind], image)

    @staticmethod
    def _publish(publisher: Any, message: Any) -> None:
        try:
            publisher.publish(message)
        except Exception:
            if rclpy.ok():  # A signal shuts ROS down under this thread.
                raise


def main() -> None:
    spin(DepthCamera, SingleThreadedExecutor)


if __name__ == "__main__":
    main()
