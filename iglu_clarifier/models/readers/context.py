"""What the parser is shown before the words, shared by training and inference.

table click red , several : remove * the red / the left one / the right one
"""

from __future__ import annotations

import re
from dataclasses import dataclass

_FORM = re.compile(r"(table ?)?(facing ?)?((?:click [^,]+, ?)*)(?:(\w+)(?: : (.*))?)?")
MARK = "*"


@dataclass(frozen=True)
class ParserContext:
    # That of the open question, or `built`.
    kind: str = ""
    # The command under discussion, with MARK before the words that the question is about.
    command: str = ""
    choices: tuple[str, ...] = ()
    # The colour and thing of what was clicked, or `floor`.
    clicks: tuple[str, ...] = ()
    # Whether the robot has only the blocks on the table, and whether it faces the speaker.
    table: bool = False
    facing: bool = False

    @classmethod
    def read(cls, text: str) -> ParserContext:
        found = _FORM.fullmatch(text)
        assert found, text
        command, *choices = (found[5] or "").split(" / ")
        clicks = tuple(re.findall(r"click ([^,]+) ,", found[3]))
        return cls(found[4] or "", command, tuple(choices), clicks, bool(found[1]), bool(found[2]))

    @property
    def program(self) -> list[str]:
        """The command's words."""
        return [word for word in self.command.split() if word != MARK]

    def __str__(self) -> str:
        flags = ["table"] * self.table + ["facing"] * self.facing
        shown = f": {' / '.join((self.command, *self.choices))}" * bool(self.command)
        parts = (*flags, *(f"click {each} ," for each in self.clicks), self.kind, shown)
        return " ".join(filter(None, parts))
