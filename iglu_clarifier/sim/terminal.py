"""`make sim` and `make sim-table`: type to the simulated robot, and read what it says."""

from __future__ import annotations

import argparse
import queue
import sys
import threading
from functools import partial
from pathlib import Path

from iglu_clarifier.errors import printable
from iglu_clarifier.harness.person import Person
from iglu_clarifier.harness.stack import run_command
from iglu_clarifier.scene.drawing import draw
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.sim.start_scene import load_start_scene
from iglu_clarifier.sim.startup import simulation
from iglu_clarifier.sim.stock import STOCK

_POLL_SECONDS = 0.05
# The robot's words may arrive just after the verdict or the outcome that they belong to.
_LAST_WORDS_SECONDS = 0.5


class Console:
    def __init__(self, person: Person) -> None:
        self._person = person
        self._words_shown, self._builds_shown = len(person.heard), len(person.outcomes)
        self._verdicts_due = self._verdicts_shown = len(person.verdicts)
        self._words_before_line = -1

    def run(self) -> None:
        """Until the input ends and the robot has done what it was told."""
        self._draw()
        print('Ready. Type a command, an answer or "stop". Ctrl-C ends it.', flush=True)
        lines: queue.Queue[str | None] = queue.Queue()
        threading.Thread(target=_read_into, args=(lines,), daemon=True).start()
        ended = False
        while not (ended and self._is_idle()):
            self._listen(_POLL_SECONDS)
            # A person may interrupt a build; a script means its lines one after the other.
            if lines.empty() or not (sys.stdin.isatty() or self._is_idle()):
                continue
            if (line := lines.get()) is None:
                ended = True
            elif line:
                self._verdicts_due += 1
                self._words_before_line = len(self._person.heard)
                self._person.utter(line)
        self._listen(_LAST_WORDS_SECONDS)

    def _is_idle(self) -> bool:
        verdicts, ended = self._person.verdicts, {o.verdict_id for o in self._person.outcomes}
        building = any(verdict.goal_sent and verdict.id not in ended for verdict in verdicts)
        # With a camera, "Done." comes seconds after the goal's end, once the table has been seen.
        is_silent = len(self._person.heard) == self._words_before_line
        looking = is_silent and any(verdict.goal_sent for verdict in verdicts[-1:])
        return len(verdicts) >= self._verdicts_due and not (building or looking)

    def _listen(self, seconds: float) -> None:
        self._person.pause(seconds)
        for verdict in self._person.verdicts[self._verdicts_shown :]:
            self._verdicts_shown += 1
            if verdict.program == "none":
                print("(not taken as a command)", flush=True)
        for words in self._person.heard[self._words_shown :]:
            self._words_shown += 1
            if self._builds_shown < len(self._person.outcomes):
                self._builds_shown = len(self._person.outcomes)
                self._draw()
            print(f"robot: {printable(words.data)}", flush=True)

    def _draw(self) -> None:
        # A bowl shares its cell with what it holds, and the higher of the two is drawn.
        shown = sorted(self._person.scenes[-1].blocks, key=lambda b: b.pose.position.z)
        colors = {(b.cell.x, b.cell.y, b.cell.z): b.color for b in shown}
        size = self._person.scenes[-1].grid_size
        blocks = (Block(*cell, color) for cell, color in colors.items())
        scene = Scene(blocks, (size.x, size.y, size.z))
        print(draw(scene, sys.stdout.isatty()))


def _read_into(lines: queue.Queue[str | None]) -> None:
    # Unbuffered, because a thread that holds sys.stdin's lock can abort the interpreter's exit.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard:
        for line in keyboard:
            lines.put(line.decode(errors="replace").strip())
    lines.put(None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parameter_file", type=Path)
    parser.add_argument("scene", nargs="?", default="")
    parser.add_argument("--stock", choices=STOCK.choices, default=STOCK.default)
    given = parser.parse_args()
    load_start_scene(given.scene, given.stock)  # A bad file is reported before anything starts.
    print("Starting Gazebo and the nodes ...", file=sys.stderr)
    show = partial(print, "The console is at", flush=True)
    with simulation(given.parameter_file, {"scene": given.scene}, given.stock, show) as stack:
        Console(stack.person).run()


if __name__ == "__main__":
    run_command(main)
