"""python -m benchmarks.tables.run: commands on random tables, and the time to plan, with no ROS."""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from typing import Any

from benchmarks.measure import table
from benchmarks.tables.commands import MAKERS
from benchmarks.tables.timing import print_times
from benchmarks.tables.trial import Judgement, Trial
from iglu_clarifier import Clarifier
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.language.syntax import Program
from iglu_clarifier.planning.gap import Gap
from iglu_clarifier.planning.interpreter import interpret
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.operation import as_edits
from iglu_clarifier.settings import Settings

_RIGHT, _READ_BACK = "right", "right, after a read-back"
_REFUSED, _NO_PLAN, _WRONG = "wrong read-back", "no plan", "wrong motion"
_COLUMNS = ("commands", _RIGHT, _READ_BACK, _REFUSED, _NO_PLAN, _WRONG)


def spoken(trial: Trial, clarifier: Clarifier) -> tuple[str, Judgement, str]:
    """The column, the judgement and the program. Only a right read-back gets an answer."""
    conversation, scene = clarifier.conversation(), trial.seen.scene()
    verdict = first = conversation.say(trial.command.words, scene)
    if first.proposal:
        if (judgement := trial.judge(first.proposal)).fault:
            return _REFUSED, judgement, str(first.program)
        verdict = conversation.say("yes", scene)
    if not verdict.plan:
        said = verdict.question or verdict.reply or verdict.decision
        return _NO_PLAN, Judgement(said), str(first.program)
    judgement = trial.judge(verdict.plan)
    column = _WRONG if judgement.fault else _READ_BACK if first.proposal else _RIGHT
    return column, judgement, str(first.program)


def planned(trial: Trial) -> tuple[str, Judgement, str]:
    """The same, where the planner is handed the program that was meant."""
    meaning = read_program(program := trial.command.program)
    assert isinstance(meaning, Program)
    result = interpret(meaning, World(trial.seen.scene(), Settings(stock="table")))
    if isinstance(result, Gap):
        return _NO_PLAN, Judgement(result.cause.meaning), program
    judgement = trial.judge(as_edits(result.steps, trial.seen.scene()))
    wrong, right = (_REFUSED, _READ_BACK) if result.assumptions else (_WRONG, _RIGHT)
    return wrong if judgement.fault else right, judgement, program


def print_trials(seeds: range, clarifier: Clarifier | None) -> bool:
    """Whether no wrong motion was sent to the robot."""
    counts, judgements = {kind: Counter[str]() for kind in MAKERS}, []
    for seed in seeds:
        trial = Trial.of(seed)
        column, judgement, program = spoken(trial, clarifier) if clarifier else planned(trial)
        counts[trial.kind].update(("commands", column))
        judgements.append(judgement)
        if judgement.fault:
            blamed = "planner" if planned(trial)[1].fault else "models"
            print(
                f"seed {seed}, {trial.kind}: {column}, by the {blamed}",
                f"said:  {trial.command.words}\n  read:  {program}",
                f"meant: {trial.command.program}\n  fault: {judgement.fault}",
                sep="\n  ",
                flush=True,
            )
    total = counts["all"] = sum(counts.values(), Counter())
    rows = [(kind, *(row[column] for column in _COLUMNS)) for kind, row in counts.items()]
    table("Commands on scattered tables", ("kind", *_COLUMNS), rows)
    figures = {
        "right": f"{(total[_RIGHT] + total[_READ_BACK]) / len(seeds):.1%}",
        "read back first": f"{(total[_READ_BACK] + total[_REFUSED]) / len(seeds):.1%}",
        "worst pick": f"{1000 * max(each.worst_pick for each in judgements):.2f} mm",
        "worst stack": f"{1000 * max(each.worst_stack for each in judgements):.2f} mm",
        "collisions": sum(each.collides for each in judgements),
    }
    table("In all, with proposals", list(figures), [list(figures.values())])
    return not total[_WRONG]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500, help="of tables; 0 only times")
    parser.add_argument("--seed", type=int, default=0, help="of the first table")
    parser.add_argument("--parser", metavar="FOLDER", help="in place of the shipped one")
    parser.add_argument("--threads", type=int, help="for the models")
    parser.add_argument(
        "--no-models", action="store_true", help="plan the programs that were meant"
    )
    given = parser.parse_args()
    settings: dict[str, Any] = {"stock": "table", "require_plan": True}
    settings |= {name: value for name in ("parser", "threads") if (value := getattr(given, name))}
    seeds = range(given.seed, given.seed + given.count)
    safe = not seeds or print_trials(seeds, None if given.no_models else Clarifier(**settings))
    print_times(Settings(**settings), given.seed, with_models=not given.no_models)
    sys.exit(not safe)


if __name__ == "__main__":
    main()
