"""Everything that the clarifier publishes."""

from __future__ import annotations

from functools import partial
from typing import Any

from rclpy.publisher import PublisherEventCallbacks
from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import Header, String
from visualization_msgs.msg import MarkerArray

from iglu_clarifier import msg
from iglu_clarifier.nodes import messages
from iglu_clarifier.nodes.markers import marker_array
from iglu_clarifier.nodes.speech import DEPTH
from iglu_clarifier.perception.view import View
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.supervisor.focus import Focus
from iglu_clarifier.supervisor.ports import Report, Status

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)


class Publishers:
    def __init__(self, node: Any) -> None:
        self._node = node
        # rclpy's default event handlers would nearly double the cost of each turn of the executor.
        silent = PublisherEventCallbacks(use_default_callbacks=False)
        publisher = partial(node.create_publisher, event_callbacks=silent)
        self._verdicts = publisher(msg.Verdict, "verdict", DEPTH)
        self._questions = publisher(msg.Question, "question", DEPTH)
        self._outcomes = publisher(msg.Outcome, "outcome", DEPTH)
        self._speech = publisher(String, "say", DEPTH)
        self._scenes = publisher(msg.Scene, "scene", LATCHED)
        self._focuses = publisher(msg.Focus, "focus", LATCHED)
        self._descriptions = publisher(String, "map_description", LATCHED)
        self._markers = publisher(MarkerArray, "markers", LATCHED)
        self.start(GridFrame(), "north")

    def start(self, frame: GridFrame, facing: str) -> None:
        self.frame, self.facing = frame, facing
        self._shown: View | None = None
        self._focus_id: str | None = None
        self._drawn: object = None

    def face(self, facing: str) -> None:
        if facing != self.facing:
            self.facing, self._shown = facing, None

    def header(self) -> Any:
        return Header(stamp=self._node.get_clock().now().to_msg(), frame_id=self.frame.frame_id)

    def say(self, text: str) -> None:
        self._speech.publish(String(data=text))

    def verdict(self, report: Report) -> Any:
        verdict = messages.verdict_message(self.header(), report, self.frame)
        self._verdicts.publish(verdict)
        if verdict.decision == msg.Verdict.ASK and report.utterance.spoken:
            question = msg.Question(
                header=verdict.header,
                verdict_id=verdict.id,
                text=verdict.question,
                category=verdict.category,
                ranking=verdict.ranking,
            )
            self._questions.publish(question)
        return verdict

    def outcome(self, goal_id: str, status: Status, message: str) -> None:
        self._outcomes.publish(
            msg.Outcome(header=self.header(), verdict_id=goal_id, status=status, message=message)
        )

    def show(self, view: View | None, report: Report | None) -> None:
        """Publish what has changed. `report` is that of the open question or the running build."""
        shown, self._shown = self._shown, view
        if view and not (shown and _looks(shown) == _looks(view)):
            scene = messages.scene_message(self.header(), view, self.frame, self.facing)
            self._scenes.publish(scene)
            self._descriptions.publish(String(data=scene.description))
            if count := len(view.rejected):
                left_out = f"{count} left out of the scene: {'; '.join(view.rejected[:3])}"
                self._node.get_logger().warning(left_out, throttle_duration_sec=5.0)
        focus_id = report.utterance.id if report else ""
        picture = (view and _looks(view), focus_id)
        # Drawing takes milliseconds, which a robot that nobody watches need not spend.
        if picture != self._drawn and self._markers.get_subscription_count():
            self._drawn = picture
            self._markers.publish(marker_array(self.frame, view, Focus.of(report)))
        if focus_id != self._focus_id and self._focuses.get_subscription_count():
            self._focus_id, message = focus_id, msg.Focus()
            if (focus := Focus.of(report)) and report and report.view:
                message = messages.focus_message(focus, report.view, self.frame)
            self._focuses.publish(message)


def _looks(view: View) -> object:
    return view.scene, view.hidden, view.awaited, view.rejected, view.obstacles
