"""What an evaluation holds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from iglu_clarifier.dialogue.calibration import Calibration
from iglu_clarifier.dialogue.state import Turn
from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.research.evaluation.speaker import Attempt

GROUNDED = "grounded (default)"
PAPER = "paper"


@dataclass(frozen=True)
class Prediction:
    """One system on one row."""

    # Anything but `execute` counts as asking.
    asks: bool
    probability: float
    # The question that was spoken.
    question: str | None = None
    # Whether the interpreter wrote it.
    from_gap: bool = False
    category: str | None = None
    program: str | None = None
    # That its likeliest plan is what was meant.
    confidence: float = 0.0
    # Whether it asks at any `max_miss_rate`: a certain gap, or no command.
    forced: bool = False
    # On unclear rows only: the question that it asked or would have asked, and the bank's ids.
    draft: str | None = None
    ranking: tuple[str, ...] | None = None

    @classmethod
    def of(cls, turn: Turn) -> Prediction:
        verdict = turn.verdict
        return cls(
            asks=verdict.decision != "execute",
            probability=verdict.ask_probability,
            question=verdict.question,
            from_gap=bool(turn.gap_question),
            category=verdict.category,
            program=verdict.program,
            confidence=turn.confidence,
            forced=turn.forced or verdict.decision == "ignore",
            draft=verdict.question or turn.generated,
            ranking=None
            if verdict.ranking is None
            else tuple(entry.id for entry in verdict.ranking),
        )


@dataclass(frozen=True)
class Evaluation:
    split: str
    runtime: str
    calibration: Calibration
    rows: list[Row]
    # For each row, whether its text is absent from train.
    unseen: list[bool]
    # By system, one for each row: GROUNDED, PAPER, then the baselines.
    systems: dict[str, list[Prediction]]
    # The agreed rows, with a plan required.
    builds: list[Attempt]


def share(count: float, total: float) -> str:
    return f"{count / total:.1%}" if total else "-"


@dataclass(frozen=True)
class Table:
    title: str
    note: str
    header: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]

    def __str__(self) -> str:
        lines = [self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        body = ("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
        return "\n".join([f"{self.title}. {self.note}".strip(), *body])
