"""Starts nodes as child processes on a private, local ROS domain, and ends them."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import yaml

_SECONDS_TO_END = 10


def isolate() -> None:
    """Keep this process and its children away from any real robot. Call before rclpy.init."""
    os.environ.pop("ROS_STATIC_PEERS", None)
    os.environ.pop("ROS_DISCOVERY_SERVER", None)
    os.environ.update(
        ROS_AUTOMATIC_DISCOVERY_RANGE="LOCALHOST",
        GZ_IP="127.0.0.1",
        ROS_DOMAIN_ID=str(60 + os.getpid() % 40),
    )
    if os.environ.get("ROS_DISTRO") == "humble":
        os.environ["ROS_LOCALHOST_ONLY"] = "1"


def node_name(module: str) -> str:
    """Such as "ranker" for "nodes.ranker", and "console" for "console.node"."""
    return module.removesuffix(".node").rpartition(".")[2]


class NodeProcess:
    """`module` is such as "nodes.ranker". The output is kept for `log`."""

    def __init__(
        self,
        module: str,
        namespace: str,
        parameter_file: Path,
        parameters: Mapping[str, object] | None = None,
        presets: Sequence[Path] = (),
    ) -> None:
        self.module = module
        self._folder = tempfile.TemporaryDirectory()
        self._log, overrides = (Path(self._folder.name, name) for name in ("log", "overrides.yaml"))
        command = [sys.executable, "-m", "iglu_clarifier.start", module, "--ros-args"]
        command += ["-r", f"__ns:=/{namespace}"]
        for path in (*presets, parameter_file):
            command += ["--params-file", str(path)]
        if parameters:
            section = f"/**/{node_name(module)}"
            overrides.write_text(yaml.safe_dump({section: {"ros__parameters": dict(parameters)}}))
            command += ["--params-file", str(overrides)]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    @property
    def log(self) -> str:
        return self._log.read_text(errors="replace")

    def interrupt(self) -> None:
        self.process.send_signal(signal.SIGINT)

    def wait(self) -> int:
        try:
            return self.process.wait(_SECONDS_TO_END)
        except subprocess.TimeoutExpired:
            self.process.kill()
            return self.process.wait()


def end_all(processes: list[NodeProcess]) -> None:
    for process in processes:
        process.interrupt()
    for process in processes:
        process.wait()
