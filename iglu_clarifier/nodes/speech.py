"""The topics and actions of a speech stack."""

from __future__ import annotations

import re
import uuid
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any

from action_msgs.srv import CancelGoal
from rclpy.action import ActionClient
from std_msgs.msg import String
from std_srvs.srv import SetBool

from iglu_clarifier.nodes.interfaces import load_type
from iglu_clarifier.nodes.listening import Listening, VoiceDetector
from iglu_clarifier.speech import stacks as speech
from iglu_clarifier.speech.speech_input import Transcript

DEPTH = 1000
# ROS4HRI's recognisers use this voice where they tell no speakers apart, and may not announce it.
_ANONYMOUS = "anonymous_speaker"
_MAX_VOICES = 32
# The same on each start, since a synthesiser that is never told to stop keeps to its first id.
_FIRST_TURN = "iglu_clarifier"


class SpeechStack:
    """Whatever the parameters add to the plain `command` and `say` topics."""

    def __init__(
        self, node: Any, values: Mapping[str, Any], on_heard: Callable[[Transcript], None]
    ) -> None:
        self._node, self._on_heard = node, on_heard
        self._turn = _FIRST_TURN
        self._voices: dict[str, Any] = {}
        self._listening: Listening | None = None
        self._detector: VoiceDetector | None = None
        self._speak: Callable[[str], None] = lambda _: None
        resolve = node.resolve_topic_name
        with ExitStack() as self._opened:
            for source in speech.chosen(values, "speech.input", speech.INPUTS, resolve)[1:]:
                self._open_input(source)
            for sink in speech.chosen(values, "speech.output", speech.OUTPUTS, resolve)[1:]:
                self._open_output(sink)
            self._opened = self._opened.pop_all()

    def say(self, text: str) -> None:
        self._speak(text)

    def keep_listening(self, active: bool) -> None:
        if self._listening is not None:
            self._listening.keep(active)
        elif self._detector is not None and active:
            self._detector.switch_on()

    def close(self) -> None:
        self.keep_listening(False)
        self._opened.close()
        while self._voices:
            self._node.destroy_subscription(self._voices.popitem()[1])

    def _open_input(self, source: speech.Input) -> None:
        node = self._node
        if source.wake_service:
            switch = self._client(SetBool, _beside(source.name, source.wake_service))
            self._detector = VoiceDetector(switch)
        if speech.is_action(source):
            assert self._detector is not None
            # Bags hold no action results, so the words go by way of the plain topic.
            relay = node.create_publisher(String, speech.INPUTS["string"].name, DEPTH)
            self._opened.callback(node.destroy_publisher, relay)
            client = self._action_client(source)
            canceller = self._client(CancelGoal, f"{source.name}/_action/cancel_goal")
            self._listening = Listening(node, source, client, canceller, self._detector, relay)
        elif speech.VOICE in source.name:
            tracked = source.name.partition(speech.VOICE)[0] + "tracked"
            self._follow_voices(source, [])
            watch = node.create_subscription(
                load_type("hri_msgs/msg/IdsList"),
                tracked,
                lambda message: self._follow_voices(source, message.ids),
                1,
            )
            self._opened.callback(node.destroy_subscription, watch)
        else:
            self._opened.callback(node.destroy_subscription, self._subscribe(source, source.name))

    def _follow_voices(self, source: speech.Input, ids: list[str]) -> None:
        """A voice is kept after it has gone, since its last words may come later."""
        for voice in [*ids[: _MAX_VOICES - 1], _ANONYMOUS]:
            if re.fullmatch("[A-Za-z_][A-Za-z0-9_]{0,99}", voice):
                topic = source.name.replace(speech.VOICE, voice)
                self._voices[voice] = self._voices.pop(voice, None) or self._subscribe(
                    source, topic
                )
        for voice in list(self._voices)[:-_MAX_VOICES]:
            self._node.destroy_subscription(self._voices.pop(voice))

    def _subscribe(self, source: speech.Input, topic: str) -> Any:
        def on_message(message: Any) -> None:
            if transcript := source.read(message, topic):
                self._on_heard(transcript)

        return self._node.create_subscription(load_type(source.type), topic, on_message, DEPTH)

    def _open_output(self, sink: speech.Output) -> None:
        kind = load_type(sink.type)
        if sink.turn_topic:
            topic = _beside(sink.name, sink.turn_topic)
            watch = self._node.create_subscription(String, topic, self._follow_turns, DEPTH)
            self._opened.callback(self._node.destroy_subscription, watch)
        if not speech.is_action(sink):
            publisher = self._node.create_publisher(kind, sink.name, DEPTH)
            self._opened.callback(self._node.destroy_publisher, publisher)
            self._speak = lambda text: publisher.publish(kind(**sink.fields(text, self._turn)))
            return
        client = self._action_client(sink)

        def speak(text: str) -> None:
            if client.server_is_ready():
                client.send_goal_async(kind.Goal(**sink.fields(text, self._turn)))
            else:
                problem = f"cannot speak: nothing serves the action {sink.name}"
                self._node.get_logger().warning(problem, throttle_duration_sec=5.0)

        self._speak = speak

    def _follow_turns(self, command: Any) -> None:
        if command.data == "stop":
            self._turn = uuid.uuid4().hex

    def _client(self, kind: Any, name: str) -> Any:
        client = self._node.create_client(kind, name)
        self._opened.callback(self._node.destroy_client, client)
        return client

    def _action_client(self, end: speech.Input | speech.Output) -> Any:
        client = ActionClient(self._node, load_type(end.type), end.name)
        self._opened.callback(client.destroy)
        return client


def _beside(name: str, other: str) -> str:
    return "/".join([*name.split("/")[:-1], other])
