"""Turns a recogniser's transcripts into the utterances that were meant for the robot."""

from __future__ import annotations

import math
from collections import Counter
from typing import NamedTuple, Protocol

from iglu_clarifier.dialogue.stop import interrupts, is_stop
from iglu_clarifier.errors import InputError
from iglu_clarifier.language.utterance import (
    MAX_COMMAND_CHARS,
    clean_command,
    is_sound_tag,
    words_of,
)
from iglu_clarifier.language.word_lists import word_list
from iglu_clarifier.settings import Speech
from iglu_clarifier.speech.speech_output import SpeechOutput

_UNFINISHED_SECONDS = 2.0
_AWAKE_SECONDS = 8.0
_WORDS_BEFORE_WAKE_WORD = 2


class Transcript(NamedTuple):
    text: str
    final: bool = True
    # 0 where the recogniser gives none.
    confidence: float = 0.0
    speaker: str = ""


class _Held(NamedTuple):
    """Words that may yet be continued."""

    heard: Transcript
    until: float
    # They were dropped as doubtful, and what continues them is no whole command.
    garbled: bool = False


class Activity(NamedTuple):
    """What the robot is doing."""

    building: bool
    has_waiting_commands: bool
    asking: bool
    # It changes with a build, an error or a change of scene.
    progress: object


class Sink(Protocol):
    """Whoever the words are for."""

    voice: SpeechOutput

    def now(self) -> float: ...

    def activity(self) -> Activity: ...

    def prepare(self, text: str) -> None:
        """Start work on a sentence that may yet go on."""

    def submit(self, text: str) -> None: ...

    def interrupt(self) -> None:
        """Halt the arm and what waits for it, and keep listening."""

    def stop(self, text: str, dropped_words: bool) -> None:
        """`text` gets a verdict, unless it is empty."""

    def ignore(self, text: str) -> None:
        """Give these words their verdict, without reading them."""


class SpeechInput:
    """Every final transcript ends in one verdict, which joined transcripts share."""

    def __init__(self, sink: Sink, settings: Speech) -> None:
        self._sink, self._settings = sink, settings
        self.dropped: Counter[str] = Counter()
        self._held: dict[str, _Held] = {}
        self._awake_until = -math.inf
        self._last: tuple[object, float] = (None, 0.0)

    @property
    def busy(self) -> bool:
        return bool(self._held)

    def hear(self, heard: Transcript) -> None:
        self.update()
        if self._stops(heard):
            return
        if not heard.final:
            self._hear_partial(heard)
            return
        try:
            text = clean_command(heard.text)
        except InputError:
            if heard.text.strip():
                self._let_go(heard.speaker, "bad input")
            self._sink.submit(heard.text)  # It reports the cause.
            return
        held = self._held.get(heard.speaker)
        doubtful = 0 < heard.confidence < self._settings.min_confidence
        if _is_noise(text):
            self._drop(heard, "not speech")
            if held and _is_stray(text):
                self._hold_open(heard.speaker)
        elif not (rest := self._sink.voice.without_echo(text, self._settings.echo_guard)):
            self._drop(heard, "echo")
        elif doubtful or (held and held.garbled):
            # Either half without the other would be another command.
            self._let_go(heard.speaker, "low confidence")
            self._drop(heard, "low confidence")
            self._last = (None, 0.0)  # Saying it again is no repeat.
            wait = self._wait_after(text)
            if wait and (doubtful or _is_unfinished(text)):
                self._held[heard.speaker] = _Held(heard, self._sink.now() + wait, garbled=True)
        elif self._is_repeat(rest):
            self._drop(heard, "repeat")
        elif not (addressed := self._addressed(rest, heard)):
            self._drop(heard, "wake word")
        else:
            self._hold(heard if addressed == text else heard._replace(text=addressed), addressed)

    def update(self) -> None:
        now = self._sink.now()
        for speaker, held in list(self._held.items()):
            if now >= held.until:
                self._let_go(speaker)

    def drop_held(self, reason: str) -> bool:
        """Whether there were any words."""
        had_words = self.busy
        for speaker in list(self._held):
            self._let_go(speaker, reason)
        return had_words

    def _stops(self, heard: Transcript) -> bool:
        """Halt for any call to stop, before all filters. Whether that is all that was said."""
        if not interrupts(heard.text):
            return False
        moving, waiting, *_ = self._sink.activity()
        waiting |= self.busy
        if not (heard.final or moving or waiting) or not is_stop(heard.text, moving, waiting):
            self._sink.interrupt()
            return False
        self._last = (None, 0.0)
        self._sink.stop(heard.text if heard.final else "", self.drop_held("stopped"))
        return True

    def _hear_partial(self, heard: Transcript) -> None:
        if heard.speaker in self._held and words_of(heard.text[:MAX_COMMAND_CHARS]):
            self._hold_open(heard.speaker)

    def _hold_open(self, speaker: str) -> None:
        held = self._held[speaker]
        until = max(held.until, self._sink.now() + _UNFINISHED_SECONDS)
        self._held[speaker] = held._replace(until=until)

    def _is_repeat(self, text: str) -> bool:
        """After a build, an error or a change of scene, the same words are a new command."""
        key, now = (words_of(text), self._sink.activity().progress), self._sink.now()
        (last, then), self._last = self._last, (key, now)
        return key == last and now - then < self._settings.repeat_window

    def _addressed(self, text: str, heard: Transcript) -> str:
        """The words after the wake word; none if they are not for the robot."""
        wake, tokens = words_of(self._settings.wake_word), text.split()
        if not wake:
            return text
        for end in range(1, _WORDS_BEFORE_WAKE_WORD + len(wake) + 1):
            if words_of(" ".join(tokens[:end]))[-len(wake) :] == wake:
                self._awake_until = -math.inf if tokens[end:] else self._sink.now() + _AWAKE_SECONDS
                return " ".join(tokens[end:])
        awake, self._awake_until = self._sink.now() < self._awake_until, -math.inf
        return text if awake or self._sink.activity().asking or heard.speaker in self._held else ""

    def _hold(self, heard: Transcript, clean_text: str) -> None:
        if held := self._held.get(heard.speaker):
            # Recognisers end even half a sentence with a full stop.
            start = held.heard.text.rstrip(" .-\N{HORIZONTAL ELLIPSIS}")
            rest = clean_text.lstrip(". ")
            heard = heard._replace(text=f"{start} {rest}")
        now, wait = self._sink.now(), self._wait_after(heard.text)
        self._held[heard.speaker] = _Held(heard, now + wait)
        if not wait or len(heard.text) > MAX_COMMAND_CHARS:
            self._let_go(heard.speaker)
        elif not _is_unfinished(heard.text):
            self._sink.prepare(heard.text)

    def _wait_after(self, text: str) -> float:
        return max(self._settings.join_window, _UNFINISHED_SECONDS * _is_unfinished(text))

    def _let_go(self, speaker: str, reason_to_drop: str = "") -> None:
        held = self._held.pop(speaker, None)
        if held is None or held.garbled:
            return
        if reason_to_drop:
            self._drop(held.heard, reason_to_drop)
        else:
            self._sink.submit(held.heard.text)

    def _drop(self, heard: Transcript, reason: str) -> None:
        self.dropped[reason] += 1
        self._sink.ignore(heard.text)


def _is_noise(text: str) -> bool:
    return (
        is_sound_tag(text)
        or " ".join(words_of(text)) in {"", *word_list("silence")}
        or _is_stray(text)
    )


def _is_stray(text: str) -> bool:
    return bool(words := words_of(text)) and set(words) <= word_list("stray")


def _is_unfinished(text: str) -> bool:
    trails_off = text.rstrip().endswith((",", "-", "...", "\N{HORIZONTAL ELLIPSIS}"))
    return trails_off or not word_list("dangling").isdisjoint(words_of(text)[-1:])
