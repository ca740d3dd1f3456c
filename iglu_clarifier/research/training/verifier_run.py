"""Trains the verifier."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from iglu_clarifier.models.store.adapter import Adapter
from iglu_clarifier.models.store.hub import CROSS_ENCODER, fetch
from iglu_clarifier.models.verifier.inputs import WORDS, encode_pair, load_pair_tokenizer
from iglu_clarifier.models.verifier.network import bare_network, batch_of
from iglu_clarifier.research.training.export import export, trained_tensors
from iglu_clarifier.research.training.job import Job
from iglu_clarifier.research.training.loop import grouped, optimise, with_lora
from iglu_clarifier.research.training.negatives.judged import Judged
from iglu_clarifier.research.training.parser_data import Corpus, misreadings
from iglu_clarifier.research.training.recipe import Recipe
from iglu_clarifier.research.training.rounds import Mix, in_two_rounds
from iglu_clarifier.research.training.validation import cut_validation
from iglu_clarifier.research.training.verifier_data import judged_pairs, misread_pair

RECIPE = Recipe(epochs=3, learning_rate=1e-3, lora_rank=64, batch_size=48, dropout=0.0, muon=True)
_LORA_TARGETS = ["query", "key", "value", "dense"]
_UNKNOWN = -1
# So many tokens' worth of loss make one pair's.
_TOKENS_PER_PAIR = 4


class _Encoded(NamedTuple):
    ids: list[int]
    type_ids: list[int]
    marks: list[int]
    fits: bool


def train_verifier(job: Job) -> Adapter:
    corpus = Corpus.of(cut_validation(job.rows)[0], job.outside)
    usual, hard = misreadings(), misreadings(hard=True)

    def epoch(mix: Mix, rng: random.Random) -> list[Judged]:
        misread = [*rng.sample(usual, round(len(usual) * mix.share)), *hard * round(mix.hard)]
        return [
            *judged_pairs(corpus.epoch(rng, mix), corpus.non_commands, rng),
            *(misread_pair(each, rng) for each in misread),
        ]

    count = len(usual) + len(hard)
    data = f"{job.data}: the parser's pairs, altered pairs, and {count} written misreadings"
    return in_two_rounds(job, epoch, lambda job, epochs: fit_verifier(job, epochs, data))


def fit_verifier(job: Job, epochs: Sequence[Sequence[Judged]], data: str) -> Adapter:
    base, recipe = fetch(CROSS_ENCODER), job.recipe
    torch.manual_seed(recipe.seed)
    model = with_lora(bare_network(base, recipe.dropout), recipe, _LORA_TARGETS).to(
        job.torch_device
    )
    model.classifier.requires_grad_(True)

    def loss(group: list[_Encoded], _: object) -> torch.Tensor:
        inputs = batch_of([(each.ids, each.type_ids) for each in group], model.device)
        doubts, fits = model(**inputs).logits.float().unbind(-1)
        marks = pad_sequence([torch.tensor(each.marks) for each in group], True, _UNKNOWN).to(fits)
        truth, known = torch.tensor([each.fits for each in group]).to(fits), marks != _UNKNOWN
        of_pairs = binary_cross_entropy_with_logits(fits[:, 0], truth, reduction="sum")
        of_tokens = binary_cross_entropy_with_logits(doubts[known], marks[known], reduction="sum")
        return (of_pairs + of_tokens / _TOKENS_PER_PAIR) / recipe.batch_size

    tokenizer = load_pair_tokenizer(base)
    encoded = ([_encoded(tokenizer, pair) for pair in pairs] for pairs in epochs)
    steps = grouped(encoded, lambda each: len(each.ids), recipe)
    start = trained_tensors(job.start) if job.start else None
    tensors = optimise(model, steps, loss, recipe, job.output / "checkpoint.safetensors", start)
    return export(
        tensors,
        job.output,
        recipe,
        task="accountant",
        input_format="utterance+program",
        data=data,
        command=job.command,
        base=CROSS_ENCODER,
    )


def _encoded(tokenizer: Tokenizer, pair: Judged) -> _Encoded:
    found = encode_pair(tokenizer, pair.context, list(pair.words), " ".join(pair.program))
    # A revision is shown by its changes, so its words have other numbers.
    marks, program_marks = [], () if pair.program[0] == "instead" else pair.program_marks
    for side, word in zip(found.sequence_ids, found.word_ids, strict=True):
        known = pair.word_marks if side == WORDS else program_marks
        mark = None if word is None or word >= len(known) else known[word]
        marks.append(_UNKNOWN if mark is None else int(mark))
    return _Encoded(found.ids, found.type_ids, marks, pair.fits)
