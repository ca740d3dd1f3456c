"""Permuted colours and a mirrored compass. IGLU's start scenes have no orange; a robot's will."""

from __future__ import annotations

import random
import re
from collections.abc import Mapping

from iglu_clarifier.english import in_words
from iglu_clarifier.language.version import COLOR_SLOTS, CONTAINER_SLOTS, SHAPE_SLOTS
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.vocabulary import COLORS

_COLOR_WORD = re.compile(rf"\b({'|'.join(COLORS)})(?=s?\b)", re.IGNORECASE)
# Other names and run-together words, which a swap would leave pointing at the old colour.
_HIDDEN_COLOR = re.compile(
    rf"violet|pink|lilac|magenta|gold|teal|cyan|brown|lime|\B({'|'.join(COLORS[:-1])})"
    rf"|({'|'.join(COLORS)})(?!s?\b)",
    re.IGNORECASE,
)
_SLOT_WORD = re.compile(
    rf"\b({'|'.join((*COLOR_SLOTS, *SHAPE_SLOTS, *CONTAINER_SLOTS))})(?=s?\b)", re.IGNORECASE
)
_SIX_COLORS, _OTHER_THINGS, _OTHER_NUMBER = 0.5, 0.4, 0.3
_DIGITS = {in_words(number): str(number) for number in range(2, 10)}
_NUMBER_WORD = re.compile(rf"(?<![\w.])(?:{'|'.join(_DIGITS)}|[2-9])(?!\w|\.\d)", re.IGNORECASE)
_HAND_WORD = re.compile(r"\b(?:left|right)(?=most\b|\b)", re.IGNORECASE)
_COMPASS_WORD = re.compile(r"north|south|(?:\b|(?<=north)|(?<=south))(?:east|west)", re.IGNORECASE)


def random_palette(rng: random.Random, *texts: str) -> dict[str, str]:
    """A permutation of the colours, or the identity where `texts` could not follow one."""
    if any(_HIDDEN_COLOR.search(text) for text in texts):
        return dict(zip(COLORS, COLORS, strict=True))
    return dict(zip(COLORS, rng.sample(COLORS, len(COLORS)), strict=True))


def recolor_text(text: str, palette: Mapping[str, str]) -> str:
    def swap(match: re.Match[str]) -> str:
        color = palette[match[0].lower()]
        return color.capitalize() if match[0][0].isupper() else color

    return _COLOR_WORD.sub(swap, text)


def recolor_scene(scene: Scene, palette: Mapping[str, str]) -> Scene:
    return scene.with_blocks(Block(*block.cell, palette[block.color]) for block in scene.blocks)


def _permute_slots(text: str, program: str, rng: random.Random) -> tuple[str, str]:
    """Other names of the same kinds throughout, where the text has all of the program's."""
    swaps: dict[str, str] = {}
    said, meant = _words(_SLOT_WORD, text), set(program.split())
    colors = (
        COLORS if said.isdisjoint(COLOR_SLOTS[6:]) and rng.random() < _SIX_COLORS else COLOR_SLOTS
    )
    for kind in (colors, SHAPE_SLOTS, CONTAINER_SLOTS):
        used = meant.intersection(kind)
        # A word that the program lacks may have another sense, as in "a pyramid of blocks".
        plain = (
            not _HIDDEN_COLOR.search(_SLOT_WORD.sub("", text))
            if kind is colors
            else said.intersection(kind) == used and "figure" not in meant
        )
        if used <= said and plain and (kind is colors or rng.random() < _OTHER_THINGS):
            swaps |= dict(zip(kind, rng.sample(kind, len(kind)), strict=True))
    text, program = (
        _SLOT_WORD.sub(lambda match: swaps.get(match[0].lower(), match[0]), original)
        for original in (text, program)
    )
    return text, program


def _other_number(text: str, program: str, rng: random.Random) -> tuple[str, str]:
    """With one number changed, if both have it just once and no other that could be its sum."""
    said, meant = _NUMBER_WORD.findall(text), _NUMBER_WORD.findall(program)
    if len(said) != 1 or meant != [_DIGITS.get(said[0].lower(), said[0])]:
        return text, program
    new = rng.choice(list(_DIGITS))
    spelled = _DIGITS[new] if said[0].isdecimal() else new
    return _NUMBER_WORD.sub(spelled, text), _NUMBER_WORD.sub(_DIGITS[new], program)


def _other_hand(text: str, program: str) -> tuple[str, str]:
    """Left for right, unless the text has either in another sense, as in "right on top"."""
    said, meant = (sorted(_HAND_WORD.findall(each.lower())) for each in (text, program))
    if said != meant:
        return text, program
    text, program = (
        _HAND_WORD.sub(lambda match: "left" if match[0].lower() == "right" else "right", original)
        for original in (text, program)
    )
    return text, program


def vary_meaning(text: str, program: str, rng: random.Random) -> tuple[str, str]:
    """The pair with other names, numbers and directions, where the text can follow."""
    text, program = _permute_slots(text, program, rng)
    if rng.random() < _OTHER_NUMBER:
        text, program = _other_number(text, program, rng)
    if rng.random() < 0.5:
        text, program = _other_hand(text, program)
    if _words(_COMPASS_WORD, program) <= _words(_COMPASS_WORD, text):
        swaps: dict[str, str] = {}
        for one, other in (("north", "south"), ("east", "west")):
            if rng.random() < 0.5:
                swaps |= {one: other, other: one}
        text, program = (
            _COMPASS_WORD.sub(lambda match: swaps.get(match[0].lower(), match[0]), original)
            for original in (text, program)
        )
    return text, program


def _words(pattern: re.Pattern[str], text: str) -> set[str]:
    return {match[0].lower() for match in pattern.finditer(text)}
