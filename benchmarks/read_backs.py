"""Writes a sheet on which a reader matches read-backs to plans, or scores the filled sheet."""

from __future__ import annotations

import math
import re
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from random import Random

from iglu_clarifier import Block, Scene
from iglu_clarifier.dialogue.questions.asking import read_back
from iglu_clarifier.dialogue.readings import Reading
from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.program_text import read_program
from iglu_clarifier.planning.plan import Plan
from iglu_clarifier.planning.world import World
from iglu_clarifier.settings import Settings

_ITEMS, _SIDE, _LETTERS = 100, 0.04, "ABCD"
_COLORS = ("red", "blue", "green", "yellow")
# A near miss is the same template with one slot changed.
_SLOTS = {
    **dict.fromkeys("abc", _COLORS),
    **dict.fromkeys(("rank", "other"), ("leftmost", "rightmost", "nearest", "farthest")),
    "side": ("left", "right", "front", "back"),
    "area": ("center", "back left corner", "front right corner", "front midpoint", "left half"),
    "n": ("2", "3", "4"),
    "cm": ("5", "8", "12"),
    "degrees": ("30", "45", "60"),
    "sense": ("clockwise", "anticlockwise"),
    "bowl": ("white", "grey"),
    "figure": ("l", "t", "u", "stairs", "pyramid"),
    "line": ("tower", "row", "tight row"),
}
_TEMPLATES = """
move the {rank} {a} to above the {other} {b}
move the {rank} {a} to {side} of the {other} {b}
move the {rank} {a} to against {side} of the {other} {b}
move the {rank} {a} by {cm} cm {side}
move the {rank} {a} to at {area}
move all {a} to inside the {bowl} bowl
move all {a} to inside the white bowl ; move all {b} to inside the grey bowl
move {n} {rank} {a} to at {area}
swap the {rank} {a} with the {other} {b}
remove {n} {rank} {a}
replace the {rank} {a} with {b}
turn the cuboid by {degrees} degrees {sense}
gather the {rank} {a} and the {rank} {b} and the {rank} {c} {line} at {area}
gather all {a} {line} at {area}
place {line} {n} {a} then {b} at {area}
place {line} {n} {a} {side} of the {rank} {b}
place wall {n} by 2 {a} then {b} layered at {area}
place 2 by {n} {a} then {b} at {area}
place figure {figure} ? {a} at {area}
place 1 {a} above each {b}
""".strip().splitlines()


def _table(rng: Random) -> Scene:
    """Twelve cubes, a plank and two bowls."""
    things = [("white", "bowl", (0.13, 0.13, 0.05)), ("grey", "bowl", (0.13, 0.13, 0.05))]
    things += [("wood", "cuboid", (0.12, _SIDE, 0.02))]
    things += [(color, "cube", (_SIDE,) * 3) for color in _COLORS * 3]
    blocks: list[Block] = []
    for color, shape, size in things:
        while True:
            place = (rng.uniform(-0.34, 0.34), rng.uniform(-0.34, 0.34), size[2] / 2)
            gaps = (math.dist(place, b.position or ()) - (b.size or size)[0] / 2 for b in blocks)
            if all(gap > size[0] / 2 + _SIDE for gap in gaps):
                break
        details = {"shape": shape, "size": size, "yaw": rng.uniform(-0.7, 0.7)}
        blocks.append(Block.at(place, color, id=f"#{len(blocks) + 1}", **details))
    return Scene(blocks, (19, 19, 9), _SIDE)


def _reading(template: str, slots: dict[str, str], world: World) -> Reading:
    program = read_program(template.format(**slots))
    assert isinstance(program, s.Program)
    return Reading(1.0, program=program).run(world)


def _items(seed: int) -> Iterator[tuple[World, Reading, list[Plan]]]:
    """Each with four plans that leave different tables. The first is the reading's."""
    rng, number = Random(seed), 0
    while number < _ITEMS:
        template = _TEMPLATES[number % len(_TEMPLATES)]
        stock = "feeder" if template.startswith("place") else "table"
        world = World(_table(rng), Settings(stock=stock))
        slots = {name: rng.choice(values) for name, values in _SLOTS.items()}
        right = _reading(template, slots, world)
        changes = [
            (n, v) for n in dict.fromkeys(re.findall(r"{(\w+)}", template)) for v in _SLOTS[n]
        ]
        rng.shuffle(changes)
        results = (_reading(template, slots | dict([change]), world).result for change in changes)
        plans = {_look(p): p for p in (*results, right.result) if isinstance(p, Plan)}
        if isinstance(right.result, Plan) and len(plans) >= len(_LETTERS):
            others = [plan for plan in plans.values() if plan is not right.result]
            number += 1
            yield world, right, [right.result, *others[: len(_LETTERS) - 1]]


def _look(plan: Plan) -> frozenset[str]:
    return frozenset(_changes(plan))


def _pose(block: Block) -> str:
    x, y, z = (round(100 * n) for n in block.position or ())
    yaw = f" yaw {round(math.degrees(block.yaw or 0))}" * (block.shape == "cuboid")
    return f"({x},{y},{z}){yaw}"


def _changes(plan: Plan) -> Iterator[str]:
    for op in plan.operations:
        name = f"{op.block.id or 'new'} {op.block.color}"
        yield f"{name} {'to ' + _pose(op.after) if op.after else 'removed'}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--answers", type=Path, help="lines such as `17 C`, to score")
    arguments = parser.parse_args()
    given = (
        dict(re.findall(r"(\d+)\W+([A-D])", arguments.answers.read_text("utf-8")))
        if arguments.answers
        else None
    )
    rng, right = Random(arguments.seed), 0
    for number, (world, reading, plans) in enumerate(_items(arguments.seed), 1):
        shown, sentence = rng.sample(plans, len(plans)), read_back(reading, world).text
        letter = _LETTERS[shown.index(plans[0])]
        if given is None:
            objects = (f"{b.id} {b.noun} {_pose(b)}" for b in world.scene.blocks)
            print(f"## {number}\nTable: {'; '.join(objects)}\nRobot: {sentence}")
            for each, plan in zip(_LETTERS, shown, strict=True):
                print(f"{each}: {'; '.join(_changes(plan))}")
        elif given.get(str(number)) == letter:
            right += 1
        else:
            print(f"{number}: {letter}, not {given.get(str(number))}: {sentence}")
    if given is not None:
        print(f"{right} of {_ITEMS} are right")


if __name__ == "__main__":
    main()
