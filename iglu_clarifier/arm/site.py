"""What stands around the table: fixed boxes, the supply of new blocks, and the bin."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress

from iglu_clarifier.arm.collisions import Obstacle
from iglu_clarifier.errors import InputError, printable, quoted
from iglu_clarifier.scene.body import Body
from iglu_clarifier.scene.frame import GridFrame, Point
from iglu_clarifier.scene.vocabulary import Thing
from iglu_clarifier.settings import Arm


class Site:
    """Its places are along the grid's axes. Raises InputError for a setting that is not sound."""

    def __init__(self, arm: Arm, frame: GridFrame) -> None:
        def point(numbers: list[float]) -> Point:
            return frame.from_world((numbers[0], numbers[1], numbers[2]))

        self._boxes = []
        for name, numbers in _entries("boxes", arm.boxes, "NAME=X Y Z WIDTH DEPTH HEIGHT"):
            if min(numbers[3:]) <= 0:
                raise InputError(f"each side of the box {quoted(name)} must be above 0")
            body = Body(point(numbers), (numbers[3], numbers[4], numbers[5]), -frame.yaw, Thing())
            self._boxes.append(Obstacle(f"the {printable(name)}", body))
        supply = _entries("supply", arm.supply, "COLOUR=X Y Z")
        self.supply = {color.lower(): point(numbers) for color, numbers in supply}
        self.supply_yaw, side = -frame.yaw, frame.cell_size
        for x, y, z in self.supply.values():
            cube = Body((x, y, z + side / 2), (side, side, side), self.supply_yaw, Thing())
            self._boxes.append(Obstacle("the supply", cube))
        self.bin = next(
            (point(numbers) for _, numbers in _entries("bin", [arm.bin], "X Y Z")), None
        )

    def obstacles(self, but: Point | None = None) -> list[Obstacle]:
        """`but` is the centre of a cube that is being fetched."""
        return [box for box in self._boxes if box.body.center != but]


def _entries(setting: str, texts: Iterable[str], form: str) -> Iterator[tuple[str, list[float]]]:
    for text in filter(str.strip, texts):
        (name, _, rest), numbers = text.rpartition("="), []
        with suppress(ValueError):
            numbers = [float(part) for part in rest.replace(", ", " ").split()]
        is_whole = len(numbers) == len(form.split()) and bool(name.strip()) == ("=" in form)
        if not (is_whole and math.isfinite(sum(numbers))):
            raise InputError(f"{setting} has {quoted(text)}; write it as '{form}', in metres")
        yield name.strip(), numbers
