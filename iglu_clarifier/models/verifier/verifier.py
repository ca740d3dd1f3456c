"""Scores (words, program) pairs, apart from the parser."""

from __future__ import annotations

import math
import string
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Protocol

from tokenizers import Encoding, Tokenizer

from iglu_clarifier.dialogue.requests import Fit
from iglu_clarifier.dialogue.trust import sigmoid
from iglu_clarifier.models.protocols import Verify
from iglu_clarifier.models.runtime.engine import encoder_runtime
from iglu_clarifier.models.runtime.interface import Matrix, thread_count
from iglu_clarifier.models.store.adapter import Adapter
from iglu_clarifier.models.store.prepared import prepared_folder
from iglu_clarifier.models.verifier.inputs import (
    WORDS,
    encode_pair,
    load_pair_tokenizer,
    words_in,
)
from iglu_clarifier.settings import Compute

_BATCH = 32


class Scorer(Protocol):
    def scores(self, pairs: Sequence[Encoding]) -> list[Matrix]:
        """For each token, the log-odds of doubt about it and of the pair's fit."""


@dataclass(frozen=True)
class EncoderVerifier:
    tokenizer: Tokenizer
    scorer: Scorer

    @classmethod
    def load(cls, adapter: Adapter, compute: Compute) -> EncoderVerifier:
        runtime = encoder_runtime(compute)
        folder = prepared_folder(adapter, runtime)
        scorer: Scorer
        if runtime == "ctranslate2":
            from iglu_clarifier.models.runtime.with_ctranslate2 import Ctranslate2Scorer

            scorer = Ctranslate2Scorer(folder, thread_count(compute))
        else:
            from iglu_clarifier.models.runtime.with_torch import TorchScorer

            scorer = TorchScorer(folder, thread_count(compute))
        return cls(load_pair_tokenizer(folder), scorer)

    def verify(self, requests: Sequence[Verify]) -> list[tuple[Fit, ...]]:
        asked = [(r.context, words_in(r.text), program) for r in requests for program in r.programs]
        pairs = [encode_pair(self.tokenizer, *each) for each in asked]
        order = sorted(range(len(pairs)), key=lambda n: len(pairs[n]))
        found: dict[int, Fit] = {}
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            for n, scores in zip(batch, self.scorer.scores([pairs[n] for n in batch]), strict=True):
                found[n] = _fit(asked[n][1], pairs[n], scores)
        fits = (found[n] for n in range(len(pairs)))
        return [tuple(next(fits) for _ in request.programs) for request in requests]


def _fit(words: list[str], pair: Encoding, scores: Matrix) -> Fit:
    doubts = [-math.inf] * len(words)
    for side, word, doubt in zip(pair.sequence_ids, pair.word_ids, scores[:, 0], strict=False):
        if side == WORDS and word is not None:
            doubts[word] = max(doubts[word], float(doubt))
    # A person recognises a stretch of their own words, and not a list of scattered ones.
    runs = [
        list(run)
        for doubted, run in groupby(zip(doubts, words, strict=True), lambda each: each[0] > 0)
        if doubted
    ]
    bare = (word.strip(string.punctuation) for _, word in max(runs, key=max, default=()))
    # Words that were cut off have not been accounted for.
    probability = 0.0 if pair.overflowing else sigmoid(float(scores[0, 1]))
    return Fit(probability, tuple(word for word in bare if word))
