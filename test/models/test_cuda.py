"""The choice of runtime on machines with a GPU. What they would report is stood in for."""

import subprocess
import sys

import pytest

from iglu_clarifier import ClarifierError
from iglu_clarifier.doctor.device import check_device
from iglu_clarifier.models.runtime import cuda
from iglu_clarifier.models.runtime.engine import choices
from iglu_clarifier.settings import Compute

BOTH = ["ctranslate2", "torch"]


@pytest.fixture
def machine(monkeypatch):
    def describe(seeing, cublas):
        monkeypatch.setattr(cuda, "sees_gpu", seeing.__contains__)
        monkeypatch.setattr(cuda, "load_cublas", lambda: cublas)
        monkeypatch.setattr(cuda, "has_driver", lambda: True)

    return describe


@pytest.mark.parametrize("device", ["auto", "cuda"])
@pytest.mark.parametrize(
    ("seeing", "cublas", "expected"),
    [
        pytest.param(BOTH, True, BOTH, id="CUDA 12"),
        pytest.param(BOTH, False, ["torch"], id="CUDA 13"),
        pytest.param(["torch"], True, ["torch"], id="Jetson"),
        pytest.param(["ctranslate2"], True, ["ctranslate2"], id="torch for the CPU"),
    ],
)
def test_each_runtime_that_can_use_the_gpu_comes_first(machine, device, seeing, cublas, expected):
    machine(seeing, cublas)
    found = list(choices(Compute("auto", device)))
    assert found[: len(expected)] == [(runtime, "cuda") for runtime in expected]
    assert all(device == "cpu" for _, device in found[len(expected) :])


def test_where_none_can_each_says_why(machine):
    machine(["ctranslate2"], cublas=False)
    with pytest.raises(ClarifierError, match=r"nvidia-cublas-cu12\), torch finds no CUDA device"):
        list(choices(Compute("auto", "cuda")))
    assert next(choices(Compute("auto", "auto"))) == ("onnxruntime", "cpu")
    assert next(choices(Compute("ctranslate2", "cuda"))) == ("ctranslate2", "cuda")


def test_the_check_of_the_gpu_names_a_runtime_that_it_leaves_out(machine):
    machine(BOTH, cublas=False)
    found = next(check_device(Compute("auto", "cuda")))
    assert (found.level, found.subject) == ("warning", "ctranslate2, cuda")
    assert "nvidia-cublas-cu12" in found.detail


def test_a_machine_without_a_gpu_chooses_without_importing_torch():
    code = (
        "import sys; from iglu_clarifier.models.runtime.engine import Compute, choices;"
        "print(next(choices(Compute())), 'torch' in sys.modules)"
    )
    command = ["env", "CUDA_VISIBLE_DEVICES=", sys.executable, "-c", code]
    assert subprocess.check_output(command, text=True) == "('onnxruntime', 'cpu') False\n"
