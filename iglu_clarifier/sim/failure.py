"""The ways in which a goal ends early."""

from __future__ import annotations

from enum import IntEnum


class Code(IntEnum):
    """The values are the error codes of Execute.action."""

    UNKNOWN = 1
    UNREACHABLE = 2
    NO_BLOCK = 3
    BLOCK_DROPPED = 4
    SCENE_CHANGED = 5


class BuildError(Exception):
    """The person is told the message."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code


class CancelledError(Exception):
    """The goal was cancelled, or the node is shutting down."""
