"""The key to a sheet: who asked each question. Raters do not get it."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.formats.text import fields_of, parse_json, read_text
from iglu_clarifier.research.evaluation.results import GROUNDED, PAPER

FORMAT_VERSION = 1
DATA = "the data's own"
SOURCES = (GROUNDED, PAPER, DATA)
MEASURES = ("utility", "fluency")


@dataclass(frozen=True)
class Key:
    # Every item's id starts with it, so a sheet from another export is recognised.
    export: str
    # By item. Sources that asked the same question of a row share one item.
    sources: dict[str, list[str]]

    def to_json(self) -> str:
        return json.dumps({"format_version": FORMAT_VERSION, **asdict(self)}, indent=1) + "\n"


def key_path(folder: Path) -> Path:
    """Beside the sheet's folder, since that is what raters are sent."""
    folder = folder.resolve()
    return folder.parent / f"{folder.name}.key.json"


def read_key(folder: Path) -> Key:
    # Earlier releases wrote it into the folder.
    path = inside if (inside := folder / "key.json").exists() else key_path(folder)
    text = read_text(path)
    try:
        return _key(fields_of(parse_json(text), "the key"))
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _key(fields: dict[str, object]) -> Key:
    if (version := fields.get("format_version")) != FORMAT_VERSION:
        raise InputError(f"format_version must be {FORMAT_VERSION}, not {quoted(version)}")
    export, sources = fields.get("export"), fields_of(fields.get("sources"), "sources")
    if not isinstance(export, str):
        raise InputError(f"export must be text, not {quoted(export)}")
    for item, names in sources.items():
        if not isinstance(names, list) or not all(name in SOURCES for name in names):
            raise InputError(f"the sources of {quoted(item)} must be among {', '.join(SOURCES)}")
    return Key(export, sources)
