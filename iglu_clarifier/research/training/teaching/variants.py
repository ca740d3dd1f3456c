"""A lesson with other colours, numbers and directions, so that it carries over."""

from __future__ import annotations

import random
import re
from collections.abc import Iterable

from iglu_clarifier.english import in_words
from iglu_clarifier.language.version import COLOR_SLOTS
from iglu_clarifier.research.training.example import Example

_WORD = re.compile(r"\w+")
_NUMBERS = tuple(str(number) for number in range(2, 10))
_KINDS = (COLOR_SLOTS, _NUMBERS, ("left", "right"))
_COMPASS = ("north", "east", "south", "west")
_DIGITS = {in_words(int(digits)): digits for digits in _NUMBERS}
_DRAWS = 50
_OPENINGS = ("", "", "", "", "please ", "now ", "could you ", "okay, ", "then ")


def variant(lesson: Example, rng: random.Random) -> Example:
    """Only what the words and the program name equally often is changed."""
    meant, said = lesson.program.split(), list(map(_base, _WORD.findall(lesson.text.lower())))
    swaps: dict[str, str] = {}
    for kind in _KINDS:
        shared = [word for word in kind if 0 < meant.count(word) == said.count(word)]
        free = [word for word in kind if word in shared or not (word in meant or word in said)]
        swaps |= zip(shared, rng.sample(free, len(shared)), strict=True)
    # The compass turns as a whole, so that "north and east" never becomes "north and south".
    if all(meant.count(word) == said.count(word) for word in _COMPASS):
        turns = rng.randrange(len(_COMPASS))
        swaps |= zip(_COMPASS, _COMPASS[turns:] + _COMPASS[:turns], strict=True)

    def swap(found: re.Match[str]) -> str:
        word = found[0]
        if (new := swaps.get(_base(word))) is None:
            return word
        return in_words(int(new)) if word in _DIGITS else new + word.removeprefix(_base(word))

    text = rng.choice(_OPENINGS) + _WORD.sub(swap, lesson.text.lower())
    program = " ".join(swaps.get(word, word) for word in meant)
    return Example(lesson.context, text.rstrip(".!") if rng.random() < 0.3 else text, program)


def unseen_variants(lesson: Example, seen: Iterable[Example], rng: random.Random) -> list[Example]:
    """Those whose program was not trained on. A lesson with nothing to vary has none."""
    known = {each.program for each in seen}
    drawn = (variant(lesson, rng) for _ in range(_DRAWS))
    return list({each.program: each for each in drawn if each.program not in known}.values())


def _base(word: str) -> str:
    return word[:-1] if word[:-1] in COLOR_SLOTS and word.endswith("s") else _DIGITS.get(word, word)
