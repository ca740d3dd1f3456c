"""Loads the generator and the reader, with the adapters that the settings name, and runs them."""

from __future__ import annotations

import logging
import shlex
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from iglu_clarifier.dialogue.calibration import Calibration
from iglu_clarifier.dialogue.requests import Candidates, Consult, Judge, Situation
from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.lessons import LESSONS_FILE
from iglu_clarifier.language.version import SITUATED
from iglu_clarifier.models.bart.generator import BartGenerator
from iglu_clarifier.models.bart.parser import BartParser
from iglu_clarifier.models.protocols import Generator, Parser, Reader, Verifier
from iglu_clarifier.models.readers.parser import ParserReader
from iglu_clarifier.models.runtime.engine import Engine
from iglu_clarifier.models.store.adapter import Adapter
from iglu_clarifier.models.verifier.verifier import EncoderVerifier
from iglu_clarifier.settings import Settings

if TYPE_CHECKING:
    from iglu_clarifier.models.readers.llm import LlmReader


_log = logging.getLogger(__name__)


def how_to_renew(parser: Adapter) -> str:
    """The command that brings a parser of an older language up to date."""
    if not (lessons := parser.folder / LESSONS_FILE).is_file():
        return "Train it again: iglu-clarifier train --task parser"
    return (
        f"Teach its lessons again: iglu-clarifier teach {shlex.quote(str(lessons))} --output FOLDER"
    )


def verifier_for(settings: Settings) -> Adapter:
    """A parser that was taught new words has a verifier that knows them, in its own folder."""
    own = Path(settings.parser or "").expanduser() / "accountant"
    return Adapter.open("accountant", own if settings.parser and own.is_dir() else None)


def adapters_of(settings: Settings) -> dict[str, Adapter]:
    """Those that a calibration is fitted to, by task."""
    own = {task: Adapter.open(task, getattr(settings, task)) for task in ("generator", "parser")}
    return own | {"accountant": verifier_for(settings)}


def check_calibration(calibration: Calibration, settings: Settings) -> None:
    """Raises InputError if it was fitted to other adapters. Paper mode uses no calibration."""
    for task, adapter in adapters_of(settings).items() if settings.mode != "paper" else ():
        if problem := calibration.misfit(task, adapter.names):
            raise InputError(problem)


def llm_reader(settings: Settings) -> LlmReader | None:
    if not settings.llm_url:
        return None
    from iglu_clarifier.models.readers.llm import LlmReader  # Its client takes a second to import.

    return LlmReader(settings)


class LanguageModels:
    """The reader loads on first use, since the paper's mode has none."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.llm = llm_reader(settings)
        self.generator: Generator = BartGenerator(self._engine("generator"))

    @cached_property
    def parser(self) -> Parser:
        engine = self._engine("parser")
        if engine.adapter.manifest.language < SITUATED:
            _log.warning(
                "%s reads whole commands, but no answers or corrections in free words. %s",
                engine.adapter.folder,
                how_to_renew(engine.adapter),
            )
        return BartParser(engine)

    @cached_property
    def verifier(self) -> Verifier:
        return EncoderVerifier.load(verifier_for(self.settings), self.settings)

    @cached_property
    def reader(self) -> Reader[Situation, Candidates]:
        return ParserReader(self.parser, self.verifier)

    def with_reader(self) -> LanguageModels:
        """Load the reader now, so that the first command does not wait for it."""
        _ = self.reader
        return self

    def answer(self, requests: Sequence[Any]) -> Sequence[object]:
        """The requests are all of one type."""
        if isinstance(requests[0], Judge):
            return self.generator.judge(requests)
        if isinstance(requests[0], Consult):
            return self.llm.read(requests) if self.llm else [None] * len(requests)
        return self.reader.read(requests)

    def _engine(self, task: str) -> Engine:
        return Engine(Adapter.open(task, getattr(self.settings, task)), self.settings)
