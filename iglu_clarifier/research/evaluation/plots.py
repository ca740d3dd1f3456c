"""The report's plots, as inline SVG."""

from __future__ import annotations

import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from markupsafe import Markup
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from sklearn.calibration import calibration_curve
from sklearn.metrics import precision_recall_curve

from iglu_clarifier.research.evaluation.results import Evaluation

# Okabe and Ito's colours, and a dash each, so that no line is told by its hue alone.
_LINES = (("#0072b2", "-"), ("#d55e00", "--"), ("#009e73", "-."), ("#cc79a7", ":"))
_GUIDE = "#6b7480"
_BINS = 8
# Text stays text, and the same evaluation gives the same bytes.
_SETTINGS: Any = {"svg.fonttype": "none", "svg.hashsalt": "report"}


@dataclass(frozen=True)
class Plot:
    title: str
    caption: str
    svg: Markup


def all_plots(evaluation: Evaluation) -> list[Plot]:
    plots = []
    if len({row.unclear for row in evaluation.rows}) == 2:
        plots += [_precision_recall(evaluation), _calibration(evaluation)]
    if evaluation.builds:
        plots.append(_builds(evaluation))
    return plots


def build_curve(evaluation: Evaluation) -> list[tuple[float, float]]:
    """The shares of wrong and of exact builds, as the confidence that is required falls."""
    outcomes = Counter(
        (turn.confidence, tried.task.is_done(tried.task.scene.apply(plan)))
        for tried in evaluation.builds
        for turn in tried.turns[:1]
        if (plan := turn.verdict.plan or turn.verdict.proposal)
    )
    total, wrong, exact = len(evaluation.builds), 0, 0
    points = [(0.0, 0.0)]
    for least in sorted({confidence for confidence, _ in outcomes}, reverse=True):
        wrong, exact = wrong + outcomes[least, False], exact + outcomes[least, True]
        points.append((wrong / total, exact / total))
    return points


def _precision_recall(evaluation: Evaluation) -> Plot:
    truth = [row.unclear for row in evaluation.rows]
    axes = _axes("Recall of unclear commands", "Precision")
    for scores, style in _scored(evaluation):
        precision, recall, _ = precision_recall_curve(truth, scores)
        axes.plot(recall, precision, drawstyle="steps-post", **style)
    axes.axhline(sum(truth) / len(truth), color=_GUIDE, linewidth=0.8, label="chance")
    caption = "Asking, at every threshold of the probability. Up and to the right is better."
    return Plot("Precision and recall", caption, _svg(axes, "precision"))


def _calibration(evaluation: Evaluation) -> Plot:
    truth = [row.unclear for row in evaluation.rows]
    axes = _axes("Stated probability of being unclear", "Share that is unclear")
    for scores, style in _scored(evaluation):
        observed, stated = calibration_curve(truth, scores, n_bins=_BINS, strategy="quantile")
        axes.plot(stated, observed, marker="o", markersize=4, **style)
    axes.plot([0, 1], [0, 1], color=_GUIDE, linewidth=0.8, label="perfect")
    caption = f"Up to {_BINS} bins of equally many rows. Nearer the diagonal is better."
    return Plot("Calibration", caption, _svg(axes, "calibration"))


def _builds(evaluation: Evaluation) -> Plot:
    axes = _axes("Wrong builds", "Exact builds")
    wrong, exact = zip(*build_curve(evaluation), strict=True)
    axes.plot(wrong, exact, color=_LINES[0][0], label="at every confidence")
    counts = Counter(tried.result() for tried in evaluation.builds)
    default = [counts[kind] / len(evaluation.builds) for kind in ("wrong", "exact")]
    axes.plot(*default, "o", color=_LINES[1][0], label="default")
    widest = max(*wrong, default[0], 0.05)
    axes.set_xlim(-0.02 * widest, 1.1 * widest)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    caption = "Requiring less confidence builds more, both right and wrong. The rest is read back."
    return Plot("Exact against wrong builds", caption, _svg(axes, "builds"))


def _scored(evaluation: Evaluation) -> Iterator[tuple[list[float], dict[str, Any]]]:
    """A system that gives every row one probability has no curve."""
    for (name, predictions), (color, dash) in zip(evaluation.systems.items(), cycle(_LINES)):
        scores = [prediction.probability for prediction in predictions]
        if len(set(scores)) > 1:
            yield scores, {"label": name, "color": color, "linestyle": dash}


def _axes(x_label: str, y_label: str) -> Axes:
    axes = Figure(figsize=(4.4, 4.4)).add_axes((0.16, 0.3, 0.79, 0.67))
    axes.set(xlabel=x_label, ylabel=y_label, xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e6e9ed")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    return axes


def _svg(axes: Axes, name: str) -> Markup:
    axes.legend(
        loc="upper center", bbox_to_anchor=(0.43, -0.19), ncols=2, frameon=False, fontsize=9
    )
    stream, figure = io.StringIO(), axes.figure
    assert isinstance(figure, Figure)
    with rc_context(_SETTINGS):
        no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(stream, format="svg", metadata=no_metadata)
    text = stream.getvalue()
    # Every figure numbers its ids from one, and they share a page.
    return Markup(re.sub(r'( id="|href="#|url\(#)', rf"\1{name}-", text[text.index("<svg") :]))
