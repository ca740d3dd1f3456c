"""Real nodes in child processes, with this process as camera, robot and person."""

import uuid

from helpers import ROOT
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future

from iglu_clarifier import action, msg
from iglu_clarifier.core.robot.frame import GridFrame
from iglu_clarifier.demo.person import Person
from iglu_clarifier.demo.processes import NodeProcess, end_all
from iglu_clarifier.nodes.messages import cell_pose

CONFIG = ROOT / "config/clarifier.yaml"


class Rig:
    def __init__(self):
        self.namespace = f"test_{uuid.uuid4().hex[:8]}"
        self.processes, self.goals, self.questions = {}, [], []
        self.person = Person(self.namespace, self._check_alive)
        self.frame, self.scene, self.extra_blocks = GridFrame(), None, []
        # "build", "reject", "abort", or "hold" until cancelled.
        self.behaviour, self.cancels = "build", 0
        self.person.create_subscription(msg.Question, "question", self.questions.append, 10)
        self._camera = self.person.create_publisher(msg.BlockArray, "blocks", 1)
        self.person.create_timer(0.05, self._publish)

    def start(self, name, **parameters):
        self.processes[name] = NodeProcess(f"nodes.{name}", self.namespace, CONFIG, parameters)
        return self.processes[name]

    def close(self):
        end_all(list(self.processes.values()))
        self.person.destroy_node()
        for child in self.processes.values():
            assert "Traceback" not in child.log
            assert child.process.returncode == 0, child.log

    def show(self, scene):
        """Returns once the clarifier has the scene."""
        self.scene, wanted = scene, [(*block.cell, block.color) for block in scene.blocks]
        self.person.wait_for(
            "the scene",
            lambda: [
                latest
                for latest in self.person.scenes[-1:]
                if [(b.cell.x, b.cell.y, b.cell.z, b.color) for b in latest.blocks] == wanted
            ],
        )

    def serve(self):
        self.server = ActionServer(
            self.person,
            action.Execute,
            "execute",
            self._execute,
            goal_callback=lambda _: (
                GoalResponse.REJECT if self.behaviour == "reject" else GoalResponse.ACCEPT
            ),
            cancel_callback=lambda _: CancelResponse.ACCEPT,
            callback_group=ReentrantCallbackGroup(),
        )

    def retry(self, attempt):
        """Discovery takes a moment, so poll."""
        return self.person.wait_for("the other nodes", lambda: self.person.pause(0.1) or attempt())

    def _check_alive(self):
        for child in self.processes.values():
            assert child.process.poll() is None, child.log

    def _publish(self):
        if self.scene is not None:
            message = msg.BlockArray()
            message.header.stamp = self.person.get_clock().now().to_msg()
            message.header.frame_id = self.frame.frame_id
            message.blocks = [
                msg.Block(id=f"block{n}", color=block.color, pose=cell_pose(self.frame, block.cell))
                for n, block in enumerate(self.scene.blocks)
            ] + self.extra_blocks
            self._camera.publish(message)

    async def _execute(self, goal):
        self.goals.append(goal.request)
        if self.behaviour == "hold":
            cancelled = Future()
            timer = self.person.create_timer(
                0.01, lambda: goal.is_cancel_requested and cancelled.set_result(True)
            )
            await cancelled
            timer.cancel()
            self.cancels += 1
            goal.canceled()
        elif self.behaviour == "abort":
            goal.abort()
            return action.Execute.Result(error_code=1, error_msg="The gripper jammed.")
        else:
            goal.succeed()
        return action.Execute.Result()
