"""Writes docs/console.png: the console on its sample table, with the shipped models."""

from __future__ import annotations

import time
from contextlib import closing
from pathlib import Path

from iglu_clarifier import load_scene
from iglu_clarifier.clarifier import library_options
from iglu_clarifier.console.server import serving
from iglu_clarifier.console.virtual_table import VirtualTable
from iglu_clarifier.harness.chromium import open_chromium
from iglu_clarifier.models.pipeline import Pipeline
from iglu_clarifier.settings import Serving, Settings

ROOT = Path(__file__).parents[1]
COMMANDS = (
    "Build a tower of two orange blocks in the middle.",
    "Move the yellow block on top of the green tower.",
    "Put a blue block on the red one.",
)

if __name__ == "__main__":
    scene = load_scene(ROOT / "iglu_clarifier/console/sample.yaml")
    with (
        closing(VirtualTable(scene, library_options(Settings()))) as table,
        serving(table, table, Serving(port=0)) as address,
        open_chromium() as browser,
    ):
        table.load_models(lambda: Pipeline.load(Settings(), ranks=False))
        browser.set_window_size(1200, 840)
        browser.get(address)
        for command in COMMANDS:
            table.say(command, None)
        while table.board.waiting():
            time.sleep(0.1)
        time.sleep(3)
        browser.save_screenshot(str(ROOT / "docs/console.png"))
