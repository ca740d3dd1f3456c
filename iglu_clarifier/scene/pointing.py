"""What a person points at while they speak."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from iglu_clarifier.scene.grid import Point


@dataclass(frozen=True)
class Pointing:
    """In metres, in the grid's frame."""

    # A point in or on the object that "this" and "this one" mean.
    thing: Point | None = None
    # A point in or on the place that "here" and "there" mean. Without one, that is `thing`.
    place: Point | None = None

    @classmethod
    def of(cls, message: Any) -> Pointing:
        """From a message whose `thing` and `place` each hold one point or none."""
        fields = (message.thing, message.place)
        return cls(*((at[0].x, at[0].y, at[0].z) if len(at) else None for at in fields))
