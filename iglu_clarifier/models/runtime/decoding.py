"""Greedy and beam search, for a runtime that only computes logits."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from iglu_clarifier.models.runtime.interface import (
    EOS,
    EXECUTE_TOKEN,
    MAX_PROGRAM_TOKENS,
    MAX_QUESTION_TOKENS,
    NO_REPEATED_NGRAM,
    Matrix,
    Tokens,
)

# With four beams, the search drops a reading this unlikely. A wider one follows fainter ones.
_FAINTEST, _USUAL_BEAMS = 0.002, 4


class Decoder(Protocol):
    """Outputs in the making. It starts with one row for each source."""

    logits: Matrix

    def extend(self, rows: Sequence[int], tokens: Sequence[int]) -> None:
        """Go on with just these rows, each one token longer. A row may be named twice."""


def _log_softmax(logits: Matrix) -> Matrix:
    shifted = logits - logits.max(axis=1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True)))


def judge(decoder: Decoder, write_from: Sequence[float]) -> list[tuple[float, Tokens | None]]:
    asking = [-math.expm1(score) for score in _log_softmax(decoder.logits)[:, EXECUTE_TOKEN]]
    questions: dict[int, Tokens] = {i: [] for i, p in enumerate(asking) if p >= write_from[i]}
    source_of_row = {i: i for i in questions}
    while source_of_row:
        for row, i in source_of_row.items():
            logits = decoder.logits[row]
            logits[[EXECUTE_TOKEN, *_repeats(questions[i])]] = -np.inf
            questions[i].append(int(logits.argmax()))
        going = {
            row: i
            for row, i in source_of_row.items()
            if questions[i][-1] != EOS and len(questions[i]) < MAX_QUESTION_TOKENS
        }
        if going:
            decoder.extend(list(going), [questions[i][-1] for i in going.values()])
        source_of_row = dict(enumerate(going.values()))
    return [(probability, questions.get(i)) for i, probability in enumerate(asking)]


def _repeats(tokens: Tokens) -> Tokens:
    """The tokens that would complete an n-gram for the second time."""
    n = NO_REPEATED_NGRAM - 1
    return [tokens[i + n] for i in range(len(tokens) - n) if tokens[i : i + n] == tokens[-n:]]


def search(decoder: Decoder, vocabulary: Tokens, beams: int) -> list[list[tuple[Tokens, float]]]:
    """`vocabulary` has the token of each logit."""
    finished: list[list[tuple[float, Tokens]]] = [[] for _ in decoder.logits]
    live: list[tuple[int, float, Tokens]] = [(i, 0.0, []) for i in range(len(finished))]
    floor = math.log(_FAINTEST * min(1.0, _USUAL_BEAMS / beams) ** 3)
    for _ in range(MAX_PROGRAM_TOKENS):
        scores = _log_softmax(decoder.logits) + np.array([[score] for _, score, _ in live])
        places = zip(*np.nonzero(scores > floor), strict=True)
        taken, rows, grown = [0] * len(finished), [], []
        for score, row, column in sorted(((scores[p], *p) for p in places), reverse=True):
            source, _, tokens = live[row]
            found = finished[source]
            if taken[source] == beams or sum(other > score for other, _ in found) >= beams:
                continue
            if vocabulary[column] == EOS:
                found.append((score, [*tokens, EOS]))
            else:
                taken[source] += 1
                rows.append(row)
                grown.append((source, score, [*tokens, vocabulary[column]]))
        if not (live := grown):
            break
        decoder.extend(rows, [tokens[-1] for _, _, tokens in live])
    return [
        [(tokens, math.exp(score)) for score, tokens in sorted(found, reverse=True)[:beams]]
        for found in finished
    ]
