"""`batch` as a whole process: its throughput, and whether the runtimes decide alike."""

from __future__ import annotations

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import Any

from sklearn.metrics import f1_score

from benchmarks.measure import table
from iglu_clarifier.formats.scenes import item_fields
from iglu_clarifier.research.data.iglu import Row

TIMED_ROWS = 200


def run_batch(rows: Sequence[Row], *flags: str) -> tuple[list[dict[str, Any]], float]:
    lines = (
        json.dumps({"command": row.command, "blocks": [item_fields(b) for b in row.scene.blocks]})
        for row in rows
    )
    start = time.perf_counter()
    child = subprocess.run(
        [sys.executable, "-m", "iglu_clarifier.cli.main", "batch", "-", *flags],
        input="\n".join(lines),
        capture_output=True,
        text=True,
        check=True,
    )
    return [json.loads(line) for line in child.stdout.splitlines()], time.perf_counter() - start


def compare(rows: Sequence[Row]) -> list[dict[str, Any]]:
    """Prints the comparison, and returns the paper mode's lines on the fast runtime."""
    found, lines = [], {}
    for mode in ("paper", "grounded"):
        seconds, scores = [], []
        for runtime in ("torch", "auto"):
            flags = ("--mode", mode, "--runtime", runtime)
            timed, elapsed = run_batch(rows[:TIMED_ROWS], *flags)
            lines[mode, runtime] = timed + run_batch(rows[TIMED_ROWS:], *flags)[0]
            asks = [line["decision"] != "execute" for line in lines[mode, runtime]]
            seconds.append(elapsed)
            scores.append(f1_score([row.unclear for row in rows], asks, average="macro"))
        pairs = list(zip(lines[mode, "torch"], lines[mode, "auto"], strict=True))
        alike = (
            sum(a[key] == b[key] for a, b in pairs) / len(pairs) for key in ("decision", "plan")
        )
        found.append(
            (
                mode,
                "{:.1f} s, {:.1f} s".format(*seconds),
                f"{seconds[0] / seconds[1]:.1f}x",
                *(f"{share:.1%}" for share in alike),
                "{:.3f}, {:.3f}".format(*scores),
            )
        )
    header = ("mode", "torch, auto", "speed-up", "same decision", "same plan", "macro F1")
    table(f"Batch: time for {TIMED_ROWS} rows, agreement on {len(rows)}", header, found)
    return lines["paper", "auto"]
