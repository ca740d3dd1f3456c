"""The generator's view of every training row, each from a model that never saw its text."""

from __future__ import annotations

import json
import zlib
from dataclasses import replace

from iglu_clarifier.dialogue.requests import Judge
from iglu_clarifier.models.bart.generator import BartGenerator
from iglu_clarifier.models.runtime.engine import Engine
from iglu_clarifier.research.training.export import export
from iglu_clarifier.research.training.generator_run import fit_generator
from iglu_clarifier.research.training.job import Job
from iglu_clarifier.research.training.validation import fold_of
from iglu_clarifier.scene.description import describe
from iglu_clarifier.settings import Compute


def out_of_fold(
    job: Job, folds: int, compute: Compute, input_format: str = "md+command"
) -> list[float]:
    """For each of the job's rows, the probability of asking. A finished fold is not run again."""
    scores = []
    for fold in range(folds):
        part = replace(job, output=job.output / f"fold_{fold + 1}_of_{folds}")
        held = [row for row in job.rows if fold_of(row, folds) == fold]
        run = repr((job.recipe, input_format, [row.key for row in job.rows]))
        saved = part.output / f"scores_{zlib.crc32(run.encode()):08x}.json"
        if not saved.is_file():
            rows = [row for row in job.rows if fold_of(row, folds) != fold]
            tensors = fit_generator(part, rows, input_format)
            adapter = export(
                tensors,
                part.output,
                job.recipe,
                task="generator",
                input_format=input_format,
                data=job.data,
                command=job.command,
            )
            asked = [Judge(describe(row.scene), row.command, "never") for row in held]
            judged = BartGenerator(Engine(adapter, compute)).judge(asked)
            saved.write_text(json.dumps([each.ask_probability for each in judged]), "utf-8")
        scores.append(iter(json.loads(saved.read_text("utf-8"))))
    return [next(scores[fold_of(row, folds)]) for row in job.rows]
