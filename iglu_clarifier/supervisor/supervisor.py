"""Gives each utterance exactly one verdict, and sends a goal only on the latest scene."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from iglu_clarifier.dialogue.dialogue import respond
from iglu_clarifier.dialogue.events import (
    Click,
    GoalEnded,
    Happening,
    Stop,
    TableChanged,
    Timeout,
    WordsLost,
)
from iglu_clarifier.dialogue.state import Options, State, Turn
from iglu_clarifier.dialogue.stop import interrupts, is_stop
from iglu_clarifier.errors import ClarifierError, InputError
from iglu_clarifier.faults import Fault, FaultError
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.utterance import MAX_COMMAND_CHARS, clean_command
from iglu_clarifier.perception.view import View
from iglu_clarifier.settings import Limits
from iglu_clarifier.speech.speech_output import SpeechOutput
from iglu_clarifier.supervisor.clock import ClockWatch
from iglu_clarifier.supervisor.goal_runner import GoalRunner
from iglu_clarifier.supervisor.job import Job
from iglu_clarifier.supervisor.ports import Ports, Report, SceneSource, Status, Utterance
from iglu_clarifier.supervisor.scene_gate import SceneGate
from iglu_clarifier.supervisor.sentences import sentence_for, tell_verdict

NOT_BEGUN = FaultError(Fault.CANCELLED, "it was stopped before it began")
_UNDO = s.Program((s.Undo(),))


class Supervisor:
    """It holds the queue and the dialogue's state, and decides when each event is taken.

    Not for several threads. Call `update` when the scene or a goal changes, and while `busy`.
    """

    def __init__(
        self,
        ports: Ports,
        options: Options,
        limits: Limits,
        scenes: SceneSource,
        clock: ClockWatch | None = None,
        announce: bool = False,
    ) -> None:
        self._ports, self._options, self._limits, self._announce = ports, options, limits, announce
        self.scenes, self.clock = scenes, clock or ClockWatch(ports.now)
        self.voice = SpeechOutput(self.clock.now, ports.say)
        self.goals = GoalRunner(ports, limits, scenes, self.clock, self.voice, self._on_end)
        self._gate = SceneGate(
            scenes, ports.now, self.clock, limits.settle_timeout, self.voice.remark
        )
        self.state = State()
        # Whether someone is in the middle of a sentence, which may yet withdraw a command.
        self.is_listening: Callable[[], bool] = lambda: False
        self._queue: list[Job] = []
        self._prepared: Job | None = None
        self._question: Report | None = None
        self._build: Report | None = None
        # When the robot last asked, replied or ended a build, unless that has timed out.
        self._spoke_at, self._refusing, self._timed_out = math.inf, False, False

    @property
    def waiting(self) -> int:
        return len(self._queue)

    @property
    def has_waiting_commands(self) -> bool:
        return any(job.utterance.may_execute for job in self._queue)

    @property
    def busy(self) -> bool:
        return bool(
            self._queue or self.state.is_asking or self.goals.goal_id or self.goals.is_looking
        )

    @property
    def focus(self) -> Report | None:
        """That of the open question, or else of the running build."""
        return (
            self._question if self.state.is_asking else self._build if self.goals.goal_id else None
        )

    def apply(self, event: Happening) -> None:
        self.state, remark = respond(self.state, event, self._options)
        if remark:
            self.voice.say(remark)

    def submit(self, utterance: Utterance) -> None:
        utterance.heard = self._ports.now()
        self._time_out()
        if utterance.spoken:
            utterance.timed_out, self._timed_out = self._timed_out, False
        if utterance.may_execute and interrupts(utterance.text):
            if is_stop(utterance.text, self.goals.goal_id is not None, self.has_waiting_commands):
                self.stop(said=utterance)
                return
            self.interrupt()
        try:
            self._check_admission(utterance)
        except ClarifierError as error:
            self._ports.report(Report(utterance, error=error))
            # A flood is refused aloud once.
            if (
                utterance.spoken
                and utterance.text.strip()
                and not (self._refusing or utterance.answers_to)
            ):
                self._refusing = True
                self._tell(error)
            return
        self._refusing = False
        if utterance.spoken and self.state.clicks:
            utterance.pointing = utterance.pointing or self.state.pointing(utterance.heard)
            self.apply(Click(None, utterance.heard))
        self._queue.append(self._job_for(utterance))
        self.update()

    def prepare(self, text: str) -> None:
        """Let the models start on words that may yet go on. Nothing comes of it until `submit`."""
        if not (self._queue or self.goals.busy):
            self._time_out()
            self._prepared = job = self._job_for(Utterance(text, heard=self._ports.now()))
            with suppress(ClarifierError):
                self._look(self._gate.fresh())
                if not job.is_thinking():
                    job.start(self.state, self._options)

    def stop(self, error: FaultError = NOT_BEGUN, said: Utterance | None = None) -> None:
        """Cancel the goal, and drop the open question and every waiting command.

        `said` is the call to stop, which gets its verdict.
        """
        self._drop(list(self._queue), error)
        if said is not None:
            words = " ".join(said.text[:MAX_COMMAND_CHARS].split())
            self._ports.report(Report(said, Turn.still(words, s.STOP)))

    def interrupt(self) -> None:
        """Cancel the goal and send none for what waits. The dialogue stays, for a correction."""
        if not self.goals.is_stopping:
            self.goals.cancel()
        for job in self._queue:
            job.objected = True

    def update(self) -> None:
        self.goals.check()
        self.scenes.hold(self.busy)
        while (job := self._next()) and self._serve(job):
            pass
        self._time_out()

    # The queue

    def _check_admission(self, utterance: Utterance) -> None:
        clean_command(utterance.text)
        asked = self._question if self.state.is_asking and not self.has_waiting_commands else None
        if utterance.answers_to and (asked is None or asked.utterance.id != utterance.answers_to):
            raise InputError("that question is no longer open")
        if len(self._queue) >= self._limits.max_queue:
            if utterance.spoken:  # These words will not be read, and may take the others back.
                self.interrupt()
            raise FaultError(Fault.QUEUE_FULL, f"{len(self._queue)} commands are already waiting")

    def _job_for(self, utterance: Utterance) -> Job:
        prepared, self._prepared = self._prepared, None
        if prepared and utterance.spoken and prepared.utterance.text == utterance.text:
            prepared.take_over(utterance)
            return prepared
        if prepared:
            prepared.abandon()
        return Job(utterance, self._ports, self._limits, self.clock.now, self.update)

    def _next(self) -> Job | None:
        """During a build, words are read for a stop, and calls that move nothing are answered."""
        if self._gate.is_opening:
            return None
        if not self.goals.busy:
            return next(iter(self._queue), None)
        running = self.goals.goal_id is not None
        ready = (j for j in self._queue if (not j.is_held if j.utterance.may_execute else running))
        return next(ready, None)

    def _drop(self, jobs: list[Job], error: FaultError) -> None:
        self.goals.cancel()
        self.apply(Stop())
        if any(job.utterance.may_execute for job in jobs):
            self.apply(WordsLost())
        for job in jobs:
            self._finish(job, Report(job.utterance, error=error))

    def _finish(self, job: Job, report: Report) -> None:
        job.abandon()
        self._queue.remove(job)
        if report.goal_sent:
            self._build = report
        elif (
            job.utterance.spoken
            and report.turn
            and report.turn.verdict.question
            and not report.error
        ):
            self._question = report
        self._ports.report(report)
        if report.error is None:
            tell_verdict(self.voice, report, self._announce)
        elif job.utterance.spoken:
            self._tell(report.error)

    def _tell(self, error: ClarifierError) -> None:
        if sentence := sentence_for(error):
            self.apply(WordsLost())
            self.voice.say(sentence)

    def _time_out(self) -> None:
        silence = self.clock.now() - self._spoke_at
        if silence > self._limits.answer_timeout and not (self.goals.goal_id or self._queue):
            self._spoke_at, self._timed_out = math.inf, True
            self.apply(Timeout())

    def _on_end(self, status: Status, went_wrong: bool) -> None:
        self.apply(GoalEnded(status))
        self._spoke_at = self.clock.now()
        if went_wrong and self._queue:
            self.stop(FaultError(Fault.CANCELLED, "the build before it did not succeed"))
            self.voice.say("I have dropped the commands that were waiting.")

    # One utterance. Each of these returns whether it got any further.

    def _serve(self, job: Job) -> bool:
        if job.is_thinking():
            return False
        turn, during_build = job.result, self.goals.busy and job.utterance.may_execute
        try:
            if isinstance(turn, ClarifierError):
                raise turn
            if turn and turn.is_about_table and not during_build:
                if not self._gate.has_rested(job):
                    return self._is_called_off(job, turn) is True
                self.goals.look(last_chance=True)
            # The arm may hide the blocks, and "hold it" must still be understood.
            view = (during_build and self.scenes.view) or self._gate.fresh()
            if turn is None or not during_build:  # The robot's own changes must delay no stop.
                self._look(view)
            if turn is None or job.judged_on is not self.state:
                self._gate.count_change(job, self.state)
                job.start(self.state, self._options)
                return True
            return (
                self._screen(job, turn, view) if during_build else self._conclude(job, turn, view)
            )
        except ClarifierError as error:
            self._finish(job, Report(job.utterance, error=error))
            return True

    def _look(self, view: View) -> None:
        if view.table != self.state.table:
            self.apply(TableChanged(view.table))

    def _keep(self, turn: Turn) -> None:
        """Make its state the dialogue's, and tell perception what the person says is gone."""
        self.state = turn.state
        if self.state.gone:
            self.scenes.forget(self.state.gone)
            if view := self.scenes.view:
                self._look(view)

    def _screen(self, job: Job, turn: Turn, view: View) -> bool:
        """During a build: stop for an objection, answer what moves nothing, and hold the rest."""
        # Behind another waiting command, a correction is about that one.
        is_first = self._queue[0] is job
        if job.utterance.spoken and (turn.protests or (turn.continued and is_first)):
            self.goals.cancel()
            for earlier in self._queue[: self._queue.index(job)]:
                earlier.objected = True
        elif turn.verdict.decision == "ignore" and (is_first or not turn.verdict.reply):
            return self._take(job, turn, view)
        job.is_held = True
        job.forget_result()
        return True

    def _conclude(self, job: Job, turn: Turn, view: View) -> bool:
        waits = self._gate.awaits_hidden(job, turn, view)
        builds = turn.verdict.decision == "execute" and job.utterance.may_execute
        if (waits or builds) and (called_off := self._is_called_off(job, turn)) is not False:
            return bool(called_off)
        return not (waits or (builds and self.is_listening())) and self._take(job, turn, view)

    def _is_called_off(self, job: Job, turn: Turn) -> bool | None:
        """End `job` if later words withdraw or correct it. None while some are still being read."""
        turn, is_next = turn.if_seen or turn, True
        builds = turn.verdict.decision == "execute" and job.utterance.may_execute
        later = [
            each for each in self._queue[self._queue.index(job) + 1 :] if each.utterance.may_execute
        ]
        for other in later if job.utterance.may_execute else ():
            if other.is_held and not is_next:
                continue
            if not other.is_thinking() and other.judged_on is not turn.state:
                other.start(turn.state, self._options)
            if other.is_thinking():
                return None
            heard = other.result
            if not isinstance(heard, Turn):  # Nobody knows what those words were.
                job.objected |= not isinstance(heard, InputError)
            elif heard.withdraws or (builds and is_next and heard.meaning == _UNDO != turn.meaning):
                return self._withdraw(
                    other, heard if heard.withdraws else Turn.still(other.utterance.text, s.CANCEL)
                )
            elif other.utterance.spoken and is_next:
                job.objected |= heard.protests or heard.continued
            is_next &= isinstance(heard, Turn) and heard.verdict.decision == "ignore"
        if not (builds and job.objected and job.judged_on is self.state):
            return False
        # To the dialogue it is a build that was stopped at once, so a correction is about it.
        self._keep(turn)
        self._on_end("cancelled", went_wrong=False)
        self._finish(job, Report(job.utterance, error=NOT_BEGUN))
        self.voice.say("Stopped.")
        return True

    def _withdraw(self, job: Job, turn: Turn, view: View | None = None) -> bool:
        """Drop what came before `job`. A command that follows "never mind" still stands."""
        earlier = self._queue[: self._queue.index(job)]
        if (self.state.is_asking or earlier) and not self.goals.goal_id:
            self.voice.say("All right.")
        self._drop(earlier, NOT_BEGUN)
        self._finish(job, Report(job.utterance, turn, view))
        return True

    def _take(self, job: Job, turn: Turn, view: View) -> bool:
        """Let the turn stand: send its goal, keep its state, and give its verdict."""
        said, decision = job.utterance, turn.verdict.decision
        if turn.withdraws and said.may_execute:
            return self._withdraw(job, turn, view)
        view = replace(view, scene=turn.state.scene) if turn.state.gone else view
        report = Report(said, turn, view, goal_sent=decision == "execute" and said.may_execute)
        if report.goal_sent:
            self.goals.start(report, self._options)
        self._keep(turn)
        if report.goal_sent or (said.spoken and turn.is_about_table):
            self._spoke_at = self.clock.now()
        if report.goal_sent or (said.spoken and decision == "ask"):
            for other in self._queue:
                other.early, other.is_held = True, False
                other.forget_result()
        self._finish(job, report)
        return True
