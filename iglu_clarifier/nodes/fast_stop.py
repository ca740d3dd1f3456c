"""Cancels the goal at a call to stop, without waiting for the supervisor to hear it."""

from __future__ import annotations

from collections.abc import Callable

from iglu_clarifier.nodes.robot_client import RobotClient
from iglu_clarifier.nodes.worker import Worker


class FastStop:
    """For the executor's thread."""

    def __init__(self, arm: RobotClient, worker: Worker) -> None:
        self._arm, self._worker = arm, worker
        # Each is counted by one thread.
        self._pulled = self._heard = 0

    @property
    def is_on(self) -> bool:
        """Whether the supervisor has yet to hear a call, so that its goals must not go out."""
        return self._heard < self._pulled

    def pull(self, tell_supervisor: Callable[[], None]) -> None:
        self._arm.cancel()
        self._pulled += 1
        self._worker.post(self._tell, tell_supervisor)

    def _tell(self, tell_supervisor: Callable[[], None]) -> None:
        self._heard += 1
        tell_supervisor()
