"""A site's own examples, as batch lines with labels."""

from __future__ import annotations

import math
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.lines import line_fields, numbered_lines, open_lines, query_from
from iglu_clarifier.formats.scenes import scene_from
from iglu_clarifier.language.utterance import clean_command
from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.vocabulary import Vocabulary

Labelled = TypeVar("Labelled")


@dataclass(frozen=True)
class Task:
    """A command, and the scene that it should leave."""

    id: str
    command: str
    scene: Scene
    target: Scene
    # Whether any shift or turn of the target is as good.
    anywhere: bool = False
    # False for a command that needs an earlier turn.
    standalone: bool = True

    @classmethod
    def of(cls, row: Row) -> Task:
        assert row.built is not None
        return cls(row.game_id, row.command, row.scene, row.built)

    @property
    def has_floating_blocks(self) -> bool:
        """Whether a block on its grid has nothing under it, before or after."""
        grids = ({b.cell for b in s.blocks} for s in (self.scene, self.target) if not s.in_metres)
        return any(z and (x, y, z - 1) not in cells for cells in grids for x, y, z in cells)

    def is_done(self, built: Scene) -> bool:
        if self.anywhere:
            return _figure(built) in _turns(self.target)
        return not self.differences(built)

    def differences(self, built: Scene) -> int:
        """The objects missing or too many. In metres, one may be off by a third of a cell."""
        if not (built.in_metres or self.target.in_metres):
            return len({*map(_look, built.blocks)} ^ {*map(_look, self.target.blocks)})
        spare, missing = list(built.blocks), 0
        for wanted in self.target.blocks:
            center = self.target.center_of(wanted)
            near = (
                block
                for block in spare
                if (block.color, block.shape) == (wanted.color, wanted.shape)
                and math.dist(built.center_of(block), center) < built.cell_size / 3
            )
            if (found := next(near, None)) is None:
                missing += 1
            else:
                spare.remove(found)
        return missing + len(spare)

    @property
    def key(self) -> tuple[str, str]:
        """Names the task without its text."""
        return (self.id, f"{zlib.crc32(self.command.encode()):08x}")


def _look(block: Block) -> tuple[int, int, int, str, str]:
    return (*block.cell, block.color, block.shape)


def _figure(scene: Scene, quarter_turns: int = 0) -> frozenset[object]:
    """Its blocks, wherever it stands."""
    spots = [complex(block.x, block.y) * 1j**quarter_turns for block in scene.blocks]
    corner = complex(
        *(min((round(getattr(s, part)) for s in spots), default=0) for part in ("real", "imag"))
    )
    return frozenset(
        (spot - corner, b.z, b.color) for spot, b in zip(spots, scene.blocks, strict=True)
    )


def _turns(scene: Scene) -> list[frozenset[object]]:
    return [_figure(scene, turns) for turns in range(4)]


def read_labelled(path: Path) -> list[Row]:
    """Batch lines with a `question`, which is null for a clear command."""

    def row(number: int, fields: dict[str, Any]) -> Row:
        query = query_from(fields)
        if "question" not in fields:
            raise InputError("it has no question; give null for a clear command")
        given = fields["question"]
        question = "" if given in (None, "") else clean_command(given, "question")
        return Row(f"line-{number}", query.command, query.scene, bool(question), question)

    return _read(path, row)


def read_tasks(path: Path, vocabulary: Vocabulary | None = None) -> list[Task]:
    """Batch lines with a `target`: the blocks as they should stand afterwards."""

    def task(number: int, fields: dict[str, Any]) -> Task:
        def scene(key: str) -> Scene:
            try:
                return scene_from(fields | {"blocks": fields.get(key)}, vocabulary)
            except InputError as error:
                raise InputError(f"{key}: {error}") from error

        query = query_from(fields, vocabulary)
        return Task(
            str(fields.get("id", f"line-{number}")),
            query.command,
            query.scene,
            scene("target"),
            fields.get("anywhere") is True,
            fields.get("standalone") is not False,
        )

    return _read(path, task)


def _read(path: Path, build: Callable[[int, dict[str, Any]], Labelled]) -> list[Labelled]:
    found = []
    with open_lines(path) as stream:
        for number, line in numbered_lines(stream):
            try:
                found.append(build(number, line_fields(line)))
            except InputError as error:
                raise InputError(f"{path}, line {number}: {error}") from error
    return found
