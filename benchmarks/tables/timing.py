"""The processor time that planning takes on tables of 100 objects."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from random import Random
from typing import Any

from benchmarks.measure import table
from benchmarks.tables.scattering import measured, scattered
from iglu_clarifier import Scene
from iglu_clarifier.dialogue.dialogue import respond
from iglu_clarifier.dialogue.events import Words
from iglu_clarifier.dialogue.requests import Candidate, Judgement, Situation
from iglu_clarifier.dialogue.state import Options, State
from iglu_clarifier.formats.calibration import read_calibration
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.models.driver import drive
from iglu_clarifier.models.pipeline import Pipeline
from iglu_clarifier.planning.interpreter import interpret
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.table import Table
from iglu_clarifier.settings import Settings

_OBJECTS, _TABLES, _REPEATS = 100, 10, 3
# A table of one metre, in blocks of 4 cm.
_SIDE, _CELLS = 0.04, 25
COMMANDS = {
    "Put the leftmost red block on the nearest blue block.": (
        "move the leftmost red to above the nearest blue"
    ),
    "Put a green block next to the rightmost yellow block.": (
        "place 1 green beside the rightmost yellow"
    ),
    "Put the nearest green block to the left of the farthest red block.": (
        "move the nearest green to left of the farthest red"
    ),
    "Put the nearest prism in the bowl.": "move the nearest prism to inside the bowl",
    "Put all the white blocks in the bowl.": "move all white to inside the bowl",
    "Put the nearest prism on the tallest stack.": (
        "move the nearest prism to above the tallest column"
    ),
    "Put the nearest pink block between the leftmost blue block and the bowl.": (
        "move the nearest pink to between the leftmost blue and the bowl"
    ),
    "Swap the leftmost red block and the rightmost blue block.": (
        "swap the leftmost red with the rightmost blue"
    ),
    "Stack all the orange cubes.": "gather all orange cube tower",
    "Build a tower of three purple blocks in the middle.": "place tower 3 purple at center",
    "Move the nearest black block 5 cm towards me.": "move the nearest black by 5 cm front",
    "Put the bottom block of the tallest stack on the table.": (
        "move the bottom of the tallest column to at floor"
    ),
    "Take away all the grey blocks.": "remove all grey",
    "Put the red block on the blue block.": "move the red to above the blue",
}


def crowded(seed: int) -> list[Scene]:
    """Each has a bowl."""
    rng, scenes = Random(seed), list[Scene]()
    while len(scenes) < _TABLES:
        if (found := scattered(rng, _OBJECTS, _SIDE, _CELLS)).bowl:
            scenes.append(measured(rng, found).scene())
    return scenes


def print_times(settings: Settings, seed: int, with_models: bool) -> None:
    """A turn is timed with the models' replies at hand. With no models, the parser is certain."""
    scenes, options = crowded(seed), Options(read_calibration(settings.calibration), settings)
    pipeline = Pipeline.load(settings, ranks=False) if with_models else None

    @cache
    def reply(request: Any, program: str) -> Any:
        if pipeline:
            return pipeline.answer([request])[0]
        if isinstance(request, Situation):
            return (Candidate.certain(read_program(program)),)
        return Judgement(0.0, 0.5, None)

    def turn(words: str, scene: Scene) -> None:
        exchange = respond(State(Table(scene)), Words(words), options)
        (result,) = drive([exchange], lambda asked: [reply(asked[0], COMMANDS[words])])
        if isinstance(result, Exception):
            raise result

    def plan(program: Any, scene: Scene) -> object:
        return interpret(program, World(scene, settings))

    rows, all_plans, all_turns = [], [], []
    for words, text in COMMANDS.items():
        planning = partial(plan, read_program(text))
        built = sum(isinstance(planning(scene), Plan) for scene in scenes)
        all_plans += (plans := [_milliseconds(planning, scene) for scene in scenes])
        all_turns += (turns := [_milliseconds(partial(turn, words), scene) for scene in scenes])
        rows.append((words, f"{built} of {len(scenes)}", _spread(plans), _spread(turns)))
    rows.append(("all", "", _spread(all_plans), _spread(all_turns)))
    header = ("command", "have a plan", "interpreter", "turn without the models")
    table(f"Planning with {_OBJECTS} objects: median / worst table, in ms", header, rows)


def _milliseconds(action: Callable[[Scene], object], scene: Scene) -> float:
    """The median of a few runs, after one that loads modules and fetches the models' replies."""
    times = []
    for _ in range(1 + _REPEATS):
        start = time.process_time()
        action(scene)
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times[1:])


def _spread(times: Sequence[float]) -> str:
    return f"{statistics.median(times):.1f} / {max(times):.1f}"
