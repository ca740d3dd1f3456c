"""A command and its prepared answers, played as a dialogue of their own."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.dialogue.events import Call, Words
from iglu_clarifier.dialogue.paper import paper_turn
from iglu_clarifier.dialogue.questions.bank import with_bank
from iglu_clarifier.dialogue.rehearsal import take_rehearsed_turn
from iglu_clarifier.dialogue.requests import Exchange
from iglu_clarifier.dialogue.state import Options, State, Turn
from iglu_clarifier.dialogue.stop import interrupts
from iglu_clarifier.errors import InputError
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.utterance import clean_command
from iglu_clarifier.planning.plan import Referents

MAX_ANSWERS, _MOST_OPEN = 20, 50


def answer_call(call: Call, state: State, options: Options) -> Exchange[Turn]:
    """The turn that stands after the last answer. Only the table and the builds bear on it."""
    if len(call.answers) > MAX_ANSWERS:
        raise InputError(f"there are {len(call.answers)} answers; the limit is {MAX_ANSWERS}")
    answers = [clean_command(answer, "answer") for answer in call.answers]
    options = replace(options, candidates=call.candidates)
    if state.running:  # A protest would wait behind the language model.
        settings = replace(options.settings, llm_url=None, llm_model=None)
        options = replace(options, settings=settings, may_consult=False)
    resumed = next((each for each in state.calls if _goes_on(call, each[0])), None)
    others = tuple(each for each in state.calls if each[0].command != call.command)
    if resumed:
        # A caller sends all its answers each time. Its "yes" is to the question that it was given.
        before, asked = resumed
        history = asked.state.history
        if history.builds != state.history.builds:  # It knows nothing of what was built since.
            history = replace(history, builds=(), undone=())
        standing = replace(asked, state=replace(asked.state, table=state.table, history=history))
        answers = answers[len(before.answers) :]
    else:
        history = replace(state.history, turned_to=None, unbuilt_turn=None, referents=Referents())
        standing = yield from take_rehearsed_turn(
            Words(call.command), State(state.table, history), options
        )
    for answer in answers:
        standing = yield from _answered(standing, answer, options)
    if standing.verdict.decision == "ask" and (
        resumed or (standing.question and standing.question.takes_yes)
    ):
        others = (*others, (call, standing))[-_MOST_OPEN:]
    return _in_dialogue(standing, replace(state, calls=others), call.executes)


def _goes_on(call: Call, before: Call) -> bool:
    count = len(before.answers)
    same = (call.command, call.answers[:count]) == (before.command, before.answers)
    return same and len(call.answers) > count


def _answered(standing: Turn, answer: str, options: Options) -> Exchange[Turn]:
    decision, state = standing.verdict.decision, standing.state
    if decision == "ignore" or (decision != "ask" and options.settings.mode == "paper"):
        return standing
    if options.settings.mode == "paper" and not state.missing:
        turn = yield from paper_turn(standing.said.answered(answer), state, options)
        turn = replace((yield from with_bank(turn, options)), continued=True)
    else:
        turn = yield from take_rehearsed_turn(Words(answer), state, options)
    built = standing.verdict.plan
    if built and built in (turn.verdict.plan, turn.verdict.proposal) and not interrupts(answer):
        return standing
    withdrawn = turn.withdraws or (decision != "ask" and turn.meaning == s.LATER)
    # Chatter leaves a question open. With none open, only a change of mind counts.
    if withdrawn or turn.continued or (decision == "ask" and turn.verdict.decision != "ignore"):
        return replace(turn, earlier=(*standing.earlier, standing), prepared_answer=answer)
    return standing


def _in_dialogue(turn: Turn, state: State, executes: bool) -> Turn:
    """`turn` with the spoken dialogue's state, which only a build changes."""
    if_seen = turn.if_seen and _in_dialogue(turn.if_seen, state, executes)
    if executes and turn.verdict.decision == "execute":
        own = state.history  # A caller does not turn the speaker round.
        history = replace(turn.state.history, turned_to=own.turned_to, whose_left=own.whose_left)
        history = replace(history, unbuilt_turn=own.unbuilt_turn)
        state = replace(turn.state, history=history, clicks=state.clicks, calls=state.calls)
    return replace(turn, state=state, if_seen=if_seen)
