"""Fitting the fusion to evidence about more rows than the held-out ones."""

import random

from iglu_clarifier import Scene
from iglu_clarifier.dialogue.readings import Outcome, Reading
from iglu_clarifier.dialogue.trust import Trust
from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.research.training.calibration_run import fit_fusion
from iglu_clarifier.research.training.evidence import Evidence
from iglu_clarifier.research.training.validation import cut_validation


def test_the_miss_rate_rests_only_on_rows_that_no_model_learned_from():
    pick = random.Random(0)
    rows = [Row(str(n), f"place block {n}", Scene(), pick.random() < 0.3) for n in range(600)]
    held = cut_validation(rows)[1]
    # The models know their own training rows, and nothing about the others.
    chances = {row: 0.99 if row.unclear else 0.01 for row in rows} | dict.fromkeys(held, 0.5)
    evidence = {
        row: Evidence(row.command, None, chances[row], [Outcome((Reading(1.0),))], [])
        for row in rows
    }
    calibration = fit_fusion(rows, evidence, Trust(), "seeded")
    assert calibration.weights["generator"] > 0.5
    assert len(calibration.unclear_scores) == sum(row.unclear for row in held)
    assert max(calibration.unclear_scores) < 0.8
