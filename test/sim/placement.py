"""Whether pieces lie as a person asked. The rules are the judge's own, and use no planner."""

import math

from iglu_clarifier.scene.vocabulary import WALL, built_in
from iglu_clarifier.sim import layout
from iglu_clarifier.sim.piece import Piece

# In metres. What was not to move may be off by the first, and a stack by the second.
UNMOVED, STACKED = 0.001, 0.003
_TURNED, _TILTED = math.radians(2), math.radians(2)
_SIDE = layout.BLOCK_HEIGHT
_WAYS = {"left": (-1, 0), "right": (1, 0), "front": (0, -1), "behind": (0, 1)}


def pieces(layouts):
    """By name, from such as {"red": "-100 50 30", "white bowl": "0 0 0", "red 2": "0 0 45 5"}.

    The numbers are x and y in millimetres, the yaw in degrees, and the height of the underside.
    """
    found = {}
    for name, numbers in layouts.items():
        x, y, yaw, bottom = [*map(float, numbers.split()), 0][:4]
        piece = Piece.labelled(name, name.rstrip(" 0123456789"), (0, 0, 0), math.radians(yaw))
        center = (x / 1000, y / 1000, bottom / 1000 + piece.size[2] / 2)
        found[name] = piece._replace(position=center)
    return found


def faults(wanted, start, before, after):
    """What is wrong with `after`. Each table maps names to pieces, and lacks those that are off it.

    `wanted` says where some are to be: on X, in X, beside X, left X, right X, front X, behind X,
    at X (where X was at the `start`), touching X, across X and Y, turned DEGREES, aside or off.
    All others lie as they did `before`.
    """
    found = [f"{name} is new" for name in after.keys() - start.keys()]
    for name in start:
        relation, _, other = wanted.get(name, "unmoved").partition(" ")
        piece = after.get(name)
        if relation == "off" or (relation == "unmoved" and name not in before):
            right = piece is None
        elif piece is None:
            right = False
        elif relation == "unmoved":
            right = _is_at(piece, before[name].position, UNMOVED, before[name].yaw)
        elif relation == "turned":
            was = before[name]
            right = _is_at(piece, was.position, STACKED, was.yaw + math.radians(float(other)))
        elif relation == "across":
            right = _bridges(piece, *(after[each] for each in other.split(" and ")))
        else:
            anchor = (start if relation == "at" else after).get(other)
            right = (anchor or relation == "aside") and _holds(relation, piece, anchor)
        if not right:
            found.append(f"{name} is not {relation} {other}: {piece}")
    return found


def _holds(relation, piece, anchor):
    on_table = _is_upright(piece) and abs(piece.position[2] - _SIDE / 2) < UNMOVED
    if relation == "aside":
        return on_table
    x, y, z = anchor.position
    east, north = piece.position[0] - x, piece.position[1] - y
    apart = math.hypot(east, north)
    if relation == "on":
        square = abs(anchor.least_turn(piece.yaw - anchor.yaw)) < _TURNED
        return square and _is_at(piece, (x, y, z + _SIDE), STACKED)
    if relation == "touching":
        bearing = anchor.least_turn(math.atan2(north, east) - anchor.yaw)
        square = abs(anchor.least_turn(piece.yaw - anchor.yaw)) < _TURNED
        return on_table and square and max(abs(apart - _SIDE), abs(bearing) * apart) < STACKED
    if relation == "at":
        return _is_at(piece, anchor.position, STACKED)
    if relation == "in":
        on_floor = _is_upright(piece) and abs(piece.position[2] - z - WALL) < UNMOVED
        return on_floor and apart < _radius(anchor) - _SIDE / 2
    # No further than would leave room for another block between the two.
    near = on_table and _radius(anchor) + _SIDE / 2 < apart < _radius(anchor) + 2 * _SIDE
    if relation == "beside":
        return near
    way = _WAYS[relation]
    return near and east * way[0] + north * way[1] > apart * math.cos(math.pi / 4)


def _bridges(piece, one, other):
    (x, y, z), (east, north, _) = one.position, other.position
    middle = ((x + east) / 2, (y + north) / 2, z + (_SIDE + piece.size[2]) / 2)
    return _is_at(piece, middle, STACKED, math.atan2(north - y, east - x))


def _is_at(piece, center, distance, yaw=None):
    turned = 0 if yaw is None else abs(piece.least_turn(piece.yaw - yaw))
    return _is_upright(piece) and math.dist(piece.position, center) < distance and turned < _TURNED


def _is_upright(piece):
    return math.hypot(*piece.orientation[:2]) < math.sin(_TILTED / 2)


def _radius(piece):
    return (built_in().things[piece.shape].size or (_SIDE,))[0] / 2
