"""Trains the generator, and chooses its threshold on rows that it did not learn from."""

from __future__ import annotations

import logging
from dataclasses import replace

from torch import Tensor

from iglu_clarifier.dialogue.requests import Judge
from iglu_clarifier.models.bart.generator import BartGenerator
from iglu_clarifier.models.runtime.engine import Engine
from iglu_clarifier.models.store.adapter import Adapter
from iglu_clarifier.models.store.hub import BART, fetch
from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.research.training.bart_fit import fit
from iglu_clarifier.research.training.counterfactual import counterfactual_rows, drill_epochs
from iglu_clarifier.research.training.export import export, trained_tensors
from iglu_clarifier.research.training.generator_data import generator_epochs, pairs_of
from iglu_clarifier.research.training.job import Job
from iglu_clarifier.research.training.parser_data import labelled_programs
from iglu_clarifier.research.training.recipe import Recipe
from iglu_clarifier.research.training.validation import (
    best_threshold,
    cut_validation,
    require_both_labels,
)
from iglu_clarifier.scene.description import describe
from iglu_clarifier.settings import Compute

_log = logging.getLogger(__name__)
RECIPE = Recipe(epochs=4, learning_rate=5e-4, lora_rank=16, first_token_weight=4.0)
_LATE_VERDICT_WEIGHT = 12.0
_TWINS_IN_LAST_EPOCH = 500


def train_generator(job: Job, input_format: str) -> Adapter:
    learn, choose = cut_validation(job.rows)
    require_both_labels(learn, "the rows to train on")
    require_both_labels(choose, "the sixth of the rows that is held out to choose the threshold")
    tensors = fit_generator(job, learn, input_format)
    data = f"{job.data}: {len(learn)} rows to train on, {len(choose)} to choose the threshold"
    adapter = export(
        tensors,
        job.output,
        job.recipe,
        task="generator",
        input_format=input_format,
        data=data,
        command=job.command,
    )
    requests = [Judge(describe(row.scene), row.command, "never") for row in choose]
    judgements = BartGenerator(Engine(adapter, Compute(device=job.device))).judge(requests)
    threshold, score = best_threshold(
        [judgement.ask_probability for judgement in judgements], [row.unclear for row in choose]
    )
    _log.info("threshold %.3f, with macro F1 %.3f on the held-out rows", threshold, score)
    replace(adapter.manifest, threshold=threshold).save(job.output)
    return Adapter.open("generator", job.output)


def fit_generator(job: Job, rows: list[Row], input_format: str) -> dict[str, Tensor]:
    device, recipe, base = job.torch_device, job.recipe, fetch(BART)
    epochs = generator_epochs(rows, recipe.epochs, input_format, recipe.seed)
    checkpoint = job.output / "checkpoint.safetensors"
    start = trained_tensors(job.start) if job.start else None
    tensors = fit(base, epochs, recipe, checkpoint, device, start_from=start)
    twins = counterfactual_rows(labelled_programs(rows), recipe.seed)
    if input_format == "command" or not twins:
        return tensors
    recipe = replace(
        recipe, epochs=1, seed=recipe.seed + 1, first_token_weight=_LATE_VERDICT_WEIGHT
    )
    drill = drill_epochs(twins, recipe.seed)
    checkpoint = job.output / "checkpoint_drill.safetensors"
    tensors = fit(base, drill, recipe, checkpoint, device, start_from=tensors)
    (epoch,) = generator_epochs(rows, 1, input_format, recipe.seed)
    epoch += pairs_of(twins[:_TWINS_IN_LAST_EPOCH], input_format, recipe.seed)
    checkpoint = job.output / "checkpoint_last.safetensors"
    return fit(base, [epoch], recipe, checkpoint, device, start_from=tensors)
