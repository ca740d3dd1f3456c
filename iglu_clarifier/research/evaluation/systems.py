"""Runs both modes and the baselines over a split."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from iglu_clarifier.dialogue.dialogue import respond
from iglu_clarifier.dialogue.events import Words
from iglu_clarifier.dialogue.state import Options, State
from iglu_clarifier.errors import ClarifierError, InputError
from iglu_clarifier.formats.bank import read_bank
from iglu_clarifier.formats.calibration import read_calibration
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.models.language_models import LanguageModels
from iglu_clarifier.models.pipeline import Pipeline
from iglu_clarifier.models.ranking.ranker import BankRanker
from iglu_clarifier.models.store.adapter import SHIPPED
from iglu_clarifier.research.data.iglu import Row, find_folder, read_split
from iglu_clarifier.research.data.labelled import Task
from iglu_clarifier.research.data.learned import refuse_training_rows
from iglu_clarifier.research.evaluation.baselines import always_execute, tfidf
from iglu_clarifier.research.evaluation.building import attempts
from iglu_clarifier.research.evaluation.results import GROUNDED, PAPER, Evaluation, Prediction
from iglu_clarifier.scene.table import Table
from iglu_clarifier.settings import BENCHMARK, Settings

_ROWS_AT_ONCE = 128


@dataclass(frozen=True)
class _Remembering(Pipeline):
    """The runs over one split make many of the same requests."""

    replies: dict[Any, Any] = field(default_factory=dict)

    def answer(self, requests: Sequence[Any]) -> Sequence[Any]:
        if new := list(dict.fromkeys(r for r in requests if r not in self.replies)):
            self.replies.update(zip(new, super().answer(new), strict=True))
        return [self.replies[request] for request in requests]


def evaluate(folder: Path, split: str, limit: int | None, settings: Settings) -> Evaluation:
    rows, train = read_split(folder, split)[:limit], read_split(folder, "train")
    if not rows:
        raise InputError(f"the {split} split has no rows")
    refuse_training_rows(rows, f"the {split} split", train)
    calibration, models = read_calibration(settings.calibration), LanguageModels(settings)
    bank = read_bank(find_folder(folder) / "question_bank.csv")
    pipeline = _Remembering(models, BankRanker(bank, settings, settings.encoder))
    blind = Pipeline(
        LanguageModels(replace(settings, generator=SHIPPED / "generator_no_md")), pipeline.ranker
    )
    asking = replace(BENCHMARK, llm_timeout=settings.llm_timeout)
    grounded = Options(calibration, asking, may_consult=bool(settings.llm_url))
    paper = Options(calibration, Settings(mode="paper"))
    systems = {
        GROUNDED: _predict(GROUNDED, pipeline, rows, grounded),
        PAPER: _predict(PAPER, pipeline, rows, paper),
        "paper without the MD": _predict("without the MD", blind, rows, paper),
        "TF-IDF, logistic regression": tfidf(train, rows),
        "always execute": always_execute(rows),
    }
    builds = attempts(pipeline, [Task.of(row) for row in rows if row.agreed], grounded)
    seen = {tuple(words_of(row.command)) for row in train}
    unseen = [tuple(words_of(row.command)) not in seen for row in rows]
    runtime = models.generator.label
    return Evaluation(split, runtime, calibration, rows, unseen, systems, builds)


def _predict(name: str, pipeline: Pipeline, rows: list[Row], options: Options) -> list[Prediction]:
    # Ranking changes no decision, so it is left out where there is no right question.
    ranked = replace(options, rank="always")
    predictions = []
    for start in tqdm(range(0, len(rows), _ROWS_AT_ONCE), name, unit="batch"):
        turns = pipeline.run_all(
            [
                respond(
                    State(Table(row.scene)), Words(row.command), ranked if row.unclear else options
                )
                for row in rows[start : start + _ROWS_AT_ONCE]
            ]
        )
        for turn in turns:
            if isinstance(turn, ClarifierError):
                raise turn
            predictions.append(Prediction.of(turn))
    return predictions
