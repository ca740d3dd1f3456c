"""The clarifier's calls to a robot that can try a plan in thought."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from iglu_clarifier import srv
from iglu_clarifier.dialogue.requests import Objection, Rehearse
from iglu_clarifier.nodes.messages import edit_messages, scene_message
from iglu_clarifier.nodes.publishers import Publishers
from iglu_clarifier.perception.view import View


class RehearsalClient:
    def __init__(self, node: Any, out: Publishers) -> None:
        self._node, self._out = node, out
        self._client: Any = None

    def connect(self, execute_action: str) -> None:
        if self._client is not None:
            self._node.destroy_client(self._client)
        self._client = self._node.create_client(srv.Rehearse, f"{execute_action}/rehearse")

    def request(
        self, request: Rehearse, view: View | None, post: Callable[[Objection | None], None]
    ) -> Callable[[], None]:
        """Returns a function that gives up."""
        client, out = self._client, self._out
        if view is None or not client.service_is_ready():
            post(None)
            return lambda: None
        view, header = replace(view, scene=request.scene), out.header()
        scene = scene_message(header, view, out.frame, out.facing)
        plan = edit_messages(request.steps, view, out.frame)
        future = client.call_async(srv.Rehearse.Request(header=header, scene=scene, plan=plan))
        future.add_done_callback(lambda done: post(_objection(done.result())))
        return lambda: client.remove_pending_request(future)


def _objection(reply: Any) -> Objection | None:
    at, beyond = ([(c.x, c.y, c.z) for c in cells] for cells in (reply.at, reply.out_of_reach))
    sentence = reply.error_msg or "The robot cannot do that."
    return Objection(sentence, at[0] if at else None, tuple(beyond)) if reply.error_code else None
