"""From a detector's class names and colours to the vocabulary's."""

from __future__ import annotations

import colorsys
import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.scene.vocabulary import COLORS, CUBE, Vocabulary

_MAX_CHARS, _LONGEST_NAME = 200, 4
_PLAIN_WORDS = ("block", "blocks", "box", "cubes")
# Below either of these a colour has no hue to speak of.
_LEAST_SATURATION, _LEAST_VALUE = 0.2, 0.1
# Differences of hue, saturation and value that weigh the same. Hue holds best under shade.
_SPREADS = (24 / 360, 0.35, 0.4)


class Label(NamedTuple):
    # Empty where no colour is known.
    color: str
    shape: str = CUBE

    def __str__(self) -> str:
        return self.color if self.shape == CUBE else f"{self.color} {self.shape}"


class Labels:
    def __init__(self, vocabulary: Vocabulary, classes: Iterable[str] = ()) -> None:
        """`classes` are such as "3=red prism". Raises InputError for one that cannot be read."""
        self.vocabulary = vocabulary
        self.classes = dict(self._class_entry(entry) for entry in classes if entry)
        self.read = lru_cache(maxsize=1024)(self._read)

    def _read(self, text: str) -> Label:
        """Such as "red", "red prism" or "white_bowl". Raises InputError for any other word."""
        if known := self.classes.get(text.strip().casefold()):
            return known
        return self._read_words(text)

    def guess(self, class_name: str) -> Label:
        """As `read`, but IGLU's colours count among any words, as in "big_red_thing_2"."""
        if known := self.classes.get(class_name.strip().casefold()):
            return known
        colors, shapes, others = _names_in(class_name, self.vocabulary)
        # "White board" and "black cat" are no blocks.
        colors = [c for c in colors if c in COLORS] or ([] if others else colors)
        return Label(colors[0] if len(colors) == 1 else "", shapes[0] if shapes else CUBE)

    def nearest_color(self, red: float, green: float, blue: float) -> str | None:
        """The vocabulary's colour that looks most like this one, or None if it is not finite."""
        finite = math.isfinite(red + green + blue)
        return _nearest_color((red, green, blue), self.vocabulary) if finite else None

    def _read_words(self, text: str) -> Label:
        colors, shapes, others = _names_in(text, self.vocabulary)
        if len(colors) == 1 and len(shapes) <= 1 and not others:
            return Label(colors[0], *shapes)
        if shapes and not colors and not others:
            raise InputError(f"{quoted(text)} names no colour; write it as in 'white {shapes[0]}'")
        return Label(self.vocabulary.color_named(text))

    def _class_entry(self, entry: str) -> tuple[str, Label]:
        name, separator, label = entry.rpartition("=")
        if not separator:
            raise InputError(f"blocks.classes has {quoted(entry)}; write each as in '3=red'")
        return name.strip().casefold(), self._read_words(label)


def has_hue(red: float, green: float, blue: float) -> bool:
    brightest = max(red, green, blue)
    return brightest >= _LEAST_VALUE and 1 - min(red, green, blue) / brightest >= _LEAST_SATURATION


@lru_cache(maxsize=4096)
def _names_in(text: str, vocabulary: Vocabulary) -> tuple[list[str], list[str], list[str]]:
    """The colours, the shapes and the other words of a label. Longer names come first."""
    colors: list[str] = []
    shapes: list[str] = []
    others, words = [], words_of(text[:_MAX_CHARS])
    while words:
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            phrase = " ".join(words[:length])
            if _note(phrase, vocabulary.color_named, colors):
                break
            if _note(phrase, vocabulary.shape_named, shapes):
                break
        else:
            if words[0] not in _PLAIN_WORDS and not words[0].isdigit():
                others.append(words[0])
        del words[:length]
    return colors, shapes, others


def _note(phrase: str, named: Callable[[str], str], found: list[str]) -> bool:
    with suppress(InputError):
        if (name := named(phrase)) not in found:
            found.append(name)
        return True
    return False


@lru_cache(maxsize=4096)
def _nearest_color(rgb: tuple[float, float, float], vocabulary: Vocabulary) -> str:
    colored, hsv = has_hue(*rgb), _hsv(rgb)

    def distance(name: str) -> tuple[bool, float]:
        own = vocabulary.colors[name].rgb
        hue, saturation, value = (abs(a - b) for a, b in zip(_hsv(own), hsv, strict=True))
        steps = (min(hue, 1 - hue), saturation, value) if colored else (0.0, 0.0, value)
        apart = math.hypot(*(step / spread for step, spread in zip(steps, _SPREADS, strict=True)))
        return has_hue(*own) != colored, apart

    return vocabulary.color_named(min(vocabulary.colors, key=distance))


def _hsv(rgb: Iterable[float]) -> tuple[float, float, float]:
    return colorsys.rgb_to_hsv(*(max(part, 0.0) for part in rgb))
