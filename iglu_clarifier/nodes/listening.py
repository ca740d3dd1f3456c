"""Keeps a recogniser listening."""

from __future__ import annotations

from typing import Any

from action_msgs.srv import CancelGoal
from std_msgs.msg import String
from std_srvs.srv import SetBool

from iglu_clarifier.nodes.interfaces import load_type
from iglu_clarifier.nodes.restarts import server_identity
from iglu_clarifier.speech import stacks as speech

# In calls of `keep`: until a request that has no answer is sent again, and until a goal is renewed.
_PATIENCE, _RENEWAL = 5, 10


class VoiceDetector:
    """The switch of a recogniser's voice detector. whisper_ros starts with it off."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._request: Any = None

    def switch_on(self) -> bool:
        """Returns whether anything serves the switch."""
        if not self._client.service_is_ready():
            return False
        if self._request is not None:
            self._client.remove_pending_request(self._request)
        self._request = self._client.call_async(SetBool.Request(data=True))
        return True


class Listening:
    """Keeps a goal open on a recogniser that transcribes a single utterance for each.

    After a transcript with no text, whisper_ros keeps the goal but leaves its detector off.
    Where that has no switch, the goal is renewed, which does the same but cuts off a speaker.
    """

    def __init__(
        self,
        node: Any,
        source: speech.Input,
        client: Any,
        canceller: Any,
        detector: VoiceDetector,
        relay: Any,
    ) -> None:
        self._node, self._source, self._client = node, source, client
        self._canceller, self._detector, self._relay = canceller, detector, relay
        self._goal: object = None
        self._handle: Any = None
        self._server: frozenset[bytes] = frozenset()
        self._age, self._renewing = 0, False

    def keep(self, active: bool) -> None:
        """Call it once a second."""
        server = server_identity(self._node, self._source.name)
        self._age += 1
        unanswered = self._age > _PATIENCE and (self._handle is None or self._renewing)
        if not active or server - self._server or unanswered:
            if self._handle is not None:
                self._handle.cancel_goal_async()
            self._goal = self._handle = None
        self._server = server
        if self._handle is not None:
            self._keep_awake()
        elif active and self._goal is None and self._client.server_is_ready():
            self._send()

    def _keep_awake(self) -> None:
        if not self._detector.switch_on() and self._age > _RENEWAL:
            # The server rejects a new goal until this one has ended.
            self._age, self._renewing = 0, True
            self._handle.cancel_goal_async()

    def _send(self) -> None:
        self._handle, self._age, self._renewing = None, 0, False
        goal = self._goal = self._client.send_goal_async(load_type(self._source.type).Goal())
        goal.add_done_callback(self._answered)

    def _answered(self, goal: Any) -> None:
        handle = goal.result()
        if goal is not self._goal:
            if handle.accepted:
                handle.cancel_goal_async()
        elif handle.accepted:
            self._handle = handle
            handle.get_result_async().add_done_callback(lambda done: self._ended(goal, done))
        else:
            # It takes one goal at a time, and that of a clarifier which was killed never ends.
            self._goal = None
            self._canceller.call_async(CancelGoal.Request())

    def _ended(self, goal: Any, done: Any) -> None:
        if goal is not self._goal:
            return
        self._goal = self._handle = None
        transcript = self._source.read(done.result().result, self._source.name)
        # After an empty result the next `keep` asks again, so a failing server is not hammered.
        if transcript or self._renewing:
            self._send()
        if transcript:
            self._relay.publish(String(data=transcript.text))
