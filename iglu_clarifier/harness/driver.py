"""Stands in for an arm's driver on ROS, with the real one's interfaces and rules."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.time import Time
from sensor_msgs.msg import JointState
from std_msgs.msg import Bool, String
from std_srvs.srv import SetBool

from iglu_clarifier.arm.timing import Trajectory
from iglu_clarifier.harness.controllers import (
    Goal,
    GripperController,
    Hardware,
    TrajectoryController,
    reported,
)
from iglu_clarifier.nodes.controllers import GRIPPERS, TRAJECTORY
from iglu_clarifier.nodes.interfaces import load_type
from iglu_clarifier.nodes.publishers import LATCHED
from iglu_clarifier.perception.poses import seconds

# Seconds. On a busy machine the arm falls behind, as with a speed slider, and does not lunge.
_LONGEST_STEP = 0.041


class StandInDriver:
    """Its owner calls `step` on the executor's thread, and moves the joints as that says."""

    def __init__(self, node: Any, hardware: Hardware, suck: Callable[[bool], None]) -> None:
        self.arm, self.gripper = TrajectoryController(hardware.start), GripperController(hardware)
        self._hardware, self._suck = hardware, suck
        self._time: float | None = None
        # By id, each goal's handle and its state in the controller.
        self._goals: dict[bytes, tuple[Any, Goal]] = {}
        self._running: set[bytes] = set()
        self._description = node.create_publisher(
            String, f"{hardware.prefix}robot_description", LATCHED
        )
        self._description.publish(String(data=hardware.urdf))
        self._joints = node.create_publisher(JointState, f"{hardware.prefix}joint_states", 1)
        self._fingers = hardware.finger_topic and node.create_publisher(
            JointState, hardware.finger_topic, 1
        )
        self._vacuum = hardware.sensor_topic and node.create_publisher(
            Bool, hardware.sensor_topic, 1
        )
        serve = partial(self._serve, node)
        self.servers = [serve(TRAJECTORY, hardware.trajectory_action, self._follow, self._admit)]
        if hardware.tool_type == "suction":
            node.create_service(SetBool, hardware.tool_name, self._on_suction)
        else:
            kind = GRIPPERS.get(hardware.tool_type, GRIPPERS["gripper_command"])
            self.servers.append(serve(kind, hardware.tool_name, self._grip, self._admit_grip))

    def step(
        self, time: float, positions: Mapping[str, float], has_vacuum: bool
    ) -> dict[str, float]:
        """Takes where the joints are, and returns where they should be."""
        hardware, passed, self._time = self._hardware, time - (self._time or time), time
        stamp, positions = Time(seconds=time).to_msg(), reported(hardware, positions)
        for publisher, names in self._topics(positions):
            state = JointState(name=names, position=[positions[name] for name in names])
            state.header.stamp = stamp
            publisher.publish(state)
        if self._vacuum:
            self._vacuum.publish(Bool(data=has_vacuum))
        for key in list(self._running):
            handle, goal = self._goals[key]
            if handle.is_cancel_requested:
                goal.cancel()
            if goal.status != "running":
                self._running.remove(key)
                handle.execute()
        setpoints = self.arm.advance(min(passed, _LONGEST_STEP))
        if hardware.finger:
            self.gripper.advance(passed, positions[hardware.finger])
            setpoints[hardware.finger] = self.gripper.setpoint
        return setpoints

    def _topics(self, positions: Mapping[str, float]) -> list[tuple[Any, list[str]]]:
        names = sorted(positions)  # Not in the controller's order, as with real drivers.
        if not self._fingers:
            return [(self._joints, names)]
        return [(self._joints, sorted(self.arm.joints)), (self._fingers, [self._hardware.finger])]

    def _serve(
        self,
        node: Any,
        kind: str,
        name: str,
        start: Callable[[Any], Goal],
        admits: Callable[[Any], bool],
    ) -> Any:
        action = load_type(kind)

        def take(handle: Any) -> None:
            self._goals[key := bytes(handle.goal_id.uuid)] = (handle, start(handle.request))
            self._running.add(key)

        def finish(handle: Any) -> Any:
            (_, goal), result = self._goals.pop(bytes(handle.goal_id.uuid)), action.Result()
            if goal.message:
                result.error_code, result.error_string = -4, goal.message
            ended = handle.succeed if goal.status == "succeeded" else handle.abort
            (handle.canceled if handle.is_cancel_requested else ended)()
            return result

        return ActionServer(
            node,
            action,
            name,
            finish,
            goal_callback=lambda goal: GoalResponse.ACCEPT if admits(goal) else GoalResponse.REJECT,
            handle_accepted_callback=take,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
            result_timeout=10,
        )

    def _admit(self, request: Any) -> bool:
        path, stamp = _path(request), seconds(request.trajectory.header.stamp)
        is_over = stamp and stamp + path.times.max(initial=0) < (self._time or 0)
        return not (is_over or self.arm.fault_in(request.trajectory.joint_names, path))

    def _admit_grip(self, request: Any) -> bool:
        return np.size(request.command.position) == 1

    def _follow(self, request: Any) -> Goal:
        return self.arm.follow(request.trajectory.joint_names, _path(request))

    def _grip(self, request: Any) -> Goal:
        return self.gripper.move(float(np.ravel(request.command.position)[0]))

    def _on_suction(self, request: Any, response: Any) -> Any:
        self._suck(request.data)
        response.success = True
        return response


def _path(request: Any) -> Trajectory:
    points = request.trajectory.points
    return Trajectory(
        np.array([seconds(point.time_from_start) for point in points]),
        np.array([point.positions for point in points]),
        np.array([point.velocities or [0.0] * len(point.positions) for point in points]),
    )
