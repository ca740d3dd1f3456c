"""Runs a seeded BART on each runtime that can use a device, against torch on the CPU.

It goes through the conversion and the engine that the real models use, and needs no network.
"""

from __future__ import annotations

import os
import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from iglu_clarifier.doctor.finding import Finding
from iglu_clarifier.doctor.seeded_bart import LAYERS, VOCABULARY_SIZE, WIDTH, write_adapters
from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.models.bart.parser import BEAMS
from iglu_clarifier.models.runtime.engine import Engine, choices, cuda_obstacle, is_usable
from iglu_clarifier.models.runtime.interface import BOS, EOS, Tokens
from iglu_clarifier.models.store.adapter import Adapter
from iglu_clarifier.models.store.cache import cache_root
from iglu_clarifier.settings import Compute

# How far a probability may be from the CPU's, in floating point and in int8.
_TOLERANCE, _INT8_TOLERANCE = 0.01, 0.1
_LENGTHS = (8, 12, 20, 30, 45, 60, 80, 120)
_NEVER, _ALWAYS = 2.0, 0.0


class Trial(NamedTuple):
    label: str
    quantised: bool
    # Of asking about each source, and then of each source's best program.
    probabilities: list[float]
    times: str


def check_device(compute: Compute, layers: int = LAYERS, width: int = WIDTH) -> Iterator[Finding]:
    """One finding for each runtime. Raises ModelError if none can use `compute.device`."""
    usable = [Compute(*choice, compute.threads) for choice in choices(compute)]
    if compute.device == "cuda" and compute.runtime == "auto":
        for runtime in ("ctranslate2", "torch"):
            if all(each.runtime != runtime for each in usable):
                why = cuda_obstacle(runtime, compute) if is_usable(runtime) else "is missing"
                yield Finding("warning", f"{runtime}, cuda", f"not tried: it {why}")
    pick = random.Random(0)
    sources = [[BOS, *pick.choices(range(4, VOCABULARY_SIZE), k=n), EOS] for n in _LENGTHS]
    with _scratch_cache() as folder:
        adapters = write_adapters(folder, sources, layers, width)
        on_cpu = Compute("torch", "cpu", compute.threads)
        reference = _try(adapters, on_cpu, sources)
        yield Finding("ok", reference.label, f"the reference; {reference.times}")
        for each in (each for each in usable if each != on_cpu):
            try:
                yield compared(_try(adapters, each, sources), reference)
            except (ClarifierError, RuntimeError, MemoryError) as error:
                yield _fault(f"{each.runtime}, {each.device}", str(error))


def compared(trial: Trial, reference: Trial) -> Finding:
    pairs = zip(trial.probabilities, reference.probabilities, strict=True)
    gaps = [abs(found - expected) for found, expected in pairs]
    allowed = _INT8_TOLERANCE if trial.quantised else _TOLERANCE
    detail = f"probabilities differ by up to {max(gaps):.4f} ({allowed} allowed); {trial.times}"
    if all(gap <= allowed for gap in gaps):  # Also false for NaN.
        return Finding("ok", trial.label, detail)
    return _fault(trial.label, detail)


def _fault(subject: str, detail: str) -> Finding:
    return Finding("FAULT", subject, detail, "set the generator's runtime to one that is ok")


def _try(adapters: tuple[Adapter, Adapter], compute: Compute, sources: Sequence[Tokens]) -> Trial:
    generator, parser = (Engine(adapter, compute).model for adapter in adapters)
    asking = [chance for chance, _ in generator.judge(sources, [_NEVER] * len(sources))]
    best = [found[0][1] if found else 0.0 for found in parser.search(sources, BEAMS)]
    jobs: dict[str, Callable[[Tokens], object]] = {
        "a verdict": lambda source: generator.judge([source], [_NEVER]),
        "a long question": lambda source: generator.judge([source], [_ALWAYS]),
        "a short search": lambda source: parser.search([source], BEAMS),
    }
    times = (f"{name} {_milliseconds(job, sources):.0f} ms" for name, job in jobs.items())
    return Trial(generator.label, generator.quantised, asking + best, ", ".join(times))


def _milliseconds(job: Callable[[Tokens], object], sources: Sequence[Tokens]) -> float:
    """The median. A job returns plain numbers, so the device has finished by then."""
    times = []
    for source in sources:
        start = time.perf_counter()
        job(source)
        times.append(time.perf_counter() - start)
    return 1000 * median(times)


@contextmanager
def _scratch_cache() -> Iterator[Path]:
    """A cache for the seeded models alone. It is on the real one's disk, as /tmp may be small."""
    before = os.environ.get("IGLU_CLARIFIER_CACHE", "")
    cache_root().mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="seeded-", dir=cache_root()) as folder:
        os.environ["IGLU_CLARIFIER_CACHE"] = folder
        try:
            yield Path(folder)
        finally:
            os.environ["IGLU_CLARIFIER_CACHE"] = before
