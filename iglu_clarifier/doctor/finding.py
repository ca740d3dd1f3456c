"""The result of one check."""

from __future__ import annotations

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    level: Literal["ok", "warning", "FAULT"]
    subject: str
    detail: str
    fix: str = ""
