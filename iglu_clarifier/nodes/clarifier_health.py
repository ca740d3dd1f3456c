"""What the clarifier says of itself on /diagnostics."""

from __future__ import annotations

import time
from collections import Counter
from concurrent.futures import Future, wait
from functools import partial
from typing import Any, get_args

from iglu_clarifier.faults import Fault, FaultError, fault_of
from iglu_clarifier.nodes.health import ERROR, OK, WARN, Health, Latency
from iglu_clarifier.nodes.robot_client import RobotClient
from iglu_clarifier.nodes.worker import Worker
from iglu_clarifier.supervisor.inputs import Inputs
from iglu_clarifier.supervisor.ports import Peer, Report

# The executor waits so long for the worker's word, and then repeats its last. A stop may be next.
_WAIT_SECONDS = 0.005
_BEHIND_SECONDS = 3.0


class ClarifierHealth:
    def __init__(self, node: Any, arm: RobotClient, worker: Worker) -> None:
        self._node, self._arm, self._worker = node, arm, worker
        self._latency, self._errors = Latency(), Counter[Fault]()

    def start(self, stop_timeout: float) -> None:
        self._stop_timeout = stop_timeout
        self._last = Health(WARN, "starting", {})
        # The examination that the worker owes, and since when.
        self._owed: tuple[Future[Health], float] | None = None

    def count(self, report: Report, seconds: float) -> None:
        if report.error is not None:
            self._errors[fault_of(report.error)] += 1
        elif report.view is not None:
            self._latency.add(seconds)

    def check_up(self, inputs: Inputs) -> Health:
        """On the executor's thread."""
        self._collect()
        if self._owed is None:
            self._owed = (self._worker.ask(partial(self._examine, inputs)), time.monotonic())
            wait([self._owed[0]], _WAIT_SECONDS)
            self._collect()
        if (seconds := self._arm.seconds_unstopped) > self._stop_timeout:
            problem = f"the robot has not stopped, {seconds:.0f} s after its goal was cancelled"
            self._node.get_logger().error(problem, throttle_duration_sec=5.0)
            return Health(ERROR, problem, self._last.values)
        if self._owed and (seconds := time.monotonic() - self._owed[1]) > _BEHIND_SECONDS:
            return Health(WARN, f"{seconds:.0f} s behind its input", self._last.values)
        return self._last

    def _collect(self) -> None:
        if self._owed is not None and self._owed[0].done():
            self._last, self._owed = self._owed[0].result(), None

    def _examine(self, inputs: Inputs) -> Health:
        """On the worker's thread."""
        inputs.retry_transform()
        node, view = self._node, inputs.perception.view
        down = [peer for peer in get_args(Peer) if not node.is_up(peer)]
        values = {
            "scene_age_s": f"{node.now() - view.stamp:.2f}" if view else "none",
            "blocks": len(view.scene.blocks) if view else 0,
            "blocks_hidden": len(view.hidden) if view else 0,
            "blocks_left_out": len(view.rejected) if view else 0,
            "commands_waiting": inputs.supervisor.waiting,
            **{peer: "down" if peer in down else "up" for peer in get_args(Peer)},
            **self._latency.values(),
            **{f"dropped: {reason}": count for reason, count in inputs.listener.dropped.items()},
            **{f"errors: {fault.name}": count for fault, count in dict(self._errors).items()},
        }
        if problem := inputs.supervisor.clock.problem:
            node.get_logger().error(problem, throttle_duration_sec=30.0)
            return Health(ERROR, problem, values)
        try:
            inputs.perception.fresh(node.now())
        except FaultError as error:
            return Health(ERROR, str(error), values)
        if down:
            level = WARN if down == ["ranker"] else ERROR
            return Health(level, f"not running: {', '.join(down)}", values)
        if view and view.obstacles:
            return Health(WARN, "something of no known colour is on the grid", values)
        if problem := node.dialogue_log.problem:
            return Health(WARN, f"the log is not being written: {problem}", values)
        return Health(OK, "ready", values)
