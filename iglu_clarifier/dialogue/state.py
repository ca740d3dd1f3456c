"""What a dialogue is set to do, and what it remembers between turns."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal

from iglu_clarifier.dialogue.calibration import Calibration
from iglu_clarifier.dialogue.events import Call, Click, Words
from iglu_clarifier.dialogue.history import History
from iglu_clarifier.dialogue.questions.question import Question
from iglu_clarifier.dialogue.readings import Reading
from iglu_clarifier.dialogue.requests import Advice
from iglu_clarifier.dialogue.verdict import Verdict
from iglu_clarifier.errors import InputError
from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.plan import Plan, Referents
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.grid import Cell
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.operation import Operations
from iglu_clarifier.scene.pointing import Pointing
from iglu_clarifier.scene.table import Table
from iglu_clarifier.scene.vocabulary import Vocabulary, built_in
from iglu_clarifier.settings import Asking, Settings

# Which verdicts come with a ranking of the bank.
Ranks = Literal["never", "questions", "always"]
_CLICK_SECONDS = 15.0


@dataclass(frozen=True)
class Options:
    calibration: Calibration
    settings: Settings = field(default_factory=Settings)
    max_questions: int = Asking.max_questions
    rank: Ranks = "never"
    rank_limit: int | None = None
    candidates: tuple[str, ...] | None = None
    vocabulary: Vocabulary = field(default_factory=built_in)
    # Whether a language model may answer, though these settings name none.
    may_consult: bool = False
    # Whether a robot may be there to try each plan first.
    may_rehearse: bool = False

    def __post_init__(self) -> None:
        _ = self.threshold  # It refuses a rate that the calibration cannot give.
        if self.settings.confirm == "always" and self.settings.bank_only:
            raise InputError("confirm is always, but bank_only allows no read-back; drop one")

    @property
    def threshold(self) -> float:
        """The probability of being unclear from which a command is asked about."""
        return self.calibration.threshold(self.settings.max_miss_rate)

    @property
    def consults(self) -> bool:
        return self.may_consult or bool(self.settings.llm_url)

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
    world: World
    # Those that led to the question, and the others, which "no" falls back on.
    readings: tuple[Reading, ...] = ()
    others: tuple[Reading, ...] = ()
    # Of all its questions, so that none is asked twice.
    topics: tuple[object, ...] = ()
    # Whether an answer to this question has already been lost.
    repeated: bool = False
    # How often the robot has said that some words were no answer.
    reminders: int = 0
    # The reading that got a "no", where the one now offered is far less likely.
    refused: Reading | None = None
    # For "Which two?": the keys of the objects that have been clicked so far.
    picked: tuple[int, ...] = ()

    @property
    def discussed(self) -> Reading | None:
        """The reading that an answer or a correction is about."""
        return self.refused or next(iter(self.readings), None)


@dataclass(frozen=True)
class Executed:
    """A command that waits for nothing more. "Again" and "no, yellow" are about the last one."""

    said: Said
    # None where it went without a plan.
    reading: Reading | None


@dataclass(frozen=True)
class Missing:
    """Words that wait for the answer to "Has it been taken away?", and the objects in question."""

    words: Words
    blocks: frozenset[Block]


@dataclass(frozen=True)
class Running:
    """A build whose goal has not ended, and the history before it."""

    plan: Plan | None
    before: History


@dataclass(frozen=True)
class State:
    """All that a dialogue remembers. Only `dialogue.respond` makes the next one."""

    table: Table = field(default_factory=Table)
    history: History = field(default_factory=History)
    # Once a later command is open, the last build can be undone but not corrected.
    pending: Pending | None = None
    executed: Executed | None = None
    # The last command, if it was dropped unbuilt. It can still be corrected.
    dropped: Executed | None = None
    running: Running | None = None
    # The plans that got "no" since the last build.
    refused: frozenset[Plan] = frozenset()
    missing: Missing | None = None
    # The hidden objects that the person has said are gone.
    gone: frozenset[Block] = frozenset()
    # The last two, until words use them.
    clicks: tuple[Click, ...] = ()
    # The latest calls that wait for a "yes", each with the turn that it got.
    calls: tuple[tuple[Call, Turn], ...] = ()

    @property
    def scene(self) -> Scene:
        return self.table.without(self.gone).scene

    @property
    def is_asking(self) -> bool:
        return self.pending is not None or self.missing is not None

    @property
    def discussed(self) -> Reading | None:
        """That of the command under discussion: the open one, or else the last."""
        if self.pending:
            return self.pending.discussed
        last = self.dropped or self.executed
        return last.reading if last and last.reading and last.reading.program else None

    def without_question(self) -> State:
        """With the open command dropped."""
        if self.pending is None:
            return self
        return replace(self, pending=None, dropped=Executed(self.pending.said, self.discussed))

    def pointing(self, time: float) -> Pointing | None:
        """For words at that time. The first click is "this", and the second "there"."""
        points = [c.point for c in self.clicks if c.point and 0 <= time - c.time <= _CLICK_SECONDS]
        return Pointing(*points[-1 if self.is_asking else -2 :]) if points else None

    def without_last_build(self) -> State:
        """For when nobody can be sure what "it" or "no, yellow" would be about."""
        history = replace(self.history, referents=Referents())
        return replace(self, executed=None, dropped=None, history=history)

    def afresh(self) -> State:
        """With nothing open, and nothing left to point back to. Undo remains."""
        return replace(self.without_last_build(), pending=None, missing=None, refused=frozenset())


@dataclass(frozen=True)
class Turn:
    """The verdict on some words, the state after it, and all else that is known about them."""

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
    # The verdict's program, its plan or proposal, and what that does as a sentence.
    meaning: s.Meaning | None = None
    plan: Plan | None = None
    summary: str = ""
    # The words that the program does not account for.
    unaccounted: tuple[str, ...] = ()
    # Whether the words changed what was said before, and did not merely answer a question.
    corrects: bool = False
    # With prepared answers: the turns that stood before this one, and the answer that it took.
    earlier: tuple[Turn, ...] = ()
    prepared_answer: str = ""
    # Whether the words object to the running build.
    protests: bool = False
    # For a question about hidden objects: those, and the turn that stands if they show unchanged.
    awaits: frozenset[Block] = frozenset()
    if_seen: Turn | None = None
    # If the person has said that they are there: what to say, before waiting for them to show.
    before_waiting: str = ""
    # Whose program it is: `parser`, `llm` or `both`. And what the language model replied, if asked.
    reader: str = "parser"
    advice: tuple[Advice, ...] = ()

    @classmethod
    def still(
        cls, words: str, meaning: s.Meaning, state: State | None = None, reply: str = ""
    ) -> Turn:
        """One that neither builds nor asks."""
        verdict = Verdict("ignore", "other", 1.0, program=str(meaning), reply=reply or None)
        return cls(verdict, state or State(), Said(words), meaning=meaning)

    @property
    def steps(self) -> Operations:
        return self.plan.steps if self.plan else ()

    @property
    def withdraws(self) -> bool:
        """Whether the words call off what was said before them."""
        return self.meaning in (s.STOP, s.CANCEL)

    @property
    def is_about_table(self) -> bool:
        return self.verdict.decision != "ignore" or bool(self.verdict.reply)

    @property
    def gap_question(self) -> str:
        return self.question.text if self.question and self.question.gap else ""
