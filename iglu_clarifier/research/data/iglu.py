"""The IGLU single-turn data."""

from __future__ import annotations

import zlib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.formats.iglu_world import world_scene
from iglu_clarifier.formats.text import parse_json, read_table, read_text
from iglu_clarifier.language.utterance import clean_command
from iglu_clarifier.scene.objects import Scene

_COLUMNS = (
    "GameId",
    "ClarifyingQuestion",
    "InitializedWorldPath",
    "InputInstruction",
    "IsInstructionClear",
    "qrel",
    "qbank",
)
ALL_ROWS_FILE = "clarifying_questions_train.csv"


@cache
def _read_world(path: Path) -> Scene:
    text = read_text(path)
    try:
        return world_scene(parse_json(text))
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


@dataclass(frozen=True)
class Row:
    """A command in its scene, and the question that a worker asked if it was unclear."""

    game_id: str
    command: str
    scene: Scene
    unclear: bool
    question: str = ""
    question_id: str = ""
    candidates: tuple[str, ...] = ()
    folder: Path | None = None

    @cached_property
    def built(self) -> Scene | None:
        """What the command's author built."""
        return self._result(f"actionHit/game-{self._number}")

    @cached_property
    def rebuilt(self) -> Scene | None:
        """What a second person built. Only clear rows have it, so it is never a feature."""
        return self._result(f"cq-game-{self._number}")

    @property
    def key(self) -> tuple[str, str]:
        """Names the row without its text. A few rows share a GameId."""
        return (self.game_id, f"{zlib.crc32(self.command.encode()):08x}")

    @property
    def agreed(self) -> bool:
        """Clear, and two people made the same change."""
        return (
            not self.unclear and self.built not in (None, self.scene) and self.built == self.rebuilt
        )

    @property
    def _number(self) -> str:
        return self.game_id.rpartition("-")[2]

    def _result(self, name: str) -> Scene | None:
        if self.folder is None:
            return None
        files = sorted((self.folder / "target_world_states/builder-data" / name).glob("*"))
        try:
            return _read_world(files[-1]) if files else None
        except InputError:  # A few results lie outside the grid; nothing can be judged by them.
            return None


def find_folder(path: Path) -> Path:
    """The `singleturn` folder, given it or a folder above it in upstream's clone."""
    for folder in (path, path / "singleturn", path / "datasets/singleturn"):
        if (folder / ALL_ROWS_FILE).is_file() or (folder / "splits").is_dir():
            return folder
    raise InputError(
        f"{path} holds no IGLU data: expected {ALL_ROWS_FILE} in it or in datasets/singleturn"
    )


def read_split(path: Path, split: str) -> list[Row]:
    """The rows of `splits/SPLIT.csv`. Upstream's folder has no splits, and all of it is train."""
    folder = find_folder(path)
    table = folder / "splits" / f"{split}.csv"
    if not (folder / "splits").is_dir():
        if split != "train":
            raise InputError(
                f"{folder} has no splits folder, and most of its rows are training rows; add the "
                "paper's splits/train.csv and splits/dev.csv, as docs/paper.md describes"
            )
        table = folder / ALL_ROWS_FILE
    elif not table.is_file():
        names = sorted(file.stem for file in (folder / "splits").glob("*.csv"))
        raise InputError(f"{folder} has no split {quoted(split)}; choose from {', '.join(names)}")
    return [_row(folder, table, *numbered) for numbered in read_table(table, _COLUMNS)]


def _row(folder: Path, table: Path, line: int, cells: dict[str, str]) -> Row:
    try:
        label = cells["IsInstructionClear"].lower()
        if label not in ("yes", "no"):
            raise InputError(f"IsInstructionClear must be Yes or No, not {quoted(label)}")
        return Row(
            game_id=cells["GameId"],
            command=clean_command(cells["InputInstruction"]),
            scene=_read_world(folder / cells["InitializedWorldPath"]),
            unclear=label == "no",
            question=" ".join(cells["ClarifyingQuestion"].split()),
            question_id=cells["qrel"],
            candidates=tuple(filter(None, (c.strip(" '\"[]") for c in cells["qbank"].split(",")))),
            folder=folder,
        )
    except InputError as error:
        raise InputError(f"{table}, line {line}: {error}") from error
