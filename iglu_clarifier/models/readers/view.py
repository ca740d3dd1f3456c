"""A situation as the parser reads it, and the way back from what it writes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from iglu_clarifier.dialogue.requests import Situation
from iglu_clarifier.language.slots import Slotted, fill_slots
from iglu_clarifier.language.version import SITUATED
from iglu_clarifier.models.protocols import Parse
from iglu_clarifier.models.readers.context import MARK, ParserContext
from iglu_clarifier.scene.geometry import COMPASS, reverse
from iglu_clarifier.scene.vocabulary import CUBE

# Of a longer command, the parser is shown only the steps around the one in question.
MOST_SHOWN = 30
_MOST_CHOICES = 4
# A parser from before situations knows only what kind of answer a question asks for.
_ANSWER_KINDS = {
    "color": ("color",),
    "number": ("number", "short"),
    "position": ("position", "occupied", "unsupported", "blocked"),
    "direction": ("side", "heading"),
    "which": ("several", "anchor", "missing", "few", "load"),
    "confirm": ("confirm",),
}


@dataclass(frozen=True)
class View:
    context: str
    slotted: Slotted
    wide: bool
    # The steps of the command under discussion that are not shown.
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()

    @classmethod
    def of(cls, situation: Situation, language: int) -> View:
        names = {CUBE, *(name for b in situation.scene.blocks for name in (b.color, b.shape))}
        words, vocabulary = situation.words.replace("|", " "), situation.vocabulary
        if language < SITUATED:
            kinds = (k for k, own in _ANSWER_KINDS.items() if situation.question_kind in own)
            slotted = fill_slots(words, vocabulary, names, language)
            return cls(next(kinds, ""), slotted, situation.wide)
        command = marked(situation.open_program, situation.asked_word) or situation.last_program
        before, shown, after = _window(command.split(" ; "))
        context = ParserContext(
            situation.question_kind or ("built" if command else ""),
            " ; ".join(shown),
            shown_choices(situation.choices) if situation.question_kind != "confirm" else (),
            tuple(name.replace(",", " ") for name in situation.clicked),
            not situation.has_feeder,
            faces_speaker(situation),
        )
        # A name has the same slot in the command as in the words.
        both = fill_slots(f"{str(context).replace('_', ' ')} | {words}", vocabulary, names)
        head, _, text = both.text.rpartition("| ")
        return cls(head.strip(), Slotted(text, both.words), situation.wide, before, after)

    @property
    def request(self) -> Parse:
        return Parse(self.context, self.slotted.text, self.wide)

    def whole(self, written: str) -> str:
        """What the parser wrote, with the real names and the steps that it was not shown."""
        program = self.slotted.restore(written)
        verb, _, steps = program.partition(" ")
        if verb != "instead" or not (self.before or self.after):
            return program
        return f"instead {' ; '.join((*self.before, steps, *self.after))}"


def faces_speaker(situation: Situation) -> bool:
    return COMPASS[situation.robot_facing] == reverse(COMPASS[situation.facing])


def marked(program: str, at: int) -> str:
    words = program.split()
    return " ".join((*words[:at], MARK, *words[at:])) if at >= 0 else program


def shown_choices(choices: Sequence[str]) -> tuple[str, ...]:
    """More than a question would speak have no order that a person could name."""
    return tuple(choices) if len(choices) <= _MOST_CHOICES else ()


def _window(steps: list[str]) -> tuple[tuple[str, ...], list[str], tuple[str, ...]]:
    start = next((n for n, step in enumerate(steps) if MARK in step.split()), len(steps) - 1)
    end = start + 1

    def fits(first: int, last: int) -> bool:
        return len(" ; ".join(steps[first:last]).split()) <= MOST_SHOWN

    while start > 0 and fits(start - 1, end):
        start -= 1
    while end < len(steps) and fits(start, end + 1):
        end += 1
    return tuple(steps[:start]), steps[start:end], tuple(steps[end:])
