"""Writes the sheet that raters get."""

from __future__ import annotations

import hashlib
import json
import random
from dataclasses import dataclass
from pathlib import Path

from iglu_clarifier.errors import InputError
from iglu_clarifier.formats.spreadsheet import csv_text
from iglu_clarifier.research.data.iglu import Row
from iglu_clarifier.research.evaluation.pages import render
from iglu_clarifier.research.evaluation.rating.key import DATA, MEASURES, Key, key_path
from iglu_clarifier.research.evaluation.results import GROUNDED, PAPER, Evaluation

_PAGE_FILE, _TABLE_FILE = "sheet.html", "sheet.csv"
_SEED = 0


@dataclass(frozen=True)
class _Item:
    row: Row
    question: str
    sources: list[str]


def check_sheet_folder(folder: Path) -> None:
    """Raise if writing there would replace a sheet, which people may have filled in."""
    for path in (folder / _TABLE_FILE, folder / _PAGE_FILE, folder / "key.json", key_path(folder)):
        if path.exists():
            raise InputError(f"{path} already exists; choose another folder")


def write_rating_sheet(evaluation: Evaluation, folder: Path) -> None:
    shuffled = _items(evaluation)
    if not shuffled:
        raise InputError("there are no questions on unclear rows to rate")
    random.Random(_SEED).shuffle(shuffled)
    content = json.dumps([(item.row.key, item.question, item.sources) for item in shuffled])
    # The letter keeps a spreadsheet from reading an id as a number or a date.
    export = "q" + hashlib.sha256(content.encode()).hexdigest()[:6]
    items = {f"{export}-{number:03d}": item for number, item in enumerate(shuffled, 1)}
    files = {
        key_path(folder): Key(
            export, {name: item.sources for name, item in items.items()}
        ).to_json(),
        folder / _PAGE_FILE: render("sheet.html", items=items),
        folder / _TABLE_FILE: _table(items),
    }
    try:
        check_sheet_folder(folder)
        folder.mkdir(parents=True, exist_ok=True)
        for path, text in files.items():
            with path.open("xb") as stream:
                stream.write(text.encode())
    except OSError as error:
        raise InputError(f"cannot write the sheet to {folder}: {error.strerror}") from error


def _items(evaluation: Evaluation) -> list[_Item]:
    items = []
    systems = evaluation.systems
    for row, grounded, paper in zip(
        evaluation.rows, systems[GROUNDED], systems[PAPER], strict=True
    ):
        asked = {GROUNDED: grounded.question, PAPER: paper.question, DATA: row.question}
        for question in dict.fromkeys(asked.values()):
            if row.unclear and question:
                sources = [source for source in asked if asked[source] == question]
                items.append(_Item(row, question, sources))
    return items


def _table(items: dict[str, _Item]) -> str:
    rows = ((name, item.row.command, item.question, "", "") for name, item in items.items())
    return csv_text([("item", "command", "question", *MEASURES), *rows])
