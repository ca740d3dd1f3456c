"""Cuts a microphone's stream into utterances, and has them transcribed. No audio is kept."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import numpy as np

from iglu_clarifier.models.whisper import Heard

RATE = 16_000
# Silero judges frames of so many samples, best with some of those before them.
_FRAME, _CONTEXT = 512, 16
_SPEECH, _LEAST_FRAMES = 0.5, 3
# Seconds of silence after which transcribing begins, and after which the utterance has ended.
_PAUSE, _END = 0.2, 0.9
# Seconds that are kept from before speech began, and the longest utterance.
_LEAD, MAX_SECONDS = 0.5, 20.0


class Listener:
    """Not for several threads. `transcribe` starts a job, whose result may be dropped."""

    def __init__(self, transcribe: Callable[[Any], Future[Heard]], is_pressed: bool) -> None:
        """With `is_pressed`, only `finish` ends an utterance, however long a pause is."""
        from faster_whisper.vad import get_vad_model

        self._detect, self._transcribe, self._is_pressed = get_vad_model(), transcribe, is_pressed
        self._audio = np.zeros(_FRAME * _CONTEXT, np.float32)
        self._unjudged = self._run = self._silence = 0
        self._begun: Future[Heard] | None = None
        self.is_speaking = self._is_rest_of_long = False

    def feed(self, data: bytes) -> Future[Heard] | None:
        """Takes 16-bit samples. Returns the transcript of an utterance that has just ended."""
        samples = np.frombuffer(data, "<i2", len(data) // 2).astype(np.float32) / 2**15
        self._audio, self._unjudged = np.append(self._audio, samples), self._unjudged + len(samples)
        count, self._unjudged = divmod(self._unjudged, _FRAME)
        whole = self._audio[: len(self._audio) - self._unjudged]
        chances = (
            self._detect(whole[-(count + _CONTEXT // 2) * _FRAME :]).ravel()[-count:]
            if count
            else ()
        )
        for chance in chances:
            self._run = (self._run + 1) * (chance > _SPEECH)
            self.is_speaking |= self._run >= _LEAST_FRAMES
            self._silence = 0 if self._run else self._silence + _FRAME
            if self._run and self._begun:
                self._begun.cancel()
                self._begun = None
        if not self.is_speaking:
            self._audio = self._audio[-round(_LEAD * RATE) - len(samples) :]
            self._is_rest_of_long &= self._silence < _END * RATE
        elif len(self._audio) > MAX_SECONDS * RATE:
            self._is_rest_of_long = True
            return self.finish()
        elif self._silence >= _END * RATE and not self._is_pressed:
            return self.finish()
        elif self._silence >= _PAUSE * RATE and self._begun is None:
            self._begun = self._transcribe(self._audio)
        return None

    def finish(self) -> Future[Heard] | None:
        """None if nobody has spoken."""
        job = (self._begun or self._transcribe(self._audio)) if self.is_speaking else None
        self._audio, self._begun = np.zeros(_FRAME * _CONTEXT, np.float32), None
        self.is_speaking, self._run = False, 0
        return _doubted(job) if job and self._is_rest_of_long else job


def _doubted(job: Future[Heard]) -> Future[Heard]:
    """A part of an over-long utterance may be another command than the whole."""
    result: Future[Heard] = Future()

    def pass_on(done: Future[Heard]) -> None:
        if error := done.exception():
            result.set_exception(error)
        else:
            result.set_result(done.result()._replace(is_doubtful=True))

    job.add_done_callback(pass_on)
    return result
