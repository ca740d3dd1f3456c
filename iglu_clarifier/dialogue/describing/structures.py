"""A structure that is to be built, in words: its shape, its colours in order, and its place."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from iglu_clarifier.dialogue.describing.naming import Namer, tally
from iglu_clarifier.dialogue.describing.places import beside, named_place, on_or_under, place_of
from iglu_clarifier.english import counted, in_words, listed, with_article
from iglu_clarifier.planning.patterns import colors_of
from iglu_clarifier.planning.plan import Form
from iglu_clarifier.scene.geometry import (
    Spot,
    add,
    centroid,
    dot,
    ends_of,
    main_side,
    reverse,
    sign,
)
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.vocabulary import CUBE

# A verb, and the rest of its sentence.
Clause = tuple[str, str]
_NAMES = {"staggered": "brick wall", "stairs": "staircase"}
_MOST_RUNS, _MOST_COLORS = 8, 3


class Material(NamedTuple):
    """Which of the table's blocks are used, where that is worth saying."""

    # For blocks of one kind.
    together: str = ""
    # By key, the names of those that have a double.
    each: Mapping[int, str] | None = None


def _kind(block: Block) -> str:
    return block.color if block.shape == CUBE else f"the {block.noun}"


def structure(namer: Namer, spots: list[Spot], form: Form | None, material: Material) -> Clause:
    """`spots` are in the order of building."""
    blocks = [namer.space.items[spot] for spot in spots]
    if form and form.name == "group":
        return "Put", f"{material.together or tally(blocks)} together {roughly(namer, spots)}"
    if form and form.name == "bridge":
        deck = f"{namer.singled_out(spots[-1])} across {tally(blocks[:-1])}"
        return (
            "Build",
            f"a bridge {_lengthwise(namer, spots)} {_where(namer, spots)[0]}, with {deck}",
        )
    shape = namer.form(spots)
    if form is None and shape == "tower":
        spots = sorted(spots, key=lambda spot: spot[2])
        order = _in_order([namer.space.items[spot] for spot in spots], material, "from the bottom")
        return "Stack", f"{order} {place_of(namer, spots)}"
    if form is None and shape == "row":
        return "Line up", _row(namer, spots, material)
    name = _figure(namer, spots, form) if form else _solid(namer, spots, shape)
    where, is_from_start = _where(namer, spots)
    if (form is None and shape == "wall") or (form and form.name == "staggered"):
        name += f" {_lengthwise(namer, spots)}," * (not is_from_start)
    return "Build", f"{name}{_colors(namer, spots)} {where}"


def in_brief(namer: Namer, spots: list[Spot], form: Form | None) -> Clause:
    """Its shape, its number of blocks and its rough place."""
    blocks, shape = [namer.space.items[spot] for spot in spots], namer.form(spots)
    name = (
        _name_of(form) if form else {"layer": "rectangle", "structure": "shape"}.get(shape, shape)
    )
    where = on_or_under(namer, spots, {*spots, *namer.to_come}) or roughly(namer, spots)
    return "Build", f"{_painted(blocks, name)} of {in_words(len(spots))} {where}"


def _name_of(form: Form) -> str:
    return _NAMES.get(form.name, form.name.upper() if len(form.name) == 1 else form.name)


def _row(namer: Namer, spots: list[Spot], material: Material) -> str:
    space, own = namer.space, {*spots, *namer.to_come}
    start, end = sorted(ends_of(spots), key=spots.index)
    spots = sorted(spots, key=lambda spot: math.dist(spot, start))
    touch = not space.snaps and all(space.are_touching(*pair) for pair in pairwise(spots))
    blocks, way = [space.items[spot] for spot in spots], _direction(namer, add(end, start, -1))
    order = f"{_in_order(blocks, material, '')}, {'touching, ' * touch}"
    where = on_or_under(namer, spots, own) if len(namer.supports(spots)) > 1 else ""
    if not where and not namer.supports(spots) and not beside(namer, start, own):
        where = _in_the_open(namer, spots)
    if where:
        return f"{order}{way}, {where}"
    going = namer.directions.toward(_rough(add(end, start, -1)))
    return f"{order}starting {place_of(namer, spots)} and going {going}"


def _in_order(blocks: Sequence[Block], material: Material, order: str) -> str:
    """Such as "three red blocks" or "green, yellow and red, from the bottom,"."""
    nouns = [block.color if block.shape == CUBE else block.noun for block in blocks]
    if len(set(nouns)) == 1:
        return material.together or tally(blocks)
    aside = f", {order}," if order else ""
    if material.each:
        return listed([material.each.get(b.key) or _kind(b) for b in blocks], "and") + aside
    period = next(n for n in range(1, len(nouns) + 1) if nouns[n:] == nouns[:-n])
    if len(nouns) >= 2 * period:
        return f"{counted(len(nouns), 'block')}, {listed(nouns[:period], 'and')} in turn{aside}"
    runs = [(noun, len(list(run))) for noun, run in groupby(nouns)]
    if len(runs) > _MOST_RUNS:
        return f"{counted(len(nouns), 'block')}, {nouns[0]} first and {nouns[-1]} last{aside}"
    plain = {block.color for block in blocks}
    names = [
        (noun if noun in plain else with_article(noun))
        if n == 1
        else f"{in_words(n)} {noun}{'s' * (noun not in plain)}"
        for noun, n in runs
    ]
    return listed(names, "and") + aside


def _figure(namer: Namer, spots: list[Spot], form: Form) -> str:
    name = _name_of(form)
    blocks, sides = [namer.space.items[spot] for spot in spots], namer.directions.sides
    is_upright = len({spot[2] for spot in spots}) > 1
    if form.name == "staggered":
        feet = sum(spot[2] == spots[0][2] for spot in spots)
        size = f"{in_words(feet)} long and {in_words(namer.sides(spots)[2])} high"
        return f"{_painted(blocks, name)}, {size},"
    size = f" of {counted(len(blocks), _thing(blocks))}"
    assert form.across is not None and form.rising is not None
    if is_upright:
        rising = f"rising {sides[form.across].way}"
        way = rising if form.name == "stairs" else _direction(namer, form.across)
        name = _painted(blocks, name, "upright" * (form.name not in ("stairs", "pyramid", "arch")))
        return f"{name}{size}, {way},"
    turned = f", its top {sides[form.rising].way}," * (form.rising != namer.directions.facing)
    return f"{_painted(blocks, name, 'flat')}{size}{turned}"


def _solid(namer: Namer, spots: list[Spot], shape: str) -> str:
    blocks, (wide, deep, high) = [namer.space.items[spot] for spot in spots], namer.sides(spots)
    if shape == "wall":
        size = f"{in_words(len(spots) // high)} long and {in_words(high)} high"
        return f"{_painted(blocks, shape)}, {size},"
    is_outline = high == 1 and len(spots) == wide * deep - (wide - 2) * (deep - 2)
    if shape == "structure" and not (is_outline and min(wide, deep) > 2):
        return f"{_painted(blocks, 'shape')} of {counted(len(blocks), _thing(blocks))}"
    name = "box" if high > 1 else "square" if wide == deep else "rectangle"
    size = f"{in_words(wide)} by {in_words(deep)}"
    if wide != deep or high > 1:
        across, away = ("wide", "deep")
        if namer.directions.by_compass:
            x, y, _ = namer.directions.facing
            across, away = (_lengthwise(namer, [(0, 0, 0), way]) for way in ((y, x, 0), (x, y, 0)))
        sides = [f"{in_words(wide)} {across}", f"{in_words(deep)} {away}"]
        size = listed(sides + [f"{in_words(high)} high"] * (high > 1), "and")
    return f"{_painted(blocks, name, 'hollow' * (shape == 'structure'))}, {size},"


def _thing(blocks: Sequence[Block]) -> str:
    shapes = {block.shape for block in blocks}
    return shapes.pop() if len(shapes) == 1 and CUBE not in shapes else "block"


def _painted(blocks: Sequence[Block], name: str, kind: str = "") -> str:
    colors = {block.color for block in blocks}
    return with_article(" ".join(filter(None, (kind, colors.pop() * (not colors), name))))


def _colors(namer: Namer, spots: list[Spot]) -> str:
    """The pattern of a structure that has several."""
    blocks = [namer.space.items[spot] for spot in spots]
    colors = [block.color for block in blocks]
    if len(order := list(dict.fromkeys(colors))) == 1:
        return ""
    for pattern, words in (
        ("layered", "in layers of"),
        ("striped", "in stripes of"),
        (None, "chequered"),
    ):
        if colors_of(spots, order, pattern) == colors:
            first = f", {order[0]} first" * (pattern is None)
            return f" {words} {(' and ' if first else ', then ').join(order)}{first},"
    return f" in {listed(order, 'and') if len(order) <= _MOST_COLORS else 'mixed colours'},"


def _where(namer: Namer, spots: list[Spot]) -> tuple[str, bool]:
    """Its place, and whether that is told by where it starts and which way it goes."""
    space, own = namer.space, {*spots, *namer.to_come}
    feet = [spot for spot in spots if spot[2] == min(each[2] for each in spots)]
    if len(namer.supports(feet)) > 1 and (resting := on_or_under(namer, feet, own)):
        return resting, False
    low, high = ([pick(spot[a] for spot in feet) for a in (0, 1)] for pick in (min, max))
    inside = [
        spot
        for spot in space.items
        if spot not in own
        and spot[2] == feet[0][2]
        and all(low[a] < spot[a] < high[a] for a in (0, 1))
    ]
    if inside:
        return f"around {namer.these(inside)}", False
    start = min(feet, key=lambda foot: not beside(namer, foot, own))
    is_free = not namer.supports(feet) and not feet[0][2] and not beside(namer, start, own)
    if is_free and (named := _in_the_open(namer, feet)):
        return named, False
    going = namer.directions.toward(_rough(add(centroid(feet), start, -1)))
    place = place_of(namer, [start, *spots])
    return f"starting {place} and going {going}" if going else f"with its middle {place}", bool(
        going
    )


def _in_the_open(namer: Namer, spots: list[Spot]) -> str:
    """Empty on a grid, where a structure with no named place is told by its first cell."""
    if (named := named_place(namer, spots)) or namer.space.snaps:
        return named
    x, y, _ = centroid(spots)
    return f"centred {namer.exactly((x, y, 0), roughly=True)}"


def roughly(namer: Namer, spots: list[Spot]) -> str:
    return named_place(namer, spots) or namer.region(centroid(spots))


def _lengthwise(namer: Namer, spots: list[Spot]) -> str:
    start, end = ends_of(spots)
    side, facing = main_side(add(end, start, -1)), namer.directions.facing
    usual = (1, 1, 0) if namer.directions.by_compass else add((facing[1], -facing[0], 0), facing)
    return _direction(namer, add((0, 0, 0), side, dot(side, usual)))


def _direction(namer: Namer, way: Spot) -> str:
    """Such as "from left to right"."""
    way = _rough(way)
    return f"from {namer.directions.quarter(reverse(way))} to {namer.directions.quarter(way)}"


def _rough(way: Spot) -> Spot:
    """The nearest of the eight level directions."""
    least = 0.41 * max(abs(way[0]), abs(way[1]), 0.1)
    return sign((way[0] * (abs(way[0]) > least), way[1] * (abs(way[1]) > least), 0))
