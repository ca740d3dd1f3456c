"""Fits the weights with which the scene's evidence chooses among a command's readings."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from iglu_clarifier.dialogue.evidence import evidence_for, is_weighed
from iglu_clarifier.dialogue.questions.asking import about_gap
from iglu_clarifier.dialogue.readings import Outcome
from iglu_clarifier.models.pipeline import Pipeline
from iglu_clarifier.planning.gap import Gap
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.research.training.evidence import Evidence, gather
from iglu_clarifier.scene.operation import as_edits

# What a row counts for if its two builders differ, and a command in another row's scene.
_DISPUTED, _MOVED = 0.5, 0.3
_PENALTY = 0.3


class Ranked(NamedTuple):
    """The evidence for each outcome of a command, and which of them were meant, if any."""

    evidence: list[dict[str, float]]
    meant: list[bool]
    weight: float = 1.0


def fit_evidence(
    pipeline: Pipeline, rows: Sequence[Row], found: Sequence[Evidence]
) -> dict[str, float]:
    pairs = list(zip(rows, found, strict=True))
    own = [_in_its_scene(row, each) for row, each in pairs]
    return listwise_weights([*own, *_in_other_scenes(pipeline, pairs)])


def _ranked(found: Evidence, meant: Sequence[Outcome], weight: float) -> Ranked:
    outcomes = list(filter(is_weighed, found.further))
    evidence = [evidence_for(outcome, found.command, found.world) for outcome in outcomes]
    return Ranked(evidence, [any(o is each for each in meant) for o in outcomes], weight)


def _is_built(plan: object, row: Row) -> bool:
    """Whether it is what either of the row's builders did."""
    after = row.scene.apply(as_edits(plan.steps, row.scene)) if isinstance(plan, Plan) else None
    return after not in (None, row.scene) and after in (row.built, row.rebuilt)


def _in_its_scene(row: Row, found: Evidence) -> Ranked:
    def is_worth_asking(outcome: Outcome) -> bool:
        gap = outcome.result
        if not isinstance(gap, Gap) or (gap.is_dead_end and not row.unclear):
            return False
        choices = about_gap(outcome.first, found.world).choices if row.agreed else ()
        return not row.agreed or any(_is_built(choice.plan, row) for choice in choices)

    meant = [outcome for outcome in found.further if _is_built(outcome.result, row)]
    meant = meant or list(filter(is_worth_asking, found.further))
    return _ranked(found, meant, 1.0 if row.agreed or row.unclear else _DISPUTED)


def _in_other_scenes(pipeline: Pipeline, pairs: Sequence[tuple[Row, Evidence]]) -> Iterator[Ranked]:
    """Each command whose program is known, on a table that it was not written for.

    IGLU's commands nearly all fit their scenes. They alone would teach that whatever has a plan
    was meant, and "remove the red block" would remove the orange one where there is no red.
    """
    rng, programs, commands = random.Random(0), [], []
    for row, found in pairs:
        right = next((o.first for o in found.further if _is_built(o.result, row)), None)
        if row.agreed and right and not right.is_near:
            programs.append(right.program)
            commands.append((row.command, rng.choice(pairs)[0].scene))
    for program, found in zip(programs, gather(pipeline, commands, judged=False), strict=True):
        meant = [o for o in found.further if any(r.program == program for r in o.readings)]
        yield _ranked(found, meant, _MOVED)


def listwise_weights(lists: Sequence[Ranked]) -> dict[str, float]:
    """A softmax over each list and a last entry with no evidence, for "none of these"."""
    names = sorted({name for each in lists for found in each.evidence for name in found})
    shape = (len(lists), max(len(each.meant) for each in lists) + 1)
    inputs, absent, meant = np.zeros((*shape, len(names))), np.ones(shape, bool), np.zeros(shape)
    for n, each in enumerate(lists):
        for place, found in enumerate(each.evidence):
            inputs[n, place] = [found.get(name, 0.0) for name in names]
        absent[n, : len(each.meant) + 1] = False
        meant[n, : len(each.meant) + 1] = [*each.meant, not any(each.meant)]
    counts = np.array([each.weight for each in lists])

    def loss_and_slope(weights: Any) -> tuple[float, Any]:
        beliefs = softmax(np.where(absent, -np.inf, inputs @ weights), axis=1)
        right = (beliefs * meant).sum(axis=1)
        errors = beliefs - beliefs * meant / right[:, None]
        slope = np.einsum("i,ij,ijk->k", counts, errors, inputs) + _PENALTY * weights
        return _PENALTY * weights @ weights / 2 - counts @ np.log(right), slope

    fitted = minimize(loss_and_slope, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 3) for name, weight in zip(names, fitted, strict=True)}
