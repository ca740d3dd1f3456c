"""The generator node: runs the reader and the generator, here or on another machine."""

from __future__ import annotations

from typing import Any, get_args

from iglu_clarifier import msg, srv
from iglu_clarifier.dialogue.requests import Judge, Write
from iglu_clarifier.errors import InputError, ModelError, quoted
from iglu_clarifier.language.utterance import clean_command
from iglu_clarifier.models.language_models import LanguageModels, adapters_of
from iglu_clarifier.nodes import health
from iglu_clarifier.nodes.managed import run
from iglu_clarifier.nodes.model_node import ModelNode
from iglu_clarifier.nodes.situations import consult_of, situation_of, write_candidates
from iglu_clarifier.settings import Settings


class GeneratorNode(ModelNode):
    def __init__(self) -> None:
        super().__init__("generator")
        self._loaded: LanguageModels | None = None

    def configure(self, values: dict[str, Any]) -> None:
        settings = Settings.of(values)
        self._loaded = LanguageModels(settings).with_reader()
        self._names = {task: list(each.names) for task, each in adapters_of(settings).items()}
        if settings.llm_url:
            self.offer(srv.Parse, "consult", self._consult, waits=True)
        self.offer(srv.Parse, "parse", self._parse)
        self.offer(srv.Judge, "judge", self._judge)

    def release(self) -> None:
        self._loaded = None

    def label(self) -> str:
        return self._models.generator.label

    def check_up(self) -> health.Health:
        found, llm = super().check_up(), self._models.llm
        if llm and llm.problem and found.level == health.OK:
            return health.Health(health.WARN, f"language model: {llm.problem}", found.values)
        return found

    @property
    def _models(self) -> LanguageModels:
        if self._loaded is None:
            raise ModelError("the generator node was cleaned up")
        return self._loaded

    def _judge(self, request: Any, response: Any) -> None:
        if request.write not in get_args(Write):
            raise InputError(f"write is {quoted(request.write)}; choose from {get_args(Write)}")
        description = clean_command(request.description, "description")
        asked = Judge(description, clean_command(request.command), request.write)
        (reply,) = self._models.generator.judge([asked])
        response.ask_probability, response.threshold = reply.ask_probability, float(reply.threshold)
        response.question, response.adapter = reply.question or "", self._names["generator"]

    def _consult(self, request: Any, response: Any) -> None:
        if llm := self._models.llm:
            response.advice = msg.Advice(**vars(llm.read([consult_of(request)])[0]))

    def _parse(self, request: Any, response: Any) -> None:
        (candidates,) = self._models.reader.read([situation_of(request)])
        write_candidates(candidates, response)
        response.parser_adapter = self._names["parser"]
        response.verifier_adapter = self._names["accountant"]


def main() -> None:
    run(GeneratorNode)


if __name__ == "__main__":
    main()
