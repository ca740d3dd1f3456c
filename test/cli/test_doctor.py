"""`iglu-clarifier doctor` on broken installations. test/nodes has the running system."""

import os
import shutil
import sys

from helpers import cli

from iglu_clarifier.doctor.installation import check_ros
from iglu_clarifier.models.store.adapter import SHIPPED


def doctor(*flags, **environment):
    result = cli(
        "doctor", "--wait", 0, *flags, env=os.environ | {k: str(v) for k, v in environment.items()}
    )
    assert "Traceback" not in result.stderr
    return result.returncode, result.stdout


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


def test_an_executable_on_another_python_an_unusable_gpu_and_an_empty_cache(tmp_path):
    script(tmp_path / "lib/iglu_clarifier/generator", "#!/usr/bin/env python3\n")
    script(tmp_path / "bin/python3", f'#!/bin/sh\nexec {sys.executable} -I -S "$@"\n')
    script(tmp_path / "bin/nvidia-smi", "#!/bin/sh\n")
    status, output = doctor(
        AMENT_PREFIX_PATH=f"{tmp_path}:{os.environ.get('AMENT_PREFIX_PATH', sys.prefix)}",
        PATH=f"{tmp_path / 'bin'}:{os.environ['PATH']}",
        IGLU_CLARIFIER_CACHE=tmp_path,
        CUDA_VISIBLE_DEVICES="",
    )
    assert status == 1
    assert f"FAULT   executables: they run on {tmp_path}/bin/python3, and it has no rclpy" in output
    assert "warning CUDA" in output
    assert "fix: run iglu-clarifier download" in output


def test_a_distribution_that_has_not_been_run_is_called_untested(monkeypatch):
    monkeypatch.setenv("ROS_DISTRO", "kilted")
    assert "kilted is untested" in str(check_ros())


def test_a_package_built_for_another_numpy(tmp_path):
    script(tmp_path / "sklearn.py", "raise ValueError('numpy.dtype size changed')")
    status, output = doctor(PYTHONPATH=f"{tmp_path}:{os.environ.get('PYTHONPATH', '')}")
    assert status == 1
    assert "numpy.dtype size changed\n        fix: pip install 'numpy<2'" in output


def test_ros_for_another_python_and_damaged_weights(tmp_path):
    script(tmp_path / "lib/python3.8/site-packages/rclpy.py", "import _rclpy_pybind11")
    adapter = shutil.copytree(SHIPPED / "parser", tmp_path / "parser")
    (adapter / "adapter.safetensors").write_text("cut short")
    (parameters := tmp_path / "robot.yaml").write_text(
        f"/**: {{ros__parameters: {{parser: {adapter}}}}}"
    )
    site = tmp_path / "lib/python3.8/site-packages"
    _, output = doctor("--params-file", parameters, AMENT_PREFIX_PATH=tmp_path, PYTHONPATH=site)
    assert "FAULT   ROS 2: it is for python3.8" in output
    assert "does not match its manifest" in output


def test_a_value_that_would_stop_the_node(tmp_path):
    (parameters := tmp_path / "robot.yaml").write_text("/**: {ros__parameters: {facing: up}}")
    status, output = doctor("--params-file", parameters)
    assert status == 1
    assert "FAULT   parameters: " in output
