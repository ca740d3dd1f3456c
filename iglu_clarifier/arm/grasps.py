"""The ways to take hold of an object from above. Lengths are metres."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from iglu_clarifier.arm.fingers import Fingers
from iglu_clarifier.scene.body import Body
from iglu_clarifier.scene.transforms import Array, rigid, upright
from iglu_clarifier.scene.vocabulary import CUBE

# How far down the fingertips go, and how far each stays from the object on the way: best first.
_DEPTHS, _PLAY = (0.025, 0.014), (0.008, 0.003)
# The fingertips stay so far above what the object stands on.
_OFF_THE_GROUND = 0.003
_BEARINGS_OF_ROUND = 8
# Sides that differ by less are the same.
_ALIKE = 0.003
_DOWN = np.diag([1.0, -1.0, -1.0])


class Grasp(NamedTuple):
    # The tool's pose in the object's frame, while it holds.
    pose: Array
    # The object's width between the fingers, and their opening on the way. 0 for suction.
    width: float = 0.0
    opening: float = 0.0
    # In the object's frame, where the open tool comes down, if one of its jaws is fixed.
    aside: Array = np.zeros(3)


def grasp_groups(body: Body, shape: str, fingers: Fingers | None) -> Iterator[list[Grasp]]:
    """Groups of equally good ones, the firmest first. With no `fingers` the tool is a cup."""
    width, depth, height = body.size
    if fingers is None:
        if body.role.stackable:
            top = rigid(_DOWN, (0, 0, height / 2))
            yield [Grasp(upright((0, 0, 0), n * math.pi / 2) @ top) for n in range(4)]
        return
    count = _BEARINGS_OF_ROUND if body.role.round else 4
    spans = {math.tau * n / count: depth if n % 2 else width for n in range(count)}
    if shape == "prism":  # Its ridge runs along y, and only its two ends are upright.
        spans = {math.pi / 2: depth, -math.pi / 2: depth}
    # A ball or a cone slips out of fingers that end above its middle.
    tapers = body.role.round and not body.role.stackable
    depths = [0.75 * height] if tapers else sorted({min(d, height / 2) for d in _DEPTHS})[::-1]
    for reach, play in product(depths, _PLAY):
        if group := [
            _pinch(fingers, bearing, span, span + 2 * play, height, reach)
            for bearing, span in spans.items()
            if span + 2 * play <= fingers.widest
        ]:
            yield group


def _pinch(
    fingers: Fingers, bearing: float, span: float, opening: float, height: float, reach: float
) -> Grasp:
    axes = upright((0, 0, 0), bearing + fingers.axis * math.pi / 2)[:3, :3] @ _DOWN
    holding, open_, shut = (fingers.between(width) for width in (span, opening, 0.0))
    # Some fingers grow longer as they close, and they close fully if they miss.
    lowest = _OFF_THE_GROUND + max(0.0, max(shut[2], open_[2]) - holding[2]) - height / 2
    position = np.array([0, 0, max(height / 2 - reach, lowest)]) - axes @ holding
    return Grasp(rigid(axes, position), span, opening, axes @ ((holding - open_) * (1, 1, 0)))


def like_yaws(body: Body, shape: str) -> Sequence[float]:
    """The turns after which it looks the same."""
    is_square = shape in (CUBE, "cuboid") and abs(body.size[0] - body.size[1]) < _ALIKE
    count = 4 if is_square or body.role.round else 2
    return [math.tau * n / count for n in range(count)]
