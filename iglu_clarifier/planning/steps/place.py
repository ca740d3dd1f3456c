"""`place`: a new block, line, rectangle or figure."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.figures import figure_cells
from iglu_clarifier.planning.gap import Cause, GapFound
from iglu_clarifier.planning.location import Site, sites
from iglu_clarifier.planning.selection import resolve
from iglu_clarifier.planning.shapes import check_size, shape_cells
from iglu_clarifier.planning.supply import Material, choose_carried, color_for, fill
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import Spot, add, sign
from iglu_clarifier.scene.objects import MAX_BLOCKS
from iglu_clarifier.scene.vocabulary import CUBE

_EAST, _NORTH, _UP = map(s.Offset.toward, ("east", "north", "up"))


def place(work: Workspace, step: s.Place) -> None:
    if isinstance(step.size, s.Length) and not step.figure:
        step = replace(step, size=(int(work.cells(step.size, whole=True)),))
    check_size(work, step)
    if step.color == s.PREVIOUS and not step.noun and work.referents.shape not in (None, CUBE):
        work.assume()  # "Another one" has its shape too, and "the same colour" has not.
        step = replace(step, noun=str(work.referents.shape).replace(" ", "_"))
    found = _sites(work, step)
    color = None if step.color == s.MATCHING else color_for(work, step.color, step.noun)
    new: dict[Spot, Material] = {}
    for site in found:
        cells = _fitted(work, step, site)
        own = _matching_color(work, step, site) if color is None else color
        new |= dict.fromkeys(cells, Material(own, step.noun))
        if len(new) + len(work.space.items) > MAX_BLOCKS:
            raise work.stuck(Cause.TOO_MANY)
    if step.sparing is not None:
        spared = {spot[:2] for spot in resolve(work, step.sparing)}
        new = {spot: each for spot, each in new.items() if spot[:2] not in spared}
    if not new:
        raise work.stuck(Cause.NUMBER)
    fill(work, new)
    if len(found) == 1 and len(cells) > 1:
        work.remember(way=sign(add(cells[-1], cells[-2], -1)))


def _sites(work: Workspace, step: s.Place) -> list[Site]:
    """With room for whichever block is chosen or, failing that, for the smallest."""
    choose_carried(work, step.color, step.noun)
    largest, forks, assumed = work.space.carried, len(work.forks), len(work.assumptions)
    try:
        return sites(work, step.location)
    except GapFound as found:
        choose_carried(work, step.color, step.noun, smallest=True)
        cramped = found.gap.cause in (Cause.NO_ROOM, Cause.OCCUPIED)
        if not cramped or work.space.carried.size == largest.size:
            raise
    del work.forks[forks:], work.assumptions[assumed:]
    return sites(work, step.location)


def _fitted(work: Workspace, step: s.Place, site: Site) -> list[Spot]:
    """Where any cell of the site will do, the first from which the whole shape has room."""
    cells_from = figure_cells if step.figure else shape_cells
    if not site.loose:
        return cells_from(work, step, site)
    anywhere = step.location == s.At(s.Area("anywhere"))
    if anywhere and not step.figure and not (step.heading and step.heading.ways):
        line_up = step.shape == "tower" and len(step.size) == 1  # type: ignore[arg-type]
        ways = (_EAST, _UP if step.shape in ("wall", "tower") else _NORTH)
        step = step if line_up else replace(step, heading=s.Heading("going", ways))
    for start in site.cells:
        cells = cells_from(work, step, replace(site, cells=(start,)))
        if all(map(work.space.is_roomy, cells)):
            return cells
    return cells_from(work, step, replace(site, cells=site.cells[:1]))


def _matching_color(work: Workspace, step: s.Place, site: Site) -> str:
    items = work.space.items
    spots = site.enclosed or [site.behind.get(cell, cell) for cell in site.cells]
    colors = {items[spot].color if spot in items else None for spot in spots}
    if not step.noun and any(items[spot].shape != CUBE for spot in spots if spot in items):
        work.assume()  # It may be meant to match in shape too.
    color = colors.pop()
    return color_for(work, s.OPEN) if colors or color is None else color


STEPS = {s.Place: place}
