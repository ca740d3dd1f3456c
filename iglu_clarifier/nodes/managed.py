"""What the lifecycle nodes share: parameters, transitions and a clean start and end."""

from __future__ import annotations

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from lifecycle_msgs.srv import ChangeState
from rcl_interfaces.msg import (
    SetParametersResult,
)
from rclpy.clock import Clock, ClockType
from rclpy.exceptions import ParameterException
from rclpy.executors import SingleThreadedExecutor
from rclpy.impl.implementation_singleton import rclpy_implementation
from rclpy.lifecycle import LifecycleNode, TransitionCallbackReturn
from rclpy.signals import SignalHandlerOptions

from iglu_clarifier.errors import ClarifierError, explained, printable
from iglu_clarifier.nodes import health
from iglu_clarifier.nodes.parameters import declare, explain_files
from iglu_clarifier.settings import COMMON, DEVICES, NODES

_WIND_DOWN_SECONDS = 2.0
_CHECK_UP_SECONDS = 1.0
_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class ManagedNode(LifecycleNode):
    """Subclasses fill in `configure`, `release`, `check_up` and, as needed, the rest."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.active = False
        self._configured = False
        self._specs = (NODES | DEVICES)[name]
        declare(self, {**COMMON, **self._specs})
        self.add_on_set_parameters_callback(self._check_change)
        changing = next(each for each in self.services if each.srv_type is ChangeState)
        changing.callback = partial(self._change_state, changing.callback)
        self._unconfigured = health.Health(health.WARN, "not configured", {})
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", 1)
        # On the steady clock, so that it goes on while a simulation is paused.
        steady = Clock(clock_type=ClockType.STEADY_TIME)
        self.create_timer(_CHECK_UP_SECONDS, self._publish_health, clock=steady)
        package_log = logging.getLogger("iglu_clarifier")
        package_log.setLevel(logging.INFO)
        package_log.addHandler(_RosLog(self.get_logger()))

    def configure(self, values: dict[str, Any]) -> None:
        raise NotImplementedError

    def release(self) -> None:
        raise NotImplementedError

    def check_up(self) -> health.Health:
        """Called regularly while the node is configured."""
        raise NotImplementedError

    def activate(self) -> None:
        """Take up the work."""

    def deactivate(self) -> None:
        """Finish or refuse the work in hand."""

    def is_winding_down(self) -> bool:
        """Whether to keep spinning for a moment before the process ends."""
        return False

    def on_configure(self, _: Any) -> Any:
        self._unconfigured = health.Health(health.WARN, "loading", {})
        self._publish_health()
        try:
            self.configure({name: self.get_parameter(name).value for name in self._specs})
        except Exception as error:  # rclpy would swallow it without a word.
            problem = f"cannot configure: {printable(str(explained(error)))}"
            self.get_logger().error(problem)
            self.release()
            self._unconfigured = health.Health(health.ERROR, problem, {})
            return TransitionCallbackReturn.FAILURE
        self._configured = True
        return TransitionCallbackReturn.SUCCESS

    def on_activate(self, _: Any) -> Any:
        self.active = True
        self.activate()
        self.get_logger().info("active")
        return TransitionCallbackReturn.SUCCESS

    def on_deactivate(self, _: Any) -> Any:
        if self.active:
            self.active = False
            self.deactivate()
        return TransitionCallbackReturn.SUCCESS

    def on_cleanup(self, _: Any) -> Any:
        self._configured = False
        self._unconfigured = health.Health(health.WARN, "not configured", {})
        self.release()
        return TransitionCallbackReturn.SUCCESS

    def on_shutdown(self, state: Any) -> Any:
        self.on_deactivate(state)
        return self.on_cleanup(state)

    def _change_state(self, change: Callable[[Any, Any], Any], request: Any, response: Any) -> Any:
        """rclpy raises at a transition that the state does not have, and so never replies."""
        try:
            return change(request, response)
        except rclpy_implementation.RCLError as error:
            self.get_logger().error(printable(str(error)))
            response.success = False
            return response

    def _publish_health(self) -> None:
        found = self.check_up() if self._configured else self._unconfigured
        if self._configured and not self.active:
            found = found._replace(level=health.WARN, summary="inactive")
        self._diagnostics.publish(health.diagnostic_array(self, found))

    def _check_change(self, parameters: Any) -> Any:
        late = self._configured and any(parameter.name in self._specs for parameter in parameters)
        reason = "parameters are read on configure; clean the node up first" if late else ""
        return SetParametersResult(successful=not late, reason=reason)


class _RosLog(logging.Handler):
    def __init__(self, logger: Any) -> None:
        super().__init__()
        self._logger = logger

    def emit(self, record: logging.LogRecord) -> None:
        # rclpy binds a severity to each line of source, so these must be two calls.
        if record.levelno >= logging.WARNING:
            self._logger.warning(printable(record.getMessage()))
        else:
            self._logger.info(printable(record.getMessage()))


def run(make_node: Callable[[], ManagedNode]) -> None:
    """A node's `main`. It keeps ROS alive past a signal, so that a goal can still be cancelled."""
    for number in _SIGNALS:
        signal.signal(number, _end_at_once)
    try:
        _init()
        node = make_node()
        if node.get_parameter("autostart").value:
            if node.trigger_configure() != TransitionCallbackReturn.SUCCESS:
                sys.exit(1)
            node.trigger_activate()
        _spin(node)
    except (ClarifierError, ParameterException, rclpy_implementation.RCLError) as error:
        sys.exit(f"error: {printable(str(error))}")
    finally:
        rclpy.try_shutdown()


def _init() -> None:
    try:
        rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    except rclpy_implementation.RCLError:
        explain_files()
        raise


def _end_at_once(*_: object) -> None:
    """Nothing has begun that needs ending, and a loading library might swallow an exception."""
    os._exit(0)


def _wake_at_a_signal(executor: Any) -> None:
    """Python runs a signal's handler only once rclpy's wait has ended."""
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    signal.set_wakeup_fd(writing)

    def wake() -> None:
        os.read(reading, 1)
        executor.create_task(lambda: None)

    threading.Thread(target=wake, daemon=True).start()


def _spin(node: ManagedNode) -> None:
    signals: list[int] = []
    for number in _SIGNALS:
        signal.signal(number, lambda received, _: signals.append(received))
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    _wake_at_a_signal(executor)
    try:
        while not signals:
            try:
                executor.spin_once()
            except rclpy_implementation.RCLError as error:
                # Such as a reply to a client that has gone.
                node.get_logger().error(printable(str(error)))
    finally:
        node.on_deactivate(None)
        deadline = time.monotonic() + _WIND_DOWN_SECONDS
        while node.is_winding_down() and time.monotonic() < deadline:
            executor.spin_once(_WIND_DOWN_SECONDS / 10)
        node.release()
        node.destroy_node()
