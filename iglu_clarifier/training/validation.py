"""The part of train that no adapter learns from, on which thresholds are chosen."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Sequence

from iglu_clarifier.core.command import words_of
from iglu_clarifier.formats.iglu import Row

_HELD_OUT_PERCENT = 16
_MAX_REPEATS = 3


def cut_validation(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """Rows to learn from and rows to choose on, which share no command text.

    Much-repeated texts stay in the first part, or one of them would decide a threshold.
    """
    texts = [" ".join(words_of(row.command)) for row in rows]
    repeats = Counter(texts)
    learn: list[Row] = []
    choose: list[Row] = []
    for row, text in zip(rows, texts, strict=True):
        drawn = zlib.crc32(text.encode()) % 100 < _HELD_OUT_PERCENT
        (choose if drawn and repeats[text] <= _MAX_REPEATS else learn).append(row)
    return learn, choose
