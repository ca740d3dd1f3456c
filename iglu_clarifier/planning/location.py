"""Where blocks can be set down."""

from __future__ import annotations

from dataclasses import replace
from itertools import islice

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.areas import area_cells
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.ranks import rank_order, tiers
from iglu_clarifier.planning.relations import NEARBY_WAYS
from iglu_clarifier.planning.relative_sites import (
    seats_on,
    site_across,
    sites_against,
    sites_off_centre,
    sites_on_any_side,
    sites_to_the_side,
)
from iglu_clarifier.planning.selection import cells_of, is_each, resolve, two_sides
from iglu_clarifier.planning.site import Site, or_tight, referred_to
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.free_spots import free_ground, nearest_free, onward
from iglu_clarifier.scene.geometry import (
    UP,
    Spot,
    add,
)

# How many spots near a person are tried for what is handed to them.
_HANDY = 20


def sites(work: Workspace, location: s.Location, origin: Spot | None = None) -> list[Site]:
    """At least one site, none of them empty. `origin` is where the blocks come from, if known."""
    space, found = work.space, _unchecked(work, location, origin)
    free = [
        site
        if site.contact or site.span
        else replace(site, cells=tuple(filter(space.is_free, site.cells)))
        for site in found
    ]
    lost = [site for site, kept in zip(found, free, strict=True) if not kept.cells]
    # "On each red block" passes over the covered ones; a place named alone must be free.
    for site in lost:
        spared = getattr(work.step, "sparing", None) is not None
        passed_over = (is_each(site.subject) or spared) and space.occupant(
            site.cells[0]
        ) is not None
        if len(lost) == len(found) or not passed_over:
            raise work.blocked(site.cells[0])
    return [site for site in free if site.cells]


def _unchecked(
    work: Workspace, location: s.Location | s.Blocks | s.Area | None, origin: Spot | None
) -> list[Site]:
    if location is None:
        raise work.stuck(Cause.POSITION)
    if isinstance(location, s.At) and location.touching:
        place = location.place
        assert isinstance(place, s.Relative)
        if isinstance(place.reference, s.Area):
            return _in_area(work, place.reference, origin)
        return sites_against(work, place) or _unchecked(work, place, origin)
    if isinstance(location, s.At) and getattr(location.place, "word", "") == "bridging":
        assert isinstance(location.place, s.Nearby)
        return [site_across(work, location.place.reference, location.ranks)]
    if location == s.At(s.IT) and (left := _vacated(work)):
        return [Site(left)]
    if isinstance(location, s.At):
        exact = bool(location.ranks) and isinstance(location.place, s.Area)
        found = _unchecked(work, location.place, origin) if not exact else _whole(work, location)
        return [_narrowed(work, location, site) for site in found]
    if isinstance(location, s.Area):
        return _in_area(work, location, origin)
    if isinstance(location, s.Blocks):
        return [Site(tuple(unit)) for _, unit in referred_to(work, location, None)]
    if isinstance(location, s.Side):
        ways = [work.way(offset) for offset in location.offsets]
        is_measured = any(isinstance(node, s.Length) for node in s.walk(location.offsets))
        if (
            is_measured
            and not work.space.snaps
            and all(way[2] > 0 and any(way[:2]) for way in ways)
        ):
            return sites_off_centre(work, location.reference, ways)
        return sites_to_the_side(work, location.reference, ways)
    if location.word == "between":
        return [_between(work, location.reference)]
    if location.word == "bridging":
        return [site_across(work, location.reference)]
    if location.word == "inside":
        return _inside(work, location.reference)
    if location.word in ("beside", "diagonal", "beyond"):
        return sites_on_any_side(work, location)
    inside = tuple(resolve(work, location.reference))
    work.remember(reference=work.mentions(inside))
    ring = {spot for way in NEARBY_WAYS[location.word] for spot in work.space.frontier(inside, way)}
    return [Site(tuple(sorted(ring)), enclosed=inside)]


def _vacated(work: Workspace) -> tuple[Spot, ...]:
    """The free spots that "it" was moved away from."""
    referents, items = work.referents, work.space.items
    moved = {key for key, _ in referents.touched if key in work.space.spots}
    left = tuple(spot for key, spot in referents.vacated if key in moved and spot not in items)
    if left and referents.vague and not work.edited:
        work.assume()
    return left


def _inside(work: Workspace, reference: s.Blocks | s.Area) -> list[Site]:
    found = sites_to_the_side(work, reference, [UP])
    for site in (each for each in found if not each.enclosed):
        raise work.stuck(Cause.HOLDS_NOTHING, [tuple(site.behind.values())])
    return found


def _whole(work: Workspace, at: s.At) -> list[Site]:
    assert isinstance(at.place, s.Area)
    return [Site(tuple(area_cells(work, at.place)))]


def _fills_its_place(step: s.Step) -> bool:
    return isinstance(step, s.Place) and step.size == s.ENOUGH


def _in_area(work: Workspace, area: s.Area, origin: Spot | None) -> list[Site]:
    cells, space = area_cells(work, area), work.space
    if area.kind == "corners":
        return [Site((cell,)) for cell in cells]
    if area.kind in ("speaker", "robot"):
        return [
            Site(
                or_tight(work, list(islice(free_ground(space, cells[0]), _HANDY)), cells[0]),
                loose=True,
            )
        ]
    set_down = area.kind in ("floor", "half") and (origin is not None or work.space.is_table)
    chooses = area.kind == "anywhere" or set_down or not (space.snaps or area.kind == "there")
    if not chooses or _fills_its_place(work.step):
        return [Site(tuple(cells))]
    near = origin if origin is not None and area.kind != "anywhere" else (0, 0, 0)
    spots = space.spots_near(cells[0], None) if len(cells) == 1 else None
    spots = nearest_free(space, near, cells) if spots is None else spots
    return [Site(or_tight(work, spots, cells[0]), loose=True)]


def _between(work: Workspace, reference: s.Blocks | s.Area) -> Site:
    first, second = two_sides(work, reference)
    if gaps := work.space.gaps(first, second):
        spots = None if _fills_its_place(work.step) else work.space.spots_between(first, second)
        return (
            Site(tuple(gaps)) if spots is None else Site(or_tight(work, spots, gaps[0]), loose=True)
        )
    feet = {spot for spot in first | second if spot[2] == 0}
    if len(feet) != 2 or _fills_its_place(work.step):
        raise work.stuck(Cause.POSITION)
    # They are not in line, so the cell that is nearest to half way will have to do.
    work.assume()
    one, other = feet
    x, y, _ = add(one, other)
    return Site(((round(x / 2), round(y / 2), 0),))


def _narrowed(work: Workspace, at: s.At, site: Site) -> Site:
    space = work.space
    if at.grounded:
        dropped = tuple(dict.fromkeys((x, y, 0) for x, y, _ in site.cells))
        level = site.outward is not None and not site.outward[2]
        return Site(dropped, site.outward if level else None, loose=site.loose)
    if at.onward and not site.loose:
        moved = {onward(space, cell, site.outward or UP): cell for cell in site.cells}
        behind = {new: site.behind[old] for new, old in moved.items() if old in site.behind}
        return replace(site, cells=tuple(moved), behind=behind)
    if at.ranks:
        if site.outward == UP and len(site.cells) == 1 and not site.enclosed:
            site = seats_on(space, site)
        orders = [rank_order(space, s.Quality(word), work.facing) for word in at.ranks]
        free = list(filter(space.is_free, site.cells)) or site.cells
        best = cells_of(next(tiers(space, [(cell,) for cell in free], orders)))
        return replace(site, cells=tuple(best))
    return site
