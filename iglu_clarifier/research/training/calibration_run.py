"""Fits how the models' evidence is fused, and the thresholds for asking and for building."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from iglu_clarifier.dialogue.calibration import (
    FEATURES,
    FORMAT_VERSION,
    Calibration,
    cap_by_plan_doubt,
    features,
)
from iglu_clarifier.dialogue.policies.benchmark import has_certain_gap
from iglu_clarifier.dialogue.trust import Trust
from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.calibration import read_calibration
from iglu_clarifier.models.pipeline import Pipeline
from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.research.data.labelled import Task
from iglu_clarifier.research.training.evidence import Evidence, gather
from iglu_clarifier.research.training.phrasing_run import fit_phrasing, phrasing_out_of_fold
from iglu_clarifier.research.training.scene_ranker_run import fit_evidence
from iglu_clarifier.research.training.trust_run import fitted_trust, with_belief_bar
from iglu_clarifier.research.training.validation import best_threshold, cut_validation, wording_of

_log = logging.getLogger(__name__)
_FOLDS = 5
_LEAST_UNCLEAR = 10
_PLAN_CONFIDENCE, _GAP_CONFIDENCE = 0.5, 0.9


def fit_calibration(
    pipeline: Pipeline, rows: Sequence[Row], data: str, generator: Sequence[float] | None = None
) -> Calibration:
    """On the part of train that no adapter learned from.

    With `generator`, its out-of-fold probability for each row, the fusion's weights use all rows.
    """
    held = cut_validation(rows)[1]
    _require_unclear(held)
    used = held if generator is None else rows
    evidence = dict(zip(used, _gathered(pipeline, used), strict=True))
    for row, probability in zip(rows, generator or (), strict=False):
        evidence[row] = evidence[row]._replace(generator=probability)
    trust = _fit_trust(pipeline, held, evidence)
    how = f"{len(used)} {'held-out rows' if generator is None else 'rows, generator out of fold'}"
    return fit_fusion(rows, evidence, trust, f"{data}: {how}")


def _fit_trust(pipeline: Pipeline, rows: Sequence[Row], found: Mapping[Row, Evidence]) -> Trust:
    agreed = [row for row in rows if row.agreed]
    tasks = list(map(Task.of, agreed))
    trust = fitted_trust(tasks, [found[row].first[0] for row in agreed])
    trust = replace(trust, evidence=fit_evidence(pipeline, rows, [found[row] for row in rows]))
    return with_belief_bar(trust, tasks, [found[row].outcomes(trust)[0] for row in agreed])


def recalibrate(pipeline: Pipeline, rows: Sequence[Row], data: str) -> Calibration:
    """Only the conformal scores, on a user's own commands. The fusion stays as shipped."""
    _require_unclear(rows)
    shipped, unclear = read_calibration(), [row for row in rows if row.unclear]
    scores = [
        shipped.ask_probability(_features(found, shipped.trust), row.command)
        for row, found in zip(unclear, _gathered(pipeline, unclear), strict=True)
    ]
    return replace(
        shipped, data=f"{data}: {len(unclear)} unclear commands", unclear_scores=_rounded(scores)
    )


def fit_fusion(
    rows: Sequence[Row], evidence: Mapping[Row, Evidence], trust: Trust, data: str
) -> Calibration:
    """The phrasing learns from all `rows`, and the rest from those with evidence."""
    phrasing, known = phrasing_out_of_fold(rows), [row for row in rows if row in evidence]
    found = [_features(evidence[row], trust) for row in known]
    inputs = np.array([[*f.values(), phrasing[row]] for row, f in zip(known, found, strict=True)])
    unclear, model = np.array([row.unclear for row in known]), LogisticRegression()
    fused = cross_val_predict(
        model,
        inputs,
        unclear,
        groups=list(map(wording_of, known)),
        cv=GroupKFold(_FOLDS),
        method="predict_proba",
    )
    scores = np.array([cap_by_plan_doubt(p, f) for p, f in zip(fused[:, 1], found, strict=True)])
    outcomes = {row: evidence[row].outcomes(trust) for row in known}
    forced = [has_certain_gap(outcomes[row], row.command, _GAP_CONFIDENCE) for row in known]
    threshold, f1 = best_threshold(np.maximum(scores, forced).tolist(), unclear.tolist())
    _log.info("cross-validated, macro F1 is %.3f at a threshold of %.2f", f1, threshold)
    *weights, of_phrasing = model.fit(inputs, unclear).coef_[0].tolist()
    # The parser has learned the other rows' gaps, and their scores would understate the misses.
    held = set(cut_validation(rows)[1])
    unclear_scores = scores[[row.unclear and row in held for row in known]]
    missed = max(1, int((unclear_scores < threshold).sum()))
    return Calibration(
        format_version=FORMAT_VERSION,
        data=data,
        weights={name: round(weight, 4) for name, weight in zip(FEATURES, weights, strict=True)},
        bias=round(float(model.intercept_[0]), 4),
        unclear_scores=_rounded(unclear_scores.tolist()),
        max_miss_rate=float(np.ceil(100 * missed / (len(unclear_scores) + 1)) / 100),
        plan_confidence=_PLAN_CONFIDENCE,
        gap_confidence=_GAP_CONFIDENCE,
        trust=trust,
        phrasing={text: round(of_phrasing * w, 3) for text, w in fit_phrasing(rows).items()},
    )


def _features(found: Evidence, trust: Trust) -> dict[str, float]:
    return features(found.generator, found.outcomes(trust))


def _gathered(pipeline: Pipeline, rows: Sequence[Row]) -> list[Evidence]:
    return gather(pipeline, [(row.command, row.scene) for row in rows])


def _require_unclear(rows: Sequence[Row]) -> None:
    if (count := sum(row.unclear for row in rows)) < _LEAST_UNCLEAR:
        raise InputError(f"calibration needs {_LEAST_UNCLEAR} unclear commands; there are {count}")


def _rounded(scores: Sequence[float]) -> tuple[float, ...]:
    return tuple(sorted(round(score, 5) for score in scores))
