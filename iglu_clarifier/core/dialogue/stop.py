"""The words that stop the robot. They are matched here, so that no model is waited for."""

from __future__ import annotations

from iglu_clarifier.core.command import words_of

_STOP_WORDS = {"stop", "halt", "freeze", "abort"}
_NEGATIONS = {"dont", "not", "never"}
_SHORT_UTTERANCE = 5


def is_stop(text: str) -> bool:
    """A stop word that opens the utterance or stands in a short one, and is not negated."""
    words = words_of(text)
    for position, word in enumerate(words):
        if word in _STOP_WORDS and not _NEGATIONS.intersection(words[:position][-1:]):
            if position < 2 or len(words) <= _SHORT_UTTERANCE:
                return True
    return False
