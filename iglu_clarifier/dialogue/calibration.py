"""How the generator's and the parser's evidence becomes one probability and one decision."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from iglu_clarifier.dialogue.phrasing import phrasing_odds
from iglu_clarifier.dialogue.readings import Outcome
from iglu_clarifier.dialogue.trust import Trust, logit, sigmoid
from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.planning.gap import Gap
from iglu_clarifier.planning.plan import Plan

FORMAT_VERSION = 2
# Stands for any adapter from before calibrations recorded theirs.
UNRECORDED = "format 1"
_PARSER_ALONE = Trust()
# A plan this likely settles the matter, so the generator need not run.
SURE_PLAN = 0.9
FEATURES = ("generator", "plan", "unsaid", "ambiguous", "contradicted")
_FEATURE_OF_CATEGORY = {
    "color": "unsaid",
    "number": "unsaid",
    "position": "unsaid",
    "direction": "ambiguous",
    "which_block": "ambiguous",
    "block_missing": "contradicted",
    "impossible": "contradicted",
    "other": "contradicted",
}


def features(generator_probability: float, outcomes: Sequence[Outcome]) -> dict[str, float]:
    """The generator's log-odds, and the parser's probability of each kind of result."""
    found = dict.fromkeys(FEATURES, 0.0) | {"generator": logit(generator_probability)}
    for outcome in outcomes:
        if isinstance(outcome.result, Gap):
            found[_FEATURE_OF_CATEGORY[outcome.result.category]] += outcome.confidence
        elif isinstance(outcome.result, Plan):
            found["plan"] = max(found["plan"], outcome.confidence)
    return found


def cap_by_plan_doubt(probability: float, evidence: Mapping[str, float]) -> float:
    """A command is no likelier to be unclear than its plan is to be misread.

    The generator takes the look of transcribed speech for vagueness, and this overrules it.
    """
    doubt = 1 - evidence["plan"]
    return doubt if evidence["plan"] >= SURE_PLAN else min(probability, doubt)


@dataclass(frozen=True)
class Calibration:
    format_version: int
    data: str
    # A logistic regression over FEATURES.
    weights: dict[str, float]
    bias: float
    # Its out-of-fold probabilities on the unclear calibration commands, ascending.
    unclear_scores: tuple[float, ...]
    max_miss_rate: float
    # The parser's confidence below which no plan is built.
    plan_confidence: float
    # From this confidence a gap always asks.
    gap_confidence: float
    trust: Trust = _PARSER_ALONE
    # What each word and pair of words adds to the regression.
    phrasing: dict[str, float] = field(default_factory=dict)
    # By task, the SHA-256 of each adapter that it was fitted to. Older files record none.
    adapters: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if set(self.weights) != set(FEATURES):
            raise InputError(f"weights must have exactly the keys {', '.join(FEATURES)}")

    def misfit(self, task: str, names: Collection[str]) -> str:
        """Why it must not be used with the adapter that has these names; empty if it may be."""
        if not names or not (fitted := self.adapters.get(task)) or set(fitted) & set(names):
            return ""
        return (
            f"the calibration was fitted to another {task}; fit one to your adapters with "
            "`iglu-clarifier train --task calibration`, and give it as calibration"
        )

    def ask_probability(self, evidence: Mapping[str, float], command: str) -> float:
        odds = self.bias + sum(self.weights[name] * evidence[name] for name in FEATURES)
        return cap_by_plan_doubt(sigmoid(odds + phrasing_odds(command, self.phrasing)), evidence)

    def threshold(self, max_miss_rate: float | None = None) -> float:
        """Split conformal: a new unclear command falls below it with at most that probability."""
        rate = self.max_miss_rate if max_miss_rate is None else max_miss_rate
        least = 1 / (len(self.unclear_scores) + 1)
        if not least <= rate < 1:
            raise InputError(
                f"max_miss_rate must be below 1 and, with {len(self.unclear_scores)} unclear "
                f"calibration commands, at least {math.ceil(least * 1000) / 1000}, "
                f"not {quoted(rate)}"
            )
        return sorted(self.unclear_scores)[math.floor(rate / least + 1e-9) - 1]
