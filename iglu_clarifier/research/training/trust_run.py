"""Fits when a plan may be built without asking."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from iglu_clarifier.dialogue.readings import Outcome
from iglu_clarifier.dialogue.trust import Trust, logit, signals
from iglu_clarifier.errors import InputError
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.research.data.labelled import Task
from iglu_clarifier.scene.operation import as_edits

# The share of commands that may be expected to be built wrongly.
_WRONG_BUILDS = 0.01
# The share of right plans that the verifier alone may send to a read-back.
_VETOED = 0.1
_BARS = [n / 100 for n in range(80, 100)]
_HARM_SLOPE = 0.25


class _Tried(NamedTuple):
    outcome: Outcome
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
    bars = [replace(base, bar=bar, harm_slope=_HARM_SLOPE) for bar in reversed(_BARS)]
    return _best(bars, plans, len(tasks))


def with_belief_bar(trust: Trust, tasks: Sequence[Task], best: Sequence[Outcome]) -> Trust:
    """`best` has the outcome that this trust's evidence puts first, for each command."""
    bars = [replace(trust, belief_bar=bar) for bar in reversed(_BARS)]
    return _best(bars, _plans(tasks, best), len(tasks))


def _plans(tasks: Sequence[Task], best: Sequence[Outcome]) -> list[_Tried]:
    return [
        _Tried(outcome, task.is_done(task.scene.apply(as_edits(plan.steps, task.scene))))
        for task, outcome in zip(tasks, best, strict=True)
        if isinstance(plan := outcome.result, Plan)
    ]


def _best(trusts: Sequence[Trust], plans: Sequence[_Tried], commands: int) -> Trust:
    """The trust that builds the most. They must differ only in their bars."""
    risks = _risks(trusts[0], plans)

    def cost(trust: Trust) -> tuple[float, int]:
        built = [n for n, each in enumerate(plans) if trust.allows(each.outcome)]
        too_many = max(0.0, sum(risks[n] for n in built) - _WRONG_BUILDS * commands)
        return too_many, -len(built)

    return min(trusts, key=cost)


def _risks(trust: Trust, plans: Sequence[_Tried]) -> list[float]:
    """Each plan's chance of being wrong, from a curve through those that no veto stops.

    Counting would leave the bar to whichever plan happens to be the fourth or fifth wrong one.
    """
    odds = np.array([[logit(trust.certainty(each.outcome))] for each in plans])
    no_bar = replace(trust, bar=0.0, belief_bar=0.0)
    passed = np.array([no_bar.allows(each.outcome) for each in plans])
    wrong = np.array([not each.is_right for each in plans])
    if len(set(wrong[passed])) < 2:
        return [float(each) for each in wrong]
    return list(LogisticRegression().fit(odds[passed], wrong[passed]).predict_proba(odds)[:, 1])
