"""What to call some objects, and how to say where they are."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from iglu_clarifier.dialogue.describing.directions import Directions
from iglu_clarifier.english import counted, in_words, listed
from iglu_clarifier.scene.geometry import DOWN, UP, Spot, add, dot, sign
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.space import Space

_MOST_KINDS_NAMED = 4
# In cells: how far off an object still says where another is, and what counts as right beside it.
_LANDMARK, _BESIDE = 4.5, 1.7


def tally(blocks: Iterable[Block]) -> str:
    """Such as "two red blocks and one blue prism"."""
    kinds = Counter(block.noun for block in blocks)
    if len(kinds) > _MOST_KINDS_NAMED:
        return counted(kinds.total(), "block")
    return listed([counted(number, noun) for noun, number in kinds.items()], "and")


@dataclass(frozen=True)
class Namer:
    """Speaks of the objects in `space`."""

    space: Space
    directions: Directions
    # Those that are not there yet when the words are heard, so that nothing is told from them.
    to_come: Collection[Spot] = ()
    # The object that the sentence has just spoken of.
    just_named: Spot | None = None

    def form(self, spots: Sequence[Spot]) -> str:
        """Such as "tower", "row" or "three by two wall"; "structure" if it has no name."""
        space = self.space
        if len(space.runs(spots, UP)) == 1:
            return "tower"
        if any(len(space.runs(spots, way)) == 1 for way in ((1, 0, 0), (0, 1, 0))):
            return "row"
        sides = [round(max(values) - min(values)) + 1 for values in zip(*spots, strict=True)]
        if math.prod(sides) != len(spots) or not space.snaps:
            return "structure"
        name = "layer" if sides[2] == 1 else "wall" if 1 in sides else "box"
        return f"{' by '.join(in_words(side) for side in sides if side > 1)} {name}"

    def whole(self, spots: Sequence[Spot]) -> str:
        """Such as "red block", "red tower" or "red and blue row"."""
        blocks = [self.space.items[spot] for spot in spots]
        if len(blocks) == 1:
            return blocks[0].noun
        colors = list(dict.fromkeys(block.color for block in blocks))
        shown = listed(colors, "and") if len(colors) <= _MOST_KINDS_NAMED else "mixed"
        return f"{shown} {self.form(spots)}"

    def singled_out(self, spot: Spot) -> str:
        """Such as "the red block" or "the top red block"."""
        if spot == self.just_named:
            return "that one"
        items = self.space.items
        noun = items[spot].noun
        rivals = [
            other
            for other, item in items.items()
            if other != spot and other not in self.to_come and item.noun == noun
        ]
        if not rivals:
            return f"the {noun}"
        leads = {
            way: dot(spot, way) - max(dot(r, way) for r in rivals) for way in self.directions.sides
        }
        if leads[way := max(leads, key=leads.__getitem__)] > self.space.tolerance:
            extreme = self.directions.sides[way].extreme
            return f"the {extreme}{'most' * (extreme in ('left', 'right'))} {noun}"
        return f"the {noun} {self.region(spot)}"

    def place(self, spots: Sequence[Spot], apart: Collection[Spot] = ()) -> str:
        """Where the first of `spots` is, told by something that is none of them nor `apart`."""
        space, spot, own = self.space, spots[0], {*spots, *apart, *self.to_come}
        for way, word in ((DOWN, "on"), (UP, "under")):
            if touching := sorted((space.neighbours([spot], [way]) & space.items.keys()) - own):
                inside = way == DOWN and space.role(space.items[touching[0]]).holds
                return f"{'inside' if inside else word} {self.singled_out(touching[0])}"
        named = self._named_spot(spot)
        beside = self._by_landmark(spot, own, _BESIDE if named else _LANDMARK)
        return beside or self.region(spot)

    def region(self, spot: Spot) -> str:
        """Where it is on the table, whatever else is there."""
        height = f", on level {in_words(round(spot[2]) + 1)}" if spot[2] else ""
        if named := self._named_spot(spot):
            return named + height
        low, high = self.space.grid.low, self.space.grid.high
        thirds = [(high[axis] - low[axis]) / 6 for axis in (0, 1)]
        x, y = (spot[axis] if abs(spot[axis]) > thirds[axis] else 0 for axis in (0, 1))
        quarter = self.directions.quarter(sign((x, y, 0)))
        rough = (
            f"{'in' if self.directions.by_compass else 'toward'} the {quarter}"
            if quarter
            else "near the centre"
        )
        column, row = round(spot[0]) - low[0], round(spot[1]) - low[1]
        if not self.directions.has_cells or column >= len(ascii_uppercase):
            return rough + height
        return f"{rough} at {ascii_uppercase[column]}{row + 1}{height}"

    def _named_spot(self, spot: Spot) -> str:
        low, high, near = self.space.grid.low, self.space.grid.high, 2 * self.space.tolerance
        if math.hypot(*spot[:2]) <= near:
            return "in the centre"
        x, y = ((spot[a] >= high[a] - near) - (spot[a] <= low[a] + near) for a in (0, 1))
        return f"in the {self.directions.quarter((x, y, 0))} corner" if x and y else ""

    def _by_landmark(self, spot: Spot, own: Collection[Spot], reach: float) -> str:
        space = self.space
        others = [s for s in space.items if s not in own and math.dist(s, spot) <= reach]

        def ways(other: Spot) -> list[tuple[float, str]]:
            parts = self.directions.parts(add(spot, other, -1))
            return [(cells, words.side) for cells, words in parts if cells > space.tolerance]

        for other in sorted(others, key=lambda other: (math.dist(other, spot), other)):
            if len(found := ways(other)) == 1:
                cells, side = found[0]
                gap = "just" if cells <= _BESIDE else space.length_text(round(cells))
                return f"{gap} {side} {self.singled_out(other)}"
        for other in sorted(others, key=lambda other: (math.dist(other, spot), other))[:1]:
            if not self.directions.has_cells and (sides := [side for _, side in ways(other)]):
                return f"{listed(sides, 'and')} {self.singled_out(other)}"
        return ""
