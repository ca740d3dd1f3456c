"""Trains the parser."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.language.version import language_words
from iglu_clarifier.models.bart.parser import KNOWN_WORDS_FILE, known_words_of
from iglu_clarifier.models.bart.tokens import load_tokenizer, program_tokens
from iglu_clarifier.models.store.adapter import Adapter
from iglu_clarifier.models.store.hub import BART, fetch
from iglu_clarifier.research.training.bart_fit import fit
from iglu_clarifier.research.training.example import Example
from iglu_clarifier.research.training.export import export, trained_tensors
from iglu_clarifier.research.training.job import Job
from iglu_clarifier.research.training.parser_data import Corpus, pair_of
from iglu_clarifier.research.training.recipe import Pair, Recipe
from iglu_clarifier.research.training.rounds import in_two_rounds
from iglu_clarifier.research.training.validation import cut_validation

RECIPE = Recipe(
    epochs=4,
    learning_rate=7e-4,
    lora_rank=48,
    batch_size=32,
    dropout=0.05,
    decoder_layers=(0, 2, 5),
    muon=True,
)
_OFTEN = 8
_IN_PART = {"?", "do", "none", "unknown", "later", "either"}


def train_parser(job: Job) -> Adapter:
    corpus = Corpus.of(cut_validation(job.rows)[0], job.outside)
    written = [*corpus.written, *corpus.hard]
    others = f", {len(corpus.non_commands)} non-commands" if job.outside else ""
    pairs = f"{len(corpus.labelled)} labelled and {len(written)} written pairs"
    data, known = f"{job.data}: {pairs}{others}, and generated pairs", words_known(written)
    return in_two_rounds(
        job,
        lambda mix, rng: [pair_of(each, rng) for each in corpus.epoch(rng, mix)],
        lambda job, epochs: fit_parser(job, epochs, data, known),
    )


def words_known(examples: Iterable[Example], least: int = _OFTEN) -> set[str]:
    """The words that come so often in what the language says in full."""
    counts = Counter(
        word
        for _, text, program in examples
        if _IN_PART.isdisjoint(program.split())
        for word in words_of(text)
    )
    return {*language_words(), *(word for word, count in counts.items() if count >= least)}


def fit_parser(job: Job, epochs: Sequence[Sequence[Pair]], data: str, known: set[str]) -> Adapter:
    base, recipe = fetch(BART), job.recipe
    start = trained_tensors(job.start) if job.start else None
    if job.start and start:
        ranks = (len(tensor) for name, tensor in start.items() if ".lora_A" in name)
        layers = job.start.manifest.decoder_layers
        recipe = replace(recipe, lora_rank=next(ranks, None), decoder_layers=layers)
        known = known | known_words_of(job.start)
    tensors = fit(
        base,
        epochs,
        recipe,
        job.output / "checkpoint.safetensors",
        job.torch_device,
        program_tokens(load_tokenizer(base)),
        start,
    )
    (job.output / KNOWN_WORDS_FILE).write_text("\n".join(sorted(known)) + "\n", "utf-8")
    return export(
        tensors,
        job.output,
        recipe,
        task="parser",
        input_format="context+utterance",
        data=data,
        command=job.command,
    )
