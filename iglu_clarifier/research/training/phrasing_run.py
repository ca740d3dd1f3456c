"""Fits the weight of each word and pair of words in making a command unclear."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from iglu_clarifier.dialogue.phrasing import phrases_of, phrasing_odds
from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.research.training.validation import fold_of

_LEAST_ROWS = 5
_INVERSE_PENALTY = 2.0
_FOLDS = 10


def fit_phrasing(rows: Sequence[Row]) -> dict[str, float]:
    counts = Counter(phrase for row in rows for phrase in phrases_of(row.command))
    common = sorted(phrase for phrase, count in counts.items() if count >= _LEAST_ROWS)
    found = CountVectorizer(analyzer=phrases_of, vocabulary=common).transform(
        row.command for row in rows
    )
    model = LogisticRegression(C=_INVERSE_PENALTY, max_iter=500)
    model.fit(normalize(found), [row.unclear for row in rows])
    return dict(zip(common, model.coef_[0].tolist(), strict=True))


def phrasing_out_of_fold(rows: Sequence[Row]) -> dict[Row, float]:
    """Each row's log-odds, by weights that never saw its text."""
    fitted = [
        fit_phrasing([row for row in rows if fold_of(row, _FOLDS) != fold])
        for fold in range(_FOLDS)
    ]
    return {row: phrasing_odds(row.command, fitted[fold_of(row, _FOLDS)]) for row in rows}
