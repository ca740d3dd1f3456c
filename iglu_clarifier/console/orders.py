"""What a page may send, checked, and whoever carries it out."""

from __future__ import annotations

import base64
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from iglu_clarifier.console.board import Board
from iglu_clarifier.dialogue.stop import interrupts
from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.formats.text import fields_of, parse_json
from iglu_clarifier.language.utterance import clean_command
from iglu_clarifier.scene.grid import Point
from iglu_clarifier.scene.objects import Scene, three_numbers
from iglu_clarifier.scene.pointing import Pointing
from iglu_clarifier.settings import one_of

_MOST_POINTED = 200


class Robot(Protocol):
    """What stands behind the page. No call may block, and any may raise ClarifierError."""

    board: Board

    def say(self, text: str, pointing: Pointing | None, answers: str = "", heard: str = "") -> str:
        """Posts an entry whose decision is "waiting", and later its verdict. Returns its id.

        `answers` is the id of the question that the words are meant for, if they are. `heard` is
        "sure" or "doubtful" for words that were spoken.
        """

    def stop(self) -> None: ...

    def wait(self, waits: bool) -> None:
        """Whether the arm is to keep still, since someone's words are not yet known."""

    def is_moving(self) -> bool: ...

    def camera_picture(self) -> bytes:
        """The latest as a JPEG; empty if there is none."""


class Editor(Protocol):
    """The table's own operations, where no robot owns it. An object is named by its centre."""

    @property
    def scene(self) -> Scene: ...

    def add(self, color: str, shape: str, spot: Point) -> None: ...

    def move(self, center: Point, spot: Point) -> None: ...

    def delete(self, center: Point) -> None: ...

    def load(self, name: str, content: bytes) -> None: ...

    def revert(self) -> None:
        """Takes back the last of these."""


def read_order(message: str | bytes) -> dict[str, Any]:
    if not isinstance(message, str):
        raise InputError("a message must be JSON text")
    return fields_of(parse_json(message), "a message")


def carry_out(order: Mapping[str, Any], robot: Robot, editor: Editor | None) -> None:
    kind = _text(order, "do")
    if kind == "stop":
        robot.stop()
    elif kind == "say":
        _say(order, robot)
    elif kind not in _EDITS:
        raise InputError(f"do is {quoted(kind)}; choose from say, stop, {', '.join(_EDITS)}")
    elif editor is None:
        raise InputError("this is a real table, so the page cannot edit it")
    else:
        _EDITS[kind](order, editor)


def _say(order: Mapping[str, Any], robot: Robot) -> None:
    text = clean_command(order.get("text"))
    thing, place = (
        None if order.get(name) is None else _point(order, name) for name in ("thing", "place")
    )
    answers = _text(order, "answers") if "answers" in order else ""
    if answers and not _is_open(answers, robot.board) and not interrupts(text):
        raise InputError("that question is no longer open")
    heard = one_of(order["heard"], "heard", ("sure", "doubtful")) if "heard" in order else ""
    pointed = _text(order, "pointed")[:_MOST_POINTED] if "pointed" in order else ""
    entry = robot.say(text, Pointing(thing, place) if thing or place else None, answers, heard)
    if pointed or heard:
        robot.board.post(entry, pointed=pointed, heard=heard)


def _is_open(question: str, board: Board) -> bool:
    """A "yes" from a tab that is behind must not agree to a plan that it never showed."""
    if board.waiting():  # Those words may yet replace the question.
        return False
    focus = board.part("focus")
    return bool(focus and focus["asks"] and focus["id"] == question)


def _text(order: Mapping[str, Any], name: str) -> str:
    if not isinstance(value := order.get(name), str):
        raise InputError(f"{name} must be text, not {quoted(value)}")
    return value


def _point(order: Mapping[str, Any], name: str) -> Point:
    return three_numbers(order.get(name), name)


def _file(order: Mapping[str, Any]) -> bytes:
    try:
        return base64.b64decode(_text(order, "content"), validate=True)
    except ValueError as error:
        raise InputError("content must be a file in base64") from error


_EDITS: dict[str, Callable[[Mapping[str, Any], Editor], None]] = {
    "add": lambda o, editor: editor.add(_text(o, "color"), _text(o, "shape"), _point(o, "spot")),
    "move": lambda o, editor: editor.move(_point(o, "object"), _point(o, "spot")),
    "delete": lambda o, editor: editor.delete(_point(o, "object")),
    "load": lambda o, editor: editor.load(_text(o, "name"), _file(o)),
    "revert": lambda _, editor: editor.revert(),
}
