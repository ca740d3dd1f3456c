"""Which blocks some words refer to."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations, islice
from math import comb

from iglu_clarifier.core.program import syntax as s
from iglu_clarifier.core.program.areas import area_cells
from iglu_clarifier.core.program.gap import Cause
from iglu_clarifier.core.program.geometry import (
    FACES,
    RING,
    SIDES,
    UP,
    Unit,
    add,
    cells_between,
    dot,
    runs,
    shifted,
    structures,
)
from iglu_clarifier.core.program.ranks import RANKS, Order, distance_order, rank_order, tiers
from iglu_clarifier.core.program.world import World
from iglu_clarifier.core.scene import Cell

NEARBY_WAYS = {"beside": SIDES, "around": SIDES, "surrounding": RING, "covering": FACES}

# Drops candidates that the step could not use; it is given all of them.
Usable = Callable[[list[Unit]], list[Unit]]


def cells_of(units: Sequence[Unit]) -> list[Cell]:
    return list(dict.fromkeys(cell for unit in units for cell in unit))


def resolve(world: World, target: s.Blocks | s.Area | s.Selection) -> list[Cell]:
    if isinstance(target, s.Area):
        return area_cells(world, target)
    parts = target.parts if isinstance(target, s.Blocks) else (target,)
    return cells_of([unit for part in parts for unit in select(world, part)])


def select(world: World, selection: s.Selection, usable: Usable | None = None) -> list[Unit]:
    """The units that are meant. Raises GapFound if there are none or too few."""
    if isinstance(selection, s.Pronoun):
        return [_recall(world, selection)]
    cells = _of_color(world, selection)
    for link in selection.relations:
        if isinstance(link, s.Link) and link.word in ("of", "except"):
            named = set(resolve(world, link.target))
            cells = cells & named if link.word == "of" else cells - named
    units = structures(cells, selection.unit)
    if selection.unit == "column" and not units:
        units = structures(cells, None)
    return _narrow(world, selection, units, _wanted(selection), usable)


def _wanted(words: s.Select) -> int | None:
    """How many are meant; None for as many as fit."""
    if isinstance(words.quantifier, int):
        return words.quantifier
    return None if words.quantifier in ("all", "each") else 1


def between(world: World, reference: s.Blocks | s.Area) -> set[Cell]:
    if isinstance(reference, s.Blocks) and len(reference.parts) == 2:
        first, second = (set(resolve(world, part)) for part in reference.parts)
    else:
        first = second = set(resolve(world, reference))
    return cells_between(first, second)


def _recall(world: World, pronoun: s.Pronoun) -> Unit:
    placed = tuple(world.placed) or world.touched
    remembered = {
        "it": world.touched,
        "last": placed[-1:],
        "first": placed[:1],
        "same": world.reference,
    }.get(pronoun.word)
    if not remembered:
        raise world.stuck(Cause.UNNAMED, subject=pronoun)
    return remembered


def _of_color(world: World, selection: s.Select) -> set[Cell]:
    colors = selection.colors
    cells = {cell for cell, color in world.colors.items() if not colors or color in colors}
    for quality in selection.qualities:
        if quality.word in ("new", "old"):
            new = set(world.placed or (() if world.edited else world.touched))
            keep_new = (quality.word == "new") != (quality.modifier == "not")
            cells = cells & new if keep_new else cells - new
    return cells


def _narrow(
    world: World, words: s.Select, units: list[Unit], wanted: int | None, usable: Usable | None
) -> list[Unit]:
    orders = _orders(world, words)
    units = _filter(world, words, units, None if orders else wanted)
    ranked = tiers(units, orders) if units else iter(())
    sure: list[Unit] = []
    for tier in ranked if wanted != 0 else ():
        if wanted is None:
            return tier
        if len(sure) + len(tier) > wanted:
            return sure + _break_tie(world, words, tier, wanted - len(sure), usable)
        sure += tier
        if len(sure) == wanted:
            return sure
    raise world.stuck(Cause.TOO_FEW if sure else Cause.MISSING, sure, subject=words)


def _break_tie(
    world: World, words: s.Select, tied: list[Unit], wanted: int, usable: Usable | None
) -> list[Unit]:
    if usable is not None and wanted == 1:
        tied = usable(tied) or tied
    answer = words.namely
    if isinstance(answer, s.Pronoun):
        return [_recall(world, answer)]
    if answer is not None:
        fitting = _of_color(world, answer)
        tied = [unit for unit in tied if fitting.intersection(unit)]
        return _narrow(world, answer, tied, _wanted(answer) if wanted == 1 else wanted, None)
    if words.quantifier == "any":
        return tied[-wanted:]
    gap = world.gap(Cause.SEVERAL, tied, subject=words, wanted=wanted)
    choice = world.choose(comb(len(tied), wanted), gap)
    return list(next(islice(combinations(tied, wanted), choice, None)))


def _orders(world: World, words: s.Select) -> list[tuple[Order, int]]:
    orders = [rank_order(q, world.facing) for q in words.qualities if q.word in RANKS]
    for link in words.relations:
        if isinstance(link, s.Link) and link.word in ("near", "far"):
            orders.append(distance_order(resolve(world, link.target), link.word == "near"))
    return orders


def _filter(world: World, words: s.Select, units: list[Unit], wanted: int | None) -> list[Unit]:
    if words.unit_size is not None:
        units = [unit for unit in units if len(unit) == words.unit_size]
    for quality in words.qualities:
        if quality.word in ("ground", "floating", "exposed", "alone"):
            cells = _in_state(world, quality.word)
            units = _having(units, cells, quality.modifier != "not")
    for relation in words.relations:
        if isinstance(relation, s.Side):
            units = _to_the_side(world, relation, units, wanted)
        elif isinstance(relation, s.Nearby):
            if relation.word == "between":
                units = _having(units, between(world, relation.reference))
            else:
                cells = set(resolve(world, relation.reference))
                units = _having(units, shifted(cells, NEARBY_WAYS[relation.word]) - cells)
        elif relation.word in ("touching", "avoiding"):
            cells = set(resolve(world, relation.target))
            apart = [unit for unit in units if not cells.issuperset(unit)]
            units = _having(apart, shifted(cells, FACES), relation.word == "touching")
        elif relation.word in ("containing", "of"):
            units = _having(units, set(resolve(world, relation.target)))
        elif relation.word == "in":
            spots = {cell[:2] for cell in resolve(world, relation.target)}
            units = [unit for unit in units if any(cell[:2] in spots for cell in unit)]
    return units


def _having(units: list[Unit], cells: set[Cell], wanted: bool = True) -> list[Unit]:
    return [unit for unit in units if cells.isdisjoint(unit) != wanted]


def _in_state(world: World, state: str) -> set[Cell]:
    colors = world.colors
    if state == "ground":
        return {cell for cell in colors if cell[2] == 0}
    if state == "exposed":
        return {cell for cell in colors if add(cell, UP) not in colors}
    if state == "floating":
        return {cell for run in runs(colors, UP) if run[0][2] > 0 for cell in run}
    return {c for c in colors if all(colors.get(add(c, way)) != colors[c] for way in FACES)}


def _to_the_side(world: World, side: s.Side, units: list[Unit], wanted: int | None) -> list[Unit]:
    """Directly beside if enough are, else in line, else anywhere on that side."""
    cells = set(resolve(world, side.reference))
    ways = [world.way(offset) for offset in side.offsets]
    beside = _having(units, shifted(cells, ways) - cells)
    measured = any(times is not None for offset in side.offsets for times, _ in offset.strides)
    if measured or (wanted is not None and len(beside) >= wanted):
        return beside
    reach = range(1, max(world.grid.size))
    rays = [add((0, 0, 0), way, times) for way in ways for times in reach]
    in_line = _having(units, shifted(cells, rays) - cells)
    if len(in_line) >= (wanted or 1) and (wanted is not None or any(way[2] for way in ways)):
        return in_line
    fronts = [(way, max(dot(cell, way) for cell in cells)) for way in ways]
    return [u for u in units if any(dot(u[0], way) > front for way, front in fronts)]
