"""Gives each utterance exactly one verdict, and sends a goal only on the latest scene."""

from __future__ import annotations

import math
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from iglu_clarifier.dialogue.questions.wording import IN_THE_WAY
from iglu_clarifier.dialogue.state import Options, Said, Turn
from iglu_clarifier.dialogue.stop import interrupts, is_stop
from iglu_clarifier.dialogue.turn import STOPPED, asking_afresh
from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.faults import Fault, FaultError
from iglu_clarifier.language.utterance import MAX_COMMAND_CHARS, clean_command
from iglu_clarifier.perception.tracking import Perception, View
from iglu_clarifier.settings import Limits
from iglu_clarifier.speech.voice import Voice
from iglu_clarifier.supervisor.builder import Builder
from iglu_clarifier.supervisor.clicks import Clicks
from iglu_clarifier.supervisor.clock import ClockWatch
from iglu_clarifier.supervisor.memory import Memory
from iglu_clarifier.supervisor.model_call import ModelCall
from iglu_clarifier.supervisor.ports import Ports, RefusalError, Report, Status, Utterance
from iglu_clarifier.supervisor.rehearsal import Rehearsal
from iglu_clarifier.supervisor.telling import sentence_for, tell_verdict
from iglu_clarifier.supervisor.unseen import Unseen

_MAX_SCENE_CHANGES = 3


class Supervisor:
    """Not for several threads. Call `update` when the scene or a goal changes, and while `busy`."""

    def __init__(
        self,
        ports: Ports,
        options: Options,
        limits: Limits,
        perception: Perception,
        clock: ClockWatch | None = None,
        announce: bool = False,
    ) -> None:
        self._ports, self._options, self._limits, self._announce = ports, options, limits, announce
        self.perception, self.clock = perception, clock or ClockWatch(ports.now)
        self.voice = Voice(self.clock.now, ports.say)
        self.builder = Builder(ports, limits, perception, self.clock, self.voice, self._on_end)
        self._unseen = Unseen(perception, self.voice, self.clock.now, limits.settle_timeout)
        self.clicks = Clicks(self.clock.now)
        self._memory = Memory(self.clock.now)
        self._refusing = False
        self._queue: list[Utterance] = []
        # Heard during a build and found to be more than "stop", so they wait for its end.
        self._held: set[Utterance] = set()
        self._scene_changes: Counter[Utterance] = Counter()
        self._current: tuple[ModelCall, View, bool] | None = None
        self._judged_on = self._memory.state
        self._rehearsal: Rehearsal | None = None
        # Since when the current utterance has waited for the blocks to rest, and until when it may.
        self._settling: tuple[float, float] | None = None

    @property
    def has_waiting_commands(self) -> bool:
        return any(utterance.may_execute for utterance in self._queue)

    @property
    def waiting(self) -> int:
        return len(self._queue)

    @property
    def is_asking(self) -> bool:
        return self._memory.state.pending is not None or self._unseen.is_asking

    @property
    def busy(self) -> bool:
        return bool(
            self._queue or self.is_asking or self.builder.goal_id or self.builder.is_looking
        )

    def submit(self, utterance: Utterance) -> None:
        utterance.heard = self._ports.now()
        if utterance.spoken:
            clicked = self.clicks.use_up()
            utterance.pointing = utterance.pointing or clicked
        if not self._queue:
            self._forget_if_silent()
        if utterance.may_execute and interrupts(utterance.text):
            moving = self.builder.goal_id is not None
            if is_stop(utterance.text, moving, self.has_waiting_commands):
                self.stop(said=utterance)
                return
            self.interrupt()
        try:
            clean_command(utterance.text)
            if len(self._queue) >= self._limits.max_queue:
                raise FaultError(
                    Fault.QUEUE_FULL, f"{len(self._queue)} commands are already waiting"
                )
        except ClarifierError as error:
            self._ports.report(Report(utterance, error=error))
            # A flood is refused aloud once.
            if utterance.spoken and utterance.text.strip() and not self._refusing:
                self._refusing = True
                self._tell(error)
            return
        self._refusing = False
        self._unseen.take_answer(utterance)
        self._queue.append(utterance)
        self.update()

    def stop(self, error: FaultError | None = None, said: Utterance | None = None) -> None:
        """Cancel the goal, and drop the open question and every waiting command.

        `said` is the call to stop, which gets its verdict.
        """
        self.builder.cancel()
        self._memory.drop_question()
        self._unseen.drop_question()
        if self.has_waiting_commands:
            self.forget_last_build()
        for utterance in list(self._queue):
            self._withdraw(utterance, error)
        if said is not None:
            words = Said(" ".join(said.text[:MAX_COMMAND_CHARS].split()))
            self._ports.report(Report(said, Turn(STOPPED, self._memory.state, words)))

    def interrupt(self) -> None:
        """Cancel the goal, and keep the dialogue, so that a correction can follow."""
        if not self.builder.is_stopping:
            self.builder.cancel()

    def forget_last_build(self) -> None:
        """Once a later command is dropped, "no, yellow" must not be taken to be about this one."""
        self._memory.lose_words()

    def rehearse(self, utterance: Utterance) -> None:
        """Start on words that may yet go on. Nothing comes of it until they are submitted."""
        utterance.pointing = self.clicks.pointing
        if not (self._queue or self.builder.busy or self._unseen.is_asking):
            self._forget_if_silent()
            with suppress(ClarifierError):
                view = self._fresh_view()
                self._rehearsal = Rehearsal(self._call(utterance, view), view, self._memory.state)

    def update(self) -> None:
        self.builder.check()
        self.perception.hold(self.busy)
        while self._current is not None or self._begin_next():
            assert self._current is not None
            call, view, during_build = self._current
            call.check()
            if call.result is None:
                return
            result: Turn | ClarifierError | None = call.result
            if not during_build and isinstance(result, Turn) and _is_about_scene(result):
                try:
                    if self._waits_for_rest():
                        return
                    self.builder.look(last_chance=True)
                    latest = self._fresh_view()
                    if self._unseen.waits(call.utterance, view, latest):
                        return
                    result = self._unseen.review(call.utterance, view, latest, self._memory.state)
                except FaultError as error:
                    result = error
            self._current = self._settling = None
            if result is not None:
                self._conclude(call.utterance, result, view, during_build)
        self._forget_if_silent()

    def _waits_for_rest(self) -> bool:
        """Only changes that began before the wait count, since noise is always starting more."""
        if self._settling is None:
            self._settling = (self._ports.now(), self.clock.now() + self._limits.settle_timeout)
        since, until = self._settling
        if self.perception.unsettled_since > since:
            return False
        self._fresh_view()
        if self.clock.now() > until:
            raise FaultError(Fault.SCENE_CHANGED, "the blocks did not come to rest in time")
        return True

    def _forget_if_silent(self) -> None:
        if self.builder.goal_id is None and self._memory.silence > self._limits.answer_timeout:
            if self.is_asking:
                self.voice.say("I heard no answer, so I have dropped that command.")
            self._unseen.drop_question()
            self._memory.state = self._memory.state.after_silence()

    def _on_end(self, status: Status) -> None:
        self._memory.goal_ended(status)
        if status in ("failed", "rejected", "lost") and self._queue:
            self.stop(FaultError(Fault.CANCELLED, "the build before it did not succeed"))
            self.voice.say("I have dropped the commands that were waiting.")

    def _begin_next(self) -> bool:
        first_frames = self.perception.view is None and self.perception.unsettled_since < math.inf
        if first_frames and not self.clock.problem:
            return False
        building = self.builder.busy
        for utterance in [u for u in self._queue if not (building and u in self._held)]:
            during_build = building and utterance.may_execute
            if building and not during_build and self.builder.goal_id is None:
                continue  # The scene that the build left is about to arrive.
            try:
                # The arm may hide the blocks, and "hold it" must still be understood.
                view = (during_build and self.perception.view) or self._fresh_view()
            except ClarifierError as error:
                self._finish(Report(utterance, error=error))
                continue
            self._current = (self._call(utterance, view), view, during_build)
            return True
        return False

    def _call(self, utterance: Utterance, view: View) -> ModelCall:
        self._judged_on = self._memory.state_for(utterance)
        rehearsed, other, self._rehearsal = self._rehearsed(utterance, view), self._rehearsal, None
        if rehearsed is not None:
            return rehearsed.call.take_over(utterance)
        if other is not None:
            other.call.abandon()
        rank = self._options.rank if self._ports.is_up("ranker") else "never"
        options = replace(self._options, rank=rank)
        exchange = self._unseen.judge(utterance, view, self._judged_on, options)
        ports, limits = self._ports, self._limits
        return ModelCall(utterance, exchange, ports, limits, self.clock.now, self.update)

    def _rehearsed(self, utterance: Utterance, view: View | None) -> Rehearsal | None:
        found = self._rehearsal
        return found if found and found.stands_for(utterance, view, self._memory.state) else None

    def _fresh_view(self) -> View:
        if self.clock.is_dead:
            raise RefusalError(Fault.STALE_SCENE, self.clock.problem, "My clock is not running.")
        return self.perception.fresh(self._ports.now())

    def _conclude(
        self, utterance: Utterance, turn: Turn | ClarifierError, view: View, during_build: bool
    ) -> None:
        if isinstance(turn, ClarifierError):
            self._finish(Report(utterance, error=turn))
        elif turn.verdict.reply and self._queue[0] is not utterance and during_build:
            self._held.add(utterance)  # It may change what the commands before it would mean.
        elif turn.verdict.decision == "ignore":
            self._ignore(Report(utterance, turn, view))
        elif during_build:
            # Behind another waiting command, a correction is about that one.
            if turn.continued and utterance.spoken and self._queue[0] is utterance:
                self.interrupt()
            self._held.add(utterance)
        else:
            try:
                self._act(utterance, turn, view)
            except ClarifierError as error:
                self._finish(Report(utterance, turn, view, error))

    def _ignore(self, report: Report) -> None:
        assert report.turn is not None
        was_asking, stops = self.is_asking, report.turn.verdict.program in ("stop", "cancel")
        if report.utterance.spoken:
            if not stops and self._memory.has_changed(self._judged_on):
                return  # It stays in the queue, and is judged again.
            self._memory.keep_aside(report.turn, self._judged_on)
        self._finish(report)
        if report.utterance.may_execute and stops:
            if was_asking and not self.builder.goal_id:
                self.voice.say("All right.")
            # A command that follows "never mind" still stands.
            earlier = [u for u in self._queue if u.started < report.utterance.started]
            later, self._queue = [u for u in self._queue if u not in earlier], earlier
            self.stop()
            self._queue = later

    def _act(self, utterance: Utterance, turn: Turn, view: View) -> None:
        latest = self._fresh_view()
        if latest.scene != view.scene:
            self._scene_changes[utterance] += 1
            if self._scene_changes[utterance] > _MAX_SCENE_CHANGES:
                raise FaultError(Fault.SCENE_CHANGED, "the scene kept changing under the command")
            return  # It stays in the queue, and is judged again.
        if obstacles := latest.obstacles_to(turn.verdict.plan or turn.verdict.proposal or ()):
            turn = asking_afresh(turn, self._memory.state, "impossible", IN_THE_WAY)
            turn = replace(turn, about=obstacles)
        builds = turn.verdict.decision == "execute" and utterance.may_execute
        report = Report(utterance, turn, latest, goal_sent=builds)
        if builds:
            self.builder.start(report)
            # The next words may correct this very build, so they are heard again.
            self._held.difference_update(following := self._queue[1:2])
            if any(each.may_execute and interrupts(each.text) for each in following):
                self.interrupt()
        if builds or utterance.spoken:
            self._memory.keep(utterance, turn, self._queue)
        self._finish(report)

    def _withdraw(self, utterance: Utterance, error: FaultError | None = None) -> None:
        if self._current is not None and self._current[0].utterance is utterance:
            self._current[0].abandon()
            self._current = self._settling = None
        error = error or FaultError(Fault.CANCELLED, "it was stopped before it began")
        self._finish(Report(utterance, error=error))

    def _finish(self, report: Report) -> None:
        utterance = report.utterance
        self._queue.remove(utterance)
        self._held.discard(utterance)
        del self._scene_changes[utterance]
        self._ports.report(report)
        if utterance.spoken and report.error:
            self._tell(report.error)
        elif report.turn and not report.error:
            tell_verdict(self.voice, report, self._announce)

    def _tell(self, error: ClarifierError) -> None:
        if sentence := sentence_for(error):
            self.forget_last_build()
            self.voice.say(sentence)


def _is_about_scene(turn: Turn) -> bool:
    return turn.verdict.decision != "ignore" or bool(turn.verdict.reply)
