"""Finds the presets of config/, in a checkout or in an installed ROS package."""

from __future__ import annotations

import os
from pathlib import Path

from iglu_clarifier.errors import InputError, quoted


def preset(device: str, name: str) -> Path:
    """`device` is "arm" or "camera", and `name` that of a preset or of a file."""
    prefixes = os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep)
    homes = [*(Path(each, "share/iglu_clarifier") for each in prefixes), Path(__file__).parents[2]]
    known = {
        path.stem: path for home in homes for path in sorted(home.glob(f"config/{device}s/*.yaml"))
    }
    if not (path := known.get(name.lower(), Path(name))).is_file():
        choices = f"one of {', '.join(known)}" if known else "source the workspace for its presets"
        raise InputError(f"{device} is {quoted(name)}; give a file or {choices}")
    return path


def package_folder(name: str) -> Path:
    """The shared files of a ROS package, for where ament's own index cannot be imported."""
    prefixes = os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep)
    for each in prefixes:
        if (path := Path(each, "share", name)).is_dir():
            return path
    raise LookupError(name)
