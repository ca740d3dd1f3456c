"""The words for directions: the compass, or the speaker's left and right."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from iglu_clarifier.language import syntax as s
from iglu_clarifier.language.utterance import words_of
from iglu_clarifier.planning.ranks import EXTREMES
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.geometry import COMPASS, Spot, vector


class Words(NamedTuple):
    # As in a program.
    direction: str
    # "Move it ...", "... the red block", "the ... one", "the second from the ...".
    way: str
    side: str
    extreme: str
    end: str

    @property
    def rank(self) -> str:
        return next(rank for rank, way in EXTREMES.items() if way == self.direction)


_COMPASS = [Words(name, name, f"{name} of", f"{name}ern", name) for name in COMPASS]
_SEEN = [
    Words("back", "away from you", "behind", "farthest", "back"),
    Words("right", "to the right", "to the right of", "right", "right"),
    Words("front", "toward you", "in front of", "nearest", "front"),
    Words("left", "to the left", "to the left of", "left", "left"),
]
_VERTICAL = [
    Words("up", "up", "above", "top", "top"),
    Words("down", "down", "below", "bottom", "bottom"),
]
SPEAKERS_WORDS = {
    "forward",
    "backward",
    *(w for each in _SEEN for w in (each.direction, each.rank)),
}


@dataclass(frozen=True)
class Directions:
    # Where the speaker looks.
    facing: Spot
    by_compass: bool
    # Whether people can see the cells, and so make use of their names.
    has_cells: bool = True
    # Whether they are the robot's, where that faces the speaker.
    are_robots: bool = False

    @classmethod
    def of(cls, world: World, program: object = None, facing: Spot | None = None) -> Directions:
        """The speaker's own where they used it, and on a real table."""
        turned = facing is None and any(isinstance(node, s.Face) for node in s.walk(program))
        seen = not turned and not SPEAKERS_WORDS.isdisjoint(str(program).split())
        are_robots, is_table = (
            world.has_two_lefts and facing == world.robot_facing,
            world.space.is_table,
        )
        return cls(facing or world.facing, not (seen or is_table), not is_table, are_robots)

    def viewpoint_of(self, text: str, world: World) -> str:
        """What `text` begins with to say whose left it means, if that could be either's."""
        sides = {"left", "right", "leftmost", "rightmost", "nearest", "farthest"}
        if not world.has_two_lefts or sides.isdisjoint(words_of(text)):
            return ""
        return f"This is as {'I' if self.are_robots else 'you'} see it. "

    @property
    def middle(self) -> str:
        return "centre" if self.has_cells else "middle"

    @property
    def sides(self) -> dict[Spot, Words]:
        """The four ways along the ground, and then up and down."""
        level = _COMPASS if self.by_compass else _SEEN
        if self.are_robots:
            level = [words._replace(way=words.way.replace("you", "me")) for words in level]
        return {vector(words.direction, self.facing): words for words in (*level, *_VERTICAL)}

    def parts(self, way: Spot) -> list[tuple[float, Words]]:
        """How far it goes in each direction, near and far before left and right."""
        along = (
            (sum(a * b for a, b in zip(way, axis, strict=True)), words)
            for axis, words in self.sides.items()
        )
        order = ("north", "south", "back", "front")
        return sorted(
            ((n, w) for n, w in along if n > 0), key=lambda part: part[1].direction not in order
        )

    def quarter(self, way: Spot) -> str:
        """Such as "north", "north-east" or "back left"."""
        return ("-" if self.by_compass else " ").join(words.end for _, words in self.parts(way))

    def toward(self, way: Spot) -> str:
        """Such as "east", "north-east" or "away from you and to the left"."""
        return ("-" if self.by_compass else " and ").join(words.way for _, words in self.parts(way))
