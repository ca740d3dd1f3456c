"""How the time to plan grows with the number of objects. Use an idle machine."""

from __future__ import annotations

import math
import statistics
import time
from itertools import product
from random import Random

from benchmarks.measure import table
from benchmarks.tables.scattering import COLORS
from benchmarks.tables.timing import COMMANDS
from iglu_clarifier import Block, Scene
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.language.syntax import Program
from iglu_clarifier.planning.interpreter import interpret
from iglu_clarifier.planning.world import World
from iglu_clarifier.settings import Settings

_SIDE, _PITCH, _TABLES = 0.04, 0.09, 3
# Besides the everyday commands, those that handle most of the table or search all of it.
_HEAVY = (
    "turn all straight",
    "sort all by color",
    "dismantle all",
    "fill all",
    "move those leftmost to at speaker",
    "place tight 2 by 2 whatever at ?",
    "place staggered 3 by 2 whatever at ?",
    "place tight row 3 whatever against any blue",
)


def _scene(rng: Random, count: int) -> Scene:
    """A bowl, and turned stacks of up to three on about half of the places."""
    half = math.ceil(math.sqrt(count) / 2)
    places = [p for p in product(range(-half, half + 1), repeat=2) if max(map(abs, p)) > 1]
    rng.shuffle(places)
    blocks = [Block.at((0, 0, 0.025), "white", shape="bowl")]
    for x, y in places:
        yaw = rng.uniform(-math.pi, math.pi)
        for level in range(min(count - len(blocks), rng.choice((1, 1, 1, 2, 3)))):
            position = (x * _PITCH, y * _PITCH, (level + 0.5) * _SIDE)
            blocks.append(Block.at(position, rng.choice(COLORS), yaw=yaw, size=(_SIDE,) * 3))
    cells = math.ceil((2 * half + 1) * _PITCH / _SIDE)
    return Scene(blocks, (cells, cells, 9), _SIDE)


def _milliseconds(text: str, scene: Scene) -> float:
    program, start = read_program(text), time.process_time()
    assert isinstance(program, Program)
    interpret(program, World(scene, Settings(stock="table")))
    return 1000 * (time.process_time() - start)


def main() -> None:
    rng, rows = Random(0), []
    _milliseconds(_HEAVY[0], _scene(rng, 30))  # This loads the geometry's modules.
    for count in (30, 100, 300, 1000):
        scenes = [_scene(rng, count) for _ in range(_TABLES)]
        texts = (*COMMANDS.values(), *_HEAVY)
        times = [(_milliseconds(text, scene), text) for scene in scenes for text in texts]
        median, (worst, text) = statistics.median(ms for ms, _ in times), max(times)
        rows.append((count, f"{median:.0f}", f"{worst:.0f}", f"`{text}`"))
    table("Planning", ("objects", "median, ms", "worst, ms", "the worst program"), rows)


if __name__ == "__main__":
    main()
