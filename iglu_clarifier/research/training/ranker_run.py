"""Trains the ranker: its word odds, its encoder, and the weights that join them."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sklearn.model_selection import GroupKFold
from torch.nn.functional import cross_entropy

from iglu_clarifier.errors import InputError
from iglu_clarifier.models.ranking.lexical import LexicalIndex
from iglu_clarifier.models.ranking.scoring import (
    FEATURES,
    FORMAT_VERSION,
    LEXICAL_FEATURES,
    Scoring,
    WordOdds,
)
from iglu_clarifier.models.store.adapter import Adapter
from iglu_clarifier.models.store.hub import ENCODER
from iglu_clarifier.research.training.export import export
from iglu_clarifier.research.training.job import Job
from iglu_clarifier.research.training.ranker_data import (
    Example,
    examples_of,
    questions_of,
    word_odds,
)
from iglu_clarifier.research.training.ranker_encoder import TrainableEncoder
from iglu_clarifier.research.training.recipe import Recipe
from iglu_clarifier.settings import Settings

_log = logging.getLogger(__name__)
RECIPE = Recipe(epochs=3, learning_rate=1e-3, lora_rank=16, dropout=0.0)
_FOLDS = 5
# Each example is scored against every question, so memory grows with the square of their number.
_LEAST_COMMANDS, _MOST_ROWS = 10, 5000
_WEIGHT_DECAY = 1e-3


def train_ranker(job: Job, settings: Settings) -> Adapter:
    """`settings` name the parser and the generator, which find each command's gap."""
    rows = [row for row in job.rows if row.unclear and row.question]
    if len(rows) > _MOST_ROWS:
        raise InputError(f"the ranker learns from at most {_MOST_ROWS} questions, not {len(rows)}")
    return fit_ranker(job, examples_of(rows, settings))


def fit_ranker(job: Job, examples: Sequence[Example]) -> Adapter:
    """The weights are fitted out of fold, because an encoder is too sure of what it has seen."""
    wordings, questions = [example.wording for example in examples], questions_of(examples)
    if (count := len(set(wordings))) < _LEAST_COMMANDS:
        raise InputError(
            f"the ranker needs {_LEAST_COMMANDS} different unclear commands; there are {count}"
        )
    untuned = TrainableEncoder(job).similarities(examples, questions)
    tuned = torch.zeros_like(untuned)
    lexical = torch.zeros(*untuned.shape, len(LEXICAL_FEATURES))
    for fold, parts in enumerate(GroupKFold(_FOLDS).split(wordings, groups=wordings), 1):
        learn, held = ([examples[row] for row in part] for part in parts)
        encoder, odds, _ = _fit_parts(job, learn, job.output / f"checkpoint_{fold}.safetensors")
        tuned[parts[1]] = encoder.similarities(held, questions)
        lexical[parts[1]] = _lexical_features(held, questions, odds)

    weights, answers = {}, _answers(examples)
    for name, similarities in (("tuned", tuned), ("untuned", untuned)):
        features = torch.cat([lexical, similarities[..., None]], -1)
        fitted = _listwise_weights(features, answers)
        weights[name] = {k: round(w, 4) for k, w in zip(FEATURES, fitted.tolist(), strict=True)}
        mrr = _mean_reciprocal_rank(features @ fitted, answers)
        _log.info("%s encoder: MRR %.3f out of fold, over %d questions", name, mrr, len(questions))

    _, odds, tensors = _fit_parts(job, examples, job.output / "checkpoint.safetensors")
    Scoring(FORMAT_VERSION, weights["tuned"], weights["untuned"], odds).save(job.output)
    return export(
        tensors,
        job.output,
        job.recipe,
        task="ranker",
        input_format="gap+command",
        data=f"{job.data}: {len(examples)} unclear rows",
        command=job.command,
        base=ENCODER,
    )


def _fit_parts(
    job: Job, examples: Sequence[Example], checkpoint: Path
) -> tuple[TrainableEncoder, WordOdds, dict[str, torch.Tensor]]:
    encoder, odds = TrainableEncoder(job), word_odds(examples)
    features = _lexical_features(examples, questions_of(examples), odds)
    lexical = features @ _listwise_weights(features, _answers(examples))
    return encoder, odds, encoder.fit(examples, lexical, checkpoint)


def _answers(examples: Sequence[Example]) -> torch.Tensor:
    questions = questions_of(examples)
    return torch.tensor([questions.index(example.question) for example in examples])


def _lexical_features(
    examples: Sequence[Example], questions: list[str], odds: WordOdds
) -> torch.Tensor:
    """By example, question and feature."""
    index = LexicalIndex(questions, odds)
    found = (index.features(example.request) for example in examples)
    return torch.tensor(np.array([[each[name] for name in LEXICAL_FEATURES] for each in found])).mT


def _listwise_weights(features: torch.Tensor, answers: torch.Tensor) -> torch.Tensor:
    """Those that make each right question likeliest, under a softmax over all questions."""
    spread = features.std((0, 1)).clamp(min=1e-2)
    weights = torch.zeros_like(spread, requires_grad=True)
    scaled = (features / spread).contiguous()
    optimizer: Any = torch.optim.LBFGS([weights], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        value = cross_entropy(scaled @ weights, answers) + _WEIGHT_DECAY * weights.square().sum()
        torch.autograd.backward(value)
        return value.detach()

    optimizer.step(loss)
    return weights.detach() / spread


def _mean_reciprocal_rank(scores: torch.Tensor, answers: torch.Tensor) -> float:
    return float((1 / (scores >= scores.gather(1, answers[:, None])).sum(1)).mean())
