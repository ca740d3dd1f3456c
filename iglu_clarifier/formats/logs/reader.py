"""Reads logs. A line that is torn or damaged costs that line alone."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from iglu_clarifier.errors import InputError, printable, quoted
from iglu_clarifier.formats.lines import line_fields, numbered_lines, open_lines
from iglu_clarifier.formats.logs.entries import FORMAT_VERSION, KINDS, Entry, LoggedTurn
from iglu_clarifier.formats.records import NewerFormatError, check_version, record_from
from iglu_clarifier.formats.scenes import scene_from
from iglu_clarifier.formats.text import fields_of
from iglu_clarifier.scene.objects import DETAILS, Block, Edit, Edits, Scene
from iglu_clarifier.scene.vocabulary import SiteName

MAX_TURNS, MAX_TURNS_WITH_SCENES = 500_000, 20_000
# A file with this many bad lines before its first good one is no log.
_BAD_AT_START = 100
_MAX_WARNINGS = 5
# Up to the year 5138, which any calendar can show.
_MAX_SECONDS = 1e11

_log = logging.getLogger(__name__)


def read_logs(paths: Sequence[Path], *, scenes: bool = False) -> list[list[LoggedTurn]]:
    """The turns of each conversation, in order, with the outcome of each build that has ended.

    A conversation may span files, and a line that is given twice counts once. What is skipped or
    missing is logged as a warning. Scenes take most of the time, so they are read only on request.
    """
    turns: dict[tuple[str, int], LoggedTurn] = {}
    ends: dict[tuple[str, int], str] = {}
    limit, what = (MAX_TURNS_WITH_SCENES, "turns with scenes") if scenes else (MAX_TURNS, "turns")
    for path in paths:
        for entry in _entries(path, scenes):
            if not isinstance(entry, LoggedTurn):
                ends[entry.conversation, entry.turn] = entry.outcome
                continue
            turns[entry.conversation, entry.turn] = entry
            if len(turns) > limit:
                raise InputError(f"the logs hold more than the limit of {limit} {what}")
    conversations: dict[str, list[LoggedTurn]] = {}
    for key, turn in turns.items():
        ended = replace(turn, outcome=ends[key]) if key in ends else turn
        conversations.setdefault(turn.conversation, []).append(ended)
    found = [sorted(each, key=lambda turn: turn.turn) for each in conversations.values()]
    if missing := sum(b.turn - a.turn - 1 for each in found for a, b in pairwise(each)):
        _log.warning(f"warning: turns missing from the middle of a conversation: {missing}")
    return sorted(found, key=lambda each: each[0].time)


def _entries(path: Path, scenes: bool) -> Iterator[Entry]:
    good, problems, bad = 0, list[str](), 0
    with open_lines(path) as stream:
        for number, line in numbered_lines(stream):
            try:
                entry = _entry(line_fields(line), scenes)
            except NewerFormatError as error:
                raise InputError(f"{path}, line {number}: {error}") from error
            except InputError as error:
                bad += 1
                if bad <= _MAX_WARNINGS:
                    problems.append(f"line {number}: {error}")
                if not good and bad == _BAD_AT_START:
                    break
            else:
                good += 1
                yield entry
    if bad and not good and (bad > 1 or line.endswith("\n")):  # One unfinished line is a torn log.
        raise InputError(f"{path} is not a log of dialogues; {problems[0]}")
    for problem in problems:
        _log.warning(printable(f"warning: skipped {path}, {problem}"))
    if bad > len(problems):
        _log.warning(printable(f"warning: skipped {bad} lines of {path} in all"))


def _entry(fields: dict[str, Any], scenes: bool) -> Entry:
    check_version(fields, FORMAT_VERSION)
    kind = KINDS.get(str(fields.get("kind")))
    if kind is None:
        raise InputError(f"kind is {quoted(fields.get('kind'))}; choose from {', '.join(KINDS)}")
    plan, proposal, scene = (fields.pop(name, None) for name in ("plan", "proposal", "scene"))
    entry: Entry = record_from(fields, kind)
    if not all(0 <= fields.get(name, 0) < _MAX_SECONDS for name in ("time", "seconds")):
        raise InputError(f"time and seconds must be from 0 to {_MAX_SECONDS:g}")
    if not isinstance(entry, LoggedTurn):
        return entry
    shown = _scene(scene) if scenes and scene is not None else None
    return replace(entry, plan=_edits(plan), proposal=_edits(proposal), scene=shown)


def _scene(value: object) -> Scene:
    fields = fields_of(value, "the scene")
    if isinstance(fields.get("blocks"), list):
        fields["blocks"] = [_with_site_names(block) for block in fields["blocks"]]
    return scene_from(fields)


def _edits(value: object) -> Edits | None:
    if value is None:
        return None
    if not isinstance(value, list):
        raise InputError(f"a plan must be a list, not {quoted(value)}")
    return tuple(_edit(_with_site_names(each)) for each in value)


def _edit(fields: dict[str, Any]) -> Edit:
    if fields.get("op") not in ("place", "remove"):
        raise InputError(f"op must be place or remove, not {quoted(fields.get('op'))}")
    needed: list[Any] = [fields.get(name) for name in ("x", "y", "z", "color")]
    details = {name: fields[name] for name in DETAILS if name in fields}
    return Edit.of(fields["op"], Block(*needed, **details))


def _with_site_names(item: object) -> dict[str, Any]:
    """The names were checked when the line was written, so a log opens without its vocabulary."""
    fields = fields_of(item, "a block")
    names = (name for name in ("color", "shape") if isinstance(fields.get(name), str))
    return fields | {name: SiteName(fields[name]) for name in names}
