"""Systems that a language model has to beat."""

from __future__ import annotations

from collections.abc import Sequence

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import TunedThresholdClassifierCV
from sklearn.pipeline import make_pipeline

from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.research.evaluation.results import Prediction


def always_execute(rows: Sequence[Row]) -> list[Prediction]:
    return [Prediction(asks=False, probability=0.0) for _ in rows]


def tfidf(train: Sequence[Row], rows: Sequence[Row]) -> list[Prediction]:
    """Words and word pairs of the command, with a threshold cross-validated on train."""
    model = TunedThresholdClassifierCV(
        make_pipeline(
            TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
            LogisticRegression(C=3.0, max_iter=1000),
        ),
        scoring="f1_macro",
    ).fit([row.command for row in train], [row.unclear for row in train])
    probabilities = model.predict_proba([row.command for row in rows])[:, 1]
    return [Prediction(bool(p >= model.best_threshold_), float(p)) for p in probabilities]
