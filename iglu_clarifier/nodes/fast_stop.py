"""Cancels the goal at a call to stop, without waiting for the supervisor to hear it."""

from __future__ import annotations

from collections.abc import Callable

from iglu_clarifier.nodes.robot_client import RobotClient
from iglu_clarifier.nodes.worker import Outbox, Worker


class FastStop:
    """For the executor's thread."""

    def __init__(self, arm: RobotClient, worker: Worker, outbox: Outbox) -> None:
        self._arm, self._worker, self._outbox = arm, worker, outbox
        self._unheard = 0

    @property
    def is_on(self) -> bool:
        """Whether a goal may still come that was decided before a call, and must not go out."""
        return self._unheard > 0

    def pull(self, tell_supervisor: Callable[[], None]) -> None:
        self._arm.cancel()
        self._unheard += 1
        # The release travels behind any such goal, through both queues.
        self._worker.post(self._tell, tell_supervisor)

    def _tell(self, tell_supervisor: Callable[[], None]) -> None:
        self._outbox.post(self._release)
        tell_supervisor()

    def _release(self) -> None:
        self._unheard -= 1
