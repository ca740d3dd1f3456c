"""Made-up verdicts, and a robot that only takes note of its orders."""

import time
from dataclasses import replace
from typing import NamedTuple

from helpers import TWO_REDS

from iglu_clarifier import Block, Verdict
from iglu_clarifier.clarifier import library_options
from iglu_clarifier.console.board import verdict_fields
from iglu_clarifier.console.virtual_table import VirtualTable
from iglu_clarifier.scene.operation import Operation
from iglu_clarifier.settings import Settings
from iglu_clarifier.supervisor.focus import Focus

LEFT, RIGHT = TWO_REDS.blocks
STEPS = (Operation(LEFT, Block(2, 1, 1, "red")), Operation(None, Block(0, 0, 0, "blue")))


class Sample(NamedTuple):
    verdict: Verdict
    focus: Focus
    unaccounted: tuple = ()


def sample(verdict, click="", labels=(), steps=(), unaccounted=()):
    focus = Focus("id", verdict.decision == "ask", verdict.choices, click, labels, (), (), steps)
    return Sample(verdict, focus, unaccounted)


WHICH = sample(
    Verdict("ask", "which_block", 0.9, "Which one?", choices=("the left one", "the right one")),
    "thing",
    labels=(("the left one", (LEFT,)), ("the right one", (RIGHT,))),
)
WHERE = sample(Verdict("ask", "position", 0.9, "Where?"), "place")
READ_BACK = sample(
    Verdict("ask", "position", 0.5, "Shall I?", program="move it", choices=("yes", "no")),
    steps=STEPS,
    unaccounted=("gingerly", "hat"),
)
BUILD = sample(Verdict("execute", "complete", 0.0), steps=STEPS)


class PlayedTable(VirtualTable):
    """A real table, on which the test plays the dialogue's part."""

    def __init__(self, scene=TWO_REDS, **settings):
        self.focus = None
        super().__init__(scene, library_options(Settings(**settings)))
        self.heard, self.spoken, self.waits, self.stops = [], [], [], 0
        self.board.show(loading=None)

    def say(self, text, pointing, answers="", heard=""):
        entry = self.board.post(words=text, decision="waiting")
        self.heard.append((text, pointing))
        self.spoken.append(heard)
        return entry

    def stop(self):
        self.stops += 1

    def wait(self, waits):
        self.waits.append(waits)

    def is_moving(self):
        return bool(self.focus and not self.focus.asks)

    def tell(self, told, words="words"):
        """Give a verdict on the words that wait for one, or else on these."""
        waiting, verdict = self.board.waiting(), told.verdict
        entry = waiting[0]["id"] if waiting else self.board.post(words=words)
        self.focus = replace(told.focus, id=entry)
        self._show()
        details = {"summary": "", "unaccounted": told.unaccounted, "seconds": 0.123}
        self.board.post(
            entry, text=verdict.question or "Done.", **details, **verdict_fields(verdict)
        )
        return entry

    def _focus(self):
        return self.focus


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def contents(scene):
    return [(block.color, *block.cell) for block in scene.blocks]
