"""Scenes in YAML, JSON and IGLU world files."""

from __future__ import annotations

import dataclasses
import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from iglu_clarifier.errors import InputError, nearest, printable, quoted
from iglu_clarifier.formats.iglu_world import world_scene
from iglu_clarifier.formats.text import fields_of, parse_json, parse_yaml, read_text
from iglu_clarifier.formats.vocabulary import read_vocabulary
from iglu_clarifier.scene.objects import (
    DETAILS,
    GRID,
    MAX_BLOCKS,
    METRES,
    WORLDS,
    Block,
    Edit,
    Scene,
)
from iglu_clarifier.scene.vocabulary import UNKNOWN, Vocabulary

_log = logging.getLogger(__name__)
_MAX_SCENE_BYTES = 4 * 2**20
_SCENE_KEYS = ("blocks", "grid", "cell_size")
_BLOCK_KEYS = ("x", "y", "z", "color", "colour", *DETAILS)
_MAX_UNKNOWN_KEYS = 100
# Other programs may use that key, so only a slip such as "Grid" or "meters" counts as ours.
_SLIP_IN_WORLD = 0.8


def load_scene(path: str | Path, *, vocabulary: str | Path | None = None) -> Scene:
    """Read a YAML or JSON scene or an IGLU world file. `vocabulary` is a site's file of names."""
    text, names = read_text(Path(path), _MAX_SCENE_BYTES), read_vocabulary(vocabulary)
    try:
        data = _parse(text, Path(path).suffix.lower() == ".json")
        if isinstance(data, dict) and "worldEndingState" in data:
            return world_scene(data)
        fields = {"blocks": data} if isinstance(data, list) else fields_of(data, "a scene")
        _check_spelling(fields, path)
        return scene_from(fields, names)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _check_spelling(fields: Mapping[str, Any], path: str | Path) -> None:
    """A file may hold notes of its own, so only a list under a misspelt key is refused."""
    blocks = fields.get("blocks")
    entries = (e for e in blocks if isinstance(e, Mapping)) if isinstance(blocks, list) else ()
    of_blocks = {key: None for entry in entries for key in fields_of(entry, "it")}
    for given, known in ((fields, _SCENE_KEYS), (of_blocks, _BLOCK_KEYS)):
        for key in [key for key in given if key not in known][:_MAX_UNKNOWN_KEYS]:
            if meant := nearest(key, known):
                doubt = f"unknown key {quoted(key)}; did you mean {meant}?"
                if meant not in given and isinstance(given[key], list):
                    raise InputError(doubt)
                _log.warning("%s: %s", printable(str(path)), doubt)


def scene_from(fields: Mapping[str, Any], vocabulary: Vocabulary | None = None) -> Scene:
    blocks = fields.get("blocks")
    if not isinstance(blocks, list):
        raise InputError(f"blocks must be a list ([] for an empty scene), not {quoted(blocks)}")
    return Scene(
        (_block(entry, number, vocabulary) for number, entry in enumerate(blocks, 1)),
        **_given(fields, "grid", "cell_size"),
        world=nearest(str(fields.get("world")), WORLDS, _SLIP_IN_WORLD) or None,
    )


def item_fields(item: Block | Edit) -> dict[str, Any]:
    """A block or an edit as JSON has it, without what was not given. A size goes with a shape."""
    return {
        each.name: list(value) if isinstance(value, tuple) else value
        for each in dataclasses.fields(item)
        if each.compare
        if (value := getattr(item, each.name)) != each.default
        or (each.name == "shape" and item.size)
    }


def scene_fields(scene: Scene) -> dict[str, Any]:
    """The inverse of `scene_from`."""
    blocks = [item_fields(block) for block in scene.blocks]
    fields = {"blocks": blocks, "grid": list(scene.grid), "cell_size": scene.cell_size}
    implied = METRES if any(block.position for block in scene.blocks) or not blocks else GRID
    return fields if scene.world == implied else fields | {"world": scene.world}


def _given(fields: Mapping[str, Any], *names: str) -> dict[str, Any]:
    return {name: fields[name] for name in names if fields.get(name) is not None}


def _block(entry: object, number: int, vocabulary: Vocabulary | None) -> Block:
    try:
        fields = fields_of(entry, "it")
        if "colour" in fields:
            fields.setdefault("color", fields["colour"])
        details = _given(fields, *DETAILS)
        needed = ("color",) if "position" in details else ("x", "y", "z", "color")
        if missing := [name for name in needed if name not in fields]:
            raise InputError(f"it has no {', '.join(missing)}")
        x, y, z = (0 if "position" in details else fields[axis] for axis in "xyz")
        color = UNKNOWN if fields["color"] == UNKNOWN else fields["color"]
        return Block(x, y, z, color, vocabulary=vocabulary, **details)
    except InputError as error:
        raise InputError(f"block {number}: {error}") from error


def _parse(text: str, is_json: bool) -> Any:
    try:
        return parse_json(text)
    except InputError:
        if is_json:
            raise
    return parse_yaml(text, MAX_BLOCKS + _MAX_UNKNOWN_KEYS)
