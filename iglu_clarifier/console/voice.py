"""One page's microphone: its audio in, and what was heard out. The arm waits meanwhile."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from iglu_clarifier.console.orders import Robot
from iglu_clarifier.dialogue.stop import is_stop
from iglu_clarifier.errors import InputError, explained
from iglu_clarifier.models.whisper import Heard, Whisper
from iglu_clarifier.speech.listening import RATE, Listener

MAX_MICROPHONES = 4
_BEAT_SECONDS = 0.25
# After a transcript the arm waits this much longer, for the words to be judged.
_JUDGING_SECONDS = 1.5
# Audio may be ahead of the clock by these seconds, and one message may hold a second.
_AHEAD_SECONDS, _MOST_BYTES = 5.0, 2 * RATE


class Voice:
    """What all microphones share. Its methods run on the server's thread."""

    def __init__(self, model: str, robot: Robot) -> None:
        self._name, self._robot = model, robot
        self._worker = ThreadPoolExecutor(1, "whisper")
        self._whisper: Future[Whisper] | None = None
        self.microphones: set[Microphone] = set()
        self._until, self._was_waiting = 0.0, False

    def load(self) -> asyncio.Future[Whisper]:
        """Nothing is downloaded until someone wants to talk."""
        if self._whisper is None or (self._whisper.done() and self._whisper.exception()):
            self._whisper = self._worker.submit(Whisper, self._name)
        return asyncio.shield(asyncio.wrap_future(self._whisper))

    def transcribe(self, audio: Any) -> Future[Heard]:
        assert self._whisper is not None
        names = self._robot.board.part("names") or ()
        return self._worker.submit(self._whisper.result().transcribe, audio, names)

    def tell_robot(self, has_words: bool = False) -> None:
        self._until = time.monotonic() + _JUDGING_SECONDS if has_words else self._until
        waits = any(each.is_busy for each in self.microphones) or time.monotonic() < self._until
        if waits or self._was_waiting:
            self._robot.wait(waits)
        self._was_waiting = waits

    async def keep_telling(self) -> None:
        try:
            while True:
                self.tell_robot()
                await asyncio.sleep(_BEAT_SECONDS)
        finally:
            self._worker.shutdown(wait=False, cancel_futures=True)

    def act_on(self, heard: Heard) -> None:
        """A stop does not wait for the page, and unclear words may have been one."""
        may_be_stop = heard.is_doubtful or not heard.text or is_stop(heard.text, moving=True)
        if may_be_stop and self._robot.is_moving():
            self._robot.stop()
        self.tell_robot(has_words=True)

    def lose(self, microphone: Microphone) -> None:
        """Words that were begun and never learned may have been a call to stop."""
        if microphone in self.microphones:
            self.microphones.remove(microphone)
            if microphone.is_busy and self._robot.is_moving():
                self._robot.stop()


class Microphone:
    def __init__(
        self, voice: Voice, is_pressed: bool, send: Callable[[dict[str, Any]], None]
    ) -> None:
        self._voice, self._send = voice, send
        self._listener = Listener(voice.transcribe, is_pressed)
        self._jobs: set[asyncio.Future[Heard]] = set()
        self._clock, self._has_failed = time.monotonic(), False

    @property
    def is_busy(self) -> bool:
        return self._listener.is_speaking or bool(self._jobs) or self._has_failed

    def hear(self, message: str | bytes) -> None:
        """Audio, or any text for the end of a press. Raises InputError past a limit."""
        was_speaking = self._listener.is_speaking
        if isinstance(message, str):
            if (job := self._listener.finish()) is None:
                self._send({"heard": ""})
        else:
            self._clock = (
                max(self._clock, time.monotonic() - _AHEAD_SECONDS) + len(message) / 2 / RATE
            )
            if len(message) > _MOST_BYTES or self._clock > time.monotonic() + _AHEAD_SECONDS:
                raise InputError("the audio comes faster than it can be spoken")
            job = self._listener.feed(message)
        if job is not None:
            self._jobs.add(waiting := asyncio.wrap_future(job))
            waiting.add_done_callback(self._heard)
        if self._listener.is_speaking and not was_speaking:
            self._voice.tell_robot()
            self._send({"speaking": True})

    def _heard(self, job: asyncio.Future[Heard]) -> None:
        self._jobs.remove(job)
        if job.cancelled():
            return
        if error := job.exception():
            self._has_failed = True
            self._send({"problem": str(explained(error))})
            self._voice.lose(self)
            return
        self._voice.act_on(job.result())
        self._send({"heard": job.result().text, "doubtful": job.result().is_doubtful})
