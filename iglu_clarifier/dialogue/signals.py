"""Turns whose words are no command: yes and no, questions to the robot, and chatter."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.dialogue.evidence import weighed
from iglu_clarifier.dialogue.policies.common import is_sure, worth_raising
from iglu_clarifier.dialogue.previews import preview
from iglu_clarifier.dialogue.questions.asking import about_change
from iglu_clarifier.dialogue.questions.question import Kind, Question
from iglu_clarifier.dialogue.questions.wording import MOST_WORDS_NAMED
from iglu_clarifier.dialogue.readings import Outcome, pool_by_result
from iglu_clarifier.dialogue.replies import REPLIED, reply_to_inquiry, reply_to_signal
from iglu_clarifier.dialogue.requests import FULL_FIT
from iglu_clarifier.dialogue.responding import Responder
from iglu_clarifier.dialogue.state import Pending, Turn
from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.plan import Plan

_EITHER = Question(
    Kind.AFRESH, "That is a choice between two commands. Please say just the one that you want."
)
# Below this fit, a question to the robot was more likely meant for someone else.
_MEANT_FOR_US = 0.1
_REMINDERS = 2
# A "no" leaves this much of a reading's probability, since people also change their minds.
_STILL_MEANT = 0.25


def respond_to_signal(outcome: Outcome, responder: Responder) -> Turn:
    meaning, state, reading = outcome.result, responder.state, outcome.first
    assert isinstance(meaning, s.Signal | s.Inquiry)
    if meaning in (s.YES, s.NO):
        return _yes_or_no(outcome, responder)
    if meaning in (s.CANCEL, s.STOP):
        calm = replace(responder, state=state.without_question())
        return calm.keep_still(meaning)
    if reading.fit.probability < _MEANT_FOR_US:
        return _not_followed(responder)
    world = responder.world
    if isinstance(meaning, s.Inquiry) and world.has_two_lefts and world.whose_left == "robot":
        responder = replace(responder, world=replace(world, turned_to=world.settings.robot_facing))
    if isinstance(meaning, s.Inquiry) and meaning.word in ("preview", "whether"):
        proposal = state.pending.question.proposal if state.pending else None
        if proposal and not proposal.applies_to(responder.world.items):
            return responder.keep_still(meaning, "The table has changed since I offered that.")
        reply = preview(meaning, responder.world, reading.referents, proposal)
        return responder.keep_still(meaning, reply)
    if isinstance(meaning, s.Inquiry):
        return responder.keep_still(
            meaning, *reply_to_inquiry(meaning, responder.world, reading.referents)
        )
    if meaning.word in REPLIED:
        reply = reply_to_signal(meaning, state.history, responder.world)
        if meaning.word != "later":
            return responder.keep_still(meaning, reply)
        # The "okay" or "do it now" that follows is about the command that could not wait.
        afresh = replace(responder, state=replace(state.without_last_build(), pending=None))
        return afresh.keep_still(meaning, reply, reason=reply)
    return responder.ask(_EITHER) if meaning.word == "either" else _not_followed(responder)


def _not_followed(responder: Responder) -> Turn:
    """Words that may be meant for the robot are not met with silence."""
    state, words = responder.state, responder.words.rstrip(".!?")
    that = f'"{words}"' if len(words.split()) <= MOST_WORDS_NAMED else "that"
    pending = state.pending
    # Talk in the room must not keep a question open for ever.
    if pending and not responder.early and (responder.typed or pending.reminders < _REMINDERS):
        state = replace(state, pending=replace(pending, reminders=pending.reminders + 1))
        question = pending.question
        reply = f"I could not use {that} as an answer. {question.text}"
        if question.proposal is not None:
            reply = f"I did not take {that} as a yes, a no or a change. Shall I?"
        return replace(responder, state=state).keep_still(s.NONE, reply)
    reply = f'I did not take {that} as a command. Say "help" to hear what I can do.'
    return responder.keep_still(s.NONE, reply * responder.typed)


def _yes_or_no(outcome: Outcome, responder: Responder) -> Turn:
    pending, executed, agrees = (
        responder.state.pending,
        responder.state.executed,
        outcome.result == s.YES,
    )
    if pending is None:
        built = (
            executed.reading
            if executed and not agrees and is_sure(outcome, responder.options)
            else None
        )
        if executed is None or built is None or not built.corrects:
            return responder.keep_still(s.NONE, "I have no question open." * responder.typed)
        going_on = replace(responder, said=executed.said.answered(responder.words))
        return replace(
            going_on.ask(about_change(built, responder.world), built, [built]), continued=True
        )
    if agrees and responder.early:
        return responder.keep_still(s.NONE)
    going_on = replace(
        responder, said=pending.said.answered(responder.words), topics=pending.topics
    )
    if pending.question.proposal is None:
        if agrees:
            return _not_followed(responder)
        rest = replace(pending, question=pending.question.without_suggestion())
        turn = going_on.ask_again(rest, "All right. ")
    elif not agrees:
        turn = _refuse(pending, going_on)
    elif is_sure(outcome, responder.options):
        turn = _confirm(pending, going_on)
    else:
        turn = going_on.ask_again(pending, "I am not sure that was a yes. ")
    return replace(turn, continued=True)


def _confirm(pending: Pending, responder: Responder) -> Turn:
    reading = pending.readings[0].run(responder.world)
    plan, proposal = reading.result, pending.question.proposal
    if isinstance(plan, Plan) and proposal and plan.is_like(proposal):
        return replace(responder, ask_probability=0.0).build(reading, reading.program)
    # The person has agreed to the words, so only the new plan is in doubt.
    reading = replace(reading, probability=1.0, fit=FULL_FIT, guessed=True)
    return replace(responder, topics=()).bring_up(
        Outcome((reading,)), lead="The table has changed. "
    )


def _refuse(pending: Pending, responder: Responder) -> Turn:
    """Offer the next reading, or ask what was wrong with this one."""
    world, first = responder.world, pending.readings[0]
    plans = (pending.question.proposal, first.run(world).result)
    refused = responder.state.refused | {plan for plan in plans if isinstance(plan, Plan)}
    responder = replace(responder, state=replace(responder.state, refused=refused))
    others = (replace(reading, guessed=True).run(world) for reading in pending.others)
    outcomes = pool_by_result(each for each in others if not each.is_among(refused))
    if not first.continues:
        trust = responder.options.calibration.trust
        outcomes = weighed(outcomes, pending.said.text, world, trust)
    meant = pending.refused or first
    likely = [each for each in outcomes if each.confidence >= _STILL_MEANT * meant.probability]
    # A far-fetched plan costs one more "no", but a far-fetched question could not be answered.
    planned = [each for each in outcomes if isinstance(each.result, Plan)]
    worthy = likely if is_sure(Outcome(pending.readings), responder.options) else likely + planned
    if following := worth_raising(worthy, responder.options, after_no=True):
        lead = "Then perhaps this. " * isinstance(following.result, Plan)
        turn = responder.bring_up(following, outcomes, lead)
        if turn.state.pending is None or following in likely:
            return turn
        asked = replace(turn.state.pending, refused=replace(meant, guessed=True))
        return replace(turn, state=replace(turn.state, pending=asked))
    base = replace(meant, probability=1.0, fit=FULL_FIT, guessed=True, lead="")
    return responder.ask(about_change(base, world), base, [base])
