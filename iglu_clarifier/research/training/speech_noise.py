"""Text as speech recognisers and hurried typists write it."""

from __future__ import annotations

import random
import re

from iglu_clarifier.english import in_words

_FILLERS = ("um", "uh", "er", "erm", "like", "you know", "hmm", "so", "okay", "well", "ah", "uh um")
_SOUND_ALIKES = {
    "red": ("read",),
    "blue": ("blew",),
    "one": ("won",),
    "two": ("to", "too"),
    "three": ("tree",),
    "four": ("for",),
    "eight": ("ate",),
    "block": ("bloc", "blog", "lock"),
    "blocks": ("blogs", "box", "block's"),
    "break": ("brake",),
    "right": ("write",),
    "row": ("roe",),
    "high": ("hi",),
    "stack": ("stock",),
    "add": ("ad",),
    "build": ("billed",),
    "place": ("plays",),
    "center": ("centre",),
    "northeast": ("north east",),
    "northwest": ("north west",),
    "southeast": ("south east",),
    "southwest": ("south west",),
    "don't": ("dont",),
}
_OTHER_NUMERAL = {str(n): in_words(n) for n in range(1, 21)}
_OTHER_NUMERAL |= {word: digits for digits, word in _OTHER_NUMERAL.items()}


def transcribed(text: str, rng: random.Random) -> str:
    """No case or punctuation, fillers, stutters, sound-alikes, and digits for words or back."""
    # A recogniser keeps a decimal point, a minus sign and its own tags.
    plain = re.sub(r"(?<!\d)\.|\.(?!\d)|-(?!\d)|(?<=\w)-|[^\w'.\[\]/-]", " ", text.lower())
    words = []
    for position, word in enumerate(plain.split()):
        if rng.random() < (0.25 if position == 0 else 0.025):
            words.append(rng.choice(_FILLERS))
        if word in _SOUND_ALIKES and rng.random() < (0.3 if word in ("red", "blue") else 0.12):
            word = rng.choice(_SOUND_ALIKES[word])
        elif word in _OTHER_NUMERAL and rng.random() < 0.3:
            word = _OTHER_NUMERAL[word]
        elif len(word) > 4 and rng.random() < 0.02:
            lost = rng.randrange(1, len(word))
            word = word[:lost] + word[lost + 1 :]
        words += [word] * (2 if word.isalpha() and rng.random() < 0.01 else 1)
    return " ".join(words) or text
