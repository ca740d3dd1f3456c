"""What a line of the log holds. Users keep these files, so a key may be added but never changed."""

from __future__ import annotations

import json
from dataclasses import dataclass, fields
from typing import Any

from iglu_clarifier.dialogue.requests import Advice
from iglu_clarifier.formats.scenes import item_fields, scene_fields
from iglu_clarifier.scene.objects import Edit, Edits, Scene

FORMAT_VERSION = 1
# How each line begins.
OPENING = b'{"format_version": '

# The outcomes of a turn that left a question open.
ASKING = ("asked", "read back")
# Those of a turn that gave a plan: to a caller or to the robot, and then how the goal ended.
BUILDING = ("planned", "sent", "succeeded", "failed", "rejected", "cancelled", "lost")
# Those of words that called a command off.
CALLING_OFF = ("stopped", "withdrawn")


@dataclass(frozen=True)
class LoggedTurn:
    """One utterance and its verdict."""

    conversation: str
    # Its place in the conversation, from 1.
    turn: int
    # When the words were heard, in seconds since 1970 or on a simulation's clock.
    time: float
    words: str
    outcome: str
    # From the words to the verdict.
    seconds: float = 0.0
    # The words again, where they answered a question.
    answer: str | None = None
    correction: bool = False
    program: str | None = None
    unaccounted: tuple[str, ...] = ()
    category: str | None = None
    question: str | None = None
    choices: tuple[str, ...] = ()
    reply: str | None = None
    summary: str | None = None
    error: str | None = None
    # The id of the node's Verdict message.
    verdict_id: str | None = None
    # Whose program it is, and what the language model replied, if it was asked.
    reader: str = "parser"
    llm: tuple[Advice, ...] = ()
    # The points of "this" and "there", in metres. One that was not given is empty.
    clicks: tuple[tuple[float, ...], ...] = ()
    # Whether the words were typed to the robot, and whether it had waited too long for any.
    typed: bool = False
    timed_out: bool = False
    # Whether a recogniser was unsure of them.
    doubtful: bool = False
    plan: Edits | None = None
    proposal: Edits | None = None
    scene: Scene | None = None


@dataclass(frozen=True)
class BuildEnd:
    """How the goal that a turn sent has ended. A crash in mid-build thus loses no turn."""

    conversation: str
    turn: int
    time: float
    outcome: str
    message: str = ""


Entry = LoggedTurn | BuildEnd
KINDS: dict[str, type[Entry]] = {"turn": LoggedTurn, "build_end": BuildEnd}


def line_of(entry: Entry) -> bytes:
    """In ASCII, so that no word can break the line or act on a terminal."""
    kind = next(name for name, each in KINDS.items() if isinstance(entry, each))
    values = {each.name: getattr(entry, each.name) for each in fields(entry)}
    line = {"format_version": FORMAT_VERSION, "kind": kind, **values}
    return json.dumps(line, default=_as_json).encode() + b"\n"


def _as_json(value: Scene | Edit | Advice) -> dict[str, Any]:
    if isinstance(value, Advice):
        return vars(value)
    return scene_fields(value) if isinstance(value, Scene) else item_fields(value)
