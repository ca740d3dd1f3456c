"""What a turn of dialogue asks of the models, and what they reply.

A turn is a coroutine that yields these requests. The library answers them in process, `batch`
answers many at once, and the clarifier node sends them to the other nodes.
"""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeVar

from iglu_clarifier.dialogue.verdict import RankedQuestion
from iglu_clarifier.language.syntax import Meaning
from iglu_clarifier.scene.grid import Cell
from iglu_clarifier.scene.objects import Scene
from iglu_clarifier.scene.operation import Operations
from iglu_clarifier.scene.pointing import Pointing
from iglu_clarifier.scene.vocabulary import Vocabulary, built_in

Write = Literal["never", "if_unclear", "always"]
# A less likely reading is worth running only in a wide search.
NEGLIGIBLE = 0.002


@dataclass(frozen=True)
class Judge:
    """Is the command clear in the scene with this Map Description? Replied by a Judgement."""

    description: str
    command: str
    write: Write = "if_unclear"


@dataclass(frozen=True)
class Judgement:
    ask_probability: float
    # The generator's own, from its manifest.
    threshold: float
    question: str | None

    @property
    def unclear(self) -> bool:
        return self.ask_probability >= self.threshold


@dataclass(frozen=True)
class Situation:
    """What do these words mean here? A reader replies with Candidates."""

    words: str
    scene: Scene
    vocabulary: Vocabulary = field(default_factory=built_in)
    has_feeder: bool = True
    # Where the speaker looks, and what they point at.
    facing: str = "north"
    pointing: Pointing = field(default_factory=Pointing)
    # What was said before, oldest first, each with what the robot then said or built.
    earlier: tuple[tuple[str, str], ...] = ()
    # The program of the last build, while words can still correct it.
    last_program: str = ""
    # The command that waits for an answer, its question, and the choices in the order offered.
    open_program: str = ""
    question: str = ""
    choices: tuple[str, ...] = ()
    # Such as color, several or confirm; `Question.context` has them all. Empty with no question.
    question_kind: str = ""
    # Which word of `open_program` begins the part that the question is about, from 0, or -1.
    asked_word: int = -1
    # What was pointed at, in order: the colour and any shape but a cube's, or "floor".
    clicked: tuple[str, ...] = ()
    # Where the robot looks.
    robot_facing: str = "north"
    # Whether to search on for unlikely readings, since the first ones did not settle it.
    wide: bool = False


@dataclass(frozen=True)
class Fit:
    # That the program says what the words say, no more and no less.
    probability: float
    # The words that it leaves unexplained, as spelled in the text.
    unaccounted: tuple[str, ...] = ()


FULL_FIT = Fit(1.0)


class Candidate(NamedTuple):
    """One thing that the words may mean. A reader's probabilities add up to 1 at most."""

    meaning: Meaning
    probability: float
    # The verifier's, or another check's that is independent of the reader.
    fit: Fit

    @classmethod
    def certain(cls, meaning: Meaning) -> Candidate:
        """For a button or an offered choice, which no model has read."""
        return cls(meaning, 1.0, FULL_FIT)


@dataclass(frozen=True)
class Consult:
    """What does the language model make of this? Replied by Advice, or by None if there is none."""

    situation: Situation
    # Seconds that it may take.
    timeout: float
    # For a second try: its first reply, and what was wrong with that.
    rejected: str = ""
    reason: str = ""

    @property
    def topic(self) -> tuple[str, bool]:
        """Equal whatever the table, so that a change to it costs no second wait for the model."""
        return self.situation.words, bool(self.reason)


@dataclass(frozen=True)
class Advice:
    """A language model's reply. It is untrusted text."""

    # What the person said.
    words: str
    reply: str = ""
    # Why there is no reply, if the endpoint gave none.
    problem: str = ""
    seconds: float = 0.0

    @classmethod
    def of(cls, message: Any) -> Advice:
        return cls(message.words, message.reply, message.problem, message.seconds)


@dataclass(frozen=True)
class Rank:
    """Which bank questions fit best? Replied by a Ranking.

    With `question` alone, the order is the cosine similarity of the published method.
    """

    question: str
    command: str = ""
    gap_question: str = ""
    # None stands for the whole bank.
    candidates: tuple[str, ...] | None = None
    limit: int | None = None


@dataclass(frozen=True)
class Rehearse:
    """Could the robot carry out these steps? Replied by an Objection, or None if it has none."""

    scene: Scene
    steps: Operations


@dataclass(frozen=True)
class Objection:
    sentence: str
    # The cell of the pick or the place that fails, and others that are out of reach.
    at: Cell | None = None
    out_of_reach: tuple[Cell, ...] = ()


Ranking = tuple[RankedQuestion, ...]
# Likeliest first.
Candidates = tuple[Candidate, ...]
Request = Situation | Consult | Judge | Rank | Rehearse
Result = TypeVar("Result")
Exchange = Generator[Request, Any, Result]
