"""Fits when a plan may be built without asking."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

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


class _Tried(NamedTuple):
    outcome: Outcome
    plan: Plan
    is_right: bool


def fitted_trust(tasks: Sequence[Task], best: Sequence[Outcome]) -> Trust:
    """From the parser and the verifier alone. `best` has each command's likeliest outcome."""
    plans = _plans(tasks, best)
    right = [each.is_right for each in plans]
    if len(set(right)) < 2:
        raise InputError("the bar for building needs both right and wrong plans; add rows")
    model = LogisticRegression().fit([signals(each.outcome) for each in plans], right)
    parser, verifier = (round(float(weight), 4) for weight in model.coef_[0])
    fits = [each.outcome.first.fit.probability for each in plans if each.is_right]
    veto = round(min(0.5, float(np.quantile(fits, _VETOED))), 3)
    base = Trust(parser, verifier, round(float(model.intercept_[0]), 4), least_fit=veto)
    bars = (replace(base, bar=bar, harm_slope=slope) for bar, slope in product(_BARS, _HARM_SLOPES))
    return _best(bars, plans, len(tasks))


def with_belief_bar(trust: Trust, tasks: Sequence[Task], best: Sequence[Outcome]) -> Trust:
    """`best` has the outcome that this trust's evidence puts first, for each command."""
    bars = (replace(trust, belief_bar=bar) for bar in reversed(_BARS))
    return _best(bars, _plans(tasks, best), len(tasks))


def _plans(tasks: Sequence[Task], best: Sequence[Outcome]) -> list[_Tried]:
    return [
        _Tried(outcome, plan, task.is_done(task.scene.apply(as_edits(plan.steps, task.scene))))
        for task, outcome in zip(tasks, best, strict=True)
        if isinstance(plan := outcome.result, Plan)
    ]


def _best(trusts: Iterable[Trust], plans: Sequence[_Tried], commands: int) -> Trust:
    def cost(trust: Trust) -> tuple[float, int, float]:
        built = [each for each in plans if trust.allows(each.outcome)]
        harms = [harm(each.plan) for each in built if not each.is_right]
        too_many = max(0.0, len(harms) - _WRONG_BUILDS * commands)
        # Harm only breaks ties. Among so few wrong builds, one large one would set the bar alone.
        return too_many, len(harms) - len(built), sum(harms)

    return min(trusts, key=cost)
