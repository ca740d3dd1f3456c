"""A node whose services run a model on one worker thread, so that no callback waits for it."""

from __future__ import annotations

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.task import Future

from iglu_clarifier.errors import explained
from iglu_clarifier.faults import Fault, FaultError, fault_of
from iglu_clarifier.nodes import health
from iglu_clarifier.nodes.managed import ManagedNode

_MAX_WAITING = 32

# Reads a request and fills in its response.
Work = Callable[[Any, Any], None]


class ModelNode(ManagedNode):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._worker, self._waiters = ThreadPoolExecutor(1), ThreadPoolExecutor(_MAX_WAITING)
        self._waiting = self._failures = 0
        self._latency, self._last_failure = health.Latency(), ""
        self._offered: set[str] = set()
        self._group = ReentrantCallbackGroup()
        self._wake = self.create_guard_condition(lambda: None)

    def offer(self, service_type: Any, name: str, work: Work, waits: bool = False) -> None:
        """Called once the model is warm, so that a visible service is a usable one.

        Work that `waits` for another machine gets a thread of its own, and holds nothing up.
        """

        async def serve(request: Any, response: Any) -> Any:
            started, self._last_failure = time.perf_counter(), ""
            job = partial(work, request, response)
            if error := self._refusal() or await self._on_worker(job, waits):
                response.error_code = int(fault_of(error))
                response.error_msg = str(explained(error))
                self._failures += 1
                if response.error_code == Fault.MODEL_FAILED:
                    self._last_failure = response.error_msg
            elif not waits:
                self._latency.add(time.perf_counter() - started)
            return response

        if name not in self._offered:
            self._offered.add(name)
            self.create_service(service_type, name, serve, callback_group=self._group)

    def label(self) -> str:
        """Such as "onnxruntime, int8, cpu"."""
        raise NotImplementedError

    def check_up(self) -> health.Health:
        values = {
            **dict(zip(("runtime", "precision", "device"), self.label().split(", "), strict=True)),
            "requests_waiting": self._waiting,
            "requests_failed": self._failures,
            **self._latency.values(),
        }
        level = health.ERROR if self._last_failure else health.OK
        return health.Health(level, self._last_failure or "ready", values)

    def is_winding_down(self) -> bool:
        return self._waiting > 0

    def _refusal(self) -> FaultError | None:
        if not self.active:
            return FaultError(Fault.NO_GENERATOR, f"the {self.get_name()} node is not active")
        if self._waiting >= _MAX_WAITING:
            return FaultError(Fault.QUEUE_FULL, f"{_MAX_WAITING} requests are already waiting")
        return None

    async def _on_worker(self, work: Callable[[], None], waits: bool) -> BaseException | None:
        finished = Future()

        def wake(_: object) -> None:
            finished.set_result(True)
            self._wake.trigger()

        self._waiting += 1
        job = (self._waiters if waits else self._worker).submit(work)
        job.add_done_callback(wake)
        await finished
        self._waiting -= 1
        return job.exception()
