"""Lays a structure out at a site: where it goes if that was not said, and how close it is."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.areas import area_cells
from iglu_clarifier.planning.contact import across, closed_up, lined_up, squaring, touch
from iglu_clarifier.planning.figures import figure_cells
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.handling import Placement
from iglu_clarifier.planning.shapes import has_sides, shape_cells
from iglu_clarifier.planning.site import Site
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.free_spots import room_for
from iglu_clarifier.scene.geometry import COMPASS, Spot, add, centroid, dot, ends_of

ANYWHERE = s.At(s.Area("anywhere"))
_EAST, _NORTH, _UP, _RIGHT, _BACK = map(s.Offset.toward, ("east", "north", "up", "right", "back"))
# In cells: how far beyond its own radius a structure may lie from the place that was named.
_LEEWAY = 2


def chosen_location(work: Workspace, location: s.Location) -> s.Location:
    """On a real table, a structure with no place gets a free one, which is read back."""
    if location != s.At(None) or not work.space.is_table:
        return location
    work.assume()
    return ANYWHERE


def structure_cells(work: Workspace, form: s.Place, site: Site) -> list[Spot]:
    """The spots of its blocks. Where any cell of the site will do, one from which all have room."""
    space, cells_from = work.space, figure_cells if form.figure else shape_cells
    choose_spacing(work, site, form.spacing, bool(form.figure) or has_sides(form))
    is_level = site.outward is not None and not site.outward[2]
    if space.is_table and form.heading is None and is_level and form.shape in ("wall", "staggered"):
        work.assume()
        way = next((name for name, way in COMPASS.items() if way == site.outward), "right")
        form = replace(form, heading=s.Heading("going", (s.Offset.toward(way),)))
    if not site.loose:
        return cells_from(work, form, site)
    if is_centred(work, form):
        return _centred(work, form)
    if form.location == ANYWHERE and not form.figure and not (form.heading and form.heading.ways):
        form = _headed(form, _EAST, _NORTH)
    for start in site.cells:
        cells = cells_from(work, form, replace(site, cells=(start,)))
        if all(map(space.is_roomy, cells)):
            return cells
    return cells_from(work, form, replace(site, cells=site.cells[:1]))


def is_centred(work: Workspace, form: s.Place) -> bool:
    """On a table, "in the middle" is about a structure's middle, unless it is to go one way."""
    is_sized = form.figure or (isinstance(form.size, tuple) and math.prod(form.size) > 1)
    is_line_up = form.shape == "tower" and not form.figure and not has_sides(form)
    starts_there = form.heading is not None and form.heading.sense == "going" and form.heading.ways
    area = _area_of(form)
    if area is None or area.kind in ("corners", "border", "there"):
        return False
    if not (work.space.is_table and is_sized) or is_line_up or form.limit or form.sparing:
        return False
    return form.location == ANYWHERE or not (starts_there or work.space.snaps)


def _area_of(form: s.Place) -> s.Area | None:
    area = form.location.place if isinstance(form.location, s.At) else None
    return area if isinstance(area, s.Area) and form.location == s.At(area) else None


def _centred(work: Workspace, form: s.Place) -> list[Spot]:
    if form.heading and form.heading.ways:
        form = replace(form, heading=replace(form.heading, sense="going"))
    elif not form.figure:
        work.assume()
        form = _headed(form, *((_BACK, _RIGHT) if _is_at_a_side(work, form) else (_RIGHT, _BACK)))
    cells_from = figure_cells if form.figure else shape_cells
    cells = cells_from(work, form, Site(((0, 0, 0),), loose=True))
    named = area_cells(work, _area_of(form) or s.Area("center"))
    near, reach = centroid(named), (math.dist(*ends_of(cells)) + math.dist(*ends_of(named))) / 2
    reach = math.inf if form.location == ANYWHERE else reach + _LEEWAY
    # Its own blocks may be lying there, so `arranged` looks for room once they are taken up.
    work.seeking, (x, y, _) = (near, reach), add(near, centroid(cells), -1)
    return [add(cell, (round(x), round(y), 0)) for cell in cells]


def _is_at_a_side(work: Workspace, form: s.Place) -> bool:
    """Whether it is to lie at the edge on the speaker's left or right."""
    if (area := _area_of(form)) is None or area.kind not in ("edge", "midpoint"):
        return False
    middle = centroid(area_cells(work, area))
    return abs(dot(middle, work.facing)) < math.hypot(*middle) / 2


def _headed(form: s.Place, first: s.Offset, second: s.Offset) -> s.Place:
    if form.shape == "tower" and not has_sides(form):
        return form
    is_upright = form.shape in ("wall", "tower", "staggered")
    return replace(form, heading=s.Heading("going", (first, _UP if is_upright else second)))


def choose_spacing(
    work: Workspace, site: Site, asked: str | s.Length | None, is_solid: bool = False
) -> None:
    """Blocks touch if that was asked for, or if they make a wall, a rectangle or a figure."""
    space = work.space
    if isinstance(asked, s.Length):
        if space.snaps:
            raise work.stuck(Cause.NEEDS_METRES)
        space.spacing = (max(work.cells(asked), touch(space)),) * 2
    elif site.contact and asked is None and not work.loosened:
        space.spacing, work.is_tight = (site.contact.gap,) * 2, True
    elif not space.snaps and (asked == "tight" or (is_solid and asked is None)):
        work.is_tight = True
        # A gap along one axis only is not square, so it is for those who ask for none.
        east = None if work.loosened > (asked == "tight") else touch(space)
        space.spacing = (east, None if work.loosened else touch(space))
        if work.loosened and asked:
            work.assume("I have to leave gaps for my fingers.")
    else:
        space.spacing = (None, None)


def arranged(
    work: Workspace, placements: Sequence[Placement], site: Site, is_rigid: bool = False
) -> list[Placement]:
    """The exact places, now that the objects are known. Those that are `is_rigid` move as one."""
    space, first = work.space, min(placements, key=lambda placement: placement[0][2])[1]
    if work.seeking:
        (near, reach), work.seeking = work.seeking, None
        spots, blocks = zip(*closed_up(space, placements), strict=True)
        if (found := room_for(space, spots, near, reach)) is None:
            raise work.stuck(Cause.NO_ROOM)
        return list(zip(found, blocks, strict=True))
    if space.snaps:
        return list(placements)
    if site.span:
        return [(spot, across(work, b, site.span) if b is first else b) for spot, b in placements]
    placements = placements if is_rigid else closed_up(space, placements)
    if site.contact is None:
        return list(placements)
    turn = squaring(first, site.contact) if is_rigid else site.contact.turn
    return lined_up(space, placements, site.contact, site.cells[0], turn)
