"""Fits when a plan may be built without asking."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np
from sklearn.linear_model import LogisticRegression

from iglu_clarifier.dialogue.readings import Outcome
from iglu_clarifier.dialogue.trust import Trust, harm, signals
from iglu_clarifier.errors import InputError
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.research.data.labelled import Task
from iglu_clarifier.scene.operation import as_edits

# The share of commands that may be built wrongly. It leaves room below 1% for a small sample.
_WRONG_BUILDS = 0.008
# The share of right plans that the verifier alone may send to a read-back.
_VETOED = 0.1
_BARS = [n / 100 for n in range(80, 100)]
_HARM_SLOPES = (0.25, 0.5, 0.75, 1.0)


def fitted_trust(tasks: Sequence[Task], best: Sequence[Outcome]) -> Trust:
    """`best` has the likeliest outcome of each task's command."""
    plans = [
        (outcome, plan, task.is_done(task.scene.apply(as_edits(plan.steps, task.scene))))
        for task, outcome in zip(tasks, best, strict=True)
        if isinstance(plan := outcome.result, Plan)
    ]
    right = [is_right for _, _, is_right in plans]
    if len(set(right)) < 2:
        raise InputError("the bar for building needs both right and wrong plans; add rows")
    model = LogisticRegression().fit([signals(outcome) for outcome, _, _ in plans], right)
    parser, verifier = (round(float(weight), 4) for weight in model.coef_[0])
    fits = [outcome.first.fit.probability for outcome, _, is_right in plans if is_right]
    veto = round(min(0.5, float(np.quantile(fits, _VETOED))), 3)
    base = Trust(parser, verifier, round(float(model.intercept_[0]), 4), least_fit=veto)

    def cost(trust: Trust) -> tuple[float, int, float]:
        built = [(plan, is_right) for outcome, plan, is_right in plans if trust.allows(outcome)]
        harms = [harm(plan) for plan, is_right in built if not is_right]
        too_many = max(0.0, len(harms) - _WRONG_BUILDS * len(tasks))
        # Harm only breaks ties. Among so few wrong builds, one large one would set the bar alone.
        return too_many, len(harms) - len(built), sum(harms)

    tried = (
        replace(base, bar=bar, harm_slope=slope) for bar, slope in product(_BARS, _HARM_SLOPES)
    )
    return min(tried, key=cost)
