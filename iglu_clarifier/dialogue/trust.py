"""Whether a plan may be built without asking."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from iglu_clarifier.dialogue.readings import Outcome
from iglu_clarifier.planning.plan import Plan

# What a mistake costs, for each object. A block too many is soon taken off again.
_HARM = {"add": 0.5, "move": 1.0, "take away": 2.0}


def logit(probability: float) -> float:
    bounded = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(bounded / (1 - bounded))


def sigmoid(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2


def harm(plan: Plan) -> float:
    return max(1.0, sum(_HARM[operation.kind] for operation in plan.operations))


def signals(outcome: Outcome) -> tuple[float, float]:
    """The parser's and the verifier's log-odds."""
    return logit(outcome.confidence), logit(outcome.first.fit.probability)


@dataclass(frozen=True)
class Trust:
    # A logistic regression over the two signals gives the probability that a plan is right.
    parser: float = 1.0
    # The verifier's weight, under the name that calibration files have for it.
    accountant: float = 0.0
    bias: float = 0.0
    # It must reach this for one block, and that many log-odds more for each e-fold of harm.
    bar: float = 0.5
    harm_slope: float = 0.0
    # The verifier's veto: below this, the parser's certainty counts for nothing.
    least_fit: float = 0.5
    # For a whole command, the weights of the scene's evidence take the regression's place.
    evidence: dict[str, float] = field(default_factory=dict)
    # The belief that they give has a bar of its own.
    belief_bar: float = 1.0

    def certainty(self, outcome: Outcome) -> float:
        if outcome.belief is not None:
            return outcome.belief
        parser, verifier = signals(outcome)
        return sigmoid(self.bias + self.parser * parser + self.accountant * verifier)

    def allows(self, outcome: Outcome) -> bool:
        plan, reading = outcome.result, outcome.first
        if not isinstance(plan, Plan) or reading.is_assumed:
            return False
        return self.is_enough(outcome, harm(plan))

    def is_enough(self, outcome: Outcome, harm: float) -> bool:
        least = self.bar if outcome.belief is None else self.belief_bar
        bar = sigmoid(logit(least) + self.harm_slope * math.log(harm))
        return outcome.first.fit.probability >= self.least_fit and self.certainty(outcome) >= bar
