"""Seeded tables, and the interpreter's plans for them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from benchmarks.arms.bench import preset
from iglu_clarifier.arm.task import Task
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.language.syntax import Program
from iglu_clarifier.planning.interpreter import interpret
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.vocabulary import built_in

_COLORS = "red blue green yellow purple orange pink cyan black grey".split()
_PROGRAMS = (
    "move the red to above the blue",
    "move the red to above the blue",
    "move the red to left of the blue",
    "move the red to back of the blue",
    "move the red to against the blue",
    "move the red to inside the bowl",
    "move the red by 2 cells east",
    "turn the red by 45 degrees",
    "swap the red with the blue",
    "gather the red and the blue and the green tower",
)
# In cells: each shape's usual sides, and how often it comes.
_SHAPES = {
    "cube": ((1, 1, 1), 6),
    "cuboid": ((2, 0.8, 0.5), 1),
    "cylinder": ((1, 1, 1), 1),
    "prism": ((1, 1, 1), 1),
}


def task_for(make: str, blocks: Sequence[Block], text: str) -> Task | None:
    """None if the interpreter has no plan."""
    frame, settings = preset(make)
    program = read_program(text)
    assert isinstance(program, Program)
    scene = Scene(blocks, frame.grid.size, frame.cell_size)
    plan = interpret(program, World(scene, settings))
    return Task(frame, built_in(), scene.blocks, plan.steps) if isinstance(plan, Plan) else None


def seeded_tasks(make: str, seed: int) -> Iterator[tuple[str, Task]]:
    for number in count():
        rng = Random(f"{make} {seed} {number}")
        text = rng.choice(_PROGRAMS)
        if task := task_for(make, _table(make, rng, "bowl" in text), text):
            yield text, task


def _table(make: str, rng: Random, with_bowl: bool) -> list[Block]:
    """Four to ten objects anywhere on the preset's grid, some of them stacked."""
    frame, _ = preset(make)
    side, (low, high) = frame.cell_size, (frame.grid.low, frame.grid.high)
    blocks: list[Block] = []

    def put(color: str, shape: str, size: tuple[float, ...]) -> None:
        x, y = (rng.uniform(low[axis], high[axis]) * side for axis in (0, 1))
        yaw, bottom, cubes = (
            rng.uniform(-math.pi, math.pi),
            0.0,
            [b for b in blocks if b.shape == "cube"],
        )
        if cubes and shape != "cuboid" and rng.random() < 0.2:
            x, y, _ = (under := rng.choice(cubes)).position or (0, 0, 0)
            above = [b for b in blocks if b.position and b.position[:2] == (x, y)]
            if above[-1].shape != "cube" or len(above) + 2 > frame.grid.size[2]:
                return
            yaw, bottom = under.yaw or 0.0, sum(b.size[2] for b in above if b.size)
        elif any(
            math.dist((x, y), b.position[:2])
            < (math.hypot(*b.size[:2]) + math.hypot(*size[:2])) / 2
            for b in blocks
            if b.position and b.size
        ):
            return
        blocks.append(
            Block.at((x, y, bottom + size[2] / 2), color, shape=shape, size=size, yaw=yaw, id=color)
        )

    if with_bowl:
        put("white", "bowl", (3.2 * side, 3.2 * side, 0.8 * side))
    for color in _COLORS[: rng.randint(4, 10)]:
        shape = rng.choices(list(_SHAPES), [often for _, often in _SHAPES.values()])[0]
        scale = side * rng.choice((0.8, 1, 1, 1.1))
        put(color, shape, tuple(scale * each for each in _SHAPES[shape][0]))
    return blocks
