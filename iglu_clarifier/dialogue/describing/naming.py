"""What to call objects, so that a listener can tell which are meant."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_uppercase

from iglu_clarifier.dialogue.describing.directions import Directions
from iglu_clarifier.english import counted, in_words, listed, ordinal, with_article
from iglu_clarifier.scene.geometry import DOWN, UP, Spot, centroid, dot, is_straight, sign
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.space import Space

_MOST_KINDS_NAMED = 4
# One is "large" or "small" if its volume differs by this factor from that of every other.
_OTHER_SIZE = 1.5
_MOST_COUNTED_OFF = 6


def tally(blocks: Iterable[Block]) -> str:
    """Such as "two red blocks and one blue prism"."""
    kinds = Counter(block.noun for block in blocks)
    if len(kinds) > _MOST_KINDS_NAMED:
        return counted(kinds.total(), "block")
    return listed([counted(number, noun) for noun, number in kinds.items()], "and")


def some(blocks: Sequence[Block]) -> str:
    """As `tally`, but one alone is "a red block"."""
    return with_article(blocks[0].noun) if len(blocks) == 1 else tally(blocks)


@dataclass(frozen=True)
class Namer:
    """Speaks of the objects in `space`."""

    space: Space
    directions: Directions
    # Those that are not there yet when the words are heard, so that nothing is told from them.
    to_come: Collection[Spot] = ()
    # The kinds that the sentence has just taken one of from its place.
    taken: Collection[str] = ()

    def form(self, spots: Sequence[Spot]) -> str:
        """ "Tower", "row", "wall", "layer" or "box"; "structure" if it has no name."""
        space, levels = self.space, {spot[2] for spot in spots}
        if len(space.runs(spots, UP)) == 1:
            return "tower"
        is_in_line = is_straight(spots, space.tolerance + 0.01)
        if len(levels) == 1 and is_in_line:
            return "row"
        if math.prod(self.sides(spots)) != len(spots):
            return "structure"
        return "layer" if len(levels) == 1 else "wall" if is_in_line else "box"

    def sides(self, spots: Sequence[Spot]) -> tuple[int, int, int]:
        """How many blocks it is wide and deep, as the speaker sees it, and how many high."""
        facing, counts = self.directions.facing, []
        for way in ((facing[1], -facing[0], 0), facing):
            values = sorted(dot(spot, way) for spot in spots)
            counts.append(1 + sum(b - a > 0.4 for a, b in pairwise(values)))
        return counts[0], counts[1], len({spot[2] for spot in spots})

    def whole(self, spots: Sequence[Spot]) -> str:
        """Such as "red block", "red tower" or "red and blue row"."""
        blocks = [self.space.items[spot] for spot in spots]
        if len(blocks) == 1:
            return blocks[0].noun
        colors = list(dict.fromkeys(block.color for block in blocks))
        shown = listed(colors, "and") if len(colors) <= _MOST_KINDS_NAMED else "mixed"
        return f"{shown} {self.form(spots)}"

    def singled_out(self, spot: Spot) -> str:
        """Such as "the red block", "the top red block" or "the second red block from the left"."""
        space, noun = self.space, self.space.items[spot].noun
        if not (rivals := self._rivals([spot])):
            return f"the {'other ' * (noun in self.taken)}{noun}"
        kind, noun = noun, f"{'remaining ' * (noun in self.taken)}{noun}"
        sizes = [space.bulk(spot) / space.bulk(rival) for rival in rivals]
        if min(sizes) > _OTHER_SIZE or max(sizes) < 1 / _OTHER_SIZE:
            return f"the {'large' if sizes[0] > 1 else 'small'} {noun}"
        if extreme := self._extreme([spot], rivals):
            return f"the {extreme} {noun}"
        under = self._kinds_under(spot)
        if (
            len(under) == 1
            and under != {kind}
            and all(under != self._kinds_under(r) for r in rivals)
        ):
            holds = space.role(space.items[self.supports([spot])[0]]).holds
            return f"the {noun} {'in' if holds else 'on'} the {under.pop()}"
        if not self.directions.has_cells or len(rivals) < _MOST_COUNTED_OFF:
            for way, words in self.directions.sides.items():
                leads = [dot(rival, way) - dot(spot, way) for rival in rivals]
                ahead = sum(lead > 0 for lead in leads)
                if min(map(abs, leads)) > space.tolerance and ahead <= len(rivals) / 2:
                    return f"the {ordinal(ahead + 1)} {noun} from the {words.end}"
        return f"the {noun} {self.exactly(spot)}"

    def these(self, spots: Sequence[Spot]) -> str:
        """Such as "the red tower", "the three red blocks" or "the left two red blocks"."""
        space = self.space
        if len(spots) == 1:
            return self.singled_out(spots[0])
        if self.is_whole(spots):
            return f"the {self.whole(spots)}{self._which_structure(spots)}"
        by_kind: dict[str, list[Spot]] = {}
        for spot in spots:
            by_kind.setdefault(space.items[spot].noun, []).append(spot)
        if len(by_kind) >= _MOST_KINDS_NAMED:
            is_all = len(spots) == sum(space.role(item).block for item in space.items.values())
            return f"{'all ' * is_all}{counted(len(spots), 'block')}"
        return listed([self.of_one_kind(own) for own in by_kind.values()], "and")

    def is_whole(self, spots: Sequence[Spot]) -> bool:
        """Whether they hang together, with nothing more of their kinds, and have a name."""
        space, kinds = self.space, {self.space.items[spot].noun for spot in spots}
        near = space.neighbours(spots, [UP, DOWN]).difference(spots, self.to_come)
        more = any(spot in space.items and space.items[spot].noun in kinds for spot in near)
        if more or len(space.groups(spots)) > 1 or self.form(spots) == "structure":
            return False
        own = [
            spot
            for spot, item in space.items.items()
            if item.noun in kinds and spot not in self.to_come
        ]
        return self.form(spots) == "tower" or tuple(sorted(spots)) in space.groups(own)

    def supports(self, spots: Sequence[Spot]) -> list[Spot]:
        """What they stand on or in, other than each other."""
        return sorted((self.space.neighbours(spots, [DOWN]) & self.space.items.keys()) - {*spots})

    def exactly(self, spot: Spot, roughly: bool = False) -> str:
        """A place that fits no other: its cell, or its distance from the middle."""
        space, low = self.space, self.space.grid.low
        column, row = round(spot[0]) - low[0], round(spot[1]) - low[1]
        if self.directions.has_cells and 0 <= column < len(ascii_uppercase):
            return f"at {ascii_uppercase[column]}{row + 1}{self.level(spot)}"
        parts = self.directions.parts((spot[0], spot[1], 0))
        ways = [
            f"{space.length_text(cells, roughly)} {words.side}"
            for cells, words in parts
            if cells > (0.2 if roughly else 0.02)
        ]
        return f"{' and '.join(ways) or 'in'} the middle{self.level(spot)}"

    def level(self, spot: Spot) -> str:
        """Counted from one on the ground. A bowl or a plate is no level."""
        space, foot = self.space, spot
        while foot in space.items and (below := self.supports([foot])):
            foot = below[0]
        level = round(spot[2]) + (
            foot not in space.items or foot == spot or space.role(space.items[foot]).block
        )
        return f", on level {in_words(level)}" if level > 1 else ""

    def region(self, spot: Spot) -> str:
        """Roughly where it is on the table, whatever else is there."""
        low, high = self.space.grid.low, self.space.grid.high
        thirds = [(high[axis] - low[axis]) / 6 for axis in (0, 1)]
        x, y = (spot[axis] if abs(spot[axis]) > thirds[axis] else 0 for axis in (0, 1))
        if not (quarter := self.directions.quarter(sign((x, y, 0)))):
            return f"near the {self.directions.middle}"
        if self.directions.by_compass:
            return f"in the {quarter}"
        return f"{'on' if quarter in ('left', 'right') else 'at'} the {quarter}"

    def _rivals(self, spots: Sequence[Spot]) -> list[Spot]:
        noun, own = self.space.items[spots[0]].noun, {*spots, *self.to_come}
        return [s for s, item in self.space.items.items() if item.noun == noun and s not in own]

    def _kinds_under(self, spot: Spot) -> set[str]:
        return {self.space.items[below].noun for below in self.supports([spot])}

    def _extreme(self, spots: Sequence[Spot], rivals: Sequence[Spot]) -> str:
        """Such as "leftmost", if they are all further that way than any rival."""
        leads = {
            way: min(dot(spot, way) for spot in spots) - max(dot(rival, way) for rival in rivals)
            for way in self.directions.sides
        }
        if leads[way := max(leads, key=leads.__getitem__)] <= self.space.tolerance:
            return ""
        extreme = self.directions.sides[way].extreme
        return f"{extreme}{'most' * (extreme in ('left', 'right'))}"

    def of_one_kind(self, spots: Sequence[Spot]) -> str:
        noun = self.space.items[spots[0]].noun
        if len(spots) == 1:
            return self.singled_out(spots[0])
        if not (rivals := self._rivals(spots)):
            return f"both {noun}s" if len(spots) == 2 else f"the {counted(len(spots), noun)}"
        if extreme := self._extreme(spots, rivals):
            return f"the {counted(len(spots), f'{extreme} {noun}')}"
        if len(rivals) == 1:
            return f"every {noun} but {self.singled_out(rivals[0]).replace(noun, 'one', 1)}"
        if len(spots) == 2:
            first, second = map(self.singled_out, spots)
            return f"{first} and {second}"
        return f"{in_words(len(spots))} of the {noun}s"

    def _which_structure(self, spots: Sequence[Spot]) -> str:
        """Where it stands, if there are other blocks that could make such a one."""
        kinds = {self.space.items[spot].noun for spot in spots}
        own = {*spots, *self.to_come}
        others = [s for s, item in self.space.items.items() if item.noun in kinds and s not in own]
        rivals = [
            g for g in self.space.groups(others) if len(g) > 1 and self.form(g) == self.form(spots)
        ]
        if not rivals:
            return ""
        foot = min(spots, key=lambda spot: (spot[2], spot))
        region = self.region(centroid(spots))
        is_alone = all(self.region(centroid(rival)) != region for rival in rivals)
        return f" {region if is_alone else self.exactly(foot)}"
