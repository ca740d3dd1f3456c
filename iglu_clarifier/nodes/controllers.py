"""The arm's `Driver`, on ros2_control's actions. The worker's thread calls it."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient, get_action_names_and_types
from rclpy.duration import Duration
from std_msgs.msg import Bool
from std_srvs.srv import SetBool

from iglu_clarifier import msg
from iglu_clarifier.arm.driver import Status
from iglu_clarifier.arm.failure import ArmError, Code
from iglu_clarifier.arm.joint_history import JointState
from iglu_clarifier.arm.timing import Trajectory
from iglu_clarifier.errors import InputError
from iglu_clarifier.nodes.interfaces import load_type
from iglu_clarifier.nodes.joint_feed import JointFeed
from iglu_clarifier.nodes.publishers import LATCHED
from iglu_clarifier.nodes.tasks import objects_of
from iglu_clarifier.nodes.worker import Outbox
from iglu_clarifier.scene.grid import Cell
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.settings import Arm, Tool

TRAJECTORY = "control_msgs/action/FollowJointTrajectory"
GRIPPERS = {
    "gripper_command": "control_msgs/action/GripperCommand",
    "parallel_gripper_command": "control_msgs/action/ParallelGripperCommand",
}
_POLL_SECONDS, _LATEST_BRAKE = 0.02, 0.05
_AT_REST = 1e-3
# The console says several times a second that someone is still speaking.
_WAIT_SECONDS = 5.0


class _Command:
    def __init__(self, outbox: Outbox, is_served: Callable[[], bool], news: Any) -> None:
        self._outbox, self._is_served, self._news = outbox, is_served, news
        self._status: Status = "running"
        self.message, self._is_wanted = "", True
        self._handle: Any = None

    @property
    def status(self) -> Status:
        return "lost" if self._status == "running" and not self._is_served() else self._status

    def cancel(self) -> None:
        self._is_wanted = False
        self._outbox.post(self._cancel)

    def send(self, client: Any, goal: Any, latest: float = math.inf) -> None:
        if not self._is_wanted or time.monotonic() > latest:
            self._end("rejected", "its goal was too late")
            return
        client.send_goal_async(goal).add_done_callback(self._answered)

    def call(self, client: Any, request: Any) -> None:
        def answered(done: Any) -> None:
            self._end("succeeded" if done.result().success else "rejected", done.result().message)

        client.call_async(request).add_done_callback(answered)

    def _cancel(self) -> None:
        if self._handle is not None and self._status == "running":
            self._handle.cancel_goal_async()

    def _answered(self, done: Any) -> None:
        if not done.result().accepted:
            self._end("rejected", "")
            return
        self._handle = done.result()
        self._handle.get_result_async().add_done_callback(self._ended)
        if not self._is_wanted:
            self._cancel()

    def _ended(self, done: Any) -> None:
        result = done.result().result
        went_well = done.result().status == GoalStatus.STATUS_SUCCEEDED
        went_well &= not getattr(result, "error_code", 0)
        self._end("succeeded" if went_well else "aborted", getattr(result, "error_string", ""))

    def _end(self, status: Status, message: str) -> None:
        self.message, self._status = message, status
        self._news.set()


class Controllers:
    def __init__(self, node: Any, arm: Arm, tool: Tool, feed: JointFeed, outbox: Outbox) -> None:
        self._node, self._arm, self._tool, self._feed, self._outbox = node, arm, tool, feed, outbox
        self._follow = load_type(TRAJECTORY)
        self._point = load_type("trajectory_msgs/msg/JointTrajectoryPoint")
        self._trajectories = ActionClient(node, self._follow, arm.trajectory_action)
        self._gripper: Any = None
        self._suction = node.create_client(SetBool, tool.name) if tool.type == "suction" else None
        self._vacuum: bool | None = None
        self._objects: Sequence[Block] | None = None
        self._obstacles: Sequence[Cell] = ()
        self._subscriptions = [node.create_subscription(msg.Scene, "scene", self._see, LATCHED)]
        self._told_at: float | None = None
        self._subscriptions.append(node.create_subscription(Bool, "speaking", self._on_wait, 10))
        if self._suction and tool.sensor_topic:
            self._vacuum = False
            self._subscriptions.append(
                node.create_subscription(Bool, tool.sensor_topic, self._sense, 1)
            )
        self.find_gripper()

    def find_gripper(self) -> None:
        """On the executor's thread. One gripper has either action, according to its release."""
        if self._gripper or self._suction:
            return
        served = dict(get_action_names_and_types(self._node))
        kinds = served.get(self._node.resolve_topic_name(self._tool.name), ())
        found = next((kind for kind in GRIPPERS.values() if kind in kinds), None)
        if kind := GRIPPERS.get(self._tool.type, found):
            self._grip = load_type(kind)
            self._gripper = ActionClient(self._node, self._grip, self._tool.name)

    def absent(self) -> list[str]:
        """The names that nothing serves."""
        checks = ((self._arm.trajectory_action, self._has_arm), (self._tool.name, self._has_tool))
        return [
            self._node.resolve_topic_name(name) for name, is_served in checks if not is_served()
        ]

    def close(self) -> None:
        for client in filter(None, (self._trajectories, self._gripper)):
            client.destroy()
        if self._suction:
            self._node.destroy_client(self._suction)
        while self._subscriptions:
            self._node.destroy_subscription(self._subscriptions.pop())

    def now(self) -> float:
        return self._feed.now()

    def wait(self) -> None:
        self._feed.news.wait(_POLL_SECONDS)
        self._feed.news.clear()

    def joint(self, name: str) -> JointState | None:
        return self._feed.joint(name)

    def follow(self, trajectory: Trajectory) -> _Command:
        """The stamp stays 0, which is "now" whatever the controller's clock says."""
        goal = self._follow.Goal()
        goal.trajectory.joint_names = list(self._arm.joints)
        goal.trajectory.points = [
            self._point(positions=q, velocities=v, time_from_start=Duration(seconds=t).to_msg())
            for t, q, v in zip(*(part.tolist() for part in trajectory), strict=True)
        ]
        command = _Command(self._outbox, self._has_arm, self._feed.news)
        # A path that starts at speed would, if it were late, pull the arm back to its start.
        patience = _LATEST_BRAKE if abs(trajectory.velocities[0]).max() > _AT_REST else math.inf
        self._outbox.post(command.send, self._trajectories, goal, time.monotonic() + patience)
        return command

    def move_fingers(self, position: float) -> _Command:
        command = _Command(self._outbox, self._has_tool, self._feed.news)
        if self._gripper:
            goal, tool = self._grip.Goal(), self._tool
            if hasattr(goal.command, "max_effort"):
                goal.command.position, goal.command.max_effort = position, tool.effort
            else:
                goal.command.name, goal.command.position = [tool.joint], [position]
                goal.command.effort = [tool.effort]
            self._outbox.post(command.send, self._gripper, goal)
        return command

    def suck(self, on: bool) -> _Command:
        command = _Command(self._outbox, self._has_tool, self._feed.news)
        self._outbox.post(command.call, self._suction, SetBool.Request(data=on))
        return command

    def has_vacuum(self) -> bool | None:
        return self._vacuum

    def obstacles(self) -> Sequence[Cell]:
        return self._obstacles

    def objects(self) -> Sequence[Block] | None:
        return self._objects

    def is_told_to_wait(self) -> bool:
        if (since := self._told_at) is not None and time.monotonic() - since > _WAIT_SECONDS:
            self._told_at = None
            raise ArmError(Code.UNKNOWN, "Someone spoke, and I never learned what they said.")
        return since is not None

    def forget_old_wait(self) -> None:
        """Before a goal, which has come after those words."""
        with suppress(ArmError):
            self.is_told_to_wait()

    def _on_wait(self, message: Any) -> None:
        self._told_at = time.monotonic() if message.data else None
        self._feed.news.set()

    def _has_arm(self) -> bool:
        return bool(self._trajectories.server_is_ready())

    def _has_tool(self) -> bool:
        if self._suction:
            return bool(self._suction.service_is_ready())
        return bool(self._gripper and self._gripper.server_is_ready())

    def _sense(self, message: Any) -> None:
        self._vacuum = message.data

    def _see(self, message: Any) -> None:
        self._obstacles = [(cell.x, cell.y, cell.z) for cell in message.obstacles]
        with suppress(InputError):  # A goal with that scene is refused with the cause.
            self._objects = objects_of(message)
