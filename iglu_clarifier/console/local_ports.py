"""What the console's supervisor has in place of ROS."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Protocol

from iglu_clarifier.console.board import Board, verdict_fields
from iglu_clarifier.dialogue.requests import Consult, Request
from iglu_clarifier.language.syntax import STOP
from iglu_clarifier.supervisor.dialogue_log import DialogueLog
from iglu_clarifier.supervisor.ports import Peer, Report, Status
from iglu_clarifier.supervisor.supervisor import Supervisor


class Models(Protocol):
    @property
    def runtime(self) -> str: ...

    def reply(self, request: Request) -> object: ...


class LocalPorts:
    """The models run on a thread, and the robot does at once what it is sent."""

    supervisor: Supervisor

    def __init__(
        self, board: Board, log: DialogueLog, post: Callable[[Callable[[], None]], None]
    ) -> None:
        self._board, self.log, self._post = board, log, post
        self.models: Models | None = None
        self.thinker = ThreadPoolExecutor(1, "models")
        self._reports: list[Report] = []
        self.llm_problem = ""

    def carry_out_goals(self) -> None:
        while goal_id := self.supervisor.goals.goal_id:
            self.supervisor.goals.finished(goal_id, "succeeded", "")
            self.supervisor.update()

    def post_verdicts(self) -> None:
        """Call it once the table is shown, so that "Done." never comes before the build."""
        while self._reports:
            said, turn, error = (
                (report := self._reports.pop(0)).utterance,
                report.turn,
                report.error,
            )
            if error or turn is None:
                self._board.post(said.id, decision="error", text=str(error))
                continue
            self.llm_problem = turn.advice[-1].problem if turn.advice else self.llm_problem
            done = "Done." if turn.plan else "Stopped." if turn.meaning == STOP else ""
            self._board.post(
                said.id,
                text=turn.verdict.question or turn.verdict.reply or done,
                summary=turn.summary,
                unaccounted=turn.unaccounted,
                seconds=time.perf_counter() - said.started,
                **verdict_fields(turn.verdict),
            )

    def now(self) -> float:
        return time.time()

    def is_up(self, peer: Peer) -> bool:
        return True

    def request(self, request: Request, on_reply: Callable[[object], None]) -> Callable[[], object]:
        def think() -> None:
            assert self.models is not None
            self._post(partial(on_reply, self.models.reply(request)))

        if isinstance(request, Consult):  # Words after a stop must not wait behind it.
            threading.Thread(target=think, daemon=True).start()
            return lambda: None
        return self.thinker.submit(think).cancel

    def report(self, report: Report) -> None:
        self.log.add(report)
        self._reports.append(report)

    def say(self, text: str) -> None:
        """The page shows verdicts, which hold what the robot would say."""

    def send_goal(self, report: Report) -> None:
        """`carry_out_goals` finds it, since a port may not call back."""

    def cancel_goal(self, goal_id: str) -> None:
        """No goal lasts long enough."""

    def announce(self, goal_id: str, status: Status, message: str) -> None:
        self.log.add_end(goal_id, status, message)
