"""The clarifier node: holds the scene and the dialogue, and sends goals. It loads no model."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields
from typing import Any

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from rclpy.task import Future
from std_msgs.msg import Header, String
from std_srvs.srv import Trigger

from iglu_clarifier import msg, srv
from iglu_clarifier.core.dialogue.state import Options
from iglu_clarifier.core.errors import InputError, printable
from iglu_clarifier.core.program.interpreter import Setting
from iglu_clarifier.core.program.reader import vocabulary
from iglu_clarifier.core.requests import Judge, Parse, Rank, Request
from iglu_clarifier.core.robot.faults import Fault, FaultError
from iglu_clarifier.core.robot.frame import GridFrame
from iglu_clarifier.core.robot.perception import Perception, View
from iglu_clarifier.core.robot.ports import Limits, Peer, Report, Status, Utterance
from iglu_clarifier.core.robot.session import Session
from iglu_clarifier.formats.calibration import read_calibration
from iglu_clarifier.nodes import messages
from iglu_clarifier.nodes.managed import ManagedNode, run
from iglu_clarifier.nodes.model_clients import ModelClients
from iglu_clarifier.nodes.parameters import CLARIFIER
from iglu_clarifier.nodes.robot_client import RobotClient

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
# Best effort hears reliable publishers too.
_NEWEST = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
_DEPTH = 1000
_TICK_SECONDS = 0.1
_INACTIVE = FaultError(Fault.INACTIVE, "the clarifier is not active")


class ClarifierNode(ManagedNode):
    """It is its session's `Ports`."""

    def __init__(self) -> None:
        super().__init__("clarifier", CLARIFIER)
        self._session: Session | None = None
        self._frame = GridFrame()
        self._shown: View | None = None
        self._callers: dict[str, Any] = {}
        self._models = ModelClients(self)
        self._robot = RobotClient(self, self._on_goal_accepted, self._on_goal_finished)
        self._verdicts = self.create_publisher(msg.Verdict, "verdict", _DEPTH)
        self._questions = self.create_publisher(msg.Question, "question", _DEPTH)
        self._outcomes = self.create_publisher(msg.Outcome, "outcome", _DEPTH)
        self._speech = self.create_publisher(String, "say", _DEPTH)
        self._scenes = self.create_publisher(msg.Scene, "scene", LATCHED)
        self._descriptions = self.create_publisher(String, "map_description", LATCHED)
        self.create_subscription(msg.BlockArray, "blocks", self._on_blocks, _NEWEST)
        self.create_subscription(String, "command", self._on_command, _DEPTH)
        self.create_service(
            srv.Clarify, "clarify", self._on_clarify, callback_group=ReentrantCallbackGroup()
        )
        self.create_service(Trigger, "stop", self._on_stop)
        self._timer = self.create_timer(_TICK_SECONDS, self._update)

    def configure(self, values: dict[str, Any]) -> None:
        self._frame, self._shown = messages.grid_frame(values), None
        limits = Limits(**{field.name: values[field.name] for field in fields(Limits)})
        perception = Perception(self._frame, values["max_scene_age"])
        vocabulary()  # Compiles the grammar, so that the first command does not wait.
        self._session = Session(self, _options(values), limits, perception)

    def deactivate(self) -> None:
        if self._session is not None:
            self._session.stop(_INACTIVE)

    def release(self) -> None:
        if self._session is not None and (goal_id := self._session.builder.goal_id):
            self._session.builder.finished(goal_id, "lost", "The clarifier was shut down.")
        self._session = None

    def is_winding_down(self) -> bool:
        return bool(self._callers or (self._session and self._session.builder.goal_id))

    # Input

    def _on_blocks(self, message: Any) -> None:
        if self._session is None:
            return
        stamp, now = message.header.stamp.sec + message.header.stamp.nanosec / 1e9, self.now()
        detections = [messages.detection(block) for block in message.blocks]
        try:
            view = self._session.perception.observe(
                detections, message.header.frame_id, min(stamp or now, now)
            )
        except InputError as error:
            self.get_logger().error(str(error), throttle_duration_sec=5.0)
        else:
            self._show(view)
        self._update()

    def _on_command(self, message: Any) -> None:
        self._submit(Utterance(message.data))

    async def _on_clarify(self, request: Any, response: Any) -> Any:
        utterance = Utterance(request.command, tuple(request.answers), request.execute)
        verdict = self._callers[utterance.id] = Future()
        self._submit(utterance)
        response.verdict = await verdict
        del self._callers[utterance.id]
        return response

    def _on_stop(self, _: Any, response: Any) -> Any:
        if self._session is not None:
            self._session.stop()
        response.success = True
        return response

    def _on_goal_accepted(self, goal_id: str) -> None:
        if self._session is not None:
            self._session.builder.accepted(goal_id)

    def _on_goal_finished(self, goal_id: str, status: Status, message: str) -> None:
        if self._session is not None:
            self._session.builder.finished(goal_id, status, message)
            self._update()

    def _submit(self, utterance: Utterance) -> None:
        if self._session is None or not self.active:
            self.report(Report(utterance, error=_INACTIVE))
            return
        self._session.submit(utterance)
        self._timer.reset()

    def _update(self) -> None:
        if self._session is not None:
            self._session.update()
        if self._session is None or not self._session.busy:
            self._timer.cancel()

    # Output

    def _header(self) -> Any:
        return Header(stamp=self.get_clock().now().to_msg(), frame_id=self._frame.frame_id)

    def _show(self, view: View) -> None:
        shown, self._shown = self._shown, view
        if shown is not None and shown.scene is view.scene and shown.rejected == view.rejected:
            return
        scene = messages.scene_message(self._header(), view, self._frame)
        self._scenes.publish(scene)
        self._descriptions.publish(String(data=scene.description))
        if view.rejected:
            left_out = f"{len(view.rejected)} left out of the scene: {'; '.join(view.rejected[:3])}"
            self.get_logger().warning(left_out, throttle_duration_sec=5.0)

    def now(self) -> float:
        return float(self.get_clock().now().nanoseconds / 1e9)

    def is_up(self, peer: Peer) -> bool:
        if peer == "executor":
            return self._robot.is_up()
        return self._models.are_up(Rank) if peer == "ranker" else self._models.are_up(Judge, Parse)

    def request(self, request: Request, on_reply: Callable[[object], None]) -> Callable[[], None]:
        return self._models.request(request, on_reply)

    def report(self, report: Report) -> None:
        verdict = messages.verdict_message(self._header(), report, self._frame)
        self._verdicts.publish(verdict)
        if caller := self._callers.get(verdict.id):
            caller.set_result(verdict)
            self.executor.wake()
        if report.error is not None:
            self.get_logger().warning(printable(verdict.error_msg), throttle_duration_sec=1.0)
        elif verdict.question and report.utterance.spoken:
            question = msg.Question(
                header=verdict.header,
                verdict_id=verdict.id,
                text=verdict.question,
                category=verdict.category,
                ranking=verdict.ranking,
            )
            self._questions.publish(question)
            self.say(verdict.question)

    def say(self, text: str) -> None:
        self._speech.publish(String(data=text))

    def send_goal(self, report: Report) -> None:
        self._robot.send(messages.goal_message(self._header(), report, self._frame))

    def cancel_goal(self, goal_id: str) -> None:
        self._robot.cancel(goal_id)

    def announce(self, goal_id: str, status: Status, message: str) -> None:
        self._outcomes.publish(
            msg.Outcome(header=self._header(), verdict_id=goal_id, status=status, message=message)
        )


def _options(values: dict[str, Any]) -> Options:
    return Options(
        read_calibration(values["calibration"]),
        values["mode"],
        Setting(values["facing"], values["gravity"]),
        require_plan=values["require_plan"] and values["mode"] != "paper",
        max_miss_rate=values["max_miss_rate"] or None,
        max_questions=values["max_questions"],
        rank="questions" if values["ranking_size"] or values["bank_only"] else "never",
        rank_limit=values["ranking_size"] or 1,
        bank_only=values["bank_only"],
    )


def main() -> None:
    run(ClarifierNode)


if __name__ == "__main__":
    main()
