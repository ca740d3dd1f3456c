"""The ranker, the interpreter, and the floor that memory bandwidth sets."""

from __future__ import annotations

import statistics
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from safetensors import safe_open

from benchmarks.measure import SCENE_SIZES, Workload, milliseconds, scene_of, table
from iglu_clarifier.dialogue.requests import Rank
from iglu_clarifier.formats.bank import read_bank
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.models.ranking.ranker import BankRanker
from iglu_clarifier.models.runtime.interface import thread_count
from iglu_clarifier.models.store.hub import BART, fetch
from iglu_clarifier.planning.interpreter import interpret
from iglu_clarifier.planning.world import World
from iglu_clarifier.research.data.iglu import find_folder
from iglu_clarifier.settings import Compute

_PROGRAMS = (
    "remove all red",
    "remove the red",
    "replace the top eastern northern with blue",
    "place 1 blue above each red",
    "remove the largest group",
    "place tower 1000000 red at center",
)
_BYTES_A_THREAD = 2**29


def ranker(data: Path, work: Workload) -> None:
    bank, rows = read_bank(find_folder(data) / "question_bank.csv"), []
    requests = [[Rank(row.question, row.command, limit=5)] for row in work.unclear]
    for copies in (1, 10, 100):
        grown = {f"{name}.{copy}": text for copy in range(copies) for name, text in bank.items()}
        answer = BankRanker(grown, Compute()).rank
        answer(requests[0])
        rows.append((len(grown), f"{statistics.median(milliseconds(answer, requests)):.1f}"))
    table("Ranker, with the bank repeated", ("questions", "median ms"), rows)


def interpreter() -> None:
    rows = []
    for count in SCENE_SIZES:
        run, medians = partial(interpret, world=World(scene_of(count))), []
        for program in map(read_program, _PROGRAMS):
            assert isinstance(program, s.Program)
            medians.append(statistics.median(milliseconds(run, [program] * 5)))
        rows.append((count, f"{max(medians):.1f}"))
    table(f"Interpreter, the slowest of {len(_PROGRAMS)} programs", ("blocks", "median ms"), rows)


def floor() -> None:
    threads = thread_count(Compute())
    buffers = [np.ones(_BYTES_A_THREAD // 8, np.int64) for _ in range(threads)]
    with ThreadPoolExecutor(threads) as pool:
        best = min(milliseconds(lambda _: list(pool.map(np.bitwise_or.reduce, buffers)), range(5)))
    bytes_a_millisecond = threads * _BYTES_A_THREAD / best
    once = each_step = 0
    with safe_open(fetch(BART) / "model.safetensors", "np") as weights:
        for name in weights.keys():  # noqa: SIM118 - not a dict
            size = int(np.prod(weights.get_slice(name).get_shape()))
            if "encoder.layers" in name or "encoder_attn.k_" in name or "encoder_attn.v_" in name:
                once += size
            elif "decoder.layers" in name or name.endswith("shared.weight"):
                each_step += size
    passes = {"encoding": once, "one decoder step": each_step, "a verdict": once + 2 * each_step}
    table(
        f"The floor in int8, at a measured {bytes_a_millisecond / 1e6:.0f} GB/s",
        ("pass", "MB of weights", "ms"),
        [
            (name, size // 10**6, f"{size / bytes_a_millisecond:.1f}")
            for name, size in passes.items()
        ],
    )
