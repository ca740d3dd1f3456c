"""The rows of IGLU and of the Minecraft corpus that the shipped weights have learned from."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from pathlib import Path

from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.text import read_table
from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.research.data.labelled import Task

Key = tuple[str, str]
DATA = Path(__file__).parents[1] / "training/data"
_LABELS = {"iglu": ("programs.tsv", "GameId"), "minecraft": ("minecraft.tsv", "id")}


def programs_of(corpus: str) -> dict[Key, str]:
    """The model-labelled program of each training row that has one, by the row's key."""
    name, column = _LABELS[corpus]
    rows = read_table(DATA / name, (column, "check", "program"))
    return {(cells[column], cells["check"]): cells["program"] for _, cells in rows}


def refuse_training_rows(
    rows: Sequence[Row | Task], name: str, train: Collection[Row] = ()
) -> None:
    """Raises InputError if any of `rows` has such a label, or is among `train`."""
    learned = {*programs_of("iglu"), *programs_of("minecraft"), *(row.key for row in train)}
    if count := sum(row.key in learned for row in rows):
        raise InputError(
            f"{count} of the {len(rows)} rows of {name} are training rows, so its figures would "
            "be too good; docs/paper.md says where to get a held-out split"
        )
