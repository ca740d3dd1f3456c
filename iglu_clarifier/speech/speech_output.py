"""What the robot has just said, so that it does not take its own voice for a person's."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from iglu_clarifier.english import in_words
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.language.word_lists import word_list

_WORDS_A_SECOND = 2.5
# How long after a sentence has been spoken a recogniser may still deliver it.
_LAG_SECONDS = 5.0
_ALIKE = 0.65
_SHORT_SENTENCE = 3
_DIGITS = {str(number): in_words(number) for number in range(21)}


class _Speech(NamedTuple):
    sentences: list[list[str]]
    # When a synthesiser will have finished with it.
    end: float
    choices: list[list[str]]
    # A read-back or an announcement. Heard back, any part of it would pass for a command.
    states_plan: bool

    @property
    def words(self) -> list[str]:
        return [word for sentence in self.sentences for word in sentence]


class SpeechOutput:
    def __init__(self, now: Callable[[], float], speak: Callable[[str], None]) -> None:
        self._now, self._speak = now, speak
        self._recent: deque[_Speech] = deque(maxlen=8)
        self.results_told = 0

    def say(self, text: str) -> None:
        """Tell how a command ended. After that, the same words are a new command."""
        self.results_told += 1
        self.remark(text)

    def remark(self, text: str, choices: Sequence[str] = (), states_plan: bool = False) -> None:
        """Ask, reply or announce. `choices` are the answers that a question offers."""
        sentences = [words for part in re.split("[.?!]", text) if (words := _words(part))]
        now = self._now()
        # Speech queues up, but a flood of it must not deafen the robot for long.
        start = min(max([now, *(speech.end for speech in self._recent)]), now + _LAG_SECONDS)
        end = start + len(words_of(text)) / _WORDS_A_SECOND
        self._recent.append(_Speech(sentences, end, [*map(_words, choices)], states_plan))
        self._speak(text)

    def without_echo(self, text: str, guard: float) -> str:
        """`text` less the robot's own sentences at its start.

        Until `guard` seconds after the robot has spoken, any run of its words is an echo too.
        Later, "the western one" is the answer to "The eastern or the western one?".
        """
        now, tokens = self._now(), text.split()
        for speech in self._recent:
            if self._is_answer(_words(" ".join(tokens)), guard):
                break
            guarded = bool(guard) and now <= speech.end + guard
            lagging = now <= speech.end + _LAG_SECONDS
            for sentence in speech.sentences if lagging else ():
                length = _echo_length(sentence, tokens)
                opening = _words(" ".join(tokens[:length]))
                if speech.states_plan and not guarded:
                    # "Remove the blue block" is much like "Remove the red block".
                    is_echo = opening == sentence or (guard and _is_part(opening, sentence))
                else:
                    # A recogniser may write "and" for "or", but a person who types means it.
                    added = set(opening) - set(sentence)
                    is_echo = "not" not in added and (guard or "and" not in added)
                tokens = tokens[length:] if is_echo else tokens
            heard = _words(" ".join(tokens))
            if guarded and f" {' '.join(heard)} " in f" {' '.join(speech.words)} ":
                return ""
            if guard and lagging and speech.states_plan and _is_part(heard, speech.words):
                return ""
        return " ".join(tokens)

    def _is_answer(self, heard: list[str], guard: float) -> bool:
        """An offered choice after the last question, unless that may be its own last words."""
        asked = next((speech for speech in reversed(self._recent) if speech.choices), None)
        if asked is None or heard not in asked.choices:
            return False
        is_ending = asked.words[-len(heard) :] == heard
        return not guard or self._now() > asked.end + guard * is_ending


def _words(text: str) -> list[str]:
    return [_DIGITS.get(word, word) for word in words_of(text)]


def _is_part(heard: list[str], spoken: list[str]) -> bool:
    """Whether `heard` is some of `spoken`, in order, with no more than words misheard or lost."""
    matcher = SequenceMatcher(None, spoken, heard, autojunk=False)
    same = sum(block.size for block in matcher.get_matching_blocks())
    if not same or 2 * same < len(_weighty(heard)):
        return False
    for change, start, stop, first, last in matcher.get_opcodes():
        new = _weighty(heard[first:last])
        if change != "equal" and new and not _sounds_like(new, spoken[start:stop]):
            return False
    return True


def _weighty(words: list[str]) -> list[str]:
    return [word for word in words if word not in word_list("dangling")]


def _sounds_like(heard: list[str], spoken: list[str]) -> bool:
    """Judged by spelling, against each short run of `spoken`. Nothing sounds like "yes" or "no"."""
    runs = ("".join(spoken[n : n + size]) for n in range(len(spoken)) for size in (1, 2, 3))
    return {"yes", "no", "not"}.isdisjoint(heard) and any(
        SequenceMatcher(None, "".join(heard), run).ratio() >= _ALIKE for run in runs
    )


def _echo_length(sentence: list[str], tokens: list[str]) -> int:
    """How many of the first tokens are the sentence, give or take a misheard word."""
    if len(sentence) < _SHORT_SENTENCE:
        # "Done" and "all right" may just as well open a person's sentence.
        opening = " ".join(tokens[: len(sentence)])
        alone = len(tokens) == len(sentence) or opening.endswith((".", "!"))
        return len(sentence) if alone and _words(opening) == sentence else 0
    lengths = range(len(sentence) - 1, min(len(sentence) + 1, len(tokens)) + 1)
    likeness, length = max(
        (
            (SequenceMatcher(None, sentence, _words(" ".join(tokens[:n]))).ratio(), n)
            for n in lengths
        ),
        default=(0.0, 0),
    )
    # An answer may repeat most of a question, but not from its first word on.
    same_start = "".join(_words(" ".join(tokens[:1])))[:2] == sentence[0][:2]
    return length if likeness >= _ALIKE and same_start else 0
