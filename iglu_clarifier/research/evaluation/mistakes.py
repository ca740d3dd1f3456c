"""Every row that a mode got wrong."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.research.evaluation.building import miss_of
from iglu_clarifier.research.evaluation.categories import labels_of
from iglu_clarifier.research.evaluation.results import GROUNDED, PAPER, Evaluation, Prediction
from iglu_clarifier.scene.objects import Scene

_UNLABELLED = "unlabelled"


@dataclass(frozen=True)
class Mistake:
    system: str
    kind: str
    # What the data asked for if the question was missed; otherwise the system's own category.
    category: str
    row: Row
    prediction: Prediction
    # On builds only: how it differs, or why the system asked.
    detail: str = ""
    # What the system built, on a wrong build, and what people did.
    built: Scene | None = None
    target: Scene | None = None


def mistakes(evaluation: Evaluation) -> list[Mistake]:
    """The worst kinds first."""
    builds = list(_builds(evaluation))
    return [
        *(mistake for mistake in builds if mistake.built is not None),
        *sorted(_decisions(evaluation), key=lambda mistake: not mistake.row.unclear),
        *(mistake for mistake in builds if mistake.built is None),
    ]


def _decisions(evaluation: Evaluation) -> Iterator[Mistake]:
    for mode in (GROUNDED, PAPER):
        for row, prediction in zip(evaluation.rows, evaluation.systems[mode], strict=True):
            if row.unclear and not prediction.asks:
                category = next(iter(labels_of(row)), _UNLABELLED)
                yield Mistake(mode, "missed question", category, row, prediction)
            elif prediction.asks and not row.unclear:
                category = prediction.category or _UNLABELLED
                yield Mistake(mode, "needless question", category, row, prediction)


def _builds(evaluation: Evaluation) -> Iterator[Mistake]:
    for tried in evaluation.builds:
        if (result := tried.result()) != "exact":
            turn, task = tried.turns[0], tried.task
            row = Row(task.id, task.command, task.scene, unclear=False)
            kind = "wrong build" if result == "wrong" else f"{result} instead of building"
            built = None if turn.verdict.plan is None else row.scene.apply(turn.verdict.plan)
            detail = miss_of(tried).rpartition(": ")[2]
            category = turn.verdict.category
            yield Mistake(
                GROUNDED, kind, category, row, Prediction.of(turn), detail, built, task.target
            )
