"""python -m benchmarks.hands.run: the shipped models, with no ROS. A wrong goal fails it."""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from functools import cache
from pathlib import Path

from benchmarks.hands.trial import KINDS, Trial
from benchmarks.measure import table
from iglu_clarifier.formats.parameter_file import read_parameters
from iglu_clarifier.models.pipeline import Pipeline
from iglu_clarifier.settings import Settings
from iglu_clarifier.supervisor.inputs import dialogue_options

_CONFIG = Path(__file__).parents[2] / "config"
_COLUMNS = ("right goal", "no goal", "wrong goal", "asked about a hidden block")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=200, help="for each parameter file")
    parser.add_argument("--seed", type=int, default=0, help="of the first trial")
    parser.add_argument("--config", nargs="+", default=["table.yaml", "clarifier.yaml"])
    parser.add_argument("--memory", type=float, help="in place of the file's blocks.memory")
    given = parser.parse_args()
    pipeline = Pipeline.load(Settings(device="cpu"), ranks=False)
    answer = cache(lambda request: pipeline.answer([request])[0])
    counts: dict[tuple[str, str], Counter[str]] = {}
    for name in given.config:
        values = read_parameters(_CONFIG / name, "clarifier")
        values |= {} if given.memory is None else {"blocks.memory": given.memory}
        options = dialogue_options(values)
        for seed in range(given.seed, given.seed + given.trials):
            trial, kind = Trial(seed, values, options, answer), KINDS[seed % len(KINDS)]
            trial.run(kind)
            row = counts.setdefault((name, kind), Counter())
            row.update({trial.result: 1, _COLUMNS[-1]: trial.asked_about_hidden})
            if trial.result != "right goal":
                print(f"{name}, seed {seed}, {kind}: {trial.result} {trial.said}", file=sys.stderr)
    rows = [(*key, *(row[column] for column in _COLUMNS)) for key, row in counts.items()]
    table("A hand over the table", ("parameters", "hand", *_COLUMNS), rows)
    sys.exit(any(row["wrong goal"] for row in counts.values()))


if __name__ == "__main__":
    main()
