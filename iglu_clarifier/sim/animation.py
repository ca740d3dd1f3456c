"""`make sim-animation`: films a dialogue at the simulated table, and captions it."""

from __future__ import annotations

import sys
import tempfile
import textwrap
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from iglu_clarifier.errors import ClarifierError
from iglu_clarifier.harness.person import Person
from iglu_clarifier.harness.stack import run_command
from iglu_clarifier.sim.gazebo.client import Relay
from iglu_clarifier.sim.startup import simulation
from iglu_clarifier.sim.templating import CAMERA_TOPIC
from iglu_clarifier.sim.world import Watcher

_LINES = (
    "Put the red block in the bowl.",
    "The one on the left.",
    "Put the pink block on the blue one.",
    "Now put the prism on top of it.",
)
_READING_SECONDS = 2.0
_MAX_BYTES = 1_000_000
# To stay under that, it keeps one frame in so many, in so many colours, and plays them faster.
_EVERY, _COLORS, _FASTER = 4, 128, 2
_LINE_HEIGHT, _FONT_SIZE, _MARGIN = 26, 18, 10
_LINES_SHOWN, _LINE_CHARS = 3, 76
_PAPER, _INK = "#1f242b", {"Person": "#ffffff", "Robot": "#ffd75e"}


class Caption(NamedTuple):
    # Seconds of simulated time.
    start: float
    speaker: str
    words: str


def _converse(
    person: Person, watcher: Watcher, lines: Sequence[str]
) -> tuple[list[Caption], float]:
    """The captions, and when the last one ends. A read-back is answered with "Yes."."""

    def now() -> float:
        return float(person.wait_for("the simulator", lambda: watcher.latest).time)

    def leave_time_to_read() -> None:
        end = captions[-1].start + _READING_SECONDS
        person.wait_for("the simulator", lambda: now() > end)

    def exchange(line: str) -> Any:
        heard = len(person.heard)
        captions.append(Caption(now(), "Person", line))
        verdict = person.say(line)
        if verdict.error_code:
            raise ClarifierError(verdict.error_msg)
        if verdict.goal_sent and (outcome := person.outcome_of(verdict)).status != "succeeded":
            raise ClarifierError(f"{line!r} was not built: {outcome.message}")
        if verdict.decision == "ignore":
            raise ClarifierError(f"{line!r} was not taken as a command")
        person.wait_for("the robot's words", lambda: person.heard[heard:])
        leave_time_to_read()
        captions.append(Caption(now(), "Robot", person.heard[-1].data))
        print(f"person: {line}\nrobot:  {captions[-1].words}", flush=True)
        leave_time_to_read()
        return verdict

    captions: list[Caption] = []
    for line in lines:
        verdict = exchange(line)
        if verdict.proposal:
            exchange("Yes.")
    return captions, now()


def _captioned(path: Path, captions: list[Caption]) -> Image.Image:
    with Image.open(path) as view:
        size = (view.width, view.height + _LINES_SHOWN * _LINE_HEIGHT + 2 * _MARGIN)
        frame, top = Image.new("RGB", size, _PAPER), view.height + _MARGIN
        frame.paste(view)
    pen, font = ImageDraw.Draw(frame), ImageFont.load_default(_FONT_SIZE)
    said = [
        (part, _INK[speaker])
        for start, speaker, words in captions
        if start <= float(path.stem)
        for part in textwrap.wrap(f"{speaker}: {words}", _LINE_CHARS, subsequent_indent="    ")
    ]
    for row, (part, ink) in enumerate(said[-_LINES_SHOWN:]):
        pen.text((_MARGIN, top + row * _LINE_HEIGHT), part, ink, font)
    return frame


def _write_gif(folder: Path, captions: list[Caption], end: float, target: Path) -> None:
    start = captions[0].start
    shots = [path for path in sorted(folder.glob("*.ppm")) if start <= float(path.stem) <= end]
    frames = [_captioned(path, captions) for path in shots[::_EVERY]]
    # With one palette and no dithering, a frame stores only what moved.
    palette = frames[-1].quantize(_COLORS, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    milliseconds = round(1000 * (end - start) / len(frames) / _FASTER, -1)
    first.save(target, save_all=True, append_images=rest, duration=milliseconds, loop=0)


def main(parameter_file: str, target: str, *lines: str) -> None:
    """`lines` take the place of the README's dialogue."""
    with tempfile.TemporaryDirectory() as folder:
        with (
            simulation(Path(parameter_file), {"camera": True, "gui": False}, "table") as stack,
            closing(Watcher()) as watcher,
            closing(Relay("images", CAMERA_TOPIC, folder)),
        ):
            person = stack.person
            person.wait_for("the camera", lambda: any(Path(folder).glob("*.ppm")))
            captions, end = _converse(person, watcher, lines or _LINES)
        _write_gif(Path(folder), captions, end, Path(target))
    size = Path(target).stat().st_size
    print(f"Wrote {target}, {size / 1e6:.2f} MB")
    if size >= _MAX_BYTES:
        raise ClarifierError(f"that is over {_MAX_BYTES / 1e6:g} MB; film fewer lines")


if __name__ == "__main__":
    run_command(lambda: main(*sys.argv[1:]))
