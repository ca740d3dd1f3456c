"""The supervisor as the listener sees it."""

from __future__ import annotations

from iglu_clarifier.dialogue.state import Said, State, Turn
from iglu_clarifier.dialogue.turn import NO_COMMAND
from iglu_clarifier.supervisor.ports import Ports, Report, Utterance
from iglu_clarifier.supervisor.supervisor import Supervisor


class Ears:
    """The listener's `Addressee`."""

    def __init__(self, supervisor: Supervisor, ports: Ports) -> None:
        self._supervisor, self._ports, self.voice = supervisor, ports, supervisor.voice

    def now(self) -> float:
        return self._supervisor.clock.now()

    def is_building(self) -> bool:
        return self._supervisor.builder.goal_id is not None

    def has_waiting_commands(self) -> bool:
        return self._supervisor.has_waiting_commands

    def is_asking(self) -> bool:
        return self._supervisor.is_asking

    def situation(self) -> object:
        view = self._supervisor.perception.view
        return view and view.scene, self.voice.results_told

    def rehearse(self, text: str) -> None:
        self._supervisor.rehearse(Utterance(text))

    def submit(self, text: str) -> None:
        self._supervisor.submit(Utterance(text))

    def interrupt(self) -> None:
        self._supervisor.interrupt()

    def stop(self, text: str, dropped_words: bool) -> None:
        if dropped_words:
            self._supervisor.forget_last_build()
        self._supervisor.stop(said=Utterance(text) if text else None)

    def ignore(self, text: str) -> None:
        self._ports.report(Report(Utterance(text), Turn(NO_COMMAND, State(), Said(text))))
