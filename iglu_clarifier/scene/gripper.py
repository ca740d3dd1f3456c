"""The room that a tool needs to take hold of an object from above, in metres."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass

from iglu_clarifier.scene.body import Body
from iglu_clarifier.scene.vocabulary import Thing

# What a camera may be off by. Objects that reach no further into the room leave it free.
_SLACK = 0.002
# The width of a fingertip, which is all that meets a round object or a container's wall.
_TIP = 0.02
# A footprint whose sides differ by less than this factor can be held across either.
_SQUARE = 1.1
_BEARINGS_OF_ROUND = 6
_BOX = Thing()


@dataclass(frozen=True)
class Gripper:
    # The thickness of a finger. It is 0 for suction, which needs room only overhead.
    finger: float
    cell_size: float

    def approaches(self, body: Body, others: Mapping[int, Body]) -> list[frozenset[int]]:
        """For each way to take hold of `body`, the keys of the `others` that are in the way."""
        # Fingers reach half way down, so a lower neighbour is no obstacle.
        middle = body.center[2] + _SLACK / 2
        high = {key: other for key, other in others.items() if other.top > middle}
        width, depth = (max(side - 2 * _SLACK, _SLACK) for side in body.size[:2])
        shaft = Body(body.center, (width, depth, body.size[2]), body.yaw, body.role)
        overhead = frozenset(
            key for key, other in high.items() if other.bottom > middle and shaft.overlaps(other)
        )
        if self.finger <= _SLACK or len(overhead) == len(high):
            return [overhead]
        return [
            overhead.union(key for key, other in high.items() if self._meets(body, turn, other))
            for turn in _bearings(body)
        ]

    def _meets(self, body: Body, turn: float, other: Body) -> bool:
        """Whether `other` is where a finger goes that closes at this angle to the body's x."""
        is_inside = other.role.holds and other.covers(*body.center[:2])
        span, face = body.size[:2] if abs(math.cos(turn)) > 0.5 else body.size[1::-1]
        width = min(face, _TIP if is_inside or body.role.round else self.cell_size)
        size = (self.finger - _SLACK, max(width - 2 * _SLACK, _SLACK), body.size[2])
        (x, y, z), yaw, reach = body.center, body.yaw + turn, (span + size[0]) / 2
        fingers = (
            Body((x + out * math.cos(yaw), y + out * math.sin(yaw), z), size, yaw, _BOX)
            for out in (reach, -reach)
        )
        return any(not other.encloses(f) if is_inside else f.overlaps(other) for f in fingers)


def _bearings(body: Body) -> list[float]:
    """The angles to its x axis at which fingers can close on it: across its shorter side."""
    width, depth = body.size[:2]
    if body.role.round and max(width, depth) < _SQUARE * min(width, depth):
        return [math.pi * n / _BEARINGS_OF_ROUND for n in range(_BEARINGS_OF_ROUND)]
    return [0.0] * (width < _SQUARE * depth) + [math.pi / 2] * (depth < _SQUARE * width)
