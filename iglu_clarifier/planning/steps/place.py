"""`place`: a new block, line, rectangle or figure."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.figures import figure_cells
from iglu_clarifier.planning.gap import Cause, GapFound
from iglu_clarifier.planning.location import Site, sites
from iglu_clarifier.planning.selection import resolve
from iglu_clarifier.planning.shapes import check_size, shape_cells
from iglu_clarifier.planning.supply import Material, fill, paint, take_in_hand
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.geometry import Spot, add, sign
from iglu_clarifier.scene.objects import MAX_BLOCKS
from iglu_clarifier.scene.vocabulary import CUBE

_EAST, _NORTH, _UP = map(s.Offset.toward, ("east", "north", "up"))


def place(world: World, step: s.Place) -> None:
    if isinstance(step.size, s.Length) and not step.figure:
        step = replace(step, size=(int(world.cells(step.size, whole=True)),))
    check_size(world, step)
    if step.color == s.PREVIOUS and not step.noun and world.referents.shape not in (None, CUBE):
        world.assume()  # "Another one" has its shape too, and "the same colour" has not.
        step = replace(step, noun=str(world.referents.shape).replace(" ", "_"))
    found = _sites(world, step)
    color = None if step.color == s.MATCHING else paint(world, step.color, step.noun)
    new: dict[Spot, Material] = {}
    for site in found:
        cells = _fitted(world, step, site)
        own = _matching_color(world, step, site) if color is None else color
        new |= dict.fromkeys(cells, Material(own, step.noun))
        if len(new) + len(world.space.items) > MAX_BLOCKS:
            raise world.stuck(Cause.TOO_MANY)
    if step.sparing is not None:
        spared = {spot[:2] for spot in resolve(world, step.sparing)}
        new = {spot: each for spot, each in new.items() if spot[:2] not in spared}
    if not new:
        raise world.stuck(Cause.NUMBER)
    fill(world, new)
    if len(found) == 1 and len(cells) > 1:
        world.remember(way=sign(add(cells[-1], cells[-2], -1)))


def _sites(world: World, step: s.Place) -> list[Site]:
    """With room for whichever block is chosen or, failing that, for the smallest."""
    take_in_hand(world, step.color, step.noun)
    largest, forks, assumed = world.space.carried, len(world.forks), len(world.assumptions)
    try:
        return sites(world, step.location)
    except GapFound as found:
        take_in_hand(world, step.color, step.noun, smallest=True)
        cramped = found.gap.cause in (Cause.NO_ROOM, Cause.OCCUPIED)
        if not cramped or world.space.carried.size == largest.size:
            raise
    del world.forks[forks:], world.assumptions[assumed:]
    return sites(world, step.location)


def _fitted(world: World, step: s.Place, site: Site) -> list[Spot]:
    """Where any cell of the site will do, the first from which the whole shape has room."""
    cells_from = figure_cells if step.figure else shape_cells
    if not site.loose:
        return cells_from(world, step, site)
    anywhere = step.location == s.At(s.Area("anywhere"))
    if anywhere and not step.figure and not (step.heading and step.heading.ways):
        line_up = step.shape == "tower" and len(step.size) == 1  # type: ignore[arg-type]
        ways = (_EAST, _UP if step.shape in ("wall", "tower") else _NORTH)
        step = step if line_up else replace(step, heading=s.Heading("going", ways))
    for start in site.cells:
        cells = cells_from(world, step, replace(site, cells=(start,)))
        if all(map(world.space.is_roomy, cells)):
            return cells
    return cells_from(world, step, replace(site, cells=site.cells[:1]))


def _matching_color(world: World, step: s.Place, site: Site) -> str:
    items = world.space.items
    spots = site.enclosed or [site.behind.get(cell, cell) for cell in site.cells]
    colors = {items[spot].block.color if spot in items else None for spot in spots}
    if not step.noun and any(items[spot].block.shape != CUBE for spot in spots if spot in items):
        world.assume()  # It may be meant to match in shape too.
    color = colors.pop()
    return paint(world, s.OPEN) if colors or color is None else color


STEPS = {s.Place: place}
