"""One turn of dialogue. The library, the command line and the nodes all run this."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.dialogue import policy
from iglu_clarifier.dialogue.hearing import Heard, listen
from iglu_clarifier.dialogue.paper import paper_turn
from iglu_clarifier.dialogue.questions.bank import with_bank
from iglu_clarifier.dialogue.questions.question import Kind, Question
from iglu_clarifier.dialogue.questions.screening import is_sayable, question_category
from iglu_clarifier.dialogue.questions.wording import REPHRASE, START_OVER, not_understood
from iglu_clarifier.dialogue.readings import NONE, YES, Outcome, Reading, pool_by_result
from iglu_clarifier.dialogue.requests import Exchange, Judge, Judgement, Write
from iglu_clarifier.dialogue.responding import Responder
from iglu_clarifier.dialogue.signals import respond_to_signal
from iglu_clarifier.dialogue.state import Options, Pending, Said, State, Turn
from iglu_clarifier.dialogue.stop import is_stop, without_closing_stop
from iglu_clarifier.dialogue.understanding import Situation, understand
from iglu_clarifier.dialogue.verdict import Category, Verdict
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.utterance import (
    MAX_COMMAND_CHARS,
    clean_command,
    is_sound_tag,
    words_of,
)
from iglu_clarifier.planning.gap import Gap
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.scene.description import describe
from iglu_clarifier.scene.objects import Scene
from iglu_clarifier.scene.pointing import Pointing

STOPPED = Verdict("ignore", "other", 1.0, program="stop")
NO_COMMAND = Verdict("ignore", "other", 1.0, program=str(NONE))
# What the console's buttons and clicks send. These need no model.
_BUTTONS: dict[str, s.Meaning] = {
    "undo": s.Program((s.Undo(),)),
    "this one": s.Answer(pick=s.Pronoun("this")),
    "there": s.Answer(location=s.At(s.Area("there"))),
}


def hear(
    text: str, scene: Scene, state: State, options: Options, *, pointing: Pointing | None = None
) -> Exchange[Turn]:
    """Take an utterance, be it a command, an answer, a correction or none of them."""
    text = clean_command(text, "answer" if state.pending else "command")
    if options.settings.mode == "paper":
        turn = yield from paper_turn(Said(text), scene, options)
    elif is_stop(text):
        turn = Turn(STOPPED, replace(state, pending=None), Said(text))
    elif _is_noise(text, state.pending):
        turn = Turn(NO_COMMAND, state, Said(text))
    else:
        stage = state.history.stage(scene, options.settings, options.vocabulary)
        situation = Situation(state, stage, pointing or Pointing())
        turn = yield from _default_turn(without_closing_stop(text), situation, options)
    return (yield from with_bank(turn, scene, options))


def asking_afresh(turn: Turn, before: State, category: Category, text: str) -> Turn:
    """In place of a plan, a question whose answer is a new command."""
    verdict = Verdict("ask", category, 1.0, text, program=turn.verdict.program)
    question = Question(Kind.AFRESH, text, category)
    return replace(
        turn, verdict=verdict, state=before.after_silence(), question=question, steps=(), summary=""
    )


def _is_noise(text: str, pending: Pending | None) -> bool:
    question = pending.question if pending else None
    echo = question is not None and question.is_echoed_by(text) and not question.choice(text)
    return echo or is_sound_tag(text) or not words_of(text)


def _outcomes_of(text: str, situation: Situation, options: Options) -> Exchange[list[Outcome]]:
    pending = situation.state.pending
    question = pending.question if pending else None
    choice = question.choice(text) if question else None
    if plain := choice.meaning if choice else _BUTTONS.get(" ".join(words_of(text))):
        return understand([Heard(plain)], situation)
    heard = yield from listen(text, question.context if question else "", situation.stage)
    if pending and question and question.suggests and pending.was_heard:
        taken = question.choices[0].meaning
        heard = [each._replace(meaning=taken) if each.meaning == YES else each for each in heard]
    return understand(heard, situation.with_words_explained(words_of(text)))


def _default_turn(text: str, situation: Situation, options: Options) -> Exchange[Turn]:
    state, stage, _ = situation
    outcomes = yield from _outcomes_of(text, situation, options)
    responder, pending = Responder(text, state, stage, options, Said(text)), state.pending
    if signal := policy.no_command(outcomes):
        return respond_to_signal(signal, responder)
    best = outcomes[0]
    if isinstance(best.result, Plan) and not best.result.steps:
        return _turn_speaker(best, responder)
    # Words that make no sense while a question is open are taken for an answer to it.
    obscure = policy.worth_raising(outcomes, options) is None
    lost = obscure and best.first.program is None
    if not (best.first.continues or (lost and pending and pending.readings)):
        # Words that are no better understood than the last must not get the same request again.
        responder = replace(responder, topics=pending.topics if pending and obscure else ())
        return (yield from _decide(outcomes, responder, fresh=True))
    before = pending or state.executed
    said = before.said.answered(text) if before else Said(text)
    responder = replace(responder, said=said, topics=pending.topics if pending else ())
    if pending and lost:
        turn = yield from _lost_answer(pending, situation, responder)
    else:
        turn = yield from _decide(outcomes, responder, fresh=False)
    return replace(turn, continued=True, corrects=not _awaits_detail(state))


def _awaits_detail(state: State) -> bool:
    return state.pending is not None and state.pending.question.kind in (Kind.GAP, Kind.GENERATED)


def _lost_answer(pending: Pending, situation: Situation, responder: Responder) -> Exchange[Turn]:
    """No slot takes the answer, so the parser reads command and answer as one."""
    said, options = responder.said, responder.options
    if pending.question.proposal is None and len(said.text) <= MAX_COMMAND_CHARS:
        history = situation.state.history
        referents = pending.readings[0].referents if pending.readings else history.referents
        alone = situation._replace(state=State(history=replace(history, referents=referents)))
        outcomes = understand((yield from listen(said.text, "", situation.stage)), alone)
        if not pending.readings and not policy.no_command(outcomes):
            return (yield from _decide(outcomes, responder, fresh=True))
        plans = [
            o
            for o in outcomes
            if isinstance(o.result, Plan) and not o.first.is_among(situation.state.refused)
        ]
        if not any(r.corrects for r in pending.readings) and (
            plan := policy.worth_raising(plans, options)
        ):
            return responder.raise_it(plan, plans)
    if not pending.readings:
        return responder.ask(Question(Kind.AFRESH, START_OVER))
    return responder.ask_again(pending, "I did not follow that. ")


def _turn_speaker(outcome: Outcome, responder: Responder) -> Turn:
    """The speaker has only said where they stand."""
    plan, state = outcome.result, responder.state
    assert isinstance(plan, Plan)
    if not policy.is_sure(outcome, responder.options):
        return responder.ask(Question(Kind.REPHRASE, REPHRASE), outcome.first)
    # An open question and the last build were in the old left and right.
    history = replace(state.history, turned_to=plan.facing, unbuilt_turn=None)
    moved = replace(responder, state=State(history=history, refused=state.refused))
    reply = "All right. Left and right are now as you see them from there."
    again = " Please give me that command again." * (state.pending is not None)
    return moved.keep_still(outcome.first.program, reply + again)


def _decide(outcomes: list[Outcome], responder: Responder, fresh: bool) -> Exchange[Turn]:
    """`fresh` is for a whole command, about which the generator has a view."""
    options, scene = responder.options, responder.stage.scene
    outcomes = _without_refused(outcomes, responder.state.refused, fresh)
    best = outcomes[0]
    # The generator knows nothing of earlier builds, and an undo is nothing without its plan.
    if fresh and not any(isinstance(node, s.Undo) for node in s.walk(best.first.program)):
        request = Judge(describe(scene), responder.said.text, _write(best, options))
        ruling, judgement = yield from policy.judge_and_rule(outcomes, request, options)
    elif not fresh and _awaits_detail(responder.state):
        ruling, judgement = policy.rule_on_answer(outcomes, options), None
    else:
        ruling, judgement = policy.rule(outcomes, None, options), None
    responder = replace(responder, ask_probability=ruling.ask_probability)
    outcome = ruling.outcome
    shown = (outcome or best).first
    words = next((o.first.fit.unaccounted for o in outcomes if o.first.program), ())
    unaccounted = shown.fit.unaccounted if shown.program else words
    if ruling.executes:
        turn = responder.build(outcome.first if outcome else None, shown.program)
    elif outcome and (
        not isinstance(outcome.result, Plan)
        or outcome.result.is_final
        or options.settings.require_plan
        or not fresh
    ):
        turn = responder.raise_it(outcome, outcomes)
    elif generated := _generated(judgement, responder, shown, outcome):
        turn = responder.ask(generated, shown)
    elif outcome:
        turn = responder.raise_it(outcome, outcomes)
    elif responder.said.answers:
        turn = responder.ask(Question(Kind.AFRESH, START_OVER), shown)
    else:
        turn = responder.ask(Question(Kind.REPHRASE, not_understood(unaccounted) + REPHRASE), shown)
    return replace(
        turn,
        generated=judgement.question if judgement else None,
        confidence=options.calibration.trust.certainty(best),
        forced=ruling.forced,
        unaccounted=unaccounted,
    )


def _without_refused(
    outcomes: list[Outcome], refused: frozenset[Plan], fresh: bool
) -> list[Outcome]:
    """A plan that got "no" is dropped. Only a whole new command can have it read back again."""
    if not any(outcome.first.is_among(refused) for outcome in outcomes):
        return outcomes
    readings = (reading for outcome in outcomes for reading in outcome.readings)
    return pool_by_result(
        replace(r, guessed=True) for r in readings if fresh or not r.is_among(refused)
    )


def _write(best: Outcome, options: Options) -> Write:
    """The generator writes its question only where one may be used."""
    if isinstance(best.result, Gap) or options.settings.require_plan:
        return "never"
    return "always" if options.rank == "always" else "if_unclear"


def _generated(
    judgement: Judgement | None, responder: Responder, shown: Reading, plan: Outcome | None
) -> Question | None:
    """The generator's own question, if it has one that is true and asks for something new."""
    text = judgement.question if judgement and judgement.unclear else None
    settings = responder.options.settings
    # Its answer seldom leads to a plan, so it is no use to a robot that needs one.
    if not text or settings.require_plan or (plan and settings.confirm == "always"):
        return None
    if not is_sayable(text, responder.stage.scene, responder.said.text, shown.program):
        return None
    return Question(Kind.GENERATED, text, question_category(text))
