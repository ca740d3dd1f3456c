"""Keeps adapters running: picks runtime and device, batches by length, survives a full GPU."""

from __future__ import annotations

import logging
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TypeVar

from iglu_clarifier.errors import ModelError
from iglu_clarifier.models.bart.tokens import load_tokenizer
from iglu_clarifier.models.runtime import cuda
from iglu_clarifier.models.runtime.interface import Bart, Tokens, thread_count
from iglu_clarifier.models.store.adapter import Adapter
from iglu_clarifier.models.store.prepared import ConversionError, prepared_folder
from iglu_clarifier.settings import Compute

_log = logging.getLogger(__name__)
_TOKENS_PER_BATCH = 1024
_FASTEST_FIRST = ["onnxruntime", "ctranslate2", "torch"]
_CANNOT_START = (ConversionError, ImportError, MemoryError, OSError, RuntimeError, ValueError)

Output = TypeVar("Output")


@cache
def is_usable(runtime: str) -> bool:
    if runtime == "torch":  # Importing it takes seconds, and may never be needed.
        return find_spec(runtime) is not None
    try:
        import_module(runtime)
    except (ImportError, OSError) as error:
        _log.warning("cannot use %s: %s", runtime, _first_line(error))
        return False
    return True


def encoder_runtime(compute: Compute) -> str:
    """What runs the small encoders, which stay on the CPU."""
    return "ctranslate2" if compute.runtime != "torch" and is_usable("ctranslate2") else "torch"


def choices(compute: Compute) -> Iterator[tuple[str, str]]:
    """Runtime and device, fastest first. There is at least one."""
    wanted = _FASTEST_FIRST if compute.runtime == "auto" else [compute.runtime]
    if not any(map(is_usable, wanted)):
        raise ModelError(f"{wanted[0]} cannot be imported; run `pip install {wanted[0]}`")
    if compute.device != "cpu":
        obstacles = {}
        for runtime in filter(is_usable, wanted):
            obstacles[runtime] = cuda_obstacle(runtime, compute)
            if not obstacles[runtime]:
                yield runtime, "cuda"
        if compute.device == "cuda" and all(obstacles.values()):
            reasons = ", ".join(f"{runtime} {why}" for runtime, why in obstacles.items())
            raise ModelError(f"the device is cuda, but {reasons}; choose auto or cpu")
    if compute.device != "cuda":
        yield from ((runtime, "cpu") for runtime in wanted if is_usable(runtime))


def cuda_obstacle(runtime: str, compute: Compute) -> str:
    """Why `runtime` cannot use a GPU here; nothing if it can."""
    if runtime == "onnxruntime":
        return "runs on the CPU only"
    # A machine without a GPU does not import torch only to hear that.
    worth_asking = runtime != "torch" or compute.device == "cuda" or cuda.has_driver()
    if not (worth_asking and cuda.sees_gpu(runtime)):
        return "finds no CUDA device"
    # One that was asked for by name is tried anyway, since it may be built for another CUDA.
    if runtime == "ctranslate2" and not cuda.load_cublas() and compute.runtime == "auto":
        return f"lacks {cuda.CUBLAS} (pip install nvidia-cublas-cu12)"
    return ""


class Engine:
    """One adapter on the fastest runtime that works. Not for several threads at once."""

    def __init__(self, adapter: Adapter, compute: Compute) -> None:
        self.adapter = adapter
        self.compute = compute
        self._start(compute)

    @property
    def label(self) -> str:
        return self.model.label

    def run(
        self,
        sources: Sequence[Tokens],
        call: Callable[[Bart, list[int]], list[Output]],
    ) -> list[Output]:
        """Apply `call` to batches of indices into `sources`; the outputs keep their order."""
        outputs: dict[int, Output] = {}
        for batch in _batches(sources):
            outputs.update(zip(batch, self._guarded(call, batch), strict=True))
        return [outputs[i] for i in range(len(sources))]

    def _guarded(
        self, call: Callable[[Bart, list[int]], list[Output]], batch: list[int]
    ) -> list[Output]:
        try:
            return call(self.model, batch)
        except (RuntimeError, MemoryError) as error:
            reason = f"{self.label}: {_first_line(error)}"
            # Any failure counts, since each library has its own words for a full GPU.
            if not (self.choice[1] == "cuda" and self.compute.device == "auto"):
                raise ModelError(reason) from error
        _log.warning("%s; continuing on the CPU", reason)
        self._start(Compute(self.compute.runtime, "cpu", self.compute.threads))
        return self._guarded(call, batch)

    def _start(self, compute: Compute) -> None:
        failures = []
        for runtime, device in choices(compute):
            try:
                model = self._warmed_up(self._load(runtime, device))
            except _CANNOT_START as error:
                failures.append(f"{runtime} on {device}: {_first_line(error)}")
                _log.warning("cannot use %s", failures[-1])
                continue
            self.model, self.choice = model, (runtime, device)
            _log.info("%s: %s", self.adapter.manifest.task, model.label)
            return
        raise ModelError(f"no runtime works ({'; '.join(failures)})")

    def _warmed_up(self, model: Bart) -> Bart:
        """The first pass loads the kernels, and shows whether they work here."""
        sources = [self.tokenizer.encode(" remove the red block").ids]
        if self.adapter.manifest.task == "generator":
            model.judge(sources, [math.inf])
        else:
            model.search(sources, 1)
        return model

    def _load(self, runtime: str, device: str) -> Bart:
        folder, threads = prepared_folder(self.adapter, runtime), thread_count(self.compute)
        self.tokenizer = load_tokenizer(folder)
        if runtime == "torch":
            from iglu_clarifier.models.runtime.with_torch import TorchBart

            return TorchBart(folder, device, threads)
        if runtime == "onnxruntime":
            from iglu_clarifier.models.runtime.with_onnxruntime import OnnxBart

            return OnnxBart(folder, threads)
        from iglu_clarifier.models.runtime.with_ctranslate2 import Ctranslate2Bart

        return Ctranslate2Bart(folder, self.tokenizer, device, threads)


def _batches(sources: Sequence[Tokens]) -> Iterator[list[int]]:
    batch: list[int] = []
    for i in sorted(range(len(sources)), key=lambda i: len(sources[i])):
        if batch and (len(batch) + 1) * len(sources[i]) > _TOKENS_PER_BATCH:
            yield batch
            batch = []
        batch.append(i)
    if batch:
        yield batch


def _first_line(error: BaseException) -> str:
    return (str(error).splitlines() or [type(error).__name__])[0]
