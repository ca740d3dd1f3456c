"""The benchmark's verdict: would a person find this unclear? `execute` may then have no plan."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from iglu_clarifier.dialogue.policies import robot
from iglu_clarifier.dialogue.policies.common import Case, Ruling, is_trusted, worth_raising
from iglu_clarifier.dialogue.questions.question import Kind, Question
from iglu_clarifier.dialogue.questions.screening import is_sayable, question_category
from iglu_clarifier.dialogue.readings import Outcome
from iglu_clarifier.dialogue.requests import Exchange, Judge, Judgement, Write
from iglu_clarifier.dialogue.state import Options
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.planning.gap import Cause, Gap
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.scene.description import describe

_OPEN_SLOT, _STRAY_PLAN = 0.5, 0.1
_SHORT_COMMAND = 12


def rule(case: Case, options: Options) -> Exchange[Ruling]:
    plan = case.best.result
    # A robot that plans from the words must not be handed what cannot be undone.
    if case.kind != "command" or (isinstance(plan, Plan) and plan.is_final):
        ruling = yield from robot.rule(case, options)
        passes = not ruling.executes and case.kind == "detail" and _is_settled(case.best, options)
        return Ruling(True, ruling.ask_probability, None) if passes else ruling
    ruling = _given(0.0, case, options)
    if ruling.executes and ruling == _given(1.0, case, options):
        return ruling
    write: Write = "always" if options.rank == "always" else "if_unclear"
    request = Judge(describe(case.scene), case.text, "never" if isinstance(plan, Gap) else write)
    judgement: Judgement = yield request
    ruling = _given(judgement.ask_probability, case, options)
    question = None if ruling.executes else _own_question(judgement, ruling.outcome, case, options)
    return replace(ruling, generated=judgement.question, question=question)


def _given(generator: float, case: Case, options: Options) -> Ruling:
    """The ruling if the generator has this probability of asking."""
    unclear = case.unclear(generator, options)
    forced = has_certain_gap(case.outcomes, case.text, options.calibration.gap_confidence)
    if unclear >= options.threshold or forced or options.settings.confirm == "always":
        return Ruling(False, unclear, worth_raising(case.outcomes, options), forced)
    return Ruling(True, unclear, case.best if is_trusted(case.best, options) else None)


def _is_settled(best: Outcome, options: Options) -> bool:
    """Whether an answer has made its command clear, though its plan is under the bar to build."""
    plan, reading = best.result, best.first
    # An undo or a correction is nothing without its plan.
    if not isinstance(plan, Plan) or plan.undoes or reading.corrects or reading.is_assumed:
        return False
    is_likely = best.confidence >= options.calibration.plan_confidence
    return is_likely and options.settings.confirm != "always"


def _own_question(
    judgement: Judgement, outcome: Outcome | None, case: Case, options: Options
) -> Question | None:
    """The generator's, if it is true and asks for something new. A gap's question goes first."""
    text, result = judgement.question if judgement.unclear else None, outcome and outcome.result
    goes_first = isinstance(result, Gap) or (isinstance(result, Plan) and result.is_final)
    if not text or goes_first or (outcome and options.settings.confirm == "always"):
        return None
    if not is_sayable(text, case.scene, case.text, (outcome or case.best).first.program):
        return None
    return Question(Kind.GENERATED, text, question_category(text))


def has_certain_gap(outcomes: Sequence[Outcome], command: str, confidence: float) -> bool:
    best = outcomes[0]
    gap, reading = best.result, best.first
    if not isinstance(gap, Gap) or not (best.confidence >= confidence or _left_open(outcomes)):
        return False
    in_the_words = gap.cause is Cause.UNKNOWN_ACTION or s.OPEN in str(reading.program)
    # A long command that does not fit the scene was most often misread.
    return in_the_words or len(words_of(command)) <= _SHORT_COMMAND


def _left_open(outcomes: Sequence[Outcome]) -> bool:
    """Whether the candidates differ only on which slot of a one-step command is open."""
    readings = [reading for outcome in outcomes for reading in outcome.readings]
    open_slots = sum(r.probability for r in readings if s.OPEN in str(r.program))
    plans = sum(r.probability for r in readings if isinstance(r.result, Plan))
    one_step = readings[0].program is not None and len(readings[0].program.actions) == 1
    return one_step and open_slots >= _OPEN_SLOT and plans < _STRAY_PLAN
