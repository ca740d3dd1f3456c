"""An example for the parser."""

from __future__ import annotations

from typing import NamedTuple


class Example(NamedTuple):
    # The text of a `ParserContext`.
    context: str
    text: str
    program: str
