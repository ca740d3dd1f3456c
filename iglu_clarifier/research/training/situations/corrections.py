"""Corrections of a command, each made by changing its program and saying so."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from iglu_clarifier.dialogue.editing.parts import with_parts
from iglu_clarifier.english import in_words
from iglu_clarifier.errors import InputError
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.language.version import COLOR_SLOTS
from iglu_clarifier.research.training.synthetic.grammar import expand
from iglu_clarifier.research.training.synthetic.mix import as_written

# The words, and the revised program. None where the command has nothing of that kind to change.
Correction = tuple[str, object] | None

_COLORS = COLOR_SLOTS[:12]
_WAYS = ("left", "right", "north", "south", "east", "west", "front", "back")
_RANKS = ("leftmost", "rightmost", "top", "bottom", "nearest", "farthest", "middle")
_KINDS = (
    _WAYS[:2],
    _WAYS[2:6],
    ("northeast", "northwest", "southeast", "southwest"),
    ("cube", "prism", "cylinder", "plank"),
    ("bowl", "cup", "tray"),
    ("tower", "row"),
    ("cm", "mm", "inches"),
)
_ORDINALS = ("first", "second", "third", "fourth")
_COMPARATIVES = {
    "tower": ("higher", "lower"),
    "row": ("longer", "shorter"),
    "cells": ("further", "less_far"),
}


@dataclass(frozen=True)
class Corrector:
    program: s.Program
    rng: Random

    def any(self) -> Correction:
        ways: dict[Callable[[], Correction], float] = {
            self._color: 3,
            self._value: 3,
            self._number: 1.5,
            self.by_some: 6,
            self._rank: 2,
            self._other_way: 2,
            self._backwards: 4,
            self._fewer_steps: 4,
            self._relation: 2.5,
            self._action: 3,
            self._objects: 2.5,
            self._reopened: 1.2,
        }
        return self.worded(self.rng.choices(list(ways), list(ways.values()))[0]())

    def worded(self, found: Correction) -> Correction:
        """As a whole utterance, if it changes anything and gives a valid program."""
        if found is None or str(found[1]) == str(self.program):
            return None
        with suppress(InputError):
            text = f"{expand('objection', self.rng)[0]} {found[0]} {expand('tail', self.rng)[0]}"
            return as_written(text, self.rng), read_program(str(found[1]))
        return None

    def by_fragment(self, answer: s.Answer) -> s.Program | None:
        """The command with the fragment in it, if it has one step that plainly takes it."""
        step, words = self._only_step, self._words
        if step is None or answer.was or "opposite" in str(answer).split():
            return None
        pick = answer.pick if isinstance(answer.pick, s.Select) else None
        takes = (
            (not answer.color or isinstance(step, s.Place | s.Replace))
            and (not answer.size or isinstance(step, s.Place | s.Shift))
            and (not answer.location or isinstance(step, s.Place | s.Move | s.Copy | s.Gather))
            and (not answer.heading or (len({*words} & {*_WAYS}) == 1 and "corner" not in words))
            and not (pick and pick.colors and isinstance(step, s.Place) and step.size == (1,))
        )
        changed = with_parts(step, answer) if takes else None
        return s.substitute(self.program, step, changed) if changed not in (None, step) else None

    def misheard(self) -> object:
        """The command with one value wrong."""
        found = self.rng.choice((self._color, self._color, self._value, self._number))()
        return found and found[1]

    @property
    def _words(self) -> list[str]:
        return str(self.program).split()

    @property
    def _only_step(self) -> s.Step | None:
        return self.program.actions[0] if len(self.program.actions) == 1 else None

    def _say(self, rule: str, old: object = "", new: object = "") -> str:
        def spoken(value: object) -> str:
            if str(value).isdecimal() and self.rng.random() < 0.7:
                return in_words(int(str(value)))
            return str(value).removesuffix("most")

        return expand(rule, self.rng)[0].replace("OLD", spoken(old)).replace("NEW", spoken(new))

    def _with(self, old: str, new: object) -> str:
        return " ".join(str(new) if word == old else word for word in self._words)

    def _with_step(self, new: object) -> s.Program:
        return s.substitute(self.program, self._only_step, new)

    def _once(self, wanted: Callable[[str], bool]) -> str | None:
        """One of the words that occur just once."""
        words = self._words
        found = [word for word in words if wanted(word) and words.count(word) == 1]
        return self.rng.choice(found) if found and "face" not in words else None

    def _swapped(self, rule: str, kind: tuple[str, ...], old: str | None) -> Correction:
        others = [word for word in kind if word not in self._words]
        if old is None or not others:
            return None
        new = self.rng.choice(others)
        return self._say(rule, old, new), self._with(old, new)

    def _color(self) -> Correction:
        present = [word for word in self._words if word in _COLORS]
        return self._swapped("other_color", _COLORS, self.rng.choice(present) if present else None)

    def _value(self) -> Correction:
        old = self._once(lambda word: any(word in kind for kind in _KINDS))
        return self._swapped("other_value", next((k for k in _KINDS if old in k), ()), old)

    def _number(self) -> Correction:
        return self._swapped("other_value", tuple("12345678"), self._once(str.isdecimal))

    def _rank(self) -> Correction:
        ranks = [word for word in self._words if word in _RANKS]
        return self._swapped("other_rank", _RANKS, ranks[0] if len(ranks) == 1 else None)

    def by_some(self) -> Correction:
        numbers = [word for word in self._words if word.isdecimal() and word != "1"]
        if len(numbers) != 1 or not isinstance(self._only_step, s.Place | s.Shift):
            return None
        at, old = self._words.index(numbers[0]), int(numbers[0])
        before, after = self._words[at - 1], (*self._words, "")[at + 1]
        if before not in ("place", "tower", "row") and after != "cells":
            return None
        more, fewer = _COMPARATIVES.get(after if after == "cells" else before, ("more", "fewer"))
        if after != "cells" and self.rng.random() < 0.3:
            more, fewer = "more", "fewer"
        by = self.rng.choice((1, 1, 1, 2, 2, 3))
        rule, new = self.rng.choice(
            (*[(more, old + by), (fewer, old - by)] * 4, ("doubled", 2 * old))
        )
        return (self._say(rule, new=by), self._with(numbers[0], new)) if 0 < new < 20 else None

    def _other_way(self) -> Correction:
        ways = [word for word in self._words if word in _WAYS]
        if len(ways) != 1 or {"face", "corner"} & {*self._words}:
            return None
        return self._say("other_way"), self._with(ways[0], _WAYS[_WAYS.index(ways[0]) ^ 1])

    def _backwards(self) -> Correction:
        match self._only_step:
            case s.Move(s.Blocks((s.Select("the") as one,)), s.Side(offsets, s.Blocks((other,)))):
                if not (isinstance(other, s.Select) and one.colors and other.colors):
                    return None
                text = self._say("backwards", one.colors[0], other.colors[0])
                if str(offsets[0]) != "up" and other.colors[0] in text:
                    return None
                step = s.Move(s.Blocks((other,)), s.Side(offsets, s.Blocks((one,))))
                return text, self._with_step(step)
        return None

    def _fewer_steps(self) -> Correction:
        steps = self.program.steps
        if not 1 < len(steps) == len(self.program.actions) <= len(_ORDINALS):
            return None
        at = self.rng.randrange(len(steps))
        rest = s.Program((*steps[:at], *steps[at + 1 :]))
        own = [w for w in str(steps[at]).split() if w in _COLORS and w not in str(rest).split()]
        name = self.rng.choice((*own[:1] * 3, _ORDINALS[at], *["last"] * (at == len(steps) - 1)))
        keeps = self.rng.random() < 0.3
        left = s.Program((steps[at],)) if keeps else rest
        if any(isinstance(node, s.Pronoun | s.Again | s.Repeat) for node in s.walk(left.steps[0])):
            return None
        return self._say("kept_only" if keeps else "dropped", name, name), left

    def _relation(self) -> Correction:
        step = self._only_step
        place = getattr(step, "location", None)
        if not isinstance(place, s.Side | s.Nearby) or not isinstance(place.reference, s.Blocks):
            return None
        was = str(place).removesuffix(str(place.reference)).strip()
        if was not in ("above", "beside", *(f"{way} of" for way in _WAYS)):
            return None
        if was != "above" and self.rng.random() < 0.15:
            wording, where = self._say("touching"), f"against {was.removeprefix('beside')}"
        else:
            wording, where = expand("related", self.rng)
            spoken = {"above": "on", "beside": "next to", "back of": "behind"}.get(was, was)
            wording = f"{self._say('not_there', spoken)} {wording}"
        new = f"{where.removesuffix('it')} {place.reference}"
        return wording, " ".join(str(s.substitute(self.program, place, new)).split())

    def _action(self) -> Correction:
        match self._only_step:
            case s.Remove(blocks):
                wording, where = expand("keep_it", self.rng)
                closed = f"( {blocks} )" if len(str(blocks).split()) > 4 else blocks
                to = "" if where.startswith("by ") else "to "
                return wording, self._with_step(f"move {closed} {to}{where}")
            case s.Move(blocks, location) if self.rng.random() < 0.2:
                return self._say("copy_it"), self._with_step(s.Copy(blocks, location))
            case s.Move(blocks) | s.Shift(blocks) if self.rng.random() < 0.3:
                return self._say("lose_it"), self._with_step(s.Remove(blocks))
            case s.Place(None, (1,), color, location) if color in _COLORS:
                there = s.Blocks((s.Select("the", colors=(color,)),))
                moved = self._with_step(s.Move(there, location))
                return (self._say("move_it", color), moved) if self.rng.random() < 0.3 else None
        return None

    def _objects(self) -> Correction:
        named = [node for node in s.walk(self._only_step) if isinstance(node, s.Select)]
        plain = [each for each in named if each.colors and not each.relations]
        if not plain:
            return None
        old = self.rng.choice([each for each in plain if each.namely] or plain)
        bare, color = replace(old, qualities=(), namely=None), old.colors[0]
        is_taken = isinstance(self._only_step, s.Remove | s.Move) and old is named[0]
        if old.quantifier == "all" and is_taken:
            wording, spared = expand("sparing_one", self.rng)
            return wording, s.substitute(self.program, old, f"{old} except {spared}")
        if old.quantifier != "the":
            return None
        if is_taken and self.rng.random() < 0.25:
            everyone = replace(bare, quantifier="all")
            return self._say("all_of_them", color), s.substitute(self.program, old, everyone)
        is_clear = len(named) == 1 or old.namely or (old.qualities and self.rng.random() < 0.7)
        rule = "another" if is_clear or self.rng.random() < 0.2 else "another_of"
        other = replace(bare, qualities=(s.Quality("other"),))
        return self._say(rule, color), s.substitute(self.program, old, other)

    def _reopened(self) -> Correction:
        step, rule = self._only_step, self.rng.choice(("color", "number", "place"))
        if rule == "place" and isinstance(step, s.Place | s.Move):
            return self._say("wrong_place"), self._with_step(replace(step, location=s.At(None)))
        if not isinstance(step, s.Place) or step.color not in _COLORS or step.then:
            return None
        if rule == "color":
            opened = replace(step, color=s.OPEN)
            return self._say("wrong_color", step.color), self._with_step(opened)
        opened = replace(step, size=s.OPEN)
        return (self._say("wrong_number"), self._with_step(opened)) if step.size != (1,) else None
