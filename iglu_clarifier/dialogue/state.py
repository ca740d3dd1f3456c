"""What a dialogue is set to do, and what it remembers between turns."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from iglu_clarifier.dialogue.calibration import Calibration
from iglu_clarifier.dialogue.history import History
from iglu_clarifier.dialogue.questions.question import Question
from iglu_clarifier.dialogue.readings import Reading
from iglu_clarifier.dialogue.verdict import Verdict
from iglu_clarifier.errors import InputError
from iglu_clarifier.planning.plan import Plan, Referents
from iglu_clarifier.planning.stage import Stage
from iglu_clarifier.scene.grid import Cell
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.operation import Operations
from iglu_clarifier.scene.vocabulary import Vocabulary, built_in
from iglu_clarifier.settings import Asking, Settings

# Which verdicts come with a ranking of the bank.
Ranks = Literal["never", "questions", "always"]


@dataclass(frozen=True)
class Options:
    calibration: Calibration
    settings: Settings = field(default_factory=Settings)
    max_questions: int = Asking.max_questions
    rank: Ranks = "never"
    rank_limit: int | None = None
    candidates: tuple[str, ...] | None = None
    vocabulary: Vocabulary = field(default_factory=built_in)

    def __post_init__(self) -> None:
        self.calibration.threshold(self.settings.max_miss_rate)
        if self.settings.confirm == "always" and self.settings.bank_only:
            raise InputError("confirm is always, but bank_only allows no read-back; drop one")

    def reads_back(self, plan: Plan) -> bool:
        return (self.settings.confirm != "never" or plan.is_final) and not self.settings.bank_only


@dataclass(frozen=True)
class Said:
    """A command and the exchange about it."""

    command: str
    # Each question so far with its answer; the last may have none yet.
    questions: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """The command with its answers, as one text."""
        return " ".join(
            part if part[-1] in ".!?" or not self.answers else f"{part}."
            for part in (self.command, *self.answers)
        )

    def answered(self, answer: str) -> Said:
        return replace(self, answers=(*self.answers, answer))

    def asked(self, question: str) -> Said:
        return replace(self, questions=(*self.questions, question))


@dataclass(frozen=True)
class Pending:
    """A command that waits for an answer."""

    said: Said
    question: Question
    # The table as it was then, which is what an answer such as "the left one" is about.
    stage: Stage
    # Those that led to the question, and the others, which "no" falls back on.
    readings: tuple[Reading, ...] = ()
    others: tuple[Reading, ...] = ()
    # Of all its questions, so that none is asked twice.
    topics: tuple[object, ...] = ()
    # Whether an answer to this question has already been lost.
    repeated: bool = False
    # False for words that were said before the question was put. They are no "yes" to it.
    was_heard: bool = True


@dataclass(frozen=True)
class Executed:
    """The last command that went to the robot. "Again" and "no, yellow" are about it."""

    said: Said
    # None where it went without a plan.
    reading: Reading | None


@dataclass(frozen=True)
class State:
    """Once a later command is open, the last build can be undone but not corrected."""

    pending: Pending | None = None
    executed: Executed | None = None
    history: History = field(default_factory=History)
    # The plans that got "no" since the last build.
    refused: frozenset[Plan] = frozenset()

    def without_last_build(self) -> State:
        """For when nobody can be sure what "it" or "no, yellow" would be about."""
        return replace(self, executed=None, history=replace(self.history, referents=Referents()))

    def after_silence(self) -> State:
        return State(history=self.without_last_build().history)


@dataclass(frozen=True)
class Turn:
    verdict: Verdict
    state: State
    # The command and the exchange that the verdict is about.
    said: Said
    question: Question | None = None
    # The generator's question, which the ranker is given.
    generated: str | None = None
    # Whether the words answered or corrected something, and were no command of their own.
    continued: bool = False
    # That the likeliest plan is what was meant, and whether a certain gap made it ask.
    confidence: float = 0.0
    forced: bool = False
    # The cells that the question is about.
    about: tuple[Cell, ...] = ()
    # The choices that stand for objects, with those objects.
    labels: tuple[tuple[str, tuple[Block, ...]], ...] = ()
    # The verdict's plan or proposal, and what that does as a sentence.
    steps: Operations = ()
    summary: str = ""
    # The words that the program does not account for.
    unaccounted: tuple[str, ...] = ()
    # Whether the words changed what was said before, and did not merely answer a question.
    corrects: bool = False
    # With prepared answers: the turns that stood before this one, and the answer that it took.
    earlier: tuple[Turn, ...] = ()
    prepared_answer: str = ""

    @property
    def gap_question(self) -> str:
        return self.question.text if self.question and self.question.gap else ""
