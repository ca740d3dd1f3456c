"""Tables in metres, with places in centimetres, and what their plans leave."""

import math

from dialogue.talking import Talk

from iglu_clarifier import Block, Scene
from planning.physics import footprint, run_safely

SIDE = 0.04


def cube(color, x, y, level=0, yaw=0.0, size=(SIDE,) * 3, **details):
    position = (x / 100, y / 100, SIDE * level + size[2] / 2)
    return Block.at(position, color, id=f"{color} {x} {y} {level}", yaw=yaw, size=size, **details)


def plank(x, y, yaw=0.0, length=0.14):
    return cube("wood", x, y, yaw=yaw, size=(length, SIDE, SIDE / 2), shape="cuboid")


def bowl(color, x, y, width=0.15):
    return cube(color, x, y, size=(width, width, 0.05), shape="bowl")


def table(*blocks):
    return Scene(blocks, (15, 15, 9), SIDE)


def loose(*colors):
    """Turned cubes along the back and the front, which leave the middle free."""
    places = [(x, y) for y in (24, -24) for x in range(-24, 25, 8)]
    return [cube(color, *places[n], yaw=0.3 * n) for n, color in enumerate(colors)]


class Bench(Talk):
    """Each plan is checked step by step as it is carried out."""

    def __init__(self, *blocks, stock="table", **settings):
        super().__init__(table(*blocks), stock=stock, **settings)

    def say(self, text, *readings, **details):
        before, verdict = self.scene, super().say(text, *readings, **details)
        run_safely(before, verdict.plan or (), self.options.settings.gripper)
        return verdict

    def of(self, color):
        """From the ground up, and then from the left."""
        own = (block for block in self.scene.blocks if color in (block.color, None))
        return sorted(own, key=lambda b: (round(b.position[2], 3), b.position[0], b.position[1]))

    def near_the_middle(self):
        return [block for block in self.of(None) if abs(block.position[1]) < 0.18]


def gap(one, other):
    """In millimetres."""
    return 1000 * footprint(one).distance(footprint(other))


def are_parallel(one, other):
    return abs(math.remainder((one.yaw or 0) - (other.yaw or 0), math.pi / 2)) < 0.01


def touch(one, other):
    return gap(one, other) <= 2 and are_parallel(one, other)


def colors(blocks):
    return [block.color for block in blocks]
