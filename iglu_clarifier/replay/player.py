"""Plays a bag's messages to the clarifier, on the bag's own clock."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from iglu_clarifier.dialogue.requests import Advice, Consult, Request
from iglu_clarifier.dialogue.state import Options
from iglu_clarifier.errors import InputError
from iglu_clarifier.faults import Fault
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.models.readers.recorded import RecordedAdvice
from iglu_clarifier.perception.poses import seconds
from iglu_clarifier.replay.bag import Bag
from iglu_clarifier.replay.topics import CLOCK, FROM_CONSOLE, Choice
from iglu_clarifier.replay.transforms import TransformTree
from iglu_clarifier.replay.types import Decoder
from iglu_clarifier.supervisor.dialogue_log import DialogueLog
from iglu_clarifier.supervisor.inputs import Inputs
from iglu_clarifier.supervisor.pointing import console_utterance
from iglu_clarifier.supervisor.ports import Peer, Report, Status

_TICK_SECONDS = 0.1


class Replayed(NamedTuple):
    # Seconds from the first message that is used until the verdict.
    time: float
    report: Report


class Player:
    """It is its supervisor's `Ports`. Models take no time on the bag's clock.

    A build ends when and as the recorded one did. Where none was recorded, it succeeds at once.
    """

    def __init__(
        self,
        choice: Choice,
        values: Mapping[str, Any],
        options: Options,
        answer: Callable[[Request], object],
        images: Any = None,
    ) -> None:
        """`images` is an ImageReader, which stands in for the camera node."""
        self._choice, self._answer, self._images = choice, answer, images
        self._time, self._elapsed = math.nan, 0.0
        self._tree, self._log = TransformTree(), DialogueLog(values["log"], self.now)
        self._inputs = Inputs(
            self, {**values, "blocks.type": choice.blocks_type}, options, self._tree.locate
        )
        # What the live node would hear of later: replies from models, and ends of goals.
        self._later: deque[Callable[[], None]] = deque()
        self._done: list[Replayed] = []
        self._goal: Report | None = None
        self._advice = RecordedAdvice(())
        # Of each recorded verdict: its words, its time, and whether a stop cut it short.
        self._verdicts: list[tuple[list[str], float, bool]] = []
        # Whether the recorded clarifier is yet to answer the last words, and whether it builds.
        self._recorded_thinks = self._recorded_builds = False

    def play(self, bag: Bag) -> Iterator[Replayed]:
        choice = self._choice
        seen = self._images.topics if self._images else [choice.blocks.name]
        names = [*seen, *choice.speech, *choice.recorded, *choice.pointing]
        names += [name for name in (*choice.transforms, CLOCK) if name in bag.topics]
        decoder = Decoder(bag.topics[name] for name in names)
        verdicts = list(_recorded_verdicts(bag, choice.recorded[:1], decoder))
        self._advice = RecordedAdvice([Advice.of(each) for each in v.llm] for v in verdicts)
        self._verdicts = [
            (words_of(v.utterance), seconds(v.header.stamp), v.error_code == Fault.CANCELLED)
            for v in verdicts
        ]
        # Stamps from a simulation mean nothing on the recorder's wall clock.
        simulated = next(bag.records([CLOCK]), None) if CLOCK in names else None
        if simulated:
            self._time = seconds(decoder.decode(simulated).clock)
        for record in bag.records(names):
            try:
                message = decoder.decode(record)
            except InputError as error:
                bag.damage = bag.damage or str(error)
                break
            if record.topic == CLOCK:
                self._advance(seconds(message.clock))
            else:
                self._advance(self._time if simulated else record.time / 1e9)
                self._receive(record.topic, message)
                self._work()
            yield from self._take_done()
        self._finish()
        yield from self._take_done()

    def _take_done(self) -> list[Replayed]:
        done, self._done = self._done, []
        return done

    def _receive(self, topic: str, message: Any) -> None:
        inputs = self._inputs
        if self._images and topic in self._images.topics:
            if objects := self._images.read(topic, message):
                inputs.see(objects)
        elif topic in self._choice.transforms:
            self._tree.add(message, static=topic.endswith("_static"))
            inputs.retry_transform()
            if topic == self._choice.blocks.name:
                inputs.see(message)
        elif topic == self._choice.blocks.name:
            inputs.see(message)
        elif topic in self._choice.speech:
            if transcript := self._choice.speech[topic].read(message, topic):
                self._recorded_thinks |= transcript.final
                inputs.hear(transcript)
        elif self._choice.pointing.get(topic) in FROM_CONSOLE:
            self._recorded_thinks = True
            inputs.submit_typed(console_utterance(message))
        elif topic in self._choice.pointing:
            with suppress(InputError):  # The node ignored it too.
                inputs.click(message)
        elif topic.endswith("/outcome"):
            self._recorded_builds = False
            self._end_goal(message.status, message.message)
        else:
            self._recorded_thinks = False
            self._recorded_builds |= message.goal_sent
            if not self._recorded_builds:
                self._pretend_to_build()  # The recorded clarifier decided otherwise.

    def _advance(self, time: float) -> None:
        """A live node's timer would tick meanwhile."""
        while self._inputs.busy and self._time + _TICK_SECONDS < time:
            self._move_to(self._time + _TICK_SECONDS)
        self._move_to(time)

    def _move_to(self, time: float) -> None:
        self._elapsed += max(0.0, time - self._time)
        self._time = time
        self._work()

    def _finish(self) -> None:
        """Every wait has its limit, so what is still waiting at the end gets its verdict."""
        while self._inputs.supervisor.waiting or self._inputs.listener.busy:
            self._pretend_to_build()
            self._move_to(self._time + _TICK_SECONDS)

    def _work(self) -> None:
        self._inputs.update()
        while self._later:
            self._later.popleft()()
            self._inputs.update()

    def _end_goal(self, status: Status, message: str = "") -> None:
        if self._goal is not None:
            self._inputs.supervisor.goals.finished(self._goal.utterance.id, status, message)

    def _pretend_to_build(self) -> None:
        if self._goal is not None:
            self._end_goal("succeeded")
            # Nothing has moved, so the recorded scene is as good as before.
            self._inputs.perception.not_built()

    def _was_stopped_meanwhile(self, request: Consult) -> bool:
        """Whether the recorded clarifier was still waiting for this reply when a stop came."""
        said, now = words_of(request.situation.words), self._time
        later = (each for each in self._verdicts if each[0] == said and each[1] >= now)
        _, time, was_stopped = next(later, (said, now, False))
        return was_stopped and time - now <= request.timeout

    # Ports

    def now(self) -> float:
        return self._time

    def is_up(self, peer: Peer) -> bool:
        return True

    def request(self, request: Request, on_reply: Callable[[object], None]) -> Callable[[], None]:
        if isinstance(request, Consult) and self._was_stopped_meanwhile(request):
            return lambda: None

        def reply() -> None:
            recorded = self._advice.reply(request) if isinstance(request, Consult) else None
            on_reply(recorded or self._answer(request))

        self._later.append(reply)
        return lambda: self._later.remove(reply)

    def report(self, report: Report) -> None:
        self._done.append(Replayed(self._elapsed, report))
        self._log.add(report)
        self._advice.taken(report.turn.advice if report.turn else ())

    def say(self, text: str) -> None:
        """Nobody is listening."""

    def send_goal(self, report: Report) -> None:
        self._goal = report
        self._later.append(lambda: self._inputs.supervisor.goals.accepted(report.utterance.id))
        if not (self._choice.recorded and (self._recorded_thinks or self._recorded_builds)):
            self._later.append(self._pretend_to_build)

    def cancel_goal(self, goal_id: str) -> None:
        self._later.append(lambda: self._inputs.supervisor.goals.finished(goal_id, "cancelled", ""))

    def announce(self, goal_id: str, status: Status, message: str) -> None:
        self._goal = None
        self._log.add_end(goal_id, status, message)


def _recorded_verdicts(bag: Bag, topics: Sequence[str], decoder: Decoder) -> Iterator[Any]:
    """Not those from before there were language models, which have no field for their replies."""
    with suppress(InputError):  # The replay itself says where the bag is damaged.
        for record in bag.records(topics) if topics else ():
            if hasattr(verdict := decoder.decode(record), "llm"):
                yield verdict
