"""Groups a conversation's turns by the command that they are about."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timezone
from typing import Literal

from iglu_clarifier.dialogue.questions.wording import MOST_WORDS_NAMED
from iglu_clarifier.formats.logs.entries import ASKING, BUILDING, CALLING_OFF, LoggedTurn

# An aside is chatter, a question to the robot, or a stop with nothing to stop.
Kind = Literal["command", "undo", "aside"]
_ASIDES = ("ignored", "replied")


@dataclass(frozen=True)
class Dialogue:
    """Some words, with the answers, corrections and stops that belong to them."""

    turns: tuple[LoggedTurn, ...]

    @property
    def first(self) -> LoggedTurn:
        return self.turns[0]

    @property
    def kind(self) -> Kind:
        if _is_undo(self.first):
            return "undo"
        # "How many are next to it?" may be asked about before it is replied to.
        no_command = self.first.outcome in (*_ASIDES, *CALLING_OFF) or self.result == "replied"
        return "aside" if no_command else "command"

    @property
    def began(self) -> str:
        return f"{datetime.fromtimestamp(self.first.time, timezone.utc):%Y-%m-%d %H:%M:%S}"

    @property
    def builds(self) -> list[LoggedTurn]:
        """The turns that gave a plan. Each after the first is a correction's."""
        return [turn for turn in self.turns if turn.outcome in BUILDING]

    @property
    def result(self) -> str:
        """How its last build ended or, with none, what the last turn that mattered came to."""
        if self.builds:
            return self.builds[-1].outcome
        last = next((turn for turn in self.turns[::-1] if not _is_aside(turn)), self.first)
        return "unanswered" if last.outcome in ASKING else last.outcome

    @property
    def corrections(self) -> int:
        return sum(turn.correction for turn in self.turns)

    @property
    def turns_to_build(self) -> int | None:
        return self.turns.index(self.builds[0]) + 1 if self.builds else None

    @property
    def seconds_to_build(self) -> float | None:
        """From the first words until the first plan. A clock that was reset gives None."""
        if not self.builds or self.builds[0].time < self.first.time:
            return None
        return self.builds[0].time - self.first.time + self.builds[0].seconds

    @property
    def unknown_words(self) -> list[str]:
        """The words that a program did not account for, each once. Chatter's do not count."""
        meant = (turn.unaccounted for turn in self.turns if turn.outcome != "ignored")
        # A whole clause that is left over says nothing against any one of its words.
        named = (words for words in meant if len(words) <= MOST_WORDS_NAMED)
        return list(dict.fromkeys(word.casefold() for words in named for word in words))

    def count(self, *outcomes: str) -> int:
        return sum(turn.outcome in outcomes for turn in self.turns)


def dialogues_of(conversation: Iterable[LoggedTurn]) -> list[Dialogue]:
    """Every turn is in exactly one. They are in the order of their first turns."""
    groups: list[list[LoggedTurn]] = []
    # The last command or undo, and the outcome of its last turn that changed anything.
    current: list[LoggedTurn] = []
    standing = ""
    for turn in conversation:
        if current and _belongs(turn, standing):
            current.append(turn)
            if not _is_aside(turn) and turn.outcome != "error":
                standing = turn.outcome
            continue
        groups.append([turn])
        if turn.outcome in (*ASKING, *BUILDING):
            current, standing = groups[-1], turn.outcome
    return [Dialogue(tuple(group)) for group in groups]


def of_kind(dialogues: Sequence[Dialogue], kind: Kind) -> list[Dialogue]:
    return [dialogue for dialogue in dialogues if dialogue.kind == kind]


def has_no_program(turn: LoggedTurn) -> bool:
    """Whether it was taken for a command, but for none that the language can express."""
    return any(verb in ("unknown", "do") for verb in _verbs(turn))


def _belongs(turn: LoggedTurn, standing: str) -> bool:
    if turn.answer is not None:
        return True
    if _is_undo(turn):
        return False
    if turn.correction:
        return True
    if standing in ASKING:
        return turn.outcome not in (*ASKING, *BUILDING)
    return standing in ("sent", "cancelled") and turn.outcome in CALLING_OFF


def _is_aside(turn: LoggedTurn) -> bool:
    return turn.outcome in _ASIDES and turn.answer is None


def _is_undo(turn: LoggedTurn) -> bool:
    return _verbs(turn)[:1] == ["undo"]


def _verbs(turn: LoggedTurn) -> list[str]:
    """The first word of each step. The program stays text, since its language may be older."""
    return [step.split()[0] for step in (turn.program or "").split(";") if step.strip()]
