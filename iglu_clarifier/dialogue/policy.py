"""Decides between building, reading back, asking and keeping still."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from iglu_clarifier.dialogue.calibration import features
from iglu_clarifier.dialogue.readings import UNKNOWN, Outcome
from iglu_clarifier.dialogue.requests import Exchange, Judge, Judgement
from iglu_clarifier.dialogue.state import Options
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.plan import Plan

# From this probability of being no command, the words never move the robot.
_NO_COMMAND = 0.35
# Below these, a gap or a plan is more likely the parser's mistake than what was meant.
_GAP_WORTH_ASKING, _PLAN_WORTH_OFFERING = 0.1, 0.02
_OPEN_SLOT, _STRAY_PLAN = 0.5, 0.1
# A plan goes before a gap that says the words are wrong, unless that is this much likelier.
_BENEFIT_OF_DOUBT = 4
_SURE_YES = 0.85
_SHORT_COMMAND = 12


@dataclass(frozen=True)
class Ruling:
    executes: bool
    ask_probability: float
    # The plan to build or to read back, or the gap to ask about.
    outcome: Outcome | None
    # Whether a certain gap settled it, whatever the probability.
    forced: bool = False


def no_command(outcomes: Sequence[Outcome]) -> Outcome | None:
    """The likeliest signal or inquiry, if the words may well be no command."""
    others = [o for o in outcomes if o.first.program is None and o.result != UNKNOWN]
    return others[0] if sum(o.confidence for o in others) >= _NO_COMMAND else None


def is_sure(outcome: Outcome, options: Options) -> bool:
    """Sure enough for a "yes"."""
    fits = outcome.first.fit.probability >= options.calibration.trust.least_fit
    return fits and outcome.confidence >= _SURE_YES


def is_trusted(outcome: Outcome, options: Options) -> bool:
    calibration = options.calibration
    return outcome.confidence >= calibration.plan_confidence and calibration.trust.allows(outcome)


def worth_raising(
    outcomes: Sequence[Outcome], options: Options, after_no: bool = False
) -> Outcome | None:
    """The plan to read back or the gap to ask about."""
    least_gap = _PLAN_WORTH_OFFERING if after_no else _GAP_WORTH_ASKING

    def worth(outcome: Outcome) -> float:
        result, confidence = outcome.result, outcome.confidence
        if isinstance(result, Gap) and confidence >= least_gap:
            if not result.is_dead_end:
                return confidence
            return 0.0 if after_no else confidence / _BENEFIT_OF_DOUBT
        offers = isinstance(result, Plan) and result.steps and options.reads_back(result)
        return confidence if offers and confidence >= _PLAN_WORTH_OFFERING else 0.0

    return max((outcome for outcome in outcomes if worth(outcome)), key=worth, default=None)


def _left_open(outcomes: Sequence[Outcome]) -> bool:
    """Whether the candidates differ only on which slot of a one-step command is open."""
    readings = [reading for outcome in outcomes for reading in outcome.readings]
    open_slots = sum(r.probability for r in readings if s.OPEN in str(r.program))
    plans = sum(r.probability for r in readings if isinstance(r.result, Plan))
    one_step = readings[0].program is not None and len(readings[0].program.actions) == 1
    return one_step and open_slots >= _OPEN_SLOT and plans < _STRAY_PLAN


def rule(
    outcomes: Sequence[Outcome], unclear: float | None, options: Options, command: str = ""
) -> Ruling:
    """`unclear` is the probability that a person would ask. There is none about an answer."""
    calibration, settings, best = options.calibration, options.settings, outcomes[0]
    trusted = is_trusted(best, options)
    forced = has_certain_gap(outcomes, command, calibration.gap_confidence)
    if unclear is None:
        unclear, asks = _plan_doubt(best), not trusted
    else:
        asks = unclear >= calibration.threshold(settings.max_miss_rate)
        asks |= forced or bool(settings.require_plan and not trusted)
    # With no plan required, the robot would otherwise do from the words what cannot be undone.
    is_final = isinstance(best.result, Plan) and best.result.is_final
    if asks or is_final or settings.confirm == "always":
        return Ruling(False, unclear, worth_raising(outcomes, options), forced)
    return Ruling(True, unclear, best if trusted else None)


def rule_on_answer(outcomes: Sequence[Outcome], options: Options) -> Ruling:
    """Where no plan is required, the bar for building does not reopen an answered command."""
    ruling, best, settings = rule(outcomes, None, options), outcomes[0], options.settings
    if ruling.executes or settings.require_plan or settings.confirm == "always":
        return ruling
    plan, reading = best.result, best.first
    # An undo or a correction is nothing without its plan.
    if not isinstance(plan, Plan) or plan.undoes or reading.corrects or reading.is_assumed:
        return ruling
    is_likely = best.confidence >= options.calibration.plan_confidence
    return Ruling(True, ruling.ask_probability, None) if is_likely else ruling


def _plan_doubt(best: Outcome) -> float:
    return 1 - best.confidence if isinstance(best.result, Plan) else 1.0


def has_certain_gap(outcomes: Sequence[Outcome], command: str, confidence: float) -> bool:
    best = outcomes[0]
    gap, reading = best.result, best.first
    if not isinstance(gap, Gap) or not (best.confidence >= confidence or _left_open(outcomes)):
        return False
    in_the_words = gap.cause is Cause.UNKNOWN_ACTION or s.OPEN in str(reading.program)
    # A long command that does not fit the scene was most often misread.
    is_short = len(words_of(command)) <= _SHORT_COMMAND
    return in_the_words or is_short or reading.fit.probability >= confidence


def judge_and_rule(
    outcomes: Sequence[Outcome], request: Judge, options: Options
) -> Exchange[tuple[Ruling, Judgement | None]]:
    """For a whole command. The generator runs only if its answer can change something."""

    def given(generator: float) -> Ruling:
        evidence = features(generator, outcomes)
        unclear = options.calibration.ask_probability(evidence, request.command)
        return rule(outcomes, unclear, options, request.command)

    if_clear, if_unclear = given(0.0), given(1.0)
    if options.settings.require_plan and if_clear.executes == if_unclear.executes:
        return replace(if_clear, ask_probability=_plan_doubt(outcomes[0])), None
    if if_clear == if_unclear and if_clear.executes:
        return if_clear, None
    judgement: Judgement = yield request
    return given(judgement.ask_probability), judgement
