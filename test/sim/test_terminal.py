import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
import pytest
from helpers import ROOT

COMMAND = [sys.executable, "-m", "iglu_clarifier.sim.terminal", ROOT / "config/sim.yaml"]


@contextmanager
def console(*arguments):
    """In a process group of its own, as in a terminal."""
    headless = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    with subprocess.Popen(
        [*COMMAND, *arguments],
        env=headless,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def started_by(process):
    """Every process under a console, once that is ready."""
    assert any(line.startswith("The console is at http://127.0.0.1:") for line in process.stdout)
    assert any(line.startswith("Ready.") for line in process.stdout)
    children = psutil.Process(process.pid).children(recursive=True)
    assert any("gz sim" in " ".join(child.cmdline()) for child in children)
    return children


def survivors(processes):
    alive = psutil.wait_procs(processes, timeout=5)[1]
    return [process.cmdline() for process in alive if process.status() != psutil.STATUS_ZOMBIE]


@pytest.mark.usefixtures("gazebo")
def test_ctrl_c_leaves_no_simulator_behind():
    with console() as process:
        children = started_by(process)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(60) == 130
        assert not survivors(children)
        assert "Traceback" not in process.stdout.read()


def test_a_bad_start_scene_is_one_line(tmp_path):
    scene = tmp_path / "start.yaml"
    scene.write_text("blocks: [{x: 0, y: 0, z: 2, color: red}]")
    with console(scene) as process:
        output = process.communicate()[0]
    assert process.returncode == 1
    assert output == f"error: {scene}: nothing holds up the red block at (0, 0, 2)\n"


def test_without_an_installer_the_remedy_is_named(tmp_path):
    # An environment with no Gazebo of its own.
    code = (
        f"import runpy, sys; sys.prefix = {str(tmp_path)!r};"
        "runpy.run_module('iglu_clarifier.sim.gazebo.install', run_name='__main__')"
    )
    bare = os.environ | {"PATH": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", code], env=bare, capture_output=True, text=True)
    assert done.returncode == 1
    assert "install Miniforge or micromamba" in done.stderr
