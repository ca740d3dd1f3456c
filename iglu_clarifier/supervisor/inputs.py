"""Routes a detector's messages, transcripts and clicks to a supervisor, as parameters say."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from iglu_clarifier.dialogue.events import Click, WordsLost
from iglu_clarifier.dialogue.state import Options
from iglu_clarifier.dialogue.stop import is_stop
from iglu_clarifier.errors import InputError
from iglu_clarifier.faults import Fault, FaultError
from iglu_clarifier.formats.calibration import read_calibration
from iglu_clarifier.formats.vocabulary import read_vocabulary
from iglu_clarifier.perception.detectors import open_detector
from iglu_clarifier.perception.detectors.base import Frame, MovedError
from iglu_clarifier.perception.intake import Intake
from iglu_clarifier.perception.placing import Placer
from iglu_clarifier.perception.poses import Locate
from iglu_clarifier.perception.scene_estimator import Perception
from iglu_clarifier.scene.frame import GridFrame
from iglu_clarifier.settings import Asking, Filtering, Limits, Settings, Speech
from iglu_clarifier.speech.speech_input import SpeechInput, Transcript
from iglu_clarifier.supervisor.clock import ClockWatch
from iglu_clarifier.supervisor.pointing import clicked_point
from iglu_clarifier.supervisor.ports import Ports, Utterance
from iglu_clarifier.supervisor.speech_sink import SpeechSink
from iglu_clarifier.supervisor.supervisor import NOT_BEGUN, Supervisor

# A clock that falls back by more seconds than this was reset, and not merely adjusted.
_JUMP_SECONDS = 0.5
_RENEWAL_SECONDS = 1.0


def dialogue_options(values: Mapping[str, Any]) -> Options:
    """From the clarifier node's parameters. The paper's mode has no plan to require."""
    settings, asking = Settings.of(values), Asking.of(values)
    return Options(
        read_calibration(settings.calibration),
        replace(settings, require_plan=settings.require_plan and settings.mode != "paper"),
        asking.max_questions,
        rank="questions" if asking.ranking_size or settings.bank_only else "never",
        rank_limit=asking.ranking_size or 1,
        vocabulary=read_vocabulary(settings.vocabulary),
        # The endpoint is the generator node's parameter, and a bag brings its own replies.
        may_consult=True,
    )


class Inputs:
    """Not for several threads. Call `update` when a goal ends, and now and then while `busy`."""

    def __init__(
        self,
        ports: Ports,
        values: Mapping[str, Any],
        options: Options,
        locate: Locate,
        clock: ClockWatch | None = None,
    ) -> None:
        self._ports, self._values, self.options, self._locate = ports, values, options, locate
        self._clock, self._time = clock, -math.inf
        self._start()

    def _start(self) -> None:
        ports, values = self._ports, self._values
        self.detector = open_detector(values)
        self._placer = Placer(values["grid.frame_id"], self._locate, self.detector.settings)
        intake = Intake.of(values, self.detector.labels)
        self.perception = Perception(
            GridFrame.of(values), values["max_scene_age"], Filtering.of(values), intake
        )
        self.supervisor = Supervisor(
            ports,
            self.options,
            Limits.of(values),
            self.perception,
            self._clock,
            values["announce"],
        )
        self.listener = SpeechInput(SpeechSink(self.supervisor, ports), Speech.of(values))
        self.supervisor.is_listening = lambda: self.listener.busy
        # Why the last message gave no scene, and that message if a transform may yet arrive.
        self.problem = ""
        self._unplaced: Frame | None = None

    @property
    def busy(self) -> bool:
        unsettled = self.perception.unsettled_since < math.inf
        return self.supervisor.busy or self.listener.busy or unsettled

    def see(self, message: Any) -> None:
        now = self._now()
        try:
            if (frame := self.detector.read(message, now)) is None:
                return
            frame.stamp = frame.stamp or now
            self._unplaced = frame
            self._observe(frame)
        except InputError as error:
            self.problem = str(error)
            self.perception.fail(self.problem)
            if isinstance(error, MovedError):
                self.supervisor.interrupt()
        self.update()

    def retry_transform(self) -> None:
        """A latched scene may arrive before the transform that places it."""
        if self._unplaced is not None:
            try:
                self._observe(self._unplaced)
            except InputError:
                return

    def hear(self, transcript: Transcript) -> None:
        self.update()
        self.listener.hear(transcript)

    def submit(self, utterance: Utterance) -> None:
        self.update()
        self.supervisor.submit(utterance)

    def submit_typed(self, utterance: Utterance) -> None:
        """Words that pass no filter for speech. A stop also drops what the listener holds."""
        if is_stop(utterance.text) and self.listener.drop_held("stopped"):
            self.supervisor.apply(WordsLost())
        self.submit(utterance)

    def click(self, message: Any) -> None:
        """Takes a PointStamped, for "this" or "there" in the next words. Raises InputError."""
        self.update()
        point = None
        try:
            point = clicked_point(message, self.perception.frame, self._locate)
        finally:
            self.supervisor.apply(Click(point, self._ports.now()))

    def stop(self, error: FaultError = NOT_BEGUN) -> None:
        if self.listener.drop_held("stopped"):
            self.supervisor.apply(WordsLost())
        self.supervisor.stop(error)

    def give_up(self, reason: str) -> None:
        """Stop, without waiting to hear how the goal ends."""
        self.stop(FaultError(Fault.CANCELLED, reason))
        if goal_id := self.supervisor.goals.goal_id:
            self.supervisor.goals.finished(goal_id, "lost", f"{reason.capitalize()}.")

    def update(self) -> None:
        now = self._now()
        # Silence may mean that the detector has died, so an expired marker is no removed block.
        if not self.perception.max_age and now > self.detector.next_expiry + _RENEWAL_SECONDS:
            self.perception.fail("a marker has expired, and no message has come since")
        self.perception.tick(now)
        self.listener.update()
        self.supervisor.update()

    def _now(self) -> float:
        """A clock that was reset, as by a looping bag, starts everything afresh."""
        before, self._time = self._time, self._ports.now()
        if self._time < before - _JUMP_SECONDS:
            self.give_up("the clock was reset")
            self._start()
        return self._time

    def _observe(self, frame: Frame) -> None:
        blocks, obstacles = self._placer.place(frame)
        self.problem, self._unplaced = "", None
        skipped = list(dict.fromkeys(frame.skipped))
        self.perception.observe(blocks, frame.stamp, self._time, skipped, obstacles, frame.camera)
