"""What a replay decided, kept in a file so that a later replay can be compared with it."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path
from xml.etree import ElementTree

from iglu_clarifier.errors import InputError, printable
from iglu_clarifier.faults import fault_of
from iglu_clarifier.formats.records import read_record
from iglu_clarifier.supervisor.ports import Report

FORMAT_VERSION = 1
_SHOWN_EDITS = 8
_COMPARED = ("decision", "category", "plan")


@dataclass(frozen=True)
class Entry:
    """What the person and the robot would notice. Probabilities and times are left out."""

    command: str
    decision: str
    # For an error, the name of its code.
    category: str
    # For people to read. Its wording changes between releases, so it is not compared.
    question: str = ""
    plan: tuple[str, ...] = ()

    @classmethod
    def of(cls, report: Report) -> Entry:
        text = report.utterance.text
        if report.error is not None:
            return cls(text, "error", fault_of(report.error).name)
        assert report.turn is not None
        verdict = report.turn.verdict
        plan = tuple(f"{edit.op} {edit.color} at {edit.cell}" for edit in verdict.plan or ())
        return cls(text, verdict.decision, verdict.category, verdict.question or "", plan)


@dataclass(frozen=True)
class _Baseline:
    format_version: int
    verdicts: tuple[Entry, ...]


@dataclass(frozen=True)
class Comparison:
    title: str
    # Empty where the two agree.
    differences: tuple[str, ...]


def save_baseline(path: Path, entries: Sequence[Entry]) -> None:
    _write(path, json.dumps(asdict(_Baseline(FORMAT_VERSION, tuple(entries))), indent=2))


def read_baseline(path: Path) -> tuple[Entry, ...]:
    return read_record(path, _Baseline, FORMAT_VERSION).verdicts


def compare(expected: Sequence[Entry], found: Sequence[Entry]) -> list[Comparison]:
    """Entries are paired by their words, so one that is missing does not shift the rest."""
    before, after = ([entry.command for entry in entries] for entries in (expected, found))
    pairs = (
        pair
        for _, start, end, first, last in SequenceMatcher(None, before, after, False).get_opcodes()
        for pair in zip_longest(expected[start:end], found[first:last])
    )
    return [
        Comparison(
            printable(f"{n}: {(old or new).command}"), tuple(map(printable, _diff(old, new)))
        )
        for n, (old, new) in enumerate(pairs, 1)
    ]


def _diff(old: Entry | None, new: Entry | None) -> Iterator[str]:
    if old is None or new is None:
        yield "it is not in the baseline" if old is None else "it got no verdict in this replay"
        return
    for name in _COMPARED:
        before, after = getattr(old, name), getattr(new, name)
        if before != after and (name != "plan" or _change(old.plan) != _change(new.plan)):
            if name == "plan":
                before, after = _plan_text(old.plan, new.plan), _plan_text(new.plan, old.plan)
            yield f"{name}: expected {before or 'none'}"
            yield f"{' ' * len(name)}  but got  {after or 'none'}"


def _change(plan: tuple[str, ...]) -> Counter[str]:
    """What a plan leaves different. Its order, and where it parks, may improve between releases."""
    change = Counter[str]()
    for op, _, block in (edit.partition(" ") for edit in plan):
        change[block] += 1 if op == "place" else -1
    return change


def _plan_text(plan: tuple[str, ...], other: tuple[str, ...]) -> str:
    """A long plan is shown from where it parts from the other."""
    if len(plan) <= _SHOWN_EDITS:
        return "; ".join(plan)
    start = next(n for n, (a, b) in enumerate(zip_longest(plan, other)) if a != b)
    return f"{len(plan)} edits, from number {start + 1}: {'; '.join(plan[start:][:_SHOWN_EDITS])}"


def save_junit(path: Path, name: str, comparisons: Sequence[Comparison]) -> None:
    failures = sum(bool(each.differences) for each in comparisons)
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root, "testsuite", name=printable(name), tests=str(len(comparisons)), failures=str(failures)
    )
    for each in comparisons:
        case = ElementTree.SubElement(suite, "testcase", classname=printable(name), name=each.title)
        if each.differences:
            failure = ElementTree.SubElement(case, "failure", message=each.differences[0])
            failure.text = "\n".join(each.differences)
    ElementTree.indent(root)
    _write(path, ElementTree.tostring(root, "utf-8", xml_declaration=True).decode())


def check_writable(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")


def _write(path: Path, text: str) -> None:
    """The file that was there stays whole until the new one is."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_text(text + "\n", "utf-8")
        partial.replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
