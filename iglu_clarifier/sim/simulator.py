"""The node that runs Gazebo with a start scene, and ends when Gazebo does."""

from __future__ import annotations

import ctypes
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import rclpy
from rclpy.node import Node
from rclpy.signals import SignalHandlerOptions

from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.nodes.parameters import declare
from iglu_clarifier.settings import Spec
from iglu_clarifier.sim.gazebo.install import Gazebo, require
from iglu_clarifier.sim.hardware import simulated
from iglu_clarifier.sim.sdf import write_world
from iglu_clarifier.sim.start_scene import load_start_scene
from iglu_clarifier.sim.stock import STOCK, has_feeder

_PARAMETERS = {
    "scene": Spec("", "The start scene: a YAML, JSON or IGLU file. Empty takes the usual one."),
    "stock": STOCK,
    "gui": Spec(True, "Open Gazebo's window, if there is a display."),
    "camera": Spec(False, "Render the camera, on Gazebo's topic /camera."),
    "depth_camera": Spec(False, "Render the depth camera over the table."),
    "speed": Spec(1.0, "The most simulated seconds in one real second.", (0.1, 10.0)),
}
_PR_SET_PDEATHSIG = 1


def _die_with_parent() -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _start(stack: ExitStack, gazebo: Gazebo, *arguments: str) -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        [gazebo.gz, "sim", *arguments],
        env=gazebo.environment(),
        stdin=subprocess.DEVNULL,
        preexec_fn=_die_with_parent,
    )
    stack.callback(process.wait)
    # It has nothing to save, and it loses a gentler signal while it starts.
    stack.callback(process.kill)
    return process


def _run(scene: str, stock: str, gui: bool, **options: object) -> None:
    gazebo, gui = require(), gui and bool(os.environ.get("DISPLAY"))
    with ExitStack() as stack:
        folder, feeder = Path(stack.enter_context(tempfile.TemporaryDirectory())), has_feeder(stock)
        options |= {"has_feeder": feeder, "is_watched": gui or options["camera"]}
        world = write_world(folder, load_start_scene(scene, stock), simulated(feeder), **options)
        server = _start(stack, gazebo, "-s", "-r", "--headless-rendering", str(world))
        # The simulation goes on if the window is closed, or cannot open.
        if gui:
            _start(stack, gazebo, "-g")
        raise ClarifierError(f"Gazebo ended with status {server.wait()}")


def main() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
            node = Node("simulator", start_parameter_services=False)
            declare(node, _PARAMETERS)
            _run(**{name: node.get_parameter(name).value for name in _PARAMETERS})
    except ClarifierError as error:
        sys.exit(f"error: {error}")
    finally:
        rclpy.try_shutdown()


if __name__ == "__main__":
    main()
