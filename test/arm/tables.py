"""Small tables for the arms, in each one's own block size."""

from benchmarks.arms.bench import preset
from benchmarks.arms.tasks import task_for
from iglu_clarifier import Block


def cube(color, x, y, level=0, make="fr3", yaw=0.0, sides=(1, 1, 1), **details):
    """The place and the sides are in cells."""
    side = preset(make)[0].cell_size
    center, size = (x * side, y * side, (level + sides[2] / 2) * side), [s * side for s in sides]
    return Block.at(center, color, id=color, yaw=yaw, size=size, **details)


def red_on_blue(make="fr3"):
    blocks = [cube("red", -3, 0, make=make, yaw=0.4), cube("blue", 3, 0, make=make, yaw=-0.2)]
    return task_for(make, blocks, "move the red to above the blue")


def carry_out(bench, task):
    return len(list(bench.robot.carry_out(task, lambda _: None)))


def where(judge, color):
    return next(item.pose[:3, 3] for item in judge.items if item.block.color == color)
