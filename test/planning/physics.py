"""Runs a plan edit by edit, and judges it by geometry that the planner has no part in."""

import math
from itertools import combinations

from shapely import affinity, box

MM = 0.001
# Thinner and narrower than the planner's own finger, so that rounding decides nothing.
FINGER = (12 * MM, 15 * MM)


def footprint(block, grown=0.0):
    (x, y, _), (width, depth, _) = block.position, block.size
    square = box(x - width / 2, y - depth / 2, x + width / 2, y + depth / 2)
    return affinity.rotate(square, block.yaw or 0, use_radians=True).buffer(grown, join_style=2)


def bottom(block):
    return block.position[2] - block.size[2] / 2


def top(block):
    return block.position[2] + block.size[2] / 2


def run_safely(scene, edits, gripper="fingers"):
    """The scene afterwards. Asserts that each step has room, and leaves nothing floating."""
    for number, edit in enumerate(edits):
        if edit.op == "place" and edit.id is not None:
            assert (edits[number - 1].op, edits[number - 1].id) == ("remove", edit.id)
        after = scene.apply(edits[number : number + 1])
        if scene.in_metres:
            _assert_room(edit, _blocks(after if edit.op == "remove" else scene), gripper)
            _assert_sound(after)
        else:
            cells = {block.cell for block in after.blocks}
            assert all(z == 0 or (x, y, z - 1) in cells for x, y, z in cells), edit
        scene = after
    return scene


def _blocks(scene):
    side = (scene.cell_size,) * 3
    return [b if b.size else _sized(b, side) for b in scene.blocks if b.shape != "bowl"]


def _sized(block, size):
    return type(block).at(block.position, block.color, yaw=block.yaw, size=size)


def _assert_room(edit, others, gripper):
    above = [footprint(other) for other in others if bottom(other) > edit.position[2]]
    assert not any(each.intersects(footprint(edit, -3 * MM)) for each in above), edit
    high = [footprint(other) for other in others if top(other) > edit.position[2] + 2 * MM]
    (x, y, _), (thick, wide) = edit.position, FINGER
    pairs = [
        box(-edit.size[0] / 2 - thick, -wide / 2, edit.size[0] / 2 + thick, wide / 2),
        box(-wide / 2, -edit.size[1] / 2 - thick, wide / 2, edit.size[1] / 2 + thick),
    ]
    pairs = (affinity.rotate(p, edit.yaw or 0, (0, 0), use_radians=True) for p in pairs)
    free = [not any(affinity.translate(p, x, y).intersects(each) for each in high) for p in pairs]
    assert gripper == "suction" or any(free), edit


def _assert_sound(scene):
    blocks, bowls = _blocks(scene), [b.position[:2] for b in scene.blocks if b.shape == "bowl"]
    for one, other in combinations(blocks, 2):
        if min(top(one), top(other)) - max(bottom(one), bottom(other)) > MM:
            assert footprint(one).intersection(footprint(other)).area < 1e-5, (one, other)
    for block in blocks:
        in_bowl = any(math.dist(block.position[:2], bowl) < 0.075 for bowl in bowls)
        held = (
            abs(bottom(block) - top(under)) < 5 * MM
            and footprint(under).intersects(footprint(block))
            for under in blocks
        )
        assert bottom(block) > -MM, block
        assert bottom(block) < (6 * MM if in_bowl else MM) or any(held), block
