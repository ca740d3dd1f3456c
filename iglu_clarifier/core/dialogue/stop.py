"""The words that stop the robot. They are matched here, so that no model is waited for."""

from __future__ import annotations

from itertools import pairwise

from iglu_clarifier.core.command import words_of

_STOP_WORDS = {"stop", "halt", "freeze", "abort"}
_NEGATIONS = {"dont", "not", "never"}
# However many of these come first, the stop word still opens the utterance.
_OUTCRY = {"no", "oh", "hey", "wait", "whoa", "please", "just", "robot", "ok", "okay", "um", "uh"}
_SHORT_UTTERANCE = 5


def is_stop(text: str) -> bool:
    """A stop word that opens the utterance or stands in a short one, and is not negated."""
    words = [word for word in words_of(text) if word not in _OUTCRY]
    reach = len(words) if len(words) <= _SHORT_UTTERANCE else 2
    return any(
        word in _STOP_WORDS and previous not in _NEGATIONS
        for previous, word in pairwise(["", *words[:reach]])
    )
