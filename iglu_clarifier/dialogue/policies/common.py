"""What both policies are given, what they return, and the tests that they share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from iglu_clarifier.dialogue.calibration import features
from iglu_clarifier.dialogue.questions.question import Question
from iglu_clarifier.dialogue.readings import Outcome
from iglu_clarifier.dialogue.state import Options
from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Gap
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.scene.objects import Scene

# From this probability of being no command, the words never move the robot.
_NO_COMMAND = 0.35
# Below these, a gap or a plan is more likely the parser's mistake than what was meant.
_GAP_WORTH_ASKING, _PLAN_WORTH_OFFERING = 0.1, 0.02
# A plan goes before a gap that says the words are wrong, unless that is this much likelier.
_BENEFIT_OF_DOUBT = 4
SURE_YES = 0.85


@dataclass(frozen=True)
class Case:
    """Words that ask for a build."""

    # Likeliest first.
    outcomes: Sequence[Outcome]
    text: str
    scene: Scene
    # A whole command, an answer with a missing detail, or words about an earlier plan or build.
    # The generator has a view only of the first.
    kind: Literal["command", "detail", "change"]

    @property
    def best(self) -> Outcome:
        return self.outcomes[0]

    @property
    def doubt(self) -> float:
        """That the likeliest outcome is not the plan that was meant."""
        return 1 - self.best.likelihood if isinstance(self.best.result, Plan) else 1.0

    def unclear(self, generator: float, options: Options) -> float:
        """That a person would ask about the command, given the generator's probability of that."""
        return options.calibration.ask_probability(features(generator, self.outcomes), self.text)


@dataclass(frozen=True)
class Ruling:
    executes: bool
    ask_probability: float
    # The plan to build or to read back, or the gap to ask about.
    outcome: Outcome | None
    # Whether a certain gap settled it, whatever the probability.
    forced: bool = False
    # What the generator wrote, and that as the question to ask in the outcome's place.
    generated: str | None = None
    question: Question | None = None


def no_command(outcomes: Sequence[Outcome]) -> Outcome | None:
    """The likeliest signal or inquiry, if the words may well be no command."""
    others = [o for o in outcomes if o.first.program is None and o.result != s.UNKNOWN]
    return others[0] if sum(o.confidence for o in others) >= _NO_COMMAND else None


def is_sure(outcome: Outcome, options: Options) -> bool:
    """Sure enough for a "yes"."""
    fits = outcome.first.fit.probability >= options.calibration.trust.least_fit
    return fits and outcome.confidence >= SURE_YES


def is_trusted(outcome: Outcome, options: Options) -> bool:
    """Whether it is a plan that may be built unasked."""
    calibration = options.calibration
    if outcome.first.reader == "both":
        return isinstance(outcome.result, Plan) and not outcome.first.is_assumed
    return outcome.confidence >= calibration.plan_confidence and calibration.trust.allows(outcome)


def worth_raising(
    outcomes: Sequence[Outcome], options: Options, after_no: bool = False
) -> Outcome | None:
    """The plan to read back or the gap to ask about."""
    least_gap = _PLAN_WORTH_OFFERING if after_no else _GAP_WORTH_ASKING

    def worth(outcome: Outcome) -> float:
        result, confidence = outcome.result, outcome.likelihood
        if isinstance(result, Gap) and confidence >= least_gap:
            if not result.is_dead_end:
                return confidence
            # A belief has already given plans that benefit.
            benefit = _BENEFIT_OF_DOUBT if outcome.belief is None else 1
            return 0.0 if after_no else confidence / benefit
        offers = isinstance(result, Plan) and result.steps and options.reads_back(result)
        return confidence if offers and confidence >= _PLAN_WORTH_OFFERING else 0.0

    return max((outcome for outcome in outcomes if worth(outcome)), key=worth, default=None)
