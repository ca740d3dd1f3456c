"""Whether a system asks for the same missing information as the data's own question."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import get_args

from iglu_clarifier.dialogue.verdict import Category
from iglu_clarifier.formats.text import read_table
from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.research.evaluation.results import GROUNDED, PAPER, Evaluation, Table

CATEGORIES: tuple[str, ...] = tuple(name for name in get_args(Category) if name != "complete")
LABELS_FILE = Path(__file__).parent / "data" / "dev_categories.tsv"
_MODES = (GROUNDED, PAPER)


@cache
def _labels() -> dict[tuple[str, str], tuple[str, ...]]:
    return {
        (cells["GameId"], cells["check"]): tuple(cells["categories"].split())
        for _, cells in read_table(LABELS_FILE, ("GameId", "check", "categories"))
    }


def labels_of(row: Row) -> tuple[str, ...]:
    """What the row's own question asks for, the main category first. Empty if unlabelled."""
    return _labels().get(row.key, ()) if row.unclear else ()


def relaxed_accuracy(evaluation: Evaluation) -> Table:
    labelled = {i: labels for i, row in enumerate(evaluation.rows) if (labels := labels_of(row))}
    groups = {name: [i for i in labelled if labelled[i][0] == name] for name in CATEGORIES}
    rows = []
    for name, members in (groups | {"overall": list(labelled)}).items():
        if not members:
            continue
        cells = [name, str(len(members))]
        for mode in _MODES:
            predictions = evaluation.systems[mode]
            same = [predictions[i].category in labelled[i] for i in members if predictions[i].asks]
            cells += [_share_of(same, len(members)), _share_of(same, len(same))]
        rows.append(tuple(cells))
    unclear = sum(row.unclear for row in evaluation.rows)
    note = (
        "The share of rows where the system asked for the same missing information as the data's "
        f"own question, on the {len(labelled)} of {unclear} unclear rows that have categories. "
        "These are model-labelled, so this is not comparable with the paper's human-judged 92.54%."
    )
    columns = (f"{mode}: {base}" for mode in _MODES for base in ("of all", "of asked"))
    return Table("Relaxed-Accuracy by category", note, ("main category", "rows", *columns), rows)


def _share_of(same: Sequence[bool], total: int) -> str:
    # With the counts, because some categories have only a few rows.
    return f"{sum(same) / total:.1%} ({sum(same)}/{total})" if total else "-"
