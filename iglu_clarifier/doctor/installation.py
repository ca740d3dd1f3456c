"""Python, ROS, the executables, NumPy, the weights and CUDA."""

from __future__ import annotations

import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from iglu_clarifier.doctor.finding import Finding
from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.models.language_models import verifier_for
from iglu_clarifier.models.runtime.engine import choices, encoder_runtime, is_usable
from iglu_clarifier.models.store.adapter import Adapter
from iglu_clarifier.models.store.hub import ENCODER
from iglu_clarifier.models.store.prepared import is_encoder_prepared, is_prepared
from iglu_clarifier.settings import Compute, Settings

_TESTED_DISTRO = "jazzy"
_PROBE_SECONDS = 120
# A fixed-size array crosses between NumPy and ROS's compiled code.
_NUMPY_PROBE = """
import numpy, sklearn.linear_model
try:
    from geometry_msgs.msg import PoseWithCovariance as Pose
    from rclpy.serialization import deserialize_message, serialize_message
except ModuleNotFoundError:
    pass
else:
    deserialize_message(serialize_message(Pose()), Pose)
"""
_NODE_PROBE = """
import importlib.util as util
missing = [n for n in ("rclpy", "torch", "onnxruntime", "lark") if util.find_spec(n) is None]
assert not missing, "it has no " + ", ".join(missing)
"""


def probe(code: str, python: str = sys.executable) -> str:
    """What goes wrong when `code` runs in a child, where a crash does no harm; else nothing."""
    environment = dict(os.environ)
    if python != sys.executable:
        environment.pop("_ROS_WHEELS_BOOTSTRAP_COMPLETE", None)
    try:
        child = subprocess.run(
            [python, "-c", code],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PROBE_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    errors = re.findall(r"^\w*Error: (.*)", child.stderr, re.MULTILINE)
    return (errors or [f"exit status {child.returncode}"])[-1] if child.returncode else ""


def check_python() -> Finding:
    return Finding("ok", "Python", f"{platform.python_version()} at {sys.executable}")


def check_ros() -> Finding:
    distro = os.environ.get("ROS_DISTRO", "")
    if problem := probe("import rclpy.node"):
        built_for = sorted(p.name for each in _prefixes() for p in each.glob("lib/python3.*"))
        running = "python{}.{}".format(*sys.version_info)
        if built_for and running not in built_for:
            fix = f"make the virtual environment with {built_for[0]} -m venv --system-site-packages"
            return Finding("FAULT", "ROS 2", f"it is for {built_for[0]}, not {running}", fix)
        fix = "source /opt/ros/<distro>/setup.bash; only the nodes need it"
        return Finding("FAULT" if distro else "warning", "ROS 2", problem, fix)
    if problem := probe(
        "from iglu_clarifier.msg import Verdict; Verdict.__import_type_support__()"
    ):
        fix = "run colcon build, and source install/setup.bash"
        return Finding("FAULT", "ROS 2", f"this package's messages do not load: {problem}", fix)
    if distro and distro != _TESTED_DISTRO:
        return Finding(
            "warning", "ROS 2", f"{distro} is untested", "use Jazzy, or run `colcon test`"
        )
    return Finding("ok", "ROS 2", distro or "rclpy from wheels")


def _prefixes() -> list[Path]:
    return [
        Path(each) for each in os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep) if each
    ]


def check_executables() -> Iterator[Finding]:
    """A workspace's executables need not run on the Python that has the model libraries."""
    found = (prefix / "lib/iglu_clarifier/generator" for prefix in _prefixes())
    if executable := next((path for path in found if path.is_file()), None):
        first_line = executable.read_text(errors="replace").partition("\n")[0]
        named = (first_line.removeprefix("#!").split() or ["python3"])[-1]
        python = shutil.which(named) or named
        if problem := probe(_NODE_PROBE, python):
            fix = f"put {Path(sys.executable).parent} first on PATH: activate it, then launch"
            yield Finding("FAULT", "executables", f"they run on {python}, and {problem}", fix)
        else:
            yield Finding("ok", "executables", f"they run on {python}")


def check_numpy() -> Finding:
    if problem := probe(_NUMPY_PROBE):
        fix = "pip install 'numpy<2' and this package in one command, and build the workspace again"
        return Finding("FAULT", "NumPy", f"{version('numpy')} does not fit: {problem}", fix)
    return Finding("ok", "NumPy", version("numpy"))


def check_models(values: Mapping[str, Any]) -> Iterator[Finding]:
    """`values` are the generator node's parameters."""
    try:
        runtime, device = next(choices(Compute(values["runtime"], values["device"])))
    except ClarifierError as error:
        yield Finding(
            "FAULT", "runtime", str(error), "set the generator's runtime and device to auto"
        )
        return
    if device == "cpu" and values["device"] == "auto" and shutil.which("nvidia-smi"):
        fix = "run iglu-clarifier doctor --try-device cuda, which says what each runtime lacks"
        yield Finding("warning", "CUDA", "NVIDIA's driver is installed, but no GPU is usable", fix)
    else:
        yield Finding("ok", "CUDA", f"{'used' if device == 'cuda' else 'not used'}; {runtime} runs")
    for task in ("generator", "parser"):
        try:
            ready = is_prepared(Adapter.open(task, values[task]), runtime)
        except ClarifierError as error:
            fix = f"install the package again, or correct the parameter {task}"
            yield Finding("FAULT", "weights", str(error), fix)
            continue
        if ready:
            yield Finding("ok", "weights", f"the {task} is prepared")
        else:
            fix = "start the generator once with a network connection"
            fix = fix if values[task] else "run iglu-clarifier download"
            yield Finding("warning", "weights", f"the {task} is not prepared for {runtime}", fix)
    yield from _check_verifier(Settings.of(values))


def _check_verifier(settings: Settings) -> Iterator[Finding]:
    try:
        ready = is_prepared(verifier_for(settings), encoder_runtime(settings))
    except ClarifierError as error:
        yield Finding("FAULT", "weights", str(error), "install the package again")
        return
    if not ready:
        fix = "run iglu-clarifier download"
        yield Finding("warning", "weights", "the verifier is not prepared", fix)


def check_encoder(values: Mapping[str, Any]) -> Iterator[Finding]:
    """`values` are the ranker node's parameters. Only the default encoder is converted."""
    if values["encoder"] != ENCODER.name or values["runtime"] == "torch":
        return
    if is_usable("ctranslate2") and not (
        is_encoder_prepared() and is_prepared(Adapter.open("ranker"), "ctranslate2")
    ):
        fix = "run iglu-clarifier download"
        yield Finding("warning", "weights", "the sentence encoder is not prepared", fix)
