"""An evaluation as one self-contained page."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup

from iglu_clarifier.errors import InputError
from iglu_clarifier.research.evaluation.categories import CATEGORIES
from iglu_clarifier.research.evaluation.mistakes import mistakes
from iglu_clarifier.research.evaluation.pages import TEMPLATES, render
from iglu_clarifier.research.evaluation.plots import all_plots
from iglu_clarifier.research.evaluation.results import GROUNDED, PAPER, Evaluation, Table, share


def write_report(evaluation: Evaluation, tables: Sequence[Table], path: Path) -> None:
    script = (TEMPLATES / "filter.js").read_text(encoding="utf-8")
    page = render(
        "report.html",
        evaluation=evaluation,
        tables=[table for table in (*tables, _questions_by_category(evaluation)) if table.rows],
        plots=all_plots(evaluation),
        mistakes=mistakes(evaluation),
        script=Markup(script),
        # The page's policy lets this one script run, and nothing else.
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    try:
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def _questions_by_category(evaluation: Evaluation) -> Table:
    """It needs no labels, so every split has some result by category."""
    modes, rows = (GROUNDED, PAPER), []
    for category in CATEGORIES:
        needed = [
            [
                row.unclear
                for row, p in zip(evaluation.rows, evaluation.systems[mode], strict=True)
                if p.asks and p.category == category
            ]
            for mode in modes
        ]
        if any(needed):
            cells = (cell for n in needed for cell in (str(len(n)), share(sum(n), len(n))))
            rows.append((category, *cells))
    columns = (f"{mode}: {name}" for mode in modes for name in ("asked", "needed"))
    note = "By the system's own category. A question was needed if the data calls the row unclear."
    return Table("Questions by category", note, ("category", *columns), rows)
