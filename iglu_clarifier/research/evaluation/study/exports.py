"""A study as CSV, and as one page."""

from __future__ import annotations

from collections.abc import Sequence

from iglu_clarifier.errors import InputError, printable
from iglu_clarifier.formats.logs.entries import ASKING, LoggedTurn
from iglu_clarifier.formats.spreadsheet import csv_text
from iglu_clarifier.research.evaluation.pages import render
from iglu_clarifier.research.evaluation.results import Table
from iglu_clarifier.research.evaluation.study.dialogues import Dialogue
from iglu_clarifier.scene.drawing import plan_text
from iglu_clarifier.scene.objects import Scene

MAX_ON_A_PAGE = 5000
_SHOWN_EDITS = 8
_COLUMNS = (
    "conversation first_turn time_utc kind words result turns questions read_backs corrections "
    "stops turns_to_build seconds_to_build not_understood program transcript"
).split()


def study_csv(dialogues: Sequence[Dialogue]) -> str:
    return csv_text([_COLUMNS, *map(_row, dialogues)])


def study_page(dialogues: Sequence[Dialogue], tables: Sequence[Table]) -> str:
    if len(dialogues) > MAX_ON_A_PAGE:
        raise InputError(
            f"there are {len(dialogues)} dialogues, and a page holds {MAX_ON_A_PAGE}; "
            "give it a part of the logs, or use --csv"
        )
    conversations: dict[str, list[Dialogue]] = {}
    for each in dialogues:
        conversations.setdefault(each.first.conversation, []).append(each)
    return render(
        "study.html",
        tables=tables,
        conversations=conversations,
        scene_after=_scene_after,
        robot_line=_robot_line,
        printable=printable,
    )


def _row(dialogue: Dialogue) -> list[object]:
    first, seconds = dialogue.first, dialogue.seconds_to_build
    lines = (f"person: {turn.words} | robot: {_robot_line(turn)}" for turn in dialogue.turns)
    return [
        first.conversation,
        first.turn,
        dialogue.began,
        dialogue.kind,
        first.words,
        dialogue.result,
        len(dialogue.turns),
        dialogue.count(*ASKING),
        dialogue.count("read back"),
        dialogue.corrections,
        dialogue.count("stopped"),
        dialogue.turns_to_build,
        None if seconds is None else round(seconds, 3),
        " ".join(dialogue.unknown_words),
        (dialogue.builds or [first])[-1].program,
        " | ".join(lines),
    ]


def _robot_line(turn: LoggedTurn) -> str:
    """What the robot said or, in brackets, what it did."""
    if turn.error is None and (said := turn.question or turn.reply):
        return said
    detail = turn.error or turn.summary
    if not detail and turn.plan:
        more = len(turn.plan) - _SHOWN_EDITS
        detail = plan_text(turn.plan[:_SHOWN_EDITS]) + (f" and {more} more" if more > 0 else "")
    return f"[{turn.outcome}: {detail}]" if detail else f"[{turn.outcome}]"


def _scene_after(dialogue: Dialogue) -> Scene | None:
    """What its last plan would leave, or None if there is none that fits its scene."""
    last = (dialogue.builds or [dialogue.first])[-1]
    try:
        return last.scene.apply(last.plan) if last.scene is not None and last.plan else None
    except InputError:
        return None
