"""Text that people wrote for other purposes than IGLU: docs/training.md says where it is from."""

from __future__ import annotations

import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.text import read_text
from iglu_clarifier.language.utterance import MAX_COMMAND_CHARS
from iglu_clarifier.research.data.labelled import Task, read_tasks

Part = Literal["learn", "choose", "report"]
_NON_COMMANDS = ("assistant_requests.txt", "small_talk.txt")
_MINECRAFT = "minecraft_train.jsonl"


def part_of(text: str) -> Part:
    """Eight tenths are learned from, one sets thresholds, and one is only reported on."""
    tenth = zlib.crc32(text.casefold().encode()) % 10
    return "report" if tenth == 0 else "choose" if tenth == 1 else "learn"


@dataclass(frozen=True)
class Outside:
    folder: Path

    def __post_init__(self) -> None:
        if missing := [n for n in (*_NON_COMMANDS, _MINECRAFT) if not (self.folder / n).is_file()]:
            raise InputError(f"{self.folder} has no {', '.join(missing)}")

    def non_commands(self, part: Part) -> list[str]:
        lines = (
            line.strip() for n in _NON_COMMANDS for line in read_text(self.folder / n).splitlines()
        )
        return [
            line for line in lines if 0 < len(line) <= MAX_COMMAND_CHARS and part_of(line) == part
        ]

    def minecraft(self, learn: bool) -> list[Task]:
        """The training games' messages: those to learn from, or the fifth that is held out."""
        tasks = read_tasks(self.folder / _MINECRAFT)
        return [task for task in tasks if (part_of(task.command) == "learn") == learn]
