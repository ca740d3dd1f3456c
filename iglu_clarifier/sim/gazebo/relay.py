"""Carries Gazebo's messages over pipes, as JSON lines. It ends when its input closes.

It runs on Gazebo's own Python, so the nodes may use any other, and never load Gazebo's libraries.
A process has one role, because a service call blocks the bindings' subscriptions.
"""

from __future__ import annotations

import importlib
import json
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from google.protobuf.json_format import ParseDict
from gz.transport14 import Node

_SERVICE_MILLISECONDS = 10_000
_DISCOVERY_SECONDS = 10.0


def _type(name: str) -> Any:
    """`name` is such as "double_pb2.Double"."""
    module, _, message = name.partition(".")
    return getattr(importlib.import_module(f"gz.msgs11.{module}"), message)


def _stamp(message: Any) -> float:
    return float(message.header.stamp.sec + message.header.stamp.nsec / 1e9)


def poses(node: Any, topic: str) -> None:
    def forward(message: Any) -> None:
        found = {}
        for pose in message.pose:
            p, q = pose.position, pose.orientation
            found[pose.name] = (pose.id, (p.x, p.y, p.z), (q.x, q.y, q.z, q.w))
        with suppress(BrokenPipeError):
            print(json.dumps([_stamp(message), found]), flush=True)

    node.subscribe(_type("pose_v_pb2.Pose_V"), topic, forward)
    sys.stdin.read()


def joints(node: Any, state_topic: str, setpoint_topic: str) -> None:
    """Writes the joints' positions, and sends each line that it reads as their setpoints."""

    def forward(model: Any) -> None:
        with suppress(BrokenPipeError):
            positions = {joint.name: joint.axis1.position for joint in model.joint}
            print(json.dumps([_stamp(model), positions]), flush=True)

    kind = _type("actuators_pb2.Actuators")
    publisher = node.advertise(setpoint_topic, kind)
    node.subscribe(_type("model_pb2.Model"), state_topic, forward)
    for line in sys.stdin:
        publisher.publish(kind(position=json.loads(line)))


def images(node: Any, topic: str, folder: str) -> None:
    """Saves each image under its time in seconds."""

    def save(image: Any) -> None:
        header = f"P6 {image.width} {image.height} 255\n".encode()
        begun = Path(folder, "partial")
        begun.write_bytes(header + image.data)
        begun.rename(Path(folder, f"{_stamp(image):012.3f}.ppm"))

    node.subscribe(_type("image_pb2.Image"), topic, save)
    sys.stdin.read()


def frames(node: Any, topic: str) -> None:
    """Writes a depth camera's images, each as a line that tells its size and then its bytes."""
    lock = threading.Lock()

    def forward(kind: str, image: Any) -> None:
        with lock, suppress(BrokenPipeError):
            print(json.dumps([kind, _stamp(image), len(image.data)]), flush=True)
            sys.stdout.buffer.write(image.data)
            sys.stdout.buffer.flush()

    for kind, name in (("color", "image"), ("depth", "depth_image")):
        node.subscribe(_type("image_pb2.Image"), f"{topic}/{name}", partial(forward, kind))
    sys.stdin.read()


def commands(node: Any) -> None:
    """Answers each line with whether Gazebo took it."""
    publishers: dict[str, Any] = {}
    for line in sys.stdin:
        verb, address, type_name, fields = json.loads(line)
        kind = _type(type_name)
        message = ParseDict(fields, kind())
        if verb == "call":
            boolean = _type("boolean_pb2.Boolean")
            answered, reply = node.request(address, message, kind, boolean, _SERVICE_MILLISECONDS)
            taken = answered and reply.data
        else:
            if address not in publishers:
                publishers[address] = node.advertise(address, kind)
            deadline = time.monotonic() + _DISCOVERY_SECONDS
            while not publishers[address].has_connections() and time.monotonic() < deadline:
                time.sleep(0.01)
            taken = publishers[address].has_connections() and publishers[address].publish(message)
        print(json.dumps(bool(taken)), flush=True)


if __name__ == "__main__":
    # The owner may still want to halt the robot after Ctrl-C.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    roles: dict[str, Any] = {
        role.__name__: role for role in (poses, joints, images, frames, commands)
    }
    transport = Node()
    with suppress(BrokenPipeError):
        roles[sys.argv[1]](transport, *sys.argv[2:])
    # An orderly exit can deadlock with a callback that waits for the interpreter.
    os._exit(0)
