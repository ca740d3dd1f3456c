"""The spoken dialogue's state, kept true to what the person has heard and the robot has done."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from iglu_clarifier.dialogue.state import State, Turn
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.supervisor.ports import Status, Utterance

_SHORTFALLS: dict[Status, str] = {
    "failed": "The robot could not finish it.",
    "rejected": "The robot refused it.",
    "cancelled": "I was stopped.",
    "lost": "I do not know whether it was finished.",
}


class Memory:
    def __init__(self, now: Callable[[], float]) -> None:
        self.state, self._now = State(), now
        # When the robot last asked, replied, or ended a build.
        self._spoke_at = 0.0
        # What had already been said when the open question was put.
        self._early: set[Utterance] = set()
        # The running goal's plan, and the state before it.
        self._running: tuple[Plan, State] | None = None

    @property
    def silence(self) -> float:
        return self._now() - self._spoke_at

    def state_for(self, utterance: Utterance) -> State:
        pending = self.state.pending
        if pending is None or pending.was_heard == (utterance not in self._early):
            return self.state
        return replace(self.state, pending=replace(pending, was_heard=not pending.was_heard))

    def keep(self, utterance: Utterance, turn: Turn, waiting: Iterable[Utterance]) -> None:
        """After a question or a build. `waiting` are the utterances that are yet to be judged."""
        state, built = turn.state, turn.state.executed
        if built and built.reading and isinstance(built.reading.result, Plan):
            self._running = (built.reading.result, self.state)
        if not utterance.spoken:  # A caller does not turn the speaker round.
            own = self.state.history
            history = replace(state.history, turned_to=own.turned_to, unbuilt_turn=own.unbuilt_turn)
            state = replace(state, history=history)
        self.state, self._spoke_at, self._early = state, self._now(), set(waiting)

    def has_changed(self, since: State) -> bool:
        """As it does when a goal falls short while words are being judged."""
        return (since.history, since.executed) != (self.state.history, self.state.executed)

    def keep_aside(self, turn: Turn, judged_on: State) -> None:
        """After a reply or chatter."""
        if not self.has_changed(judged_on):
            pending = turn.state.pending and self.state.pending
            self.state = replace(turn.state, pending=pending)
        if turn.verdict.reply:
            self._spoke_at = self._now()

    def goal_ended(self, status: Status) -> None:
        running, self._running, self._spoke_at = self._running, None, self._now()
        if running and status != "succeeded":
            plan, before = running
            history = self.state.history.cut_short(plan, before.history, _SHORTFALLS[status])
            self.state = replace(self.state, history=history)

    def drop_question(self) -> None:
        self.state = replace(self.state, pending=None)

    def lose_words(self) -> None:
        """Something was said and never judged. It may have been "no", or a new command."""
        self.state = self.state.without_last_build()
        if self.state.pending and self.state.pending.question.takes_yes:
            self.drop_question()
