"""A question as a value. Its category, its markers and the reading of its answer derive from it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from iglu_clarifier.dialogue.holes import Filling
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.tree import holds
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.planning.gap import Category, Cause, Gap
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.scene.grid import Cell
from iglu_clarifier.scene.objects import Block

# What a reader is told of a question. Any other cause goes by the kind of answer that it asks for.
_KIND_OF_CAUSE = {
    Cause.ANGLE: "angle",
    Cause.POSITION: "position",
    Cause.SIDE: "side",
    Cause.HEADING: "heading",
    Cause.VIEWPOINT: "viewpoint",
    Cause.SEVERAL: "several",
    Cause.ANCHOR: "anchor",
    Cause.TOO_FEW: "few",
    Cause.SHORT: "short",
    Cause.OCCUPIED: "occupied",
    Cause.UNSUPPORTED: "unsupported",
    Cause.LOAD_BEARING: "load",
}
_KIND_OF_ANSWER = {"color": "color", "number": "number", "which": "missing"}
# From this share of a question's words, and in their order, words are its echo.
_ECHO = 0.6
_HERE = "<here>"


class Kind(Enum):
    GAP = auto()
    READ_BACK = auto()
    # What should be different, after a "no".
    CHANGE = auto()
    # The generator's own. Its answer is read together with the command.
    GENERATED = auto()
    # Whether a hidden object has been taken away.
    HIDDEN = auto()
    REPHRASE = auto()
    # Its answer is a new command, so nothing stays open.
    AFRESH = auto()


@dataclass(frozen=True)
class Choice:
    """An answer that is offered. Sent back as it stands, it needs no model."""

    text: str
    meaning: Filling | s.Signal
    objects: tuple[Block, ...] = ()
    synonyms: tuple[str, ...] = ()
    # What it led to when it was tried, if that was a plan.
    plan: Plan | None = field(default=None, compare=False)


YES_OR_NO = (Choice("yes", s.YES), Choice("no", s.NO))


@dataclass(frozen=True)
class Question:
    kind: Kind
    text: str
    category: Category = "other"
    subject: Gap | Plan | None = None
    choices: tuple[Choice, ...] = ()
    # The end of `text`, where that puts the first choice to the person, so that "yes" takes it.
    suggestion: str = ""

    @property
    def gap(self) -> Gap | None:
        return self.subject if isinstance(self.subject, Gap) else None

    @property
    def proposal(self) -> Plan | None:
        return self.subject if isinstance(self.subject, Plan) else None

    @property
    def takes_yes(self) -> bool:
        return bool(self.suggestion) or self.kind in (Kind.READ_BACK, Kind.HIDDEN)

    @property
    def context(self) -> str:
        """Its kind, as a reader is told it."""
        if self.kind in (Kind.READ_BACK, Kind.CHANGE):
            return "confirm"
        return kind_of(self.gap) if self.gap else ""

    @property
    def topic(self) -> object:
        """Equal for two questions that ask the same."""
        return topic_of(self.gap) if self.gap else (self.kind, self.category, self.subject)

    @property
    def cells(self) -> tuple[Cell, ...]:
        spots = (spot for unit in self.gap.units for spot in unit) if self.gap else ()
        return tuple((round(x), round(y), round(z)) for x, y, z in spots)

    def without_suggestion(self) -> Question:
        """What remains of it after a "no"."""
        if not self.suggestion:
            return self
        text = self.text.removesuffix(self.suggestion)
        return replace(self, text=text, choices=self.choices[1:], suggestion="")

    def choice(self, answer: str) -> Choice | None:
        """The one that these very words are."""
        said = _bare(answer)
        return next((c for c in self.choices if said in map(_bare, (c.text, *c.synonyms))), None)

    def is_echoed_by(self, text: str) -> bool:
        heard, spoken = words_of(text), words_of(self.text)
        within = f" {' '.join(heard)} " in f" {' '.join(spoken)} "
        sentences = [words for part in re.split("[.?]", self.text) if (words := words_of(part))]
        # The suggestion alone, unless it is asked, is the person's answer.
        is_no_answer = bool(self.suggestion) and (
            text.endswith("?") or len(heard) > len(sentences[-1])
        )
        # One of its sentences would pass for a command, or for a yes.
        is_part = heard in sentences or (within and heard[-2:] == spoken[-2:])
        if is_part and (self.proposal is not None or is_no_answer):
            return True
        return within and len(heard) >= _ECHO * len(spoken)


def kind_of(gap: Gap) -> str:
    return _KIND_OF_CAUSE.get(gap.cause) or _KIND_OF_ANSWER.get(gap.cause.asks_for, "blocked")


def asked_word(program: s.Program, gap: Gap) -> int:
    """Where the words that a gap is about begin in the program's text, from 0; -1 for all of it."""
    words = gap.subject
    if isinstance(words, s.Select) and holds(program, words):
        marked = s.substitute(program, words, replace(words, quantifier=_HERE))
    elif isinstance(words, s.Pronoun) and holds(program, words):
        marked = s.substitute(program, words, s.Pronoun(_HERE))
    elif len(program.actions) > 1 and holds(program, gap.step):
        marked = s.substitute(program, gap.step, _HERE)
    else:
        return -1
    return str(marked).split().index(_HERE)


def topic_of(gap: Gap) -> object:
    """The same words about other blocks or another place are another question."""
    step = gap.step
    about = (step.size, step.color) if isinstance(step, s.Place) else type(step)
    return (gap.cause, about, gap.number, gap.units, gap.options, gap.side, str(gap.subject))


def _bare(text: str) -> list[str]:
    return ["colour" if word == "color" else word for word in words_of(text) if word != "the"]
