"""The running world: watching it, and adding, moving and removing blocks by hand."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable

from iglu_clarifier.perception.poses import Pose
from iglu_clarifier.scene.frame import Point
from iglu_clarifier.sim.gazebo.client import Commands, Relay
from iglu_clarifier.sim.sdf import new_piece, piece_named, piece_sdf
from iglu_clarifier.sim.snapshot import Snapshot
from iglu_clarifier.sim.templating import CUP, ROBOT, WORLD

# From the FR3's last link to between its fingertips.
_TO_TIPS = Pose((0.0, 0.0, 0.21))


class Watcher:
    """Calls `on_snapshot` from a thread of its own, whenever simulated time has passed."""

    def __init__(self, on_snapshot: Callable[[Snapshot], None] = lambda _: None) -> None:
        self.latest: Snapshot | None = None
        self._on_snapshot = on_snapshot
        self._relay = Relay("poses", f"/world/{WORLD}/dynamic_pose/info")
        threading.Thread(target=self._read, daemon=True).start()

    def close(self) -> None:
        self._relay.close()

    def _read(self) -> None:
        for time, poses in self._relay.lines():
            if self.latest is not None and time == self.latest.time:
                continue  # Paused.
            found = (piece_named(name, tuple(p), tuple(q)) for name, (_, p, q) in poses.items())
            tool, opening = poses.get(CUP, (0, None))[1], None
            if tool is None:
                tool = Pose(*poses["fr3_link7"][1:]).then(_TO_TIPS).position
                opening = math.dist(poses["fr3_leftfinger"][1], poses["fr3_rightfinger"][1])
            blocks = tuple(filter(None, found))
            self.latest = Snapshot(time, tuple(tool), blocks, poses[ROBOT][0], opening)
            self._on_snapshot(self.latest)


class Hand:
    """What a person at the table does. Each change shows in a later snapshot."""

    def __init__(self, commands: Commands) -> None:
        self._commands = commands

    def add(self, label: str, position: Point, yaw: float = 0.0) -> str:
        """`label` is such as "red" or "white bowl". Returns the new piece's id."""
        piece = new_piece(label, position, yaw)
        self._call("create", "entity_factory_pb2.EntityFactory", sdf=piece_sdf(piece))
        return piece.id

    def move(self, name: str, position: Point) -> None:
        point = dict(zip("xyz", position, strict=True))
        self._call("set_pose", "pose_pb2.Pose", name=name, position=point, orientation={"w": 1})

    def remove(self, name: str) -> None:
        self._call("remove", "entity_pb2.Entity", name=name, type="MODEL")

    def _call(self, service: str, kind: str, /, **fields: object) -> None:
        self._commands.call(f"/world/{WORLD}/{service}", kind, fields)
