"""Creates .venv with the package, its tools, ROS 2 and the built interfaces. Safe to repeat."""

from __future__ import annotations

import hashlib
import importlib.util
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / "bin/python"
TORCH = "torch==2.13.0"
TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"
CMAKE_NEEDED = (3, 21)
PROGRESS_SECONDS = 10.0
# pip's line for a file of 10 MB or more.
LARGE_FILE = re.compile(
    r"(Downloading|Using cached) (?:\S*/)?([^-\s]+)\S* (\((?:\d\d[\d.]* MB|[\d.]+ GB)\))"
)
SOURCED_ROS = os.environ.get("ROS_DISTRO", "") if os.environ.get("AMENT_PREFIX_PATH") else ""


def missing_prerequisite() -> str | None:
    if tuple(map(int, platform.python_version_tuple()[:2])) < (3, 10):
        return "Python 3.10 or later is missing: install it and run `make PYTHON=python3.10 ...`"
    if importlib.util.find_spec("ensurepip") is None:
        return "Python's venv module is missing: sudo apt install python3-venv"
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        return "Python's headers are missing: sudo apt install python3-dev"
    if not shutil.which((os.environ.get("CXX") or "c++").split()[0]):
        return "A C++ compiler is missing: sudo apt install g++"
    if not SOURCED_ROS and (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        return "ROS 2 is missing, and its wheels are for x86_64 Linux: install ROS 2 and source it"
    return None


def run(*command: object) -> None:
    """Shows large downloads as they begin, and the rest of the output only if the command fails."""
    path = f"{VENV / 'bin'}{os.pathsep}{os.environ['PATH']}"
    prefixes = os.environ["AMENT_PREFIX_PATH"] if SOURCED_ROS else str(VENV)
    environment = {**os.environ, "PATH": path, "AMENT_PREFIX_PATH": prefixes}
    words, lines = [str(part) for part in command], []
    with subprocess.Popen(
        words,
        env=environment,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as child:
        for line in child.stdout or ():
            lines.append(line)
            if large := LARGE_FILE.search(line):
                tell(f"  {' '.join(large.groups())}")
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, words, "".join(lines))


def tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def megabytes_in(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):  # pip is moving files meanwhile.
                total += os.lstat(os.path.join(parent, name)).st_size
    return total // 10**6


@contextmanager
def showing_progress() -> Iterator[None]:
    done, start = threading.Event(), time.monotonic()

    def report() -> None:
        while not done.wait(PROGRESS_SECONDS):
            tell(f"  {time.monotonic() - start:.0f} s, {megabytes_in(VENV)} MB in .venv")

    reporter = threading.Thread(target=report)
    reporter.start()
    try:
        yield
    finally:
        done.set()
        reporter.join()


def pip(*arguments: object) -> None:
    run(PYTHON, "-m", "pip", "install", *arguments)


def step(title: str, action: Callable[[], None], *patterns: str) -> None:
    """Run `action` unless it has already run with these files as they are."""
    files = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    state = repr([ROOT, SOURCED_ROS, *((path, path.read_bytes()) for path in files)])
    digest, stamp = hashlib.sha256(state.encode()).hexdigest(), VENV / f"{action.__name__}.done"
    if not stamp.exists() or stamp.read_text() != digest:
        tell(f"{title} ...")
        with showing_progress():
            action()
        stamp.write_text(digest)


def create_venv() -> None:
    run(sys.executable, "-m", "venv", *(["--system-site-packages"] if SOURCED_ROS else []), VENV)


def update_pip() -> None:
    """Ubuntu 22.04's pip lacks --config-settings, and its packaging breaks current setuptools."""
    pip("pip>=23.1", "packaging>=24.2")


def install_torch() -> None:
    if shutil.which("nvidia-smi") or platform.system() != "Linux":
        pip(TORCH)
        return
    try:
        pip(f"{TORCH}+cpu")
    except subprocess.CalledProcessError:  # No configured index has the CPU build.
        pip(f"{TORCH}+cpu", "--extra-index-url", TORCH_CPU_INDEX)


def install_packages() -> None:
    wheels = [] if SOURCED_ROS else ["-r", "requirements/ros-wheels.txt"]
    cmake = [] if has_cmake() else ["cmake>=3.21,<4"]
    # A sourced ROS 2 is built for the system's NumPy, which pip would otherwise upgrade.
    numpy = ["numpy<2"] if SOURCED_ROS and has_numpy_1() else []
    pip("-r", "requirements/tools.txt", *wheels, *cmake, *numpy)
    # This mode puts the checkout on the path, ahead of the folder of generated interfaces.
    pip("-e", ".[arm,camera,voice,sim]", "--config-settings", "editable_mode=compat", *numpy)
    if not SOURCED_ROS:
        # The wheels bring the old lark-parser, whose files overwrite lark's.
        pip("--force-reinstall", "--no-deps", "lark")


def has_numpy_1() -> bool:
    return importlib.util.find_spec("numpy") is not None and version("numpy").startswith("1.")


def has_cmake() -> bool:
    if not shutil.which("cmake"):
        return False
    shown = subprocess.run(["cmake", "--version"], capture_output=True, text=True, check=False)
    return tuple(map(int, re.findall(r"\d+", shown.stdout)[:2])) >= CMAKE_NEEDED


def build_package(source: Path) -> None:
    build = VENV / "build"
    shutil.rmtree(build, ignore_errors=True)
    settings = {
        "INTERFACES_ONLY": "ON",
        "BUILD_TESTING": "OFF",
        "CMAKE_INSTALL_PREFIX": VENV,
        "Python3_EXECUTABLE": PYTHON,
        "PYTHON_INSTALL_DIR": "lib/python{}.{}/site-packages".format(*sys.version_info),
    }
    run(
        "cmake", "-S", source, "-B", build, *(f"-D{key}={value}" for key, value in settings.items())
    )
    run("cmake", "--build", build, "--target", "install", "--parallel", os.cpu_count() or 1)


def build_control_msgs() -> None:
    """The arm needs three of its actions, and no registry of wheels has them."""
    prefixes = os.environ["AMENT_PREFIX_PATH"].split(os.pathsep) if SOURCED_ROS else []
    if not any(Path(prefix, "share/control_msgs").is_dir() for prefix in prefixes):
        build_package(ROOT / "stand_ins/control_msgs")


def build_interfaces() -> None:
    build_package(ROOT)
    # Without this file the generated modules extend the checkout's package, and do not hide it.
    for marker in VENV.glob("lib/python*/site-packages/iglu_clarifier/__init__.py"):
        marker.unlink()
    # pip would take this for an older install of the package, and delete the generated modules.
    for record in VENV.glob("lib/python*/site-packages/iglu_clarifier-*.egg-info"):
        shutil.rmtree(record)


def main() -> None:
    if problem := missing_prerequisite():
        sys.exit(problem)
    ros = f"the sourced ROS 2 {SOURCED_ROS}" if SOURCED_ROS else "the ROS 2 Jazzy wheels"
    try:
        step("Creating .venv", create_venv)
        step("Updating pip", update_pip)
        step("Installing torch", install_torch)
        step(f"Installing the package, for {ros}", install_packages, "setup.cfg", "requirements/*")
        interfaces = ("CMakeLists.txt", "msg/*", "srv/*", "action/*")
        step("Building the interfaces", build_interfaces, *interfaces)
        step("Building control_msgs, if ROS lacks it", build_control_msgs, "stand_ins/*/*/*")
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.output[-4000:]}\nFailed: {' '.join(error.cmd)}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
