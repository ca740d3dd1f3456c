"""Runs every benchmark in one go, and prints Markdown tables. Use an idle machine."""

from __future__ import annotations

import json
import platform
import subprocess
import sys
from argparse import ArgumentParser
from importlib.metadata import version
from pathlib import Path
from statistics import median

from benchmarks import batches, nodes, parts
from benchmarks.contender import BASELINE
from benchmarks.measure import SCENE_SIZES, Workload, summary, table
from iglu_clarifier.models.runtime.interface import thread_count
from iglu_clarifier.models.store.adapter import Adapter
from iglu_clarifier.models.store.prepared import prepared_folder
from iglu_clarifier.research.data.iglu import read_split
from iglu_clarifier.settings import Compute

_CONTENDERS = (
    (BASELINE, "paper"),
    ("torch", "paper"),
    ("ctranslate2", "paper"),
    ("auto", "paper"),
    ("torch", "grounded"),
    ("ctranslate2", "grounded"),
    ("auto", "grounded"),
)
_CLEAR_ROWS, _UNCLEAR_ROWS = 30, 15
# The baseline decodes greedily, so it writes a question only from about this probability up.
_SURELY_UNCLEAR = 0.85


def latency(data: Path, indices: tuple[list[int], list[int]]) -> None:
    rows, baseline = [], None
    for runtime, mode in _CONTENDERS:
        command = [sys.executable, "-m", "benchmarks.contender", runtime, mode, str(data)]
        child = subprocess.run([*command, json.dumps(indices)], capture_output=True, check=True)
        found = json.loads(child.stdout)
        baseline = baseline or found
        rows.append(
            (
                f"{runtime}, {mode}",
                *(
                    f"{summary(found[kind])} ({median(baseline[kind]) / median(found[kind]):.1f}x)"
                    for kind in ("clear", "unclear")
                ),
                ", ".join(f"{median(times):.0f}" for times in found["blocks"]),
                f"{found['start']:.1f}",
                f"{found['peak_mb']:.0f}",
            )
        )
    blocks = f"{', '.join(map(str, SCENE_SIZES))} blocks"
    header = ("contender", "clear", "unclear", blocks, "start-up, s", "peak MiB")
    table("One command: median / p95 in ms, and the speed-up of the median", header, rows)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="IGLU's folder")
    parser.add_argument("--limit", type=int, help="take only the first dev rows, for a trial")
    arguments = parser.parse_args()
    rows = read_split(arguments.data, "dev")[: arguments.limit]
    names = ("torch", "transformers", "ctranslate2", "onnxruntime")
    libraries = ", ".join(f"{name} {version(name)}" for name in names)
    print(f"{platform.machine()}, {thread_count(Compute())} threads, {libraries}")
    for task in ("generator", "parser"):
        for runtime in ("torch", "ctranslate2"):
            prepared_folder(Adapter.open(task), runtime)

    lines = batches.compare(rows)
    clear = [i for i, line in enumerate(lines) if line["decision"] == "execute"]
    unclear = [i for i, line in enumerate(lines) if line["ask_probability"] > _SURELY_UNCLEAR]
    indices = (clear[:_CLEAR_ROWS], unclear[:_UNCLEAR_ROWS])
    work = Workload.of(arguments.data, *indices)
    latency(arguments.data, indices)
    nodes.measure(work)
    parts.ranker(arguments.data, work)
    parts.interpreter()
    parts.floor()


if __name__ == "__main__":
    main()
