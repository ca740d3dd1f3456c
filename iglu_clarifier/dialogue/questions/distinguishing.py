"""Tells the candidates of a question apart, by what a person sees first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from iglu_clarifier.dialogue import holes
from iglu_clarifier.dialogue.describing.directions import Directions
from iglu_clarifier.dialogue.describing.naming import Namer
from iglu_clarifier.dialogue.describing.places import region_of
from iglu_clarifier.dialogue.questions.question import Choice
from iglu_clarifier.english import in_words
from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Gap
from iglu_clarifier.planning.ranks import ORDINALS, rank_order, spread, tiers
from iglu_clarifier.scene.geometry import DOWN, SIDES, Spot, Unit, reverse
from iglu_clarifier.scene.space import Space
from iglu_clarifier.scene.vocabulary import CUBE

_MOST_OFFERED = 12
_ORDINAL_OF = {0: None, **{skipped: word for word, skipped in ORDINALS.items()}}


class _Mark(NamedTuple):
    """What is true of one candidate alone."""

    unit: int
    text: str
    words: s.Select


def candidate_choices(gap: Gap, space: Space, directions: Directions) -> list[Choice]:
    """One kind of mark for all if there is one, as in "the left or the right one"."""
    if gap.wanted > 1:
        return list(_several(gap, space, directions))
    count, best = len(gap.units), dict[int, _Mark]()
    kinds = list(_marks(gap, space, directions))
    whole = next((marks for marks in kinds if len(marks) == count <= 3), None)
    marks = whole or [mark for marks in kinds for mark in marks]
    for mark in sorted(marks, key=lambda mark: not whole and _is_ordinal(mark)):
        best.setdefault(mark.unit, mark)
    return [_choice(gap, m.text, m.words, [m.unit]) for m in list(best.values())[:_MOST_OFFERED]]


def _is_ordinal(mark: _Mark) -> bool:
    return any(quality.modifier for quality in mark.words.qualities)


def _choice(gap: Gap, text: str, words: s.Select, units: list[int]) -> Choice:
    keys = tuple(gap.keys[unit] for unit in units)
    if all(len(gap.keys[unit]) == len(gap.units[unit]) for unit in units):
        words = replace(words, bound=keys)
    return Choice(text, holes.Objects(words), tuple(b for unit in units for b in gap.objects[unit]))


def _marks(gap: Gap, space: Space, directions: Directions) -> Iterator[list[_Mark]]:
    objects = gap.objects
    colors = [{block.color for block in blocks} for blocks in objects]
    with_color = Counter(color for own in colors for color in own)
    yield [
        _Mark(n, f"the {color} one", s.Select("the", colors=(color.replace(" ", "_"),)))
        for n, own in enumerate(colors)
        for color in own
        if len(own) == 1 and with_color[color] == 1
    ]
    shapes = [blocks[0].shape if len(blocks) == 1 else "" for blocks in objects]
    with_shape = Counter(shapes)
    yield [
        _Mark(n, f"the {shape}", s.Select("the", noun=shape.replace(" ", "_")))
        for n, shape in enumerate(shapes)
        if shape and with_shape[shape] == 1 and set(with_shape) - {CUBE, ""}
    ]
    seen = not gap.after_edits and all(spot in space.items for unit in gap.units for spot in unit)
    if seen and any(len(unit) > 1 for unit in gap.units):
        upright = all(len({spot[:2] for spot in unit}) == 1 for unit in gap.units)
        ends = ("tallest", "shortest") if upright else ("largest", "smallest")
        yield _ends(gap, space, *((rank, rank) for rank in ends))
    elif seen:
        yield _ends(gap, space, ("largest", "largest"), ("smallest", "smallest"))
    sides = directions.sides
    ways = [
        way for way in sides if sides[way].direction in ("left", "front", "east", "north", "up")
    ]
    for way in sorted(ways, key=lambda way: -spread(gap.units, way) * (1 + abs(way[2]) / 2)):
        one, other = sides[way], sides[reverse(way)]
        marks = _ends(gap, space, (one.rank, one.extreme), (other.rank, other.extreme))
        yield [*marks[:1], *_between(gap, space, one.rank, one.end), *marks[1:]]
    if seen:
        yield from (_by_neighbour(gap, space, ways) for ways in ([DOWN], SIDES))
        yield from _by_region(gap, Namer(space, replace(directions, has_cells=space.snaps)))


def _ranked(gap: Gap, space: Space, rank: str) -> list[list[Unit]]:
    return list(tiers(space, gap.units, [rank_order(space, s.Quality(rank), gap.facing)]))


def _ends(gap: Gap, space: Space, *ends: tuple[str, str]) -> list[_Mark]:
    return [
        _Mark(gap.units.index(first[0]), f"the {word} one", s.Select("the", (s.Quality(rank),)))
        for rank, word in ends
        if len(first := _ranked(gap, space, rank)[0]) == 1
    ]


def _between(gap: Gap, space: Space, rank: str, end: str) -> Iterator[_Mark]:
    """Counted from one end, for as long as none tie."""
    ranked = _ranked(gap, space, rank)
    for place, tier in enumerate(ranked[:-1]):
        if len(tier) > 1 or place not in _ORDINAL_OF:
            return
        if ordinal := _ORDINAL_OF[place]:
            middle = len(gap.units) == 3 and _ranked(gap, space, "middle")[0] == tier
            text = "the middle one" if middle else f"the {ordinal} from the {end}"
            yield _Mark(
                gap.units.index(tier[0]), text, s.Select("the", (s.Quality(rank, ordinal),))
            )


def _by_neighbour(gap: Gap, space: Space, ways: Sequence[Spot]) -> list[_Mark]:
    own = {spot for unit in gap.units for spot in unit}
    near = [
        {
            block.noun: block
            for spot in space.neighbours(unit, ways) - own
            if spot in space.items
            for block in [space.items[spot]]
        }
        for unit in gap.units
    ]
    marks, next_to = [], Counter(noun for blocks in near for noun in blocks)
    for n, blocks in enumerate(near):
        alone = [b for noun, b in sorted(blocks.items()) if next_to[noun] == 1]
        if alone:
            other = s.Blocks((s.Select("all", colors=(alone[0].color.replace(" ", "_"),)),))
            on = ways == [DOWN]
            word = "next to" if not on else "in" if space.role(alone[0]).holds else "on"
            relation = s.Side((s.Offset.toward("up"),), other) if on else s.Nearby("beside", other)
            text = f"the one {word} the {alone[0].noun}"
            marks.append(_Mark(n, text, s.Select("the", relations=(relation,))))
    return marks


def _by_region(gap: Gap, namer: Namer) -> Iterator[list[_Mark]]:
    """The last resort. Its program says only `the`, and the objects are bound to it."""
    regions = [
        region_of(namer, unit[0]).replace(",", "") for unit in gap.units[: 4 * _MOST_OFFERED]
    ]
    yield [
        _Mark(n, f"the one {region}", s.Select("the"))
        for n, region in enumerate(regions)
        if regions.count(region) == 1 and len(regions) == len(gap.units)
    ]


def _several(gap: Gap, space: Space, directions: Directions) -> Iterator[Choice]:
    """Such as "the left two"."""
    offered = []
    for words in directions.sides.values():
        taken: list[Unit] = []
        for tier in _ranked(gap, space, words.rank):
            taken += tier if len(taken) < gap.wanted else []
        if len(taken) == gap.wanted and sorted(taken) not in offered:
            offered.append(sorted(taken))
            pick = s.Select(gap.wanted, (s.Quality(words.rank),))
            text = f"the {words.extreme} {in_words(gap.wanted)}"
            yield _choice(gap, text, pick, [gap.units.index(unit) for unit in taken])
