"""Names the colour of what a camera shows, or says that it does not know."""

from __future__ import annotations

import colorsys
import math
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

import cv2
import numpy as np

from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.formats.text import parse_yaml
from iglu_clarifier.scene.transforms import Array
from iglu_clarifier.scene.vocabulary import UNKNOWN, Vocabulary, built_in

# A table that is less saturated than the first is grey, and so shows the white balance. Up to the
# second it may be grey in tinted light, or pale wood, and a name must not depend on which.
_GREY, _BEIGE = 0.17, 0.28
_MOST_GAIN = 1.6
# In `difference`: a colour is its nearest example's within the first, if the next is further by
# the second factor.
ALIKE, _CLEARLY = 0.16, 1.3
# Degrees of hue from an example, unless either has less saturation or value than this.
_HUES, _DULL = 15, 0.3
_DARK, _OF_BRIGHTNESS = 30.0, 0.12


def shade_free_image(rgb: Array) -> Array:
    """Colours from 0 to 255 as points that light and shade move little. The last is brightness."""
    parts = [part + np.float32(_DARK / 3) for part in cv2.split(rgb.astype(np.float32))]
    total = parts[0] + parts[1] + parts[2]
    return np.asarray(
        cv2.merge([*(part / total for part in parts), _OF_BRIGHTNESS * np.log(total)])
    )


def shade_free(rgb: Array) -> Array:
    return np.asarray(shade_free_image(rgb.reshape(1, -1, 3)).reshape(*rgb.shape[:-1], 4))


def difference(one: Array, other: Array) -> float:
    return math.dist(shade_free(one), shade_free(other))


class Palette:
    """`examples` are such as "red=140 25 40", as they looked on a table of `table_color`."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        examples: Iterable[str] = (),
        table_color: Sequence[float] = (),
    ) -> None:
        self._examples = [_example(text, vocabulary) for text in examples if text.strip()]
        self._boxes = {} if self._examples else _boxes()
        own = {n: c for n, c in vocabulary.colors.items() if c != built_in().colors.get(n)}
        if not self._examples:
            self._examples = [
                (n, 220 * np.array(c.rgb)) for n, c in own.items() if n not in self._boxes
            ]
        self._table = (
            np.array(table_color, float) if len(table_color) == 3 and all(table_color) else None
        )
        self._gains = [np.ones(3)]

    def balance(self, table_color: Array) -> None:
        """Take out the light's colour, by how the table looks now."""
        seen = np.maximum(table_color, 1.0)
        tint, grey = 1 - seen.min() / seen.max(), np.full(3, seen.max())
        if self._table is not None:
            usual = [self._table]
        else:
            usual = [grey] * bool(tint < _BEIGE) + [seen] * bool(tint > _GREY)
        self._gains = [np.clip(each / seen, 1 / _MOST_GAIN, _MOST_GAIN) for each in usual]

    def name(self, rgb: Array) -> str:
        names = {self._name(np.clip(rgb * gains, 0, 255)) for gains in self._gains} - {UNKNOWN}
        return names.pop() if len(names) == 1 else UNKNOWN

    def _name(self, rgb: Array) -> str:
        ranked = sorted((difference(rgb, example), name) for name, example in self._examples)
        if ranked and ranked[0][0] < (ALIKE / 2 if self._boxes else ALIKE):
            (least, name), *rest = ranked
            if not any(n == name and _is_same_hue(rgb, each) for n, each in self._examples):
                return self._boxed(rgb)
            rival = next((apart for apart, other in rest if other != name), math.inf)
            return name if rival > _CLEARLY * least else UNKNOWN
        return self._boxed(rgb)

    def _boxed(self, rgb: Array) -> str:
        hue, saturation, value = colorsys.rgb_to_hsv(*(rgb / 255))
        for name, boxes in self._boxes.items():
            for low, high, *limits in boxes:
                fits = limits[0] <= saturation <= limits[1] and limits[2] <= value <= limits[3]
                if fits and (360 * hue - low) % 360 <= high - low:
                    return name
        return UNKNOWN


def _is_same_hue(one: Array, other: Array) -> bool:
    (a, *vivid_a), (b, *vivid_b) = (colorsys.rgb_to_hsv(*(rgb / 255)) for rgb in (one, other))
    return min(*vivid_a, *vivid_b) < _DULL or 360 * abs(math.remainder(a - b, 1)) < _HUES


@cache
def _boxes() -> dict[str, list[list[float]]]:
    return dict(parse_yaml(files(__package__).joinpath("colors.yaml").read_text("utf-8")))


def _example(text: str, vocabulary: Vocabulary) -> tuple[str, Array]:
    name, _, numbers = text.partition("=")
    if len(parts := numbers.split()) != 3 or not all(p.isdecimal() and int(p) < 256 for p in parts):
        raise InputError(f"colors has {quoted(text)}; write it as in 'red=140 25 40'")
    return vocabulary.color_named(name), np.array(parts, float)
