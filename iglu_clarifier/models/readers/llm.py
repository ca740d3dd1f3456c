"""A language model as a reader. The dialogue decides what its replies are worth."""

from __future__ import annotations

import logging
import time
from collections.abc import Sequence
from pathlib import Path

from iglu_clarifier.dialogue.requests import Advice, Consult
from iglu_clarifier.errors import ModelError
from iglu_clarifier.formats.lessons import LESSONS_FILE, read_lessons
from iglu_clarifier.models.readers.endpoint import Endpoint
from iglu_clarifier.models.readers.llm_prompt import MAX_SCENE, messages_for, scene_lines
from iglu_clarifier.settings import Settings

_log = logging.getLogger(__name__)
# After so many failures in a row, the rest of a batch does not wait for the endpoint.
_PATIENCE = 3


class LlmReader:
    def __init__(self, settings: Settings) -> None:
        self._endpoint = Endpoint(str(settings.llm_url), str(settings.llm_model))
        taught = Path(settings.parser or "").expanduser() / LESSONS_FILE
        self._lessons = read_lessons(taught) if settings.parser and taught.is_file() else []
        # What went wrong with the last request, if anything.
        self.problem = ""

    def read(self, requests: Sequence[Consult]) -> list[Advice]:
        found: list[Advice] = []
        for request in requests:
            is_down = sum(bool(each.problem) for each in found[-_PATIENCE:]) == _PATIENCE
            words = request.situation.words
            found.append(Advice(words, problem=self.problem) if is_down else self._ask(request))
        return found

    def _ask(self, request: Consult) -> Advice:
        started, reply, problem = time.monotonic(), "", ""
        if sum(len(line) + 1 for line in scene_lines(request.situation)) > MAX_SCENE:
            _log.warning("the table is too large, so the language model is shown only a part of it")
        try:
            reply = self._endpoint.complete(messages_for(request, self._lessons), request.timeout)
        except ModelError as error:
            problem = str(error)
            _log.warning("the language model failed, so the parser's verdict stands: %s", problem)
        self.problem = problem
        return Advice(request.situation.words, reply, problem, round(time.monotonic() - started, 3))
