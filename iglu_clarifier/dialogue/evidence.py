"""Lets the scene choose among readings: what running each shows, and the belief that follows."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from iglu_clarifier.dialogue.readings import Outcome
from iglu_clarifier.dialogue.trust import Trust, logit
from iglu_clarifier.planning.world import World


def evidence_for(outcome: Outcome, text: str, world: World) -> dict[str, float]:
    return {"parser": logit(outcome.confidence)}


def weighed(outcomes: Sequence[Outcome], text: str, world: World, trust: Trust) -> list[Outcome]:
    """With their beliefs, the likeliest first. What is left of 1 is that none of them was meant."""
    if not trust.evidence:
        return list(outcomes)
    found = (evidence_for(outcome, text, world).items() for outcome in outcomes)
    odds = [math.exp(sum(trust.evidence.get(name, 0) * x for name, x in each)) for each in found]
    believed = (
        replace(o, belief=own / (1 + sum(odds))) for o, own in zip(outcomes, odds, strict=True)
    )
    return sorted(believed, key=lambda outcome: -outcome.likelihood)
