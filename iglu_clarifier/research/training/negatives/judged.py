"""An example for the verifier."""

from __future__ import annotations

import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

# Whether a word is unexplained. None where nobody knows.
Marks = tuple[bool | None, ...]


@dataclass(frozen=True)
class Judged:
    """Words and a program, and whether the one says what the other does."""

    context: str
    words: tuple[str, ...]
    program: tuple[str, ...]
    fits: bool
    word_marks: Marks
    # Which of the program's words the text gives no ground for.
    program_marks: Marks

    @classmethod
    def right(cls, context: str, text: str, program: str) -> Judged:
        words, tokens = tuple(text.lower().split()), tuple(program.split())
        # What a `?` or a `do` passes over is not known.
        mark = None if {"?", "do", "unknown", "later", "either"} & {*tokens} else False
        return cls(context, words, tokens, True, (mark,) * len(words), (False,) * len(tokens))

    @classmethod
    def wrong(cls, context: str, text: str, program: str) -> Judged:
        """For reasons that are not known."""
        words, tokens = tuple(text.lower().split()), tuple(program.split())
        return cls(context, words, tokens, False, (None,) * len(words), (None,) * len(tokens))

    def spliced(self, start: int, end: int, text: str, harmful: bool = True) -> Judged:
        new = text.lower().split()
        before = list(self.words[:start])
        if new and before and end == len(self.words) == start:
            before[-1] = before[-1].rstrip(".?!") + (new.pop(0) if new[0] in ",.?" else "")
        marks = (*self.word_marks[:start], *[harmful] * len(new), *self.word_marks[end:])
        words = (*before, *new, *self.words[end:])
        return replace(self, words=words, word_marks=marks, fits=self.fits and not harmful)

    def positions(self, among: Sequence[str]) -> list[int]:
        return [n for n, word in enumerate(self.words) if word.strip(string.punctuation) in among]


# It gives None where it does not apply.
Way = Callable[[Judged], Judged | None]
