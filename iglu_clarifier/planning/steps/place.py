"""`place`: a new block, line, rectangle, figure or bridge."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.bridges import build_bridge
from iglu_clarifier.planning.contact import lengthwise
from iglu_clarifier.planning.gap import Cause, GapFound
from iglu_clarifier.planning.handling import set_aside, set_down
from iglu_clarifier.planning.layout import (
    arranged,
    choose_spacing,
    chosen_location,
    is_centred,
    structure_cells,
)
from iglu_clarifier.planning.location import sites
from iglu_clarifier.planning.patterns import colors_of
from iglu_clarifier.planning.plan import Form
from iglu_clarifier.planning.selection import resolve
from iglu_clarifier.planning.shapes import check_size, has_sides
from iglu_clarifier.planning.site import Site
from iglu_clarifier.planning.supply import (
    Material,
    carry_the_commonest,
    choose_carried,
    color_for,
    fetch,
)
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import Spot, add, bearing, ends_of, sign
from iglu_clarifier.scene.objects import MAX_BLOCKS
from iglu_clarifier.scene.vocabulary import CUBE


def place(work: Workspace, step: s.Place) -> None:
    step = _completed(work, step)
    found = _sites(work, step)
    colors = [color_for(work, c, step.noun) for c in (step.color, *step.then) if c != s.MATCHING]
    if step.shape == "bridge":
        build_bridge(work, step, found[0], colors or [_matching_color(work, step, found[0])])
        return
    has_courses = step.figure or step.shape in ("wall", "staggered")
    model = carry_the_commonest(work, colors, step.noun) if has_courses else None
    new: dict[Spot, Material] = {}
    parts: list[tuple[Site, list[Spot]]] = []
    for site in found:
        cells = _cells(work, step, site)
        own = [_matching_color(work, step, site), *colors] if step.color == s.MATCHING else colors
        parts.append((site, [cell for cell in cells if cell not in new]))
        for cell, color in zip(cells, colors_of(cells, own, step.pattern), strict=True):
            new[cell] = Material(color, step.noun, model, site.span.length if site.span else 0.0)
        if len(new) + len(work.space.items) > MAX_BLOCKS:
            raise work.stuck(Cause.TOO_MANY)
    if step.sparing is not None:
        spared = {spot[:2] for spot in resolve(work, step.sparing)}
        new = {spot: each for spot, each in new.items() if spot[:2] not in spared}
    if not new:
        raise work.stuck(Cause.NUMBER)
    _build(work, step, parts, new)
    if len(found) == 1 and len(cells) > 1:
        work.remember(way=sign(add(cells[-1], cells[-2], -1)))


def _completed(work: Workspace, step: s.Place) -> s.Place:
    """With its size in blocks, the shape of "another one", and a place for a structure."""
    if isinstance(step.size, s.Length) and not step.figure:
        step = replace(step, size=(int(work.cells(step.size, whole=True)),))
    check_size(work, step)
    if step.color == s.PREVIOUS and not step.noun and work.referents.shape not in (None, CUBE):
        work.assume()  # "Another one" has its shape too, and "the same colour" has not.
        step = replace(step, noun=str(work.referents.shape).replace(" ", "_"))
    if step.shape == "bridge" and work.space.snaps:
        raise work.stuck(Cause.NEEDS_METRES)
    if step.shape or step.figure or has_sides(step):
        step = replace(step, location=chosen_location(work, step.location))
    return step


def _sites(work: Workspace, step: s.Place) -> list[Site]:
    """With room for whichever block is chosen or, failing that, for the smallest."""
    color, noun = s.OPEN if step.then else step.color, step.noun
    choose_carried(work, color, noun)
    largest, forks, assumed = work.space.carried, len(work.forks), len(work.assumptions)
    try:
        if is_centred(work, step) and step.shape != "bridge":
            return [Site(((0, 0, 0),), loose=True)]
        return sites(work, step.location)
    except GapFound as found:
        choose_carried(work, color, noun, smallest=True)
        cramped = found.gap.cause in (Cause.NO_ROOM, Cause.OCCUPIED)
        if not cramped or work.space.carried.size == largest.size:
            raise
    del work.forks[forks:], work.assumptions[assumed:]
    return sites(work, step.location)


def _cells(work: Workspace, step: s.Place, site: Site) -> list[Spot]:
    """Long blocks lie along a wall."""
    space, cells = work.space, structure_cells(work, step, site)
    if step.shape in ("wall", "staggered") and space.long_axis(space.carried) is not None:
        start, end = ends_of(cells)
        space.carried = lengthwise(space, space.carried, bearing(add(end, start, -1)))
        cells = structure_cells(work, step, site)
    return cells


def _build(
    work: Workspace, step: s.Place, parts: list[tuple[Site, list[Spot]]], new: dict[Spot, Material]
) -> None:
    space, placements = work.space, []
    axis = space.long_axis(space.carried) if step.shape in ("wall", "staggered") else None
    blocks, load = fetch(work, new)
    for site, cells in parts:
        if own := [(cell, blocks[cell]) for cell in cells if cell in blocks]:
            own = own if axis is None else [(spot, lengthwise(space, b, axis)) for spot, b in own]
            choose_spacing(work, site, step.spacing, bool(step.figure) or has_sides(step))
            placements += arranged(work, own, site)
            form = work.drawn if step.figure else step.shape == "staggered" and Form(step.shape, ())
            if form and step.sparing is None:
                work.forms.append(form._replace(keys=tuple(block.key for _, block in own)))
    set_down(work, placements)
    set_aside(work, load)


def _matching_color(work: Workspace, step: s.Place, site: Site) -> str:
    items = work.space.items
    spots = site.enclosed or [site.behind.get(cell, cell) for cell in site.cells]
    colors = {items[spot].color if spot in items else None for spot in spots}
    if not step.noun and any(items[spot].shape != CUBE for spot in spots if spot in items):
        work.assume()  # It may be meant to match in shape too.
    color = colors.pop()
    return color_for(work, s.OPEN) if colors or color is None else color


STEPS = {s.Place: place}
