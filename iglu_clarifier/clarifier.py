"""The library's entry point."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Sequence
from functools import wraps
from inspect import Signature, signature
from typing import Any, Concatenate, ParamSpec

from iglu_clarifier.dialogue.dialogue import respond
from iglu_clarifier.dialogue.events import Call, GoalEnded, TableChanged, Words
from iglu_clarifier.dialogue.query import Query
from iglu_clarifier.dialogue.requests import Exchange
from iglu_clarifier.dialogue.state import Options, Ranks, State, Turn
from iglu_clarifier.dialogue.verdict import Verdict
from iglu_clarifier.errors import ClarifierError, InputError
from iglu_clarifier.formats.calibration import read_calibration
from iglu_clarifier.formats.logs.entries import LoggedTurn
from iglu_clarifier.formats.logs.file import LogFile
from iglu_clarifier.formats.logs.recorder import TurnRecorder
from iglu_clarifier.formats.vocabulary import read_vocabulary
from iglu_clarifier.models.language_models import check_calibration
from iglu_clarifier.models.pipeline import Pipeline
from iglu_clarifier.scene.objects import Scene
from iglu_clarifier.scene.table import Table
from iglu_clarifier.scene.vocabulary import Vocabulary
from iglu_clarifier.settings import Settings

Arguments = ParamSpec("Arguments")


def _with_arguments_of(
    kind: Callable[Arguments, Settings],
) -> Callable[[Callable[[Any, Settings], None]], Callable[Concatenate[Any, Arguments], None]]:
    """Gives an `__init__` the fields of `kind` as its arguments, for people and type checkers."""

    def decorate(method: Callable[[Any, Settings], None]) -> Any:
        @wraps(method)
        def wrapper(self: Any, **given: Any) -> None:
            method(self, Settings(**given))

        named = (
            each.replace(kind=each.KEYWORD_ONLY) for each in signature(kind).parameters.values()
        )
        own = next(iter(signature(method).parameters.values()))
        vars(wrapper)["__signature__"] = Signature([own, *named])
        return wrapper

    return decorate


def library_options(settings: Settings) -> Options:
    """The dialogue's options for the arguments of `Clarifier`."""
    rank: Ranks = "always" if settings.bank else "questions" if settings.bank_only else "never"
    calibration, names = (
        read_calibration(settings.calibration),
        read_vocabulary(settings.vocabulary),
    )
    return Options(calibration, settings, rank=rank, vocabulary=names)


class Clarifier:
    """Decides whether commands can be carried out. Threads may share one; they take turns."""

    @_with_arguments_of(Settings)
    def __init__(self, settings: Settings) -> None:
        """Load the models, downloading them the first time. docs/usage.md has the arguments."""
        self._options = library_options(settings)
        self._log = LogFile(settings.log) if settings.log else None
        check_calibration(self._options.calibration, settings)
        self._pipeline = Pipeline.load(settings, ranks=self._options.rank != "never")
        self._lock = threading.Lock()

    @property
    def runtime(self) -> str:
        """What runs the models, such as "ctranslate2, int8, cpu"."""
        return self._pipeline.runtime

    @property
    def vocabulary(self) -> Vocabulary:
        """Pass it to a `Block` whose colour or shape is the site's own."""
        return self._options.vocabulary

    def ask(self, command: str, scene: Scene, answers: Sequence[str] = ()) -> Verdict:
        """The verdict on a command, after each answer has replied to the next question."""
        if isinstance(answers, str):
            raise InputError("answers must be a list of texts, not one text")
        (result,) = self.ask_many([Query(command, scene, tuple(answers))])
        if isinstance(result, ClarifierError):
            raise result
        return result

    def ask_many(self, queries: Sequence[Query]) -> list[Verdict | ClarifierError]:
        """Faster than `ask` in a loop. A bad query gives its error in place of a verdict."""
        heard, started = time.time(), time.perf_counter()
        with self._lock:
            turns = self._pipeline.run_all([self._exchange(query) for query in queries])
        if self._log:
            seconds, entries = time.perf_counter() - started, list[LoggedTurn]()
            for query, turn in zip(queries, turns, strict=True):
                if isinstance(query, Query):
                    entries += TurnRecorder().entries(
                        query.command, query.scene, turn, heard, seconds
                    )
            self._log.append(entries)
        return [turn if isinstance(turn, ClarifierError) else turn.verdict for turn in turns]

    def _exchange(self, query: Query) -> Exchange[Turn]:
        call = Call(query.command, tuple(query.answers), query.candidates)
        return (yield from respond(State(Table(query.scene)), call, self._options))

    def conversation(self) -> Conversation:
        return Conversation(self._pipeline, self._options, self._lock, self._log)


class Conversation:
    """A running dialogue, which remembers its open question and its last build."""

    def __init__(
        self, pipeline: Pipeline, options: Options, lock: threading.Lock, log: LogFile | None = None
    ) -> None:
        self._pipeline, self._options, self._lock = pipeline, options, lock
        self._state, self._log, self._recorder = State(), log, TurnRecorder()

    def say(self, text: str, scene: Scene) -> Verdict:
        """Take a command, an answer or a correction, with the scene as it is now."""
        heard, started = time.time(), time.perf_counter()
        with self._lock:
            state = respond(self._state, TableChanged(Table(scene)), self._options).state
            (turn,) = self._pipeline.run_all([respond(state, Words(text), self._options)])
            if self._log:
                seconds = time.perf_counter() - started
                self._log.append(self._recorder.entries(text, scene, turn, heard, seconds))
            if isinstance(turn, ClarifierError):
                raise turn
            # The caller carries a plan out, and shows the result in the next scene.
            self._state = respond(turn.state, GoalEnded("succeeded"), self._options).state
        return turn.verdict
