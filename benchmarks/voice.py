"""`python -m benchmarks.voice [COMMANDS]`: spoken into Chromium's microphone, and then typed."""

from __future__ import annotations

import json
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.measure import table
from iglu_clarifier.clarifier import library_options
from iglu_clarifier.console.server import serving
from iglu_clarifier.console.virtual_table import VirtualTable
from iglu_clarifier.harness import voices
from iglu_clarifier.harness.chromium import open_chromium
from iglu_clarifier.models.pipeline import Pipeline
from iglu_clarifier.scene.objects import Scene
from iglu_clarifier.settings import Serving, Settings
from iglu_clarifier.speech.listening import RATE

_CASES = Path(__file__).parents[1] / "test/models/cases.jsonl"
_PATIENCE = 30.0
# The file begins to play when the microphone opens.
_NOTE_OPENING = """
const devices = navigator.mediaDevices;
const open = devices.getUserMedia.bind(devices);
devices.getUserMedia = (asked) => open(asked).finally(() => (window.opened = Date.now()));
"""


def until(condition: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + _PATIENCE
    while not (found := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return found


def ending(desk: VirtualTable, blocks: Any, say: Callable[[], object]) -> tuple[Any, Scene, float]:
    """The entry with the verdict, the table after it, and when it came."""
    known = {entry["id"] for entry in desk.board.entries()}

    def new() -> list[Any]:
        return [e for e in desk.board.entries() if e["id"] not in known]

    desk.load("case.json", json.dumps({"blocks": blocks}).encode())
    until(new)
    say()
    entry = until(lambda: next((e for e in new()[1:] if e["decision"] != "waiting"), {}))
    came = time.time()
    time.sleep(0.2)
    return entry, desk.scene, came


def main(count: str = "50") -> None:
    cases = map(json.loads, _CASES.read_text().splitlines())
    chosen = [case for case in cases if not {"grid", "answers"} & set(case)][: int(count)]
    same, wrong, delays = 0, 0, []
    with (
        TemporaryDirectory() as folder,
        closing(VirtualTable(Scene(), library_options(Settings()))) as desk,
        serving(desk, desk, Serving(port=0)) as address,
        open_chromium(*voices.microphone_flags(wav := Path(folder, "said.wav"))) as browser,
    ):
        desk.load_models(lambda: Pipeline.load(Settings(), False))
        browser.get(address)
        browser.execute_script(_NOTE_OPENING)
        listen = browser.find_element("id", "listen")
        listen.click()
        until(lambda: browser.find_element("id", "hearing").text == "Listening")
        for seed, (case, voice) in enumerate(zip(chosen, cycle(voices.VOICES))):
            listen.click()
            sound = voices.spoken(words := case["command"], voice)
            voices.write_wav(wav, voices.in_a_room(sound, seed=seed))
            typed, meant, _ = ending(desk, case["blocks"], partial(desk.say, words, None))
            heard, made, came = ending(desk, case["blocks"], listen.click)
            last = int((abs(sound) > 0.02).nonzero()[0][-1]) / RATE + voices.LEAD
            delays.append(came - browser.execute_script("return window.opened") / 1000 - last)
            if made == meant and all(heard.get(n) == typed[n] for n in ("decision", "category")):
                same += 1
                continue
            wrong += heard.get("decision") == "execute"
            print(
                words, *map(heard.get, ("words", "heard", "decision")), sep=" | ", file=sys.stderr
            )
    heads = ("end as typed", "built otherwise", "from the end of speech, median s")
    table("Voice", heads, [(f"{same} of {len(chosen)}", wrong, f"{statistics.median(delays):.2f}")])


if __name__ == "__main__":
    main(*sys.argv[1:])
