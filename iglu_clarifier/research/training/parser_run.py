"""Trains the parser."""

from __future__ import annotations

import random
from collections.abc import Sequence

from iglu_clarifier.language.version import LANGUAGE
from iglu_clarifier.models.bart.tokens import load_tokenizer, program_tokens
from iglu_clarifier.models.store.adapter import Adapter
from iglu_clarifier.models.store.hub import BART, fetch
from iglu_clarifier.research.training.bart_fit import fit
from iglu_clarifier.research.training.export import export, trained_tensors
from iglu_clarifier.research.training.job import Job
from iglu_clarifier.research.training.parser_data import Corpus, pair_of
from iglu_clarifier.research.training.recipe import Pair, Recipe
from iglu_clarifier.research.training.validation import cut_validation

RECIPE = Recipe(
    epochs=6,
    learning_rate=7e-4,
    lora_rank=48,
    batch_size=32,
    dropout=0.05,
    decoder_layers=(0, 2, 5),
    muon=True,
)


def train_parser(job: Job) -> Adapter:
    corpus, rng = (
        Corpus.of(cut_validation(job.rows)[0], job.outside),
        random.Random(job.recipe.seed),
    )
    epochs = [[pair_of(each, rng) for each in corpus.epoch(rng)] for _ in range(job.recipe.epochs)]
    others = f", {len(corpus.non_commands)} non-commands" if job.outside else ""
    pairs = f"{len(corpus.labelled)} labelled and {len(corpus.written)} written pairs"
    return fit_parser(job, epochs, f"{job.data}: {pairs}{others}, and generated pairs")


def fit_parser(job: Job, epochs: Sequence[Sequence[Pair]], data: str) -> Adapter:
    base = fetch(BART)
    tensors = fit(
        base,
        epochs,
        job.recipe,
        job.output / "checkpoint.safetensors",
        job.torch_device,
        program_tokens(load_tokenizer(base), LANGUAGE),
        trained_tensors(job.start) if job.start else None,
    )
    return export(
        tensors,
        job.output,
        job.recipe,
        task="parser",
        input_format="context+utterance",
        data=data,
        command=job.command,
    )
