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
from iglu_clarifier.settings import Hearing
from iglu_clarifier.speech.voice import Voice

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
    # From when they may be begun if they are a whole command, and whether they have been.
    complete_at: float = math.inf
    begun: bool = False


class Addressee(Protocol):
    """Whoever the words are for."""

    voice: Voice

    def now(self) -> float: ...

    def is_building(self) -> bool: ...

    def has_waiting_commands(self) -> bool: ...

    def is_asking(self) -> bool: ...

    def situation(self) -> object:
        """It changes with a build, an error or a change of scene."""

    def rehearse(self, text: str) -> None:
        """Start work on a sentence that may yet go on."""

    def begin_early(self, speaker: str, text: str) -> bool:
        """Carry the sentence out now, if it is a whole command that a cancel can take back."""

    def take_back(self, speaker: str) -> bool:
        """Cancel what was begun early. False if it has been built."""

    def end_sentence(self, speaker: str, text: str = "") -> None:
        """`text` is the whole sentence, unless that was dropped or has been begun."""

    def submit(self, text: str) -> None: ...

    def interrupt(self) -> None:
        """Halt the arm, and keep listening."""

    def stop(self, text: str, dropped_words: bool) -> None:
        """`text` gets a verdict, unless it is empty."""

    def ignore(self, text: str) -> None:
        """Give these words their verdict, without reading them."""


class Listener:
    """Every final transcript ends in one verdict, which joined transcripts share."""

    def __init__(self, addressee: Addressee, hearing: Hearing) -> None:
        self._addressee, self._hearing = addressee, hearing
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
                self._reopen(heard.speaker)
                self._let_go(heard.speaker, "bad input")
            self._addressee.submit(heard.text)  # It reports the cause.
            return
        held = self._held.get(heard.speaker)
        doubtful = 0 < heard.confidence < self._hearing.min_confidence
        if _is_noise(text):
            self._drop(heard, "not speech")
            if held and _is_stray(text):
                self._hold_open(heard.speaker)
        elif not (rest := self._addressee.voice.without_echo(text, self._hearing.echo_guard)):
            self._drop(heard, "echo")
        elif doubtful or (held and held.garbled):
            # Either half without the other would be another command.
            self._reopen(heard.speaker)
            self._let_go(heard.speaker, "low confidence")
            self._drop(heard, "low confidence")
            self._last = (None, 0.0)  # Saying it again is no repeat.
            wait = self._wait_after(text)
            if wait and (doubtful or _is_unfinished(text)):
                self._held[heard.speaker] = _Held(heard, self._addressee.now() + wait, garbled=True)
        elif self._is_repeat(rest):
            self._drop(heard, "repeat")
        elif not (addressed := self._addressed(rest, heard)):
            self._drop(heard, "wake word")
        else:
            self._hold(heard if addressed == text else heard._replace(text=addressed), addressed)

    def update(self) -> None:
        addressee, now = self._addressee, self._addressee.now()
        for speaker, held in list(self._held.items()):
            text = held.heard.text
            if now >= held.until:
                self._let_go(speaker)
            elif held.begun:
                continue
            elif addressee.is_building() and interrupts(text):
                addressee.interrupt()  # It was said just before the goal went out.
            elif now >= held.complete_at and addressee.begin_early(speaker, text):
                self._held[speaker] = held._replace(begun=True)

    def drop_held(self, reason: str) -> bool:
        """Whether there were any words that had not been begun."""
        had_words = self._holds_words()
        for speaker in list(self._held):
            self._let_go(speaker, reason)
        return had_words

    def _holds_words(self) -> bool:
        return any(not held.begun for held in self._held.values())

    def _stops(self, heard: Transcript) -> bool:
        """Halt for any call to stop, before all filters. Whether that is all that was said."""
        if not interrupts(heard.text):
            return False
        moving = self._addressee.is_building()
        waiting = self._holds_words() or self._addressee.has_waiting_commands()
        if not (heard.final or moving or waiting) or not is_stop(heard.text, moving, waiting):
            self._addressee.interrupt()
            return False
        self._last = (None, 0.0)
        self._addressee.stop(heard.text if heard.final else "", self.drop_held("stopped"))
        return True

    def _hear_partial(self, heard: Transcript) -> None:
        text, held = heard.text[:MAX_COMMAND_CHARS], self._held.get(heard.speaker)
        if held is None or not words_of(text):
            return
        voice, guard = self._addressee.voice, self._hearing.echo_guard
        if held.begun and (_is_noise(text) or not voice.without_echo(text, guard)):
            if _is_stray(text):  # It cancels nothing yet, but more may follow it.
                self._hold_open(heard.speaker)
        elif self._reopen(heard.speaker):
            self._hold_open(heard.speaker)

    def _hold_open(self, speaker: str) -> None:
        held = self._held[speaker]
        until = max(held.until, self._addressee.now() + _UNFINISHED_SECONDS)
        self._held[speaker] = held._replace(until=until, complete_at=math.inf)

    def _reopen(self, speaker: str) -> _Held | None:
        """The words that the speaker goes on from. If they were begun, that is cancelled."""
        if (held := self._held.get(speaker)) and held.begun:
            if self._addressee.take_back(speaker):
                self._held[speaker] = held._replace(begun=False, complete_at=math.inf)
            else:
                self._let_go(speaker)
        return self._held.get(speaker)

    def _is_repeat(self, text: str) -> bool:
        """After a build, an error or a change of scene, the same words are a new command."""
        key, now = (words_of(text), self._addressee.situation()), self._addressee.now()
        (last, then), self._last = self._last, (key, now)
        return key == last and now - then < self._hearing.repeat_window

    def _addressed(self, text: str, heard: Transcript) -> str:
        """The words after the wake word; none if they are not for the robot."""
        wake, tokens = words_of(self._hearing.wake_word), text.split()
        if not wake:
            return text
        for end in range(1, _WORDS_BEFORE_WAKE_WORD + len(wake) + 1):
            if words_of(" ".join(tokens[:end]))[-len(wake) :] == wake:
                self._awake_until = (
                    -math.inf if tokens[end:] else self._addressee.now() + _AWAKE_SECONDS
                )
                return " ".join(tokens[end:])
        awake, self._awake_until = self._addressee.now() < self._awake_until, -math.inf
        return text if awake or self._addressee.is_asking() or heard.speaker in self._held else ""

    def _hold(self, heard: Transcript, clean_text: str) -> None:
        if held := self._reopen(heard.speaker):
            # Recognisers end even half a sentence with a full stop.
            start = held.heard.text.rstrip(" .-\N{HORIZONTAL ELLIPSIS}")
            rest = clean_text.lstrip(". ")
            heard = heard._replace(text=f"{start} {rest}")
        now, wait = self._addressee.now(), self._wait_after(heard.text)
        # Someone who has paused in this sentence once may well do so again.
        may_be_whole = not held and not _is_unfinished(heard.text)
        short_wait = (may_be_whole and self._hearing.complete_window) or math.inf
        self._held[heard.speaker] = _Held(heard, now + wait, complete_at=now + short_wait)
        if not wait or len(heard.text) > MAX_COMMAND_CHARS:
            self._let_go(heard.speaker)
        elif not _is_unfinished(heard.text):
            self._addressee.rehearse(heard.text)

    def _wait_after(self, text: str) -> float:
        return max(self._hearing.join_window, _UNFINISHED_SECONDS * _is_unfinished(text))

    def _let_go(self, speaker: str, reason_to_drop: str = "") -> None:
        held = self._held.pop(speaker, None)
        if held is None or held.garbled or held.begun:
            self._addressee.end_sentence(speaker)
        elif reason_to_drop:
            self._addressee.end_sentence(speaker)
            self._drop(held.heard, reason_to_drop)
        else:
            self._addressee.end_sentence(speaker, held.heard.text)

    def _drop(self, heard: Transcript, reason: str) -> None:
        self.dropped[reason] += 1
        self._addressee.ignore(heard.text)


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
