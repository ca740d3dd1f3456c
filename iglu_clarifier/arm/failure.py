"""The ways in which a goal ends early."""

from __future__ import annotations

from enum import IntEnum

from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.scene.objects import Block


class Code(IntEnum):
    """The values are the error codes of Execute.action."""

    UNKNOWN = 1
    UNREACHABLE = 2
    NO_BLOCK = 3
    BLOCK_DROPPED = 4
    SCENE_CHANGED = 5


class ArmError(ClarifierError):
    """The person is told the message."""

    def __init__(self, code: Code, message: str, at: Block | None = None) -> None:
        """`at` is the object, in the place where the arm cannot handle it."""
        super().__init__(message)
        self.code, self.at = code, at


class ReachError(ArmError):
    """No position of the joints brings the tool there."""


class CancelledError(Exception):
    """The goal was cancelled, or the node is shutting down."""
