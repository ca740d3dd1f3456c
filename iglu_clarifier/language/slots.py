"""Names reach the parser as slots, so that a new colour or thing needs no training.

Each name in an utterance is swapped for one that the parser knows, and back again in its programs.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from iglu_clarifier.language import version
from iglu_clarifier.language.numbers import in_digits
from iglu_clarifier.scene.vocabulary import BLOCK, CUBE, Vocabulary

_WORD = re.compile(r"[^\W_]+(?:['\N{RIGHT SINGLE QUOTATION MARK}][^\W_]+)?")
_LONGEST_NAME = 4


class _Name(NamedTuple):
    start: int
    end: int
    phrase: str
    plural: bool
    # As a program has it: the entry's own name or, if it fits several, the phrase.
    word: str
    slots: tuple[str, ...]


@dataclass(frozen=True)
class Slotted:
    """An utterance as the parser reads it."""

    text: str
    # By slot, the word that it stands for in a program.
    words: dict[str, str] = field(default_factory=dict)

    def restore(self, program: str) -> str:
        return " ".join(self.words.get(word, word) for word in program.split())


def fill_slots(
    text: str,
    vocabulary: Vocabulary,
    present: Collection[str] = (CUBE,),
    language: int = version.LANGUAGE,
) -> Slotted:
    """`present` has the colours and shapes of the scene. A loose name counts only for those."""
    text, known = in_digits(text), version.slots_of(language)
    names = list(_names(text, vocabulary, present))
    only_cubes = not any(
        each in vocabulary.things and vocabulary.things[each].block
        for each in present
        if each != CUBE
    )
    slot_of = {name.word: name.phrase for name in names if name.phrase in known}
    if language >= version.SITUATED and not only_cubes and all(name.word != CUBE for name in names):
        # Among other shapes "the red block" names a thing, and "the red one" does not.
        names = sorted([*names, *_blocks_after_colors(text, names)])
        slot_of |= {name.word: CUBE for name in names if name.word == BLOCK}
    pieces, done = [], 0
    for name in names:
        own = (slot for slot in name.slots if name.word in vocabulary.things_called(slot))
        unused = (
            slot
            for slot in (name.word, *own, *name.slots[::-1])
            if slot in known and slot not in slot_of.values()
        )
        slot = slot_of.setdefault(name.word, next(unused, name.phrase))
        if name.word == CUBE and only_cubes:
            # There it is one more word for a block, as in all of IGLU.
            slot = "block" if name.phrase == CUBE else name.phrase
        if slot != name.phrase and (name.phrase not in known or slot == "block"):
            pieces += [text[done : name.start], slot + "s" * (name.plural and slot[-1] != "s")]
            done = name.end
    words = {slot: word.replace(" ", "_") for word, slot in slot_of.items()}
    return Slotted("".join(pieces) + text[done:], words)


def _blocks_after_colors(text: str, names: list[_Name]) -> Iterator[_Name]:
    for name in names:
        following = _WORD.match(text, name.end + 1)
        if name.slots == version.COLOR_SLOTS and following and following[0].lower() == BLOCK:
            yield _Name(*following.span(), BLOCK, False, BLOCK, ())


def _names(text: str, vocabulary: Vocabulary, present: Collection[str]) -> Iterator[_Name]:
    """The longest names, from left to right."""
    words, at = list(_WORD.finditer(text)), 0
    last: _Name | None = None
    while at < len(words):
        for length in range(min(_LONGEST_NAME, len(words) - at), 0, -1):
            start, end = words[at].start(), words[at + length - 1].end()
            if name := _name(text[start:end], start, vocabulary, present):
                # In "red wooden block", the wood is no second colour.
                follows_color = last and last.slots == name.slots and text[last.end : start] == " "
                if not (follows_color and name.word == "wood"):
                    yield (last := name)
                break
        at += length


def _name(said: str, start: int, vocabulary: Vocabulary, present: Collection[str]) -> _Name | None:
    plain = " ".join(said.casefold().replace("-", " ").split())
    sections = (
        (vocabulary.spoken_colors, vocabulary.colors),
        (vocabulary.spoken_things, vocabulary.things),
        (vocabulary.spoken_figures, vocabulary.figures),
    )
    singulars = (plain.removesuffix("s"), plain.removesuffix("es")) if len(plain) > 3 else ()
    for phrase in (plain, *singulars):
        fitting = [
            name
            for spoken, entries in sections
            for name in spoken.get(phrase, ())
            if phrase not in entries[name].loosely or name in present or phrase in version.SLOTS
        ]
        if fitting:
            word = fitting[0] if len(fitting) == 1 else phrase
            slots = _slots_for(fitting[0], vocabulary)
            return _Name(start, start + len(said), phrase, phrase != plain, word, slots)
    return None


def _slots_for(name: str, vocabulary: Vocabulary) -> tuple[str, ...]:
    """Those that are spoken of in the same ways. The last are the first to be taken."""
    if name in vocabulary.colors:
        return version.COLOR_SLOTS
    if name not in vocabulary.things:
        return version.FIGURE_SLOTS
    thing, shapes = vocabulary.things[name], version.SHAPE_SLOTS[1:]
    if thing.holds:
        return (*shapes, *version.CONTAINER_SLOTS[::-1])
    return shapes if thing.movable else (*shapes, *version.SURFACE_SLOTS)
