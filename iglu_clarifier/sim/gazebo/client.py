"""This process's end of relay.py."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.sim.gazebo.install import require


class Relay:
    """`role` and `arguments` name a function of relay.py."""

    def __init__(self, role: str, *arguments: str) -> None:
        gazebo = require()
        self._process = subprocess.Popen(
            [gazebo.python, "-I", Path(__file__).with_name("relay.py"), role, *arguments],
            env=gazebo.environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._process.stdin is not None and self._process.stdout is not None
        self._input, self._output = self._process.stdin, self._process.stdout

    def lines(self) -> Iterator[Any]:
        # The last line is cut short if the relay ends while writing it.
        return (json.loads(line) for line in self._output if line.endswith(b"\n"))

    def read(self, count: int) -> bytes:
        """The bytes that follow a line."""
        return self._output.read(count)

    def write(self, line: object) -> None:
        with suppress(BrokenPipeError):
            self._input.write(f"{json.dumps(line)}\n".encode())
            self._input.flush()

    def close(self) -> None:
        with suppress(BrokenPipeError):
            self._input.close()
        self._process.wait()


class Commands(Relay):
    """Types are named as relay.py imports them. Not for several threads."""

    def __init__(self) -> None:
        super().__init__("commands")

    def publish(self, topic: str, kind: str, fields: Mapping[str, Any]) -> None:
        """The first messages on a topic may be lost, so repeat one until it has had its effect."""
        self._send("publish", topic, kind, fields)

    def call(self, service: str, kind: str, fields: Mapping[str, Any]) -> None:
        self._send("call", service, kind, fields)

    def _send(self, verb: str, address: str, kind: str, fields: Mapping[str, Any]) -> None:
        self.write([verb, address, kind, fields])
        if not next(self.lines(), False):
            raise ClarifierError(f"Gazebo does not answer on {address}")
