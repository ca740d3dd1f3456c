"""The calibration file."""

from __future__ import annotations

import json
from dataclasses import asdict, replace
from pathlib import Path

from iglu_clarifier.dialogue.calibration import FORMAT_VERSION, UNRECORDED, Calibration
from iglu_clarifier.formats.records import read_record

SHIPPED_CALIBRATION = Path(__file__).resolve().parents[1] / "weights/calibration.json"

# The SHA-256 of what 0.2.0 shipped. What users fitted to those, or taught them, must go on working.
_REPLACED = {
    "parser": "aa77682d1a7b1e6b1dbec9cf476e517e559918527e6fe43320c98ae958eb09dc",
    "accountant": "a96e8282e8a453b7bef745b2c5f6180d0b805de03342a279fb081b857131ed35",
}


def read_calibration(path: str | Path | None = None) -> Calibration:
    """The one in that file, or the shipped one."""
    found = read_record(Path(path or SHIPPED_CALIBRATION).expanduser(), Calibration, FORMAT_VERSION)
    if not path:
        earlier = {task: (*names, UNRECORDED) for task, names in found.adapters.items()}
        earlier |= {task: (*earlier[task], name) for task, name in _REPLACED.items()}
        return replace(found, adapters=earlier)
    shipped = read_calibration()
    if found.format_version == 1:
        # It is from before plans were read back, so the shipped bar for building goes with it.
        return replace(found, format_version=FORMAT_VERSION, trust=shipped.trust)
    renewed = [task for task, name in _REPLACED.items() if name in found.adapters.get(task, ())]
    return replace(found, adapters=found.adapters | {t: shipped.adapters[t] for t in renewed})


def write_calibration(calibration: Calibration, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(asdict(calibration), indent=2) + "\n", "utf-8")
