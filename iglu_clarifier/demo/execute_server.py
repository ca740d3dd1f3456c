"""The smallest useful Execute server. Put your own arm's motion in `_pick` and its siblings."""

from __future__ import annotations

import threading
import time
from typing import Any

from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import MultiThreadedExecutor
from rclpy.node import Node

from iglu_clarifier import action, msg
from iglu_clarifier.harness.spinning import EDITS_QOS, spin

_SECONDS_PER_EDIT = 0.2
_DISCOVERY_SECONDS = 10.0


class ExecuteServer(Node):
    def __init__(self) -> None:
        super().__init__("execute_server")
        self._edits = self.create_publisher(msg.Edit, "edits", EDITS_QOS)
        self._deadline = time.monotonic() + _DISCOVERY_SECONDS
        self._busy = threading.Lock()
        # A cancel request is heard during a goal only with this group and several threads.
        self._server = ActionServer(
            self,
            action.Execute,
            "execute",
            self._execute,
            goal_callback=self._on_goal,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
            callback_group=ReentrantCallbackGroup(),
        )

    def _on_goal(self, request: Any) -> Any:
        """One goal at a time, and none without a plan."""
        takes_it = request.has_plan and self._busy.acquire(blocking=False)
        return GoalResponse.ACCEPT if takes_it else GoalResponse.REJECT

    def _execute(self, goal: Any) -> Any:
        result, plan, end = action.Execute.Result(), goal.request.plan, goal.succeed
        try:
            while result.edits_done < len(plan):
                if goal.is_cancel_requested:
                    end = goal.canceled
                    break
                result.edits_done += self._carry_out(*plan[result.edits_done :][:2])
                goal.publish_feedback(action.Execute.Feedback(edits_done=result.edits_done))
        except RuntimeError as error:
            end = goal.abort
            result.error_code, result.error_msg = result.UNKNOWN, str(error)  # The person hears it.
        finally:
            self._busy.release()
        end()
        return result

    def _carry_out(self, edit: Any, following: Any = None) -> int:
        """Handle one object. Returns how many edits that was."""
        if edit.op == edit.PLACE:
            self._fetch(edit)
            self._place(edit)
            return 1
        self._pick(edit)
        if following and following.op == edit.PLACE and following.block_id == edit.block_id != "":
            self._place(following)
            return 2
        self._discard(edit)
        return 1

    # A real arm watches for a cancel as it moves, and raises RuntimeError if it fails.

    def _fetch(self, edit: Any) -> None:
        """Take a new object of `edit.color` from the supply. This stand-in has none to go to."""

    def _discard(self, edit: Any) -> None:
        """Put the held object away, off the table. This stand-in has no bin to go to."""

    def _pick(self, edit: Any) -> None:
        """Take hold of the object whose centre and yaw are `edit.pose`."""
        self._show(edit)

    def _place(self, edit: Any) -> None:
        """Set the held object down, with its centre and yaw at `edit.pose`."""
        self._show(edit)

    def _show(self, edit: Any) -> None:
        # Until the scene publisher is discovered, an edit would be lost.
        while not self._edits.get_subscription_count() and time.monotonic() < self._deadline:
            time.sleep(0.05)
        self._edits.publish(edit)
        time.sleep(_SECONDS_PER_EDIT)


def main() -> None:
    spin(ExecuteServer, lambda: MultiThreadedExecutor(num_threads=3))


if __name__ == "__main__":
    main()
