"""The node that serves Execute with the gantry."""

from __future__ import annotations

import threading
from contextlib import suppress
from typing import Any

import rclpy
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import MultiThreadedExecutor
from rclpy.node import Node
from rclpy.qos import qos_profile_sensor_data

from iglu_clarifier import action, msg
from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.harness.spinning import spin
from iglu_clarifier.nodes.parameters import declare
from iglu_clarifier.settings import Executing
from iglu_clarifier.sim.build import Build
from iglu_clarifier.sim.carrier import Carrier
from iglu_clarifier.sim.failure import BuildError, CancelledError, Code
from iglu_clarifier.sim.gantry import Gantry
from iglu_clarifier.sim.gazebo.client import Commands
from iglu_clarifier.sim.goals import grid_plan, piece_of, table_plan
from iglu_clarifier.sim.rearrangement import Rearrangement
from iglu_clarifier.sim.stock import STOCK, Stock, has_feeder
from iglu_clarifier.sim.survey import Survey
from iglu_clarifier.sim.world import Hand, Watcher


class Robot(Node):
    def __init__(self) -> None:
        super().__init__("robot")
        declare(self, {"stock": STOCK, "execute_action": Executing.specs()["execute_action"]})
        self._has_feeder = has_feeder(self.get_parameter("stock").value)
        commands = Commands()
        self._survey = Survey()
        self._gantry = Gantry(commands, Watcher(), self._check_wanted)
        self._stock = Stock(Hand(commands), self._gantry.look)
        self._busy = threading.Lock()
        self._goal: Any = None
        self.create_subscription(msg.BlockArray, "blocks", self._on_blocks, qos_profile_sensor_data)
        self._server = ActionServer(
            self,
            action.Execute,
            self.get_parameter("execute_action").value,
            self._execute,
            goal_callback=self._on_goal,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
            callback_group=ReentrantCallbackGroup(),
        )

    def _on_blocks(self, message: Any) -> None:
        stamp = message.header.stamp.sec + message.header.stamp.nanosec / 1e9
        self._survey.add(stamp, [piece_of(b.id, b) for b in message.blocks])

    def _on_goal(self, _: Any) -> Any:
        return GoalResponse.ACCEPT if self._busy.acquire(blocking=False) else GoalResponse.REJECT

    def _check_wanted(self) -> None:
        if not rclpy.ok() or self._goal.is_cancel_requested:
            raise CancelledError

    def _execute(self, goal: Any) -> Any:
        self._goal, result, end = goal, action.Execute.Result(), goal.abort
        try:
            self._build(goal, result)
            end = goal.succeed
        except CancelledError:
            end = goal.canceled
        except BuildError as error:
            result.error_code, result.error_msg = int(error.code), str(error)
        except ClarifierError as error:
            result.error_code, result.error_msg = int(Code.UNKNOWN), f"{error}."
        finally:
            self._busy.release()
        if rclpy.ok():
            end()
        return result

    def _build(self, goal: Any, result: Any) -> None:
        def tell(activity: str) -> None:
            feedback = action.Execute.Feedback(edits_done=result.edits_done, activity=activity)
            goal.publish_feedback(feedback)

        carrier = Carrier(self._gantry, self._stock, self._survey, tell)
        build: Build | Rearrangement
        if self._has_feeder:
            build = Build(carrier, self._stock, *grid_plan(goal.request))
        else:
            build = Rearrangement(carrier, *table_plan(goal.request))
        try:
            for _ in build.run():
                result.edits_done += 1
        except Exception:
            with suppress(ClarifierError):  # The first error is the one to report.
                carrier.halt()
            raise


def main() -> None:
    spin(Robot, lambda: MultiThreadedExecutor(num_threads=3))


if __name__ == "__main__":
    main()
