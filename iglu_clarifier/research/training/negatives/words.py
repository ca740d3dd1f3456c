"""Makes negatives: alters the words, so that they say more than the program, or something else."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from iglu_clarifier.language.version import COLOR_SLOTS
from iglu_clarifier.research.training.negatives.judged import Judged, Way
from iglu_clarifier.research.training.synthetic.grammar import expand

_VERBS = (
    "remove put place move add stack build take destroy break delete set make slide push".split()
)
_NOUNS = "block blocks one ones cube cubes piece tower stack column row".split()
_TURNS = [
    "not",
    "never",
    "except",
    "or",
    "not the",
    "but not",
    "without",
    "unless",
    "twice",
    "each",
]
_TURNS += ["half", "other", "instead of", "if", "before", "almost", "opposite", "double", "[unk]"]


@dataclass(frozen=True)
class WordNegatives:
    rng: random.Random
    commands: Sequence[Judged]
    non_commands: Sequence[str]

    @property
    def ways(self) -> dict[Way, float]:
        return {
            self._framed: 3,
            self._other_verb: 1.5,
            self._other_noun: 1.5,
            self._qualified: 1.5,
            self._turned: 1.2,
            self._interrupted: 1.5,
            self._longer: 1.2,
            self._unrelated: 0.8,
        }

    def padded(self, pair: Judged) -> Judged:
        """With words that change nothing."""
        at = self.rng.choice((0, len(pair.words)))
        return pair.spliced(
            at, at, self._draw("harmless_after" if at else "harmless_before"), False
        )

    def joined(self, pair: Judged) -> Judged:
        """Two commands, and both programs."""
        other, end = self.rng.choice(self.commands), len(pair.words)
        both = pair.spliced(end, end, f"{self._link()} {' '.join(other.words)}", harmful=False)
        tokens = (*pair.program, ";", *other.program)
        return replace(both, program=tokens, program_marks=(False,) * len(tokens))

    def _draw(self, pool: str) -> str:
        return expand(pool, self.rng)[0]

    def _link(self) -> str:
        return self.rng.choice((".", ". then", ", then", "and", "and then", ". next,", ". also"))

    def _framed(self, pair: Judged) -> Judged | None:
        at = self.rng.choice((0, len(pair.words)))
        return pair.spliced(at, at, self._draw("spoiler_after" if at else "spoiler_before"))

    def _other_verb(self, pair: Judged) -> Judged | None:
        if not (found := pair.positions(_VERBS)) or found[0] > 2 or ";" in pair.program:
            return None
        verb = "[unk]" if self.rng.random() < 0.1 else self._draw("unknown_verb")
        changed = pair.spliced(found[0], found[0] + 1, verb)
        if pair.program[0] == "remove" and self.rng.random() < 0.4:
            # The program owns up to it, so it fits, and the word is still to be named.
            return replace(changed, program=("do", *pair.program[1:]), fits=True)
        return changed

    def _other_noun(self, pair: Judged) -> Judged | None:
        found = [n for n in pair.positions(_NOUNS) if n and pair.words[n - 1] in COLOR_SLOTS]
        if not found:
            return None
        at = self.rng.choice(found)
        changed = pair.spliced(at, at + 1, self._draw("unknown_noun"))
        color = pair.words[at - 1]
        if (
            pair.program[-2:] == ("the", color)
            and pair.program.count(color) == 1
            and self.rng.random() < 0.5
        ):
            marks = (*changed.word_marks[: at - 1], None, *changed.word_marks[at:])
            tokens = (*pair.program[:-2], "?")
            return replace(
                changed,
                program=tokens,
                fits=True,
                word_marks=marks,
                program_marks=pair.program_marks[:-1],
            )
        return changed

    def _qualified(self, pair: Judged) -> Judged | None:
        if (found := pair.positions(COLOR_SLOTS)) and self.rng.random() < 0.6:
            at = self.rng.choice(found)
            return pair.spliced(at, at, self._draw("unknown_modifier"))
        return pair.spliced(len(pair.words), len(pair.words), self._draw("unknown_manner"))

    def _turned(self, pair: Judged) -> Judged | None:
        """One small word that changes everything."""
        if not (found := pair.positions((*COLOR_SLOTS, "on", "the", "north", "left", "east"))):
            return None
        at, word = self.rng.choice(found), self.rng.choice(_TURNS)
        if word == "or":
            return (
                pair.spliced(at, at, f"{self.rng.choice(COLOR_SLOTS)} or")
                if pair.words[at] in COLOR_SLOTS
                else None
            )
        meaningful = pair.words[at] not in ("on", "the")
        return pair.spliced(at, at + (word == "[unk]" and meaningful), word)

    def _interrupted(self, pair: Judged) -> Judged | None:
        """With a stretch of what people say about other things."""
        if not self.non_commands:
            return None
        words, length = self.rng.choice(self.non_commands).split(), self.rng.randint(2, 7)
        start = self.rng.randint(0, max(0, len(words) - length))
        at = self.rng.choice((0, len(pair.words), self.rng.randint(0, len(pair.words))))
        return pair.spliced(at, at, " ".join(words[start : start + length])) if words[2:] else None

    def _longer(self, pair: Judged) -> Judged | None:
        """The program lacks a step."""
        other, end = " ".join(self.rng.choice(self.commands).words), len(pair.words)
        if self.rng.random() < 0.25:
            return pair.spliced(0, 0, other)
        return pair.spliced(end, end, f"{self._link()} {other}")

    def _unrelated(self, pair: Judged) -> Judged | None:
        text = self.rng.choice(self.non_commands) if self.non_commands else self._draw("no_command")
        return Judged.wrong(pair.context, text, " ".join(pair.program))
