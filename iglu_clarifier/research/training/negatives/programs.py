"""Makes negatives: alters the program, as a parser might."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from iglu_clarifier.english import in_words
from iglu_clarifier.errors import InputError
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.language.version import COLOR_SLOTS, CONTAINER_SLOTS, SHAPE_SLOTS
from iglu_clarifier.models.readers.context import ParserContext
from iglu_clarifier.research.training.negatives.judged import Judged, Way

_NUMBERS = tuple(map(str, range(1, 12)))
# Words of the language that can stand for each other, and then mean something else.
_RIVALS = [
    COLOR_SLOTS,
    (*SHAPE_SLOTS, *CONTAINER_SLOTS),
    *map(
        str.split,
        (
            "north south east west",
            "north south east west up down",
            "left right front back",
            "northeast northwest southeast southwest",
            "northern southern eastern western top bottom middle",
            "leftmost rightmost nearest farthest",
            "northeastern northwestern southeastern southwestern",
            "tallest shortest",
            "largest smallest",
            "earliest latest",
            "second third fourth",
            "above below beside around",
            "row tower",
            "column line",
            "touching avoiding",
            "near far",
            "ground floating exposed",
            "corner edge",
            "center border corners",
            "cells cm mm inches",
            "except of",
            "first last",
            "the all",
            "yes no",
            "yes cancel undo why recap help pardon",
            "count locate measure",
            "move copy",
            "undo redo",
            "clockwise anticlockwise",
            "parallel crosswise",
            "tight spaced",
            "against bridging above",
            "color shape size",
            "remove dismantle invert restore",
            "double half",
            "those the both all",
            "this that",
        ),
    ),
]


@dataclass(frozen=True)
class ProgramNegatives:
    rng: random.Random
    commands: Sequence[Judged]

    @property
    def ways(self) -> dict[Way, float]:
        return {
            self._other_word: 6,
            self._other_number: 2.5,
            self._exchanged: 1.2,
            self._shortened: 4,
            self._with_more: 1.5,
            self._other_action: 1,
        }

    @property
    def ways_of_revisions(self) -> dict[Way, float]:
        return {self._other_change: 16, self._misplaced: 12, self._unchanged: 1.5}

    def revised(self, pair: Judged) -> Judged | None:
        """The program, as the command under discussion, with a change that nobody asked for."""
        other = self._other_word(pair) if pair.program else None
        text = other and " ".join(("instead", *other.program))
        return Judged.wrong(pair.context, " ".join(pair.words), text) if text else None

    def _other_change(self, pair: Judged) -> Judged | None:
        """The right part of the command changes, to something else."""
        old = ParserContext.read(pair.context).program
        found = [
            (n, kind)
            for n, token in enumerate(pair.program)
            for kind in (*_RIVALS, _NUMBERS)
            if token in kind and pair.program.count(token) > old.count(token)
        ]
        if not found:
            return None
        at, kind = self.rng.choice(found)
        return self._with_tokens(pair, {at: self.rng.choice(kind)})

    def _misplaced(self, pair: Judged) -> Judged | None:
        """The new value goes into another part of the command."""
        old, new = ParserContext.read(pair.context).program, pair.program[1:]
        changed = [n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b]
        if len(old) != len(new) or len(changed) != 1:
            return None
        value = new[changed[0]]
        kind = next((kind for kind in (*_RIVALS, _NUMBERS) if value in kind), ())
        others = [n for n, token in enumerate(old) if token in kind and n != changed[0]]
        # Words that name no old value may well mean that other part.
        if not others or not pair.positions(_forms(old[changed[0]])):
            return None
        changes = {changed[0] + 1: old[changed[0]], self.rng.choice(others) + 1: value}
        return self._with_tokens(pair, changes)

    def _unchanged(self, pair: Judged) -> Judged | None:
        program = ("instead", *ParserContext.read(pair.context).program)
        wrong = Judged.wrong(pair.context, " ".join(pair.words), " ".join(program))
        return wrong if program[1:] and program != pair.program else None

    def _with_tokens(self, pair: Judged, changes: dict[int, str]) -> Judged | None:
        tokens = tuple(changes.get(n, token) for n, token in enumerate(pair.program))
        if tokens == pair.program or not _is_program(tokens):
            return None
        lost = {form for n in changes for form in _forms(pair.program[n])}
        said = pair.positions(tuple(lost))
        # Where the word stands several times or not at all, nobody knows which is unexplained.
        known = len(said) == len(changes)
        marks = tuple(
            (n in said) if known else None if n in said or not said else mark
            for n, mark in enumerate(pair.word_marks)
        )
        return Judged(
            pair.context,
            pair.words,
            tokens,
            False,
            marks,
            tuple(n in changes for n in range(len(tokens))),
        )

    def _other_word(self, pair: Judged) -> Judged | None:
        found = [
            (n, kind) for n, token in enumerate(pair.program) for kind in _RIVALS if token in kind
        ]
        if not found:
            return None
        weights = [0.2 if "the" in kind else 1 for _, kind in found]
        ((at, kind),) = self.rng.choices(found, weights)
        return self._with_tokens(
            pair, {at: self.rng.choice([w for w in kind if w != pair.program[at]])}
        )

    def _other_number(self, pair: Judged) -> Judged | None:
        if not (found := [n for n, token in enumerate(pair.program) if token.isdecimal()]):
            return None
        at = self.rng.choice(found)
        number = int(pair.program[at]) + self.rng.choice((-2, -1, -1, 1, 1, 2, 3))
        return self._with_tokens(pair, {at: str(max(1, number))})

    def _exchanged(self, pair: Judged) -> Judged | None:
        """Two words change roles, as the block to move and the one to put it on."""
        kind = self.rng.choice((COLOR_SLOTS, COLOR_SLOTS, _RIVALS[3], _NUMBERS))
        found = [n for n, token in enumerate(pair.program) if token in kind]
        if len(found) < 2 or {"and", "nor", "swap", "between"} & {*pair.program}:
            return None
        one, other = self.rng.sample(found, 2)
        changes = {one: pair.program[other], other: pair.program[one]}
        return self._with_tokens(pair, changes) if abs(one - other) > 1 else None

    def _shortened(self, pair: Judged) -> Judged | None:
        if (tokens := self._less(pair.program)) is None:
            return None
        lost = {form for token in {*pair.program} - {*tokens} for form in _forms(token)}
        said = pair.positions(tuple(lost - {"the", "of", "and", "at", "to"}))
        marks = tuple(n in said or None for n in range(len(pair.words)))
        return Judged(pair.context, pair.words, tokens, False, marks, (None,) * len(tokens))

    def _with_more(self, pair: Judged) -> Judged | None:
        """The program says what the words do not."""
        program, fillers = list(pair.program), self.rng.choice(_RIVALS[:1] + _RIVALS[5:9])
        after = [n + 1 for n, token in enumerate(program) if token in ("the", "all", "each")]
        if "?" in program:
            at = program.index("?")
            return self._with_tokens(
                pair, {at: self.rng.choice((*COLOR_SLOTS, "1", "2", "3", "center", "it"))}
            )
        at = self.rng.choice(after) if after and self.rng.random() < 0.6 else len(program)
        more = (
            [self.rng.choice(fillers)]
            if at < len(program)
            else [";", *self.rng.choice(self.commands).program]
        )
        tokens = (*program[:at], *more, *program[at:])
        marks = tuple(at <= n < at + len(more) for n in range(len(tokens)))
        return (
            replace(pair, program=tokens, fits=False, program_marks=marks)
            if _is_program(tokens)
            else None
        )

    def _other_action(self, pair: Judged) -> Judged | None:
        match read_program(" ".join(pair.program)):
            case s.Program(
                (s.Move(blocks) | s.Shift(blocks) | s.Do(blocks) | s.Replace(blocks),)
            ) | s.Inquiry(_, blocks):
                return Judged.wrong(pair.context, " ".join(pair.words), str(s.Remove(blocks)))
            case s.Program((s.Remove(blocks),)):
                return Judged.wrong(pair.context, " ".join(pair.words), f"move {blocks} by up")
        other = self.rng.choice(self.commands).program
        return (
            Judged.wrong(pair.context, " ".join(pair.words), " ".join(other))
            if other != pair.program
            else None
        )

    def _less(self, program: tuple[str, ...]) -> tuple[str, ...] | None:
        """Without one step, relation, rank, colour, distance or side."""
        meaning = read_program(" ".join(program))
        options: list[tuple[object, object]] = []
        for node in s.walk(meaning):
            for name in (
                "steps",
                "parts",
                "offsets",
                "strides",
                "relations",
                "qualities",
                "colors",
                "then",
            ):
                items = getattr(node, name, ())
                if len(items) > (name in ("steps", "parts", "offsets", "strides")):
                    at = self.rng.randrange(len(items))
                    options.append((node, replace(node, **{name: (*items[:at], *items[at + 1 :])})))
            for name in ("limit", "sparing", "heading", "figure", "unit_size", "spacing", "order"):
                if getattr(node, name, None) is not None and str(node).rpartition(" ")[2] != "up":
                    options.append((node, replace(node, **{name: None})))
            if isinstance(node, s.Offset) and node.strides[0][0] not in (None, 1):
                options.append((node, s.Offset(((None, node.strides[0][1]), *node.strides[1:]))))
        tokens = (
            tuple(str(s.substitute(meaning, *self.rng.choice(options))).split()) if options else ()
        )
        return tokens if _is_program(tokens) else None


def _forms(token: str) -> tuple[str, ...]:
    """The words that most often say it."""
    if token.isdecimal():
        return (token, in_words(int(token) % 1000))
    stem = token.removesuffix("ern").removesuffix("most")
    return (token, f"{token}s", stem, f"{stem}most", f"{token}most")


def _is_program(tokens: Sequence[str]) -> bool:
    try:
        read_program(" ".join(tokens))
    except InputError:
        return False
    return True
