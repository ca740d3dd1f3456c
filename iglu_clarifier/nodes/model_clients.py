"""The clarifier's calls to the generator and ranker nodes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from iglu_clarifier import srv
from iglu_clarifier.dialogue.calibration import Calibration
from iglu_clarifier.dialogue.requests import (
    Advice,
    Consult,
    Judge,
    Judgement,
    Rank,
    Request,
    Situation,
)
from iglu_clarifier.dialogue.verdict import RankedQuestion
from iglu_clarifier.errors import InputError
from iglu_clarifier.faults import Fault, FaultError
from iglu_clarifier.nodes.situations import candidates_of, consult_request, parse_request

# By task, the fields of a response that name its adapter.
_ADAPTERS = {"generator": "adapter", "parser": "parser_adapter", "accountant": "verifier_adapter"}


class ModelClients:
    def __init__(self, node: Any) -> None:
        # None in paper mode, which uses none.
        self.calibration: Calibration | None = None
        self._clients = {
            Judge: node.create_client(srv.Judge, "judge"),
            Situation: node.create_client(srv.Parse, "parse"),
            Consult: node.create_client(srv.Parse, "consult"),
            Rank: node.create_client(srv.Rank, "rank"),
        }

    def are_up(self, *kinds: type[Request]) -> bool:
        return all(self._clients[kind].service_is_ready() for kind in kinds)

    def request(
        self, request: Request, on_reply: Callable[[object], None], post: Callable[..., None]
    ) -> Callable[[], None]:
        """`post` takes the reply to the caller's thread. Returns a function that gives up."""
        client, wanted = self._clients[type(request)], True
        if isinstance(request, Consult) and not client.service_is_ready():
            post(on_reply, None)  # The generator node offers it only with an llm_url.
            return lambda: None
        if isinstance(request, Consult):
            future = client.call_async(consult_request(request))
        elif isinstance(request, Situation):
            future = client.call_async(parse_request(request))
        else:
            fields = {name: value for name, value in vars(request).items() if value is not None}
            future = client.call_async(client.srv_type.Request(**fields))

        def deliver(done: Any) -> None:
            if wanted:
                on_reply(self._mismatch(done.result()) or _reply(request, done.result()))

        def give_up() -> None:
            nonlocal wanted
            wanted = False
            client.remove_pending_request(future)

        future.add_done_callback(lambda done: post(deliver, done))
        return give_up

    def _mismatch(self, response: Any) -> FaultError | None:
        """The adapters are another node's parameters, so they are checked as they reply."""
        for task, field in _ADAPTERS.items():
            names = getattr(response, field, ())
            if self.calibration and (problem := self.calibration.misfit(task, names)):
                return FaultError(Fault.MODEL_FAILED, problem)
        return None


def _reply(request: Request, response: Any) -> object:
    if response.error_code:
        known = response.error_code in list(Fault)
        return FaultError(
            Fault(response.error_code) if known else Fault.MODEL_FAILED, response.error_msg
        )
    if isinstance(request, Consult):
        return Advice.of(response.advice) if response.advice.words else None
    if isinstance(request, Judge):
        return Judgement(
            response.ask_probability,
            response.threshold,
            response.question or None,
        )
    if isinstance(request, Situation):
        try:
            return candidates_of(response, request.vocabulary)
        except InputError as error:
            return FaultError(Fault.MODEL_FAILED, f"the reader wrote no program: {error}")
    return tuple(RankedQuestion(entry.id, entry.text, entry.score) for entry in response.ranking)
