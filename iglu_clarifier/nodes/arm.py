"""The arm node: serves Execute with any arm that has a ros2_control driver."""

from __future__ import annotations

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import Any

from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future

from iglu_clarifier import action, msg, srv
from iglu_clarifier.errors import InputError, explained, printable
from iglu_clarifier.nodes import health
from iglu_clarifier.nodes.managed import ManagedNode, run
from iglu_clarifier.nodes.worker import Outbox
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.settings import Arm, Mount, Tool

try:
    from iglu_clarifier.arm.failure import ArmError, CancelledError, Code, ReachError
    from iglu_clarifier.arm.robot import Robot
    from iglu_clarifier.arm.site import Site
    from iglu_clarifier.nodes.controllers import Controllers
    from iglu_clarifier.nodes.joint_feed import JointFeed
    from iglu_clarifier.nodes.tasks import task_of
except ModuleNotFoundError as missing:
    sys.exit(f"error: {missing.name} is missing: in the package's folder, run pip install '.[arm]'")

# How long planning may keep Python's lock from the executor, which must pass on a stop.
_SWITCH_SECONDS = 0.001


class ArmNode(ManagedNode):
    """The executor's thread only passes messages on. One worker plans and moves."""

    def __init__(self) -> None:
        super().__init__("arm")
        self._worker, self._outbox = ThreadPoolExecutor(1), Outbox(self)
        self._feed: JointFeed | None = None
        self._controllers: Controllers | None = None
        self._robot: Robot | None = None
        self._server = self._rehearsals = self._goal = None
        self._is_busy, self._activity = False, ""

    def configure(self, values: dict[str, Any]) -> None:
        arm, tool, _ = self._settings = (Arm.of(values), Tool.of(values), Mount.of(values))
        if not all(arm.joints):
            raise InputError("joints is not set; start from a preset in config/arms")
        Site(arm, GridFrame())  # It checks the boxes, the supply and the bin.
        self._problem = f"nothing has come on {self.resolve_topic_name(arm.description_topic)}"
        load = partial(self._worker.submit, self._load)
        self._feed = JointFeed(self, arm.description_topic, arm.joint_topics, load)
        self._controllers = Controllers(self, arm, tool, self._feed, self._outbox)
        name, group = values["execute_action"], ReentrantCallbackGroup()
        self._rehearsals = self.create_service(
            srv.Rehearse, f"{name}/rehearse", self._on_rehearse, callback_group=group
        )
        self._server = ActionServer(
            self,
            action.Execute,
            name,
            self._on_execute,
            goal_callback=self._on_goal,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
            callback_group=group,
        )

    def release(self) -> None:
        # This is the executor's thread, and a stop that is under way needs it.
        idle = self._worker.submit(lambda: None)
        while not wait([idle], _SWITCH_SECONDS).done:
            self._outbox.flush()
        self._outbox.flush()
        for part in (self._feed, self._controllers):
            if part is not None:
                part.close()
        if self._server is not None:
            self._server.destroy()
            self.destroy_service(self._rehearsals)
        self._feed = self._controllers = self._robot = self._server = None

    def is_winding_down(self) -> bool:
        return self._is_busy

    def check_up(self) -> health.Health:
        assert self._controllers is not None
        self._controllers.find_gripper()
        hold = self._robot.hand.hold if self._robot else None
        values = {
            "holding": hold.block.noun if hold else "nothing",
            "hover": self._settings[0].hover,
        }
        problem = self._unready()
        return health.Health(
            health.ERROR if problem else health.OK, problem or self._activity or "ready", values
        )

    def _unready(self) -> str:
        assert self._controllers is not None and self._feed is not None
        arm, tool, _ = self._settings
        if self._robot is None:
            return self._problem
        if absent := self._controllers.absent():
            return f"nothing serves {absent[0]}"
        for name in filter(None, (*arm.joints, tool.joint)):
            if (state := self._feed.joint(name)) is None or state.age > arm.joint_timeout:
                return f"the state of {name} is {'stale' if state else 'not published'}"
        return ""

    def _on_goal(self, _: Any) -> Any:
        if self._is_busy or not self.active:
            return GoalResponse.REJECT
        self._is_busy = True
        return GoalResponse.ACCEPT

    async def _on_execute(self, goal: Any) -> Any:
        self._goal, result = goal, action.Execute.Result()
        error = await self._on_worker(partial(self._build, goal, result))
        self._goal, self._is_busy, self._activity = None, False, ""
        if isinstance(error, CancelledError) and goal.is_cancel_requested:
            goal.canceled()
        elif error is not None:
            self._explain(error, result)
            self.get_logger().warning(printable(result.error_msg))
            goal.abort()
        else:
            goal.succeed()
        return result

    async def _on_rehearse(self, request: Any, response: Any) -> Any:
        """While it builds it cannot tell, and raises no objection."""
        if not self._is_busy and (
            error := await self._on_worker(partial(self._rehearse, request, response))
        ):
            self._explain(error, response)
        return response

    async def _on_worker(self, work: Callable[[], None]) -> BaseException | None:
        assert self._controllers is not None
        self._controllers.find_gripper()
        finished, job = Future(), self._worker.submit(work)
        job.add_done_callback(lambda _: self._outbox.post(finished.set_result, True))
        await finished
        return job.exception()

    @staticmethod
    def _explain(error: BaseException, reply: Any) -> None:
        if isinstance(error, CancelledError):
            error = ArmError(Code.UNKNOWN, "My arm was shut down.")
        elif isinstance(error, InputError):
            error = ArmError(Code.UNREACHABLE, f"I cannot follow that plan: {error}.")
        elif not isinstance(error, ArmError):
            error = ArmError(Code.UNKNOWN, f"My arm has a fault: {explained(error)}.")
        reply.error_code, reply.error_msg = int(error.code), str(error)

    # On the worker's thread

    def _load(self) -> None:
        if self._feed is None or self._controllers is None:
            return
        try:
            robot = Robot(self._feed.description(), self._settings, self._controllers, self._check)
            robot.hand.hold = self._robot.hand.hold if self._robot else None
            self._robot = robot
        except Exception as error:  # Nobody waits for this job.
            self._robot, self._problem = None, str(explained(error))
            self.get_logger().error(printable(self._problem))

    def _ready_robot(self) -> Robot:
        if problem := self._unready():
            raise ArmError(Code.UNKNOWN, f"My arm is not ready: {problem}.")
        assert self._robot is not None
        return self._robot

    def _check(self) -> None:
        if not self.active or (self._goal and self._goal.is_cancel_requested):
            raise CancelledError

    def _build(self, goal: Any, result: Any) -> None:
        def tell(activity: str) -> None:
            self._activity = activity
            feedback = action.Execute.Feedback(edits_done=result.edits_done, activity=activity)
            self._outbox.post(goal.publish_feedback, feedback)

        if not goal.request.has_plan:
            raise ArmError(Code.UNKNOWN, "This robot needs a plan.")
        self._check()
        assert self._controllers is not None
        self._controllers.forget_old_wait()
        for _ in self._ready_robot().carry_out(task_of(goal.request), tell):
            result.edits_done += 1

    def _rehearse(self, request: Any, response: Any) -> None:
        robot, task = self._ready_robot(), task_of(request)
        try:
            robot.plan(task)
        except ArmError as error:
            beyond = robot.out_of_reach(task.frame) if isinstance(error, ReachError) else ()
            response.at = [_cell(error.at.cell)] if error.at else []
            response.out_of_reach = [_cell(cell) for cell in sorted(beyond or ())]
            raise


def _cell(cell: tuple[int, int, int]) -> Any:
    return msg.Cell(x=cell[0], y=cell[1], z=cell[2])


def main() -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    run(ArmNode)


if __name__ == "__main__":
    main()
