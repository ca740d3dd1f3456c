"""Puts what a supervisor reports into the log of dialogues."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from iglu_clarifier.dialogue.state import Turn
from iglu_clarifier.formats.logs.entries import BuildEnd, LoggedTurn
from iglu_clarifier.formats.logs.file import LogFile
from iglu_clarifier.formats.logs.recorder import TurnRecorder
from iglu_clarifier.language.syntax import STOP
from iglu_clarifier.supervisor.ports import Report, Status, Utterance


class DialogueLog:
    """Any thread may call it, and none waits for the disk. With no `path` it does nothing."""

    def __init__(self, path: str | Path | None, now: Callable[[], float]) -> None:
        self._file = LogFile(path, patience=0.0) if path else None
        self._now, self._lock = now, threading.Lock()
        self._spoken = TurnRecorder()
        # The turns whose goals are running, by the goals' ids.
        self._sent: dict[str, LoggedTurn] = {}

    @property
    def problem(self) -> str:
        """Why lines are not being written, if they are not."""
        return self._file.problem if self._file else ""

    def start_conversation(self) -> None:
        self._spoken = TurnRecorder()

    def add(self, report: Report) -> None:
        if self._file is None:
            return
        utterance, now = report.utterance, self._now()
        heard = now if utterance.heard is None else min(utterance.heard, now)
        scene, result = report.view and report.view.scene, report.turn or report.error
        assert result is not None
        with self._lock:
            recorder = self._spoken if _joins_the_dialogue(report) else TurnRecorder()
            *earlier, last = recorder.entries(utterance.text, scene, result, heard, now - heard)
            points = vars(utterance.pointing).values() if utterance.pointing else ()
            last = replace(
                last,
                verdict_id=utterance.id or None,
                clicks=tuple(point or () for point in points),
                typed=utterance.typed,
                doubtful=utterance.doubtful,
                timed_out=utterance.timed_out,
            )
            if report.error is not None:
                last = replace(last, outcome="error", error=str(report.error))
            elif report.goal_sent:
                last = self._sent[utterance.id] = replace(last, outcome="sent")
            self._file.append([*earlier, last])

    def add_stop(self) -> None:
        """A stop that came without words, and so has no verdict."""
        self.add(Report(Utterance("", id=""), Turn.still("", STOP)))

    def add_end(self, goal_id: str, status: Status, message: str) -> None:
        with self._lock:
            if self._file and (sent := self._sent.pop(goal_id, None)):
                time = round(self._now(), 3)
                self._file.append([BuildEnd(sent.conversation, sent.turn, time, status, message)])


def _joins_the_dialogue(report: Report) -> bool:
    """A service call stands alone, unless it moves or stops the robot that people talk to."""
    stops = report.turn is not None and report.turn.withdraws
    return report.utterance.spoken or report.goal_sent or (stops and report.utterance.may_execute)
