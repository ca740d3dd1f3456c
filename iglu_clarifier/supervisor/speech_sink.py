"""Hands what the speech input lets through to a supervisor."""

from __future__ import annotations

from iglu_clarifier.dialogue.events import WordsLost
from iglu_clarifier.dialogue.state import Turn
from iglu_clarifier.language.syntax import NONE
from iglu_clarifier.speech.speech_input import Activity
from iglu_clarifier.supervisor.ports import Ports, Report, Utterance
from iglu_clarifier.supervisor.supervisor import Supervisor


class SpeechSink:
    """It implements `speech_input.Sink`, which explains each method."""

    def __init__(self, supervisor: Supervisor, ports: Ports) -> None:
        self._supervisor, self._ports, self.voice = supervisor, ports, supervisor.voice

    def now(self) -> float:
        return self._supervisor.clock.now()

    def activity(self) -> Activity:
        own, view = self._supervisor, self._supervisor.scenes.view
        progress = (view and view.scene, self.voice.results_told)
        return Activity(
            bool(own.goals.goal_id), own.has_waiting_commands, own.state.is_asking, progress
        )

    def prepare(self, text: str) -> None:
        self._supervisor.prepare(text)

    def submit(self, text: str) -> None:
        self._supervisor.submit(Utterance(text))

    def interrupt(self) -> None:
        self._supervisor.interrupt()

    def stop(self, text: str, dropped_words: bool) -> None:
        if dropped_words:
            self._supervisor.apply(WordsLost())
        self._supervisor.stop(said=Utterance(text) if text else None)

    def ignore(self, text: str) -> None:
        self._ports.report(Report(Utterance(text), Turn.still(text, NONE)))
