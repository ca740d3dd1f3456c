"""The console node: the same page, on the topics of a running clarifier."""

from __future__ import annotations

import math
import time
from collections import deque
from contextlib import ExitStack
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray
from rclpy.clock import Clock, ClockType
from rclpy.executors import SingleThreadedExecutor
from rclpy.node import Node
from sensor_msgs.msg import CompressedImage
from std_msgs.msg import Bool, String

from iglu_clarifier import msg
from iglu_clarifier.console.board import Board, verdict_fields
from iglu_clarifier.console.health import NodeHealth
from iglu_clarifier.console.pictures import focus_picture, table_picture
from iglu_clarifier.console.server import serving
from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.harness.spinning import spin
from iglu_clarifier.nodes.incoming import SceneReader
from iglu_clarifier.nodes.parameters import declare
from iglu_clarifier.nodes.publishers import LATCHED
from iglu_clarifier.nodes.situations import pointing_fields
from iglu_clarifier.nodes.speech import DEPTH
from iglu_clarifier.scene.objects import Scene
from iglu_clarifier.scene.pointing import Pointing
from iglu_clarifier.settings import Serving

_TICK_SECONDS = 0.25
# What the robot says is held so long, since the verdict that holds the same words may be later.
_ECHO_SECONDS = 0.2
# A command that has no verdict after so long, and is not in the clarifier's queue, was lost.
_LOST_SECONDS = 3.0
_PICTURES, _PICTURE_SECONDS = "objects/picture/compressed", 3.0
_USUAL_SHAPES = ("plank", "prism", "cylinder", "bowl")


class ConsoleNode(Node):
    """It is the page's `Robot`. `say` and `stop` are called on the server's thread."""

    def __init__(self) -> None:
        super().__init__("console")
        declare(self, Serving.specs())
        self.where = Serving.of({name: self.get_parameter(name).value for name in Serving.specs()})
        self.board = Board()
        self.board.show(palette=None, scene=None, focus=None)
        self._scene: tuple[SceneReader, Scene] | None = None
        self._focus = msg.Focus()
        self._health = NodeHealth(self.get_namespace())
        # Words that the robot has said but that are not shown yet, and words shown with a verdict.
        self._said: deque[tuple[float, str]] = deque(maxlen=DEPTH)
        self._shown: deque[tuple[float, str]] = deque(maxlen=DEPTH)
        self._commands = self.create_publisher(msg.PointedCommand, "pointed_command", DEPTH)
        self._heard = self.create_publisher(msg.HeardCommand, "heard_command", DEPTH)
        self._speaking = self.create_publisher(Bool, "speaking", 10)
        self._picture, self._picture_wanted = (-math.inf, b""), -math.inf
        self._pictures: Any = None
        self.create_subscription(msg.Scene, "scene", self._on_scene, LATCHED)
        self.create_subscription(msg.Focus, "focus", self._on_focus, LATCHED)
        self.create_subscription(msg.Verdict, "verdict", self._on_verdict, DEPTH)
        self.create_subscription(String, "say", self._on_speech, DEPTH)
        self.create_subscription(DiagnosticArray, "/diagnostics", self._on_diagnostics, 100)
        self.create_timer(_TICK_SECONDS, self._tick, clock=Clock(clock_type=ClockType.STEADY_TIME))

    def say(self, text: str, pointing: Pointing | None, answers: str = "", heard: str = "") -> str:
        points = pointing_fields(pointing or Pointing())
        message = msg.PointedCommand(text=text, answers=answers, **points)
        if not self._commands.get_subscription_count():
            raise ClarifierError("the clarifier is not running, so the robot cannot be reached")
        message.id = entry = self.board.post(words=text, decision="waiting", sent=time.monotonic())
        if heard:
            self._heard.publish(msg.HeardCommand(command=message, doubtful=heard == "doubtful"))
        else:
            self._commands.publish(message)
        return entry

    def stop(self) -> None:
        """Not by the service, which could overtake the commands that it is meant to drop."""
        self.say("stop", None)

    def wait(self, waits: bool) -> None:
        self._speaking.publish(Bool(data=waits))

    def is_moving(self) -> bool:
        return bool(
            self._focus.id and not self._focus.asks and self._commands.get_subscription_count()
        )

    def camera_picture(self) -> bytes:
        self._picture_wanted = time.monotonic()
        return (
            self._picture[1] if self._picture_wanted - self._picture[0] < _PICTURE_SECONDS else b""
        )

    def _follow_camera(self, now: float) -> None:
        """The camera node draws only while someone listens."""
        is_wanted = now - self._picture_wanted < _PICTURE_SECONDS
        if is_wanted and self._pictures is None:
            self._pictures = self.create_subscription(
                CompressedImage, _PICTURES, self._on_picture, 1
            )
        elif not is_wanted and self._pictures is not None:
            self.destroy_subscription(self._pictures)
            self._pictures = None
        self.board.show(has_camera=bool(self.count_publishers(self.resolve_topic_name(_PICTURES))))

    def _on_picture(self, message: Any) -> None:
        self._picture = (time.monotonic(), bytes(message.data))

    def _on_scene(self, message: Any) -> None:
        reader = SceneReader(message)
        self._scene = (reader, scene := reader.scene())
        self.board.show(
            scene=table_picture(scene, reader.vocabulary(), message.facing, message.rejected)
        )
        shapes = dict.fromkeys((*_USUAL_SHAPES, *(block.shape for block in scene.blocks)))
        self.board.show(names=[*message.colors, *shapes])
        self._on_focus(self._focus)

    def _on_focus(self, message: Any) -> None:
        self._focus, picture = message, None
        if message.id and self._scene:
            reader, scene = self._scene
            picture = focus_picture(reader.focus(message), scene, reader.vocabulary())
        self.board.show(focus=picture)

    def _on_verdict(self, verdict: Any) -> None:
        if verdict.from_service and not verdict.goal_sent:
            return
        text = verdict.error_msg or verdict.question or verdict.reply
        self._shown.append((time.monotonic(), text))
        own = any(entry["id"] == verdict.command_id for entry in self.board.entries())
        self.board.post(
            verdict.command_id if own else None,
            words=verdict.utterance,
            text=text,
            summary=verdict.summary,
            unaccounted=list(verdict.unaccounted),
            seconds=verdict.total_time,
            **verdict_fields(verdict),
        )

    def _on_speech(self, message: Any) -> None:
        self._said.append((time.monotonic(), message.data))

    def _on_diagnostics(self, message: Any) -> None:
        self._health.hear(message, time.monotonic())

    def _tick(self) -> None:
        now, space = time.monotonic(), self.get_namespace()
        running = [name for name, at in self.get_node_names_and_namespaces() if at == space]
        self.board.show(**self._health.parts(running, now))
        self._follow_camera(now)
        while self._said and now - self._said[0][0] > _ECHO_SECONDS:
            heard, text = self._said.popleft()
            if not any(text == shown and heard - at < 1 for at, shown in self._shown):
                self.board.post(decision="speech", text=text)
        for entry in self.board.waiting():
            is_stop = entry["words"] == "stop"
            if now - entry["sent"] > _LOST_SECONDS and (
                is_stop or not self._health.commands_waiting(now)
            ):
                text = "The clarifier has not answered." + is_stop * " Use the robot's own stop."
                self.board.post(entry["id"], decision="error", text=text)


def main() -> None:
    with ExitStack() as running:

        def start() -> ConsoleNode:
            node = ConsoleNode()
            # Not logged, since /rosout would give the token to everyone.
            print(running.enter_context(serving(node, None, node.where)), flush=True)
            return node

        spin(start, SingleThreadedExecutor)


if __name__ == "__main__":
    main()
