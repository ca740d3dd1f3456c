"""The supervisor as the listener sees it."""

from __future__ import annotations

from typing import NamedTuple

from iglu_clarifier.dialogue.state import Said, State, Turn
from iglu_clarifier.dialogue.turn import NO_COMMAND
from iglu_clarifier.scene.objects import Scene
from iglu_clarifier.supervisor.ports import Ports, Report, Utterance
from iglu_clarifier.supervisor.supervisor import Supervisor


class _Begun(NamedTuple):
    """A command that was begun while its sentence could still go on, and how things stood."""

    utterance: Utterance
    state: State
    scene: Scene
    taken_back: bool = False


class Ears:
    """The listener's `Addressee`."""

    def __init__(self, supervisor: Supervisor, ports: Ports) -> None:
        self._supervisor, self._ports, self.voice = supervisor, ports, supervisor.voice
        self._begun: dict[str, _Begun] = {}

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

    def begin_early(self, speaker: str, text: str) -> bool:
        utterance = Utterance(text)
        rehearsal = self._supervisor.rehearsal_of(utterance)
        if rehearsal is None or not rehearsal.only_adds():
            return False
        self._begun[speaker] = _Begun(utterance, rehearsal.state, rehearsal.view.scene)
        self._supervisor.submit(utterance)
        return True

    def take_back(self, speaker: str) -> bool:
        begun = self._begun[speaker]
        taken_back = self._supervisor.take_back(begun.utterance, begun.state)
        self._begun[speaker] = begun._replace(taken_back=taken_back)
        return taken_back

    def end_sentence(self, speaker: str, text: str = "") -> None:
        begun = self._begun.pop(speaker, None)
        if text:
            scene = begun.scene if begun else None
            self._supervisor.submit(Utterance(text, begun_on=scene))
        elif begun and begun.taken_back:
            self._supervisor.give_up_sentence()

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
