"""The part of train that no adapter learns from, on which thresholds are chosen."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.metrics import f1_score

from iglu_clarifier.errors import InputError
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.research.data.iglu import Row

_HELD_OUT_PERCENT = 16
_MAX_REPEATS = 3
_SMOOTHING = 15


def wording_of(row: Row) -> str:
    """The same for commands that differ only in case and punctuation."""
    return " ".join(words_of(row.command))


def fold_of(row: Row, folds: int) -> int:
    """Rows with the same words share a fold."""
    return zlib.crc32(f"fold {wording_of(row)}".encode()) % folds


def cut_validation(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """Rows to learn from and rows to choose on, which share no command text.

    Much-repeated texts stay in the first part, or one of them would decide a threshold.
    """
    texts = [wording_of(row) for row in rows]
    repeats = Counter(texts)
    learn: list[Row] = []
    choose: list[Row] = []
    for row, text in zip(rows, texts, strict=True):
        drawn = zlib.crc32(text.encode()) % 100 < _HELD_OUT_PERCENT
        (choose if drawn and repeats[text] <= _MAX_REPEATS else learn).append(row)
    return learn, choose


def require_both_labels(rows: Sequence[Row], what: str) -> None:
    unclear = sum(row.unclear for row in rows)
    if unclear in (0, len(rows)):
        raise InputError(
            f"{what} must have clear and unclear commands, but {unclear} of {len(rows)} are "
            "unclear; add rows"
        )


def best_threshold(scores: Sequence[float], unclear: Sequence[bool]) -> tuple[float, float]:
    """The threshold with the best macro F1, and that F1.

    The curve is smoothed first, because a small sample's highest spike is luck.
    """
    thresholds = np.linspace(0.02, 0.98, 97)
    f1 = np.array([f1_score(unclear, np.array(scores) >= t, average="macro") for t in thresholds])
    window = np.hanning(_SMOOTHING + 2)[1:-1]
    best = int(np.convolve(f1, window, "same").argmax())
    return round(float(thresholds[best]), 2), float(f1[best])
