"""Finds the outcomes of some words."""

from __future__ import annotations

from iglu_clarifier.dialogue.evidence import weighed
from iglu_clarifier.dialogue.grounding import Context, ground
from iglu_clarifier.dialogue.readings import Outcome
from iglu_clarifier.dialogue.requests import Exchange, Situation
from iglu_clarifier.dialogue.trust import Trust


def outcomes_of(situation: Situation, context: Context, trust: Trust) -> Exchange[list[Outcome]]:
    """Likeliest first."""
    return weighed(ground((yield situation), context), situation.words, context.world, trust)
