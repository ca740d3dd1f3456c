"""How often commands end in the right build: at once, and after offered answers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tqdm import tqdm

from iglu_clarifier.dialogue.state import Options
from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.models.pipeline import Pipeline
from iglu_clarifier.research.data.labelled import Task
from iglu_clarifier.research.evaluation.results import Table, share
from iglu_clarifier.research.evaluation.speaker import MAX_ANSWERS, Attempt, attempt

_AT_ONCE = 128
_RESULTS = ("exact", "wrong", "read back", "asked", "kept still")


def attempts(pipeline: Pipeline, tasks: Sequence[Task], options: Options) -> list[Attempt]:
    options = replace(options, settings=replace(options.settings, require_plan=True))
    found = []
    for start in tqdm(range(0, len(tasks), _AT_ONCE), "building", unit="batch"):
        batch = tasks[start : start + _AT_ONCE]
        for task, each in zip(
            batch, pipeline.run_all([attempt(t, options) for t in batch]), strict=True
        ):
            if isinstance(each, ClarifierError):
                raise type(each)(f"{task.id}: {each}") from each
            found.append(each)
    return found


def builds(tried: Sequence[Attempt], rows: str) -> Table:
    lines = []
    for answers in range(MAX_ANSWERS + 1) if tried else ():
        counts = Counter(each.result(answers) for each in tried)
        lines.append((str(answers), *(share(counts[result], len(tried)) for result in _RESULTS)))
    note = (
        f"On {len(tried)} {rows}, with a plan required. A simulated speaker knows the target, "
        "and gives only offered answers."
    )
    turns = [turn for each in tried for turn in each.turns]
    if called := [turn.advice[-1] for turn in turns if turn.advice]:
        failed = sum(bool(advice.problem) for advice in called)
        note += (
            f" The language model was called in {len(called)} of the {len(turns)} turns "
            f"({len(called) / len(turns):.1%}), and failed in {failed}."
        )
    return Table("Builds", note, ("answers", *_RESULTS), lines)


def miss_of(tried: Attempt) -> str:
    """What became of the command itself: "exact", or how it fell short."""
    result, task, turn = tried.result(), tried.task, tried.turns[0]
    plan = turn.verdict.plan or turn.verdict.proposal
    if result == "asked":
        return f"asked: {turn.verdict.category if turn.gap_question else 'not understood'}"
    if plan is None or result == "exact":
        return result
    built = task.scene.apply(plan)
    if result == "read back":
        return f"read back: {'right' if task.is_done(built) else 'wrong'}"
    if {block.cell for block in built.blocks} == {block.cell for block in task.target.blocks}:
        return "wrong: colour"
    return (
        f"wrong: {'place' if len(built.blocks) == len(task.target.blocks) else 'number of blocks'}"
    )


def build_misses(tried: Sequence[Attempt]) -> Table:
    counts = Counter(map(miss_of, tried))
    settled = Counter(miss_of(each) for each in tried if each.result(MAX_ANSWERS) == "exact")
    rows = [
        (kind, str(n), str(settled[kind])) for kind, n in counts.most_common() if kind != "exact"
    ]
    return Table("Not built at once", "", ("kind", "rows", "exact after answers"), rows)


def task_tables(tried: Sequence[Attempt]) -> list[Table]:
    """For a file of commands. Those that need an earlier turn are shown apart."""
    alone = [each for each in tried if each.task.standalone]
    apart = [builds(alone, "standalone commands")] if 0 < len(alone) < len(tried) else []
    return [*apart, builds(tried, "commands"), build_misses(tried)]
