"""The calibration file."""

from __future__ import annotations

import json
from dataclasses import asdict, replace
from pathlib import Path

from iglu_clarifier.dialogue.calibration import FORMAT_VERSION, UNRECORDED, Calibration
from iglu_clarifier.formats.records import read_record

SHIPPED_CALIBRATION = Path(__file__).resolve().parents[1] / "weights/calibration.json"


def read_calibration(path: str | Path | None = None) -> Calibration:
    """The one in that file, or the shipped one."""
    found = read_record(Path(path or SHIPPED_CALIBRATION).expanduser(), Calibration, FORMAT_VERSION)
    if not path:
        earlier = {task: (*names, UNRECORDED) for task, names in found.adapters.items()}
        return replace(found, adapters=earlier)
    if found.format_version == 1:
        # It is from before plans were read back, so the shipped bar for building goes with it.
        return replace(found, format_version=FORMAT_VERSION, trust=read_calibration().trust)
    return found


def write_calibration(calibration: Calibration, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(asdict(calibration), indent=2) + "\n", "utf-8")
