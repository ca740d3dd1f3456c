"""Reads filled sheets back into means and agreement."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from statistics import fmean

import numpy as np
from sklearn.metrics import cohen_kappa_score

from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.formats.text import read_table
from iglu_clarifier.research.evaluation.rating.key import MEASURES, SOURCES, Key, read_key
from iglu_clarifier.research.evaluation.results import Table

# One rater's scores, by measure and then by item.
_Scores = dict[str, dict[str, int]]

_SCALE = [1, 2, 3, 4, 5]
_SCORE = re.compile(r"([1-5])(?:[.,]0{1,2})?")
_ITEM = re.compile(r"(q[0-9a-f]{6})-\d+")
_RESAMPLES = 1000


def rating_tables(folder: Path, sheets: Sequence[Path]) -> list[Table]:
    """Each of `sheets` is one rater's filled copy of the sheet that was written to `folder`."""
    key = read_key(folder)
    read = [_read_sheet(path, key) for path in sheets]
    for first, second in combinations(sheets, 2):
        if first.samefile(second):
            raise InputError(f"{second} is the same file as {first}; give each rater's sheet once")
    raters = [scores for scores in read if any(scores.values())]
    if not raters:
        return [Table("Ratings", "No ratings have been given yet, so none are reported.", (), [])]
    return [_means(key, raters, len(sheets)), _agreement(raters)]


def _read_sheet(path: Path, key: Key) -> _Scores:
    scores: _Scores = {measure: {} for measure in MEASURES}
    lines: dict[str, int] = {}
    for line, cells in read_table(path, ("item", *MEASURES)):
        item = cells["item"].lower()
        try:
            _check_item(item, key)
            if lines.setdefault(item, line) != line:
                raise InputError(f"the item {quoted(item)} is already on line {lines[item]}")
            for measure in MEASURES:
                if cells[measure]:
                    scores[measure][item] = _score(cells[measure], measure)
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from error
    return scores


def _check_item(item: str, key: Key) -> None:
    if item in key.sources:
        return
    if (match := _ITEM.fullmatch(item)) and match[1] != key.export:
        raise InputError(
            f"the item {quoted(item)} is from another export; this one's start with {key.export}"
        )
    raise InputError(f"unknown item {quoted(item)}")


def _score(cell: str, measure: str) -> int:
    if not (match := _SCORE.fullmatch(cell)):
        raise InputError(f"{measure} must be blank or a whole number 1 to 5, not {quoted(cell)}")
    return int(match[1])


def _means(key: Key, raters: list[_Scores], sheets: int) -> Table:
    rows: list[tuple[str, ...]] = []
    for measure in MEASURES:
        for source in SOURCES:
            by_item = [
                given
                for item, sources in key.sources.items()
                if source in sources
                and (given := [rater[measure][item] for rater in raters if item in rater[measure]])
            ]
            mean = _with_interval([fmean(given) for given in by_item])
            rows.append((measure, source, mean, str(len(by_item)), str(sum(map(len, by_item)))))
    note = (
        f"From 1 to 5; sheets with ratings: {len(raters)} of {sheets}. Each question counts once, "
        "with 95% bootstrap intervals over questions. A mode is rated only where it asked."
    )
    return Table("Ratings", note, ("measure", "source", "mean", "questions", "ratings"), rows)


def _with_interval(means: list[float]) -> str:
    if len(means) < 2:
        return f"{means[0]:.2f}" if means else "-"
    draws = np.random.default_rng(0).choice(means, (_RESAMPLES, len(means)))
    low, high = np.percentile(draws.mean(axis=1), [2.5, 97.5])
    return f"{fmean(means):.2f} [{low:.2f}, {high:.2f}]"


def _agreement(raters: list[_Scores]) -> Table:
    rows: list[tuple[str, ...]] = []
    for measure in MEASURES:
        pairs = combinations((rater[measure] for rater in raters), 2)
        kappas = [kappa for pair in pairs if (kappa := _kappa(*pair)) is not None]
        rows.append((measure, f"{fmean(kappas):.3f}" if kappas else "-", str(len(kappas))))
    note = (
        "Quadratic-weighted Cohen's kappa, averaged over the pairs of raters who rated at least "
        "two questions in common, and not all with one score."
    )
    return Table("Agreement", note, ("measure", "kappa", "pairs of raters"), rows)


def _kappa(first: dict[str, int], second: dict[str, int]) -> float | None:
    shared = sorted(first.keys() & second.keys())
    ones, others = [first[item] for item in shared], [second[item] for item in shared]
    if len(shared) < 2 or len({*ones, *others}) < 2:
        return None
    # Without the labels, a score that nobody gave would shrink the distance between the others.
    return float(cohen_kappa_score(ones, others, labels=_SCALE, weights="quadratic"))
