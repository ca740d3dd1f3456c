"""Nodes in processes of their own, in one namespace, and the person who talks to them."""

from __future__ import annotations

import re
import signal
import sys
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import rclpy
from rclpy.signals import SignalHandlerOptions

from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.harness.person import Person
from iglu_clarifier.harness.processes import NodeProcess, end_all, isolate, node_name

NODES = ("nodes.generator", "nodes.ranker", "nodes.clarifier")
_LOG_CHARS = 4000
_ADDRESS = re.compile(r"^(http://\S+)\n", re.MULTILINE)


class Stack:
    """ROS must be initialised. Any wait of the person's fails once a node has ended."""

    def __init__(self, parameter_file: Path, namespace: str | None = None) -> None:
        self.namespace = namespace or f"stack_{uuid.uuid4().hex[:8]}"
        self.processes: dict[str, NodeProcess] = {}
        self.person = Person(self.namespace, self._check_alive)
        self._parameter_file = parameter_file
        self._relaunch: dict[str, Callable[[], NodeProcess]] = {}
        # Parameter files that the one above overrides.
        self.presets: list[Path] = []

    def launch(
        self,
        module: str,
        parameters: Mapping[str, object] | None = None,
        parameter_file: Path | None = None,
    ) -> NodeProcess:
        """`module` is such as "nodes.ranker". The process is known by its node's name."""
        child = NodeProcess(
            module, self.namespace, parameter_file or self._parameter_file, parameters, self.presets
        )
        self.processes[node_name(module)] = child
        self._relaunch[node_name(module)] = partial(self.launch, module, parameters, parameter_file)
        return child

    def serve_console(self) -> str:
        """Start the console node on a free port. Returns the address of its page."""
        child = self.launch("console.node", {"port": 0})
        return str(self.person.wait_for("the console", lambda: _ADDRESS.search(child.log))[1])

    def kill(self, name: str) -> None:
        child = self.processes.pop(name)
        child.process.kill()
        child.wait()

    def restart(self, name: str) -> None:
        """Kill it, and launch it as before."""
        self.kill(name)
        self._relaunch[name]()

    def close(self) -> None:
        end_all(list(self.processes.values()))
        self.person.destroy_node()

    def _check_alive(self) -> None:
        for child in self.processes.values():
            if child.process.poll() is not None:
                raise ClarifierError(f"{child.module} ended:\n{child.log.strip()[-_LOG_CHARS:]}")


@contextmanager
def private_stack(parameter_file: Path, namespace: str | None = None) -> Iterator[Stack]:
    """A stack with no nodes yet, on a ROS domain of its own. All of it ends with the block."""
    isolate()
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    try:
        with closing(Stack(parameter_file, namespace)) as stack:
            yield stack
    finally:
        rclpy.try_shutdown()


def run_command(command: Callable[[], None]) -> None:
    """The `main` of a command that uses `private_stack`."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, _interrupt_once)
    try:
        command()
    except ClarifierError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _interrupt_once(number: int, _: object) -> None:
    """A second Ctrl-C must not cut the clean-up short."""
    signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt
