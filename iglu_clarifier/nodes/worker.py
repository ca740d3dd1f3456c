"""Two threads: the executor's only passes messages on, and the worker's does all that is slow."""

from __future__ import annotations

import gc
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

Result = TypeVar("Result")


class Outbox:
    """Runs jobs on the executor's thread, in order. rclpy's action clients need that."""

    def __init__(self, node: Any) -> None:
        self._jobs: deque[Callable[[], object]] = deque()
        self._wake = node.create_guard_condition(self.flush)

    def post(self, job: Callable[..., object], *arguments: object) -> None:
        self._jobs.append(partial(job, *arguments))
        self._wake.trigger()

    def flush(self) -> None:
        while self._jobs:
            self._jobs.popleft()()


class Worker:
    """Runs jobs on a thread of its own, in order. A job's exception ends the node."""

    def __init__(self, outbox: Outbox, after_job: Callable[[], float | None]) -> None:
        """`after_job` returns the seconds until it is to run again without a job, if ever."""
        self._outbox, self._after_job = outbox, after_job
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
        threading.Thread(target=self._run, name="worker", daemon=True).start()

    @property
    def backlog(self) -> int:
        return self._jobs.qsize()

    def post(self, job: Callable[..., object], *arguments: object) -> None:
        self._jobs.put(partial(job, *arguments))

    def ask(self, job: Callable[[], Result]) -> Future[Result]:
        """Like `post`, but the result or the exception goes to the future."""
        future: Future[Result] = Future()

        def run() -> None:
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)

        self.post(run)
        return future

    def _run(self) -> None:
        patience = None
        while True:
            job = None
            with suppress(Empty):
                job = self._jobs.get(timeout=patience)
            # A collection holds both threads, and for long if it meets a large message's objects.
            gc.disable()
            try:
                if job is not None:
                    job()
                patience = self._after_job()
            except Exception as error:
                patience = None
                self._outbox.post(_throw, error)
            finally:
                gc.enable()


class NewestMessages:
    """Hands messages to a worker one at a time, so that other jobs wait for one at most."""

    def __init__(
        self, worker: Worker, depth: Callable[[], int], take: Callable[[Any], None]
    ) -> None:
        """It keeps the newest `depth()` messages."""
        self._worker, self._depth, self._take = worker, depth, take
        self._messages: deque[Any] = deque()
        self._lock = threading.Lock()

    def put(self, message: Any) -> None:
        with self._lock:
            if not self._messages:
                self._worker.post(self._next)
            self._messages.append(message)
            while len(self._messages) > self._depth():
                self._messages.popleft()

    def _next(self) -> None:
        with self._lock:
            message = self._messages.popleft()
            if self._messages:
                self._worker.post(self._next)
        self._take(message)


def _throw(error: Exception) -> None:
    raise error
