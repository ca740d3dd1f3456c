"""The clarifier's side of the Execute action."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient

from iglu_clarifier import action
from iglu_clarifier.core.robot.ports import Status


class RobotClient:
    def __init__(
        self,
        node: Any,
        on_accepted: Callable[[str], None],
        on_finished: Callable[[str, Status, str], None],
    ) -> None:
        self._client = ActionClient(node, action.Execute, "execute")
        self._on_accepted, self._on_finished = on_accepted, on_finished
        # The goal that is still wanted, and its handle once the server has accepted it.
        self._wanted: str | None = None
        self._handle: Any = None

    def is_up(self) -> bool:
        return bool(self._client.server_is_ready())

    def send(self, goal: Any) -> None:
        self._wanted, self._handle = goal.verdict_id, None
        future = self._client.send_goal_async(goal)
        future.add_done_callback(lambda done: self._answered(goal.verdict_id, done.result()))

    def cancel(self, goal_id: str) -> None:
        if goal_id == self._wanted:
            self._wanted = None
            if self._handle is not None:
                self._handle.cancel_goal_async()

    def _answered(self, goal_id: str, handle: Any) -> None:
        if not handle.accepted:
            self._on_finished(goal_id, "rejected", "")
            return
        if goal_id == self._wanted:
            self._handle = handle
        else:  # It was stopped, or given up, before the server answered.
            handle.cancel_goal_async()
        handle.get_result_async().add_done_callback(
            lambda done: self._ended(goal_id, done.result())
        )
        self._on_accepted(goal_id)

    def _ended(self, goal_id: str, response: Any) -> None:
        status: Status = "failed"
        if response.status == GoalStatus.STATUS_CANCELED:
            status = "cancelled"
        elif response.status == GoalStatus.STATUS_SUCCEEDED and not response.result.error_code:
            status = "succeeded"
        self._on_finished(goal_id, status, response.result.error_msg)
