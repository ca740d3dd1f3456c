"""The places beside, against, on and across other objects."""

from __future__ import annotations

from dataclasses import replace

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.contact import (
    Contact,
    end_of_row,
    face_of,
    lined_up,
    seats_of,
    span_of,
    squaring,
)
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.ranks import rank_order, spread, tiers
from iglu_clarifier.planning.selection import cells_of, is_each
from iglu_clarifier.planning.site import Site, or_tight, referred_to, with_room
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import (
    COMPASS,
    DIAGONALS,
    DOWN,
    SIDES,
    UP,
    Spot,
    Unit,
    add,
    along,
    dot,
    sign,
    vector,
)
from iglu_clarifier.scene.space import Space


def sites_against(work: Workspace, place: s.Relative) -> list[Site]:
    """Empty where that is the same as next to it, as on a grid."""
    space = work.space
    named = [sign(work.way(each)) for each in place.offsets] if isinstance(place, s.Side) else []
    if space.snaps or not set(named) <= set(SIDES):
        return []
    sides = named or [vector(word, work.facing) for word in ("right", "left", "front", "back")]
    strides = place.offsets[0].strides if isinstance(place, s.Side) else ()
    found, gap = [], sum(work.cells(distance) for distance, _ in strides if distance)
    for subject, unit in referred_to(work, place.reference, None):
        if not all(spot in space.items for spot in unit):
            raise work.stuck(Cause.UNNAMED, subject=subject)
        faces = (face_of(space, unit, side) for side in sides)
        tried = [_at_face(subject, face._replace(gap=max(face.gap, gap))) for face in faces]
        found.append(min(tried, key=lambda site: _trouble_at(work, site)))
    work.remember(way=found[0].outward)
    return found


def _at_face(subject: s.Selection | None, contact: Contact) -> Site:
    x, y, _ = add(contact.neighbour, contact.side)
    return Site(
        ((x, y, 0),), contact.side, subject, {(x, y, 0): contact.neighbour}, contact=contact
    )


def _trouble_at(work: Workspace, site: Site) -> tuple[bool, bool]:
    """Whether what is carried would have no room at that face, and whether the gripper has none."""
    space, (start,), contact = work.space, site.cells, site.contact
    assert contact is not None
    turn = squaring(space.carried, contact)
    ((spot, block),) = lined_up(space, [(start, space.carried)], contact, start, turn)
    block = space.pose(spot, block)
    fits = space.in_reach(spot) and space.collision(block) is None
    return not fits, not space.has_access(block)


def site_across(work: Workspace, reference: s.Blocks | s.Area, ranks: tuple[str, ...] = ()) -> Site:
    """On a grid, it is the cells on top from the one to the other."""
    space = work.space
    spots = cells_of([unit for _, unit in referred_to(work, reference, with_room(work, [UP]))])
    tops = tuple(s for s in spots if s in space.items and {*spots}.isdisjoint(space.load(s)))
    if len(tops) < 2:
        subject = reference.parts[0] if isinstance(reference, s.Blocks) else None
        raise work.stuck(Cause.TOO_FEW, [(top,) for top in tops], subject=subject, wanted=2)
    spot, span = span_of(work, tops)
    if not space.snaps:
        seats = [(seat,) for seat in seats_of(space, spot, span)]
        orders = [rank_order(space, s.Quality(word), work.facing) for word in ranks]
        return Site(next(tiers(space, seats, orders))[0], UP, span=span)
    cells = sorted(add(cell, UP) for cell in {*tops, *space.between(tops, tops)})
    if getattr(work.step, "size", None) not in (s.ENOUGH, (len(cells),)):
        raise work.stuck(Cause.NEEDS_METRES)
    return Site(tuple(cells), UP)


def sites_to_the_side(
    work: Workspace, reference: s.Blocks | s.Area, offsets: list[Spot]
) -> list[Site]:
    found = [
        site_beside(work, subject, unit, offset)
        for subject, unit in referred_to(work, reference, with_room(work, offsets))
        for offset in offsets
    ]
    work.remember(way=found[0].outward)
    return found


def sites_off_centre(work: Workspace, reference: s.Blocks | s.Area, ways: list[Spot]) -> list[Site]:
    """On top of it, exactly so far from its middle."""
    tops = [
        (part, max(unit, key=lambda s: s[2])) for part, unit in referred_to(work, reference, None)
    ]
    return [
        Site((add(top, way),), UP, part, {add(top, way): top}) for part, top in tops for way in ways
    ]


def seats_on(space: Space, site: Site) -> Site:
    """With the ends of a long support, as well as its middle."""
    (middle,), support = site.cells, space.items.get(site.behind.get(site.cells[0], DOWN))
    if support is None or (axis := space.long_axis(support)) is None:
        return site
    way = along(axis)
    slack = max(0.0, space.reach_of(support, way) - space.size_of(space.carried)[0] / 2)
    seats = tuple(dict.fromkeys(add(middle, way, n * slack) for n in (0, 1, -1)))
    return replace(site, cells=seats, behind=dict.fromkeys(seats, site.behind[middle]))


def site_beside(work: Workspace, subject: s.Selection | None, unit: Unit, offset: Spot) -> Site:
    """The place at that offset from the unit."""
    space, way = work.space, sign(offset)
    if offset == UP and unit[0] in space.items and space.role(space.items[unit[0]]).holds:
        if (spot := space.room_inside(unit[0])) is None:
            raise work.stuck(Cause.NO_ROOM, [unit])
        return Site((spot,), UP, subject, {spot: unit[0]}, enclosed=unit)
    if (row := end_of_row(space, unit, offset)) and not any(_trouble_at(work, _at_face(None, row))):
        return _at_face(subject, row)
    behind = space.frontier(unit, offset) or {spot: spot for spot in unit}
    if not offset[2]:
        behind = {space.lowered(spot): member for spot, member in behind.items()}
    if len(behind) == 1 and way == offset and not offset[2]:
        ((spot, member),) = behind.items()
        if (near := space.spots_near(spot, way)) is not None:
            spots = or_tight(work, near, spot)
            return Site(spots, way, subject, dict.fromkeys(spots, member), loose=True)
    return Site(tuple(behind), way, subject, behind)


def sites_on_any_side(work: Workspace, nearby: s.Nearby) -> list[Site]:
    """On a table the robot finds a side. On a grid it is settled only if just one is free."""
    space, references = work.space, referred_to(work, nearby.reference, None)
    ways = DIAGONALS if nearby.word == "diagonal" else COMPASS
    if nearby.word == "beyond":
        units = [(spot,) for _, unit in references for spot in unit]
        longest = max(spread(units, way) for way in ways.values())
        ways = {name: way for name, way in ways.items() if spread(units, way) == longest}
        if is_each(references[0][0]):  # "At each end"
            whole = tuple(cells_of(units))
            return [site_beside(work, None, whole, way) for way in ways.values()]
    elif nearby.word == "beside" and (chosen := _beside(work, references)):
        return chosen
    by_side = {
        name: [site_beside(work, subject, unit, way) for subject, unit in references]
        for name, way in ways.items()
    }
    free = {
        name: found
        for name, found in by_side.items()
        if any(site.contact or space.is_free(cell) for site in found for cell in site.cells)
    }
    if len(free) > 1 and nearby.word == "beyond" and not space.snaps:
        work.assume()  # Either end of the row will do.
        free = dict([max(free.items(), key=lambda each: _as_an_end(work, each[1][0]))])
    if len(free) > 1:
        raise work.stuck(Cause.SIDE, options=tuple(free))
    found = next(iter((free or by_side).values()))
    work.remember(way=found[0].outward)
    return found


def _as_an_end(work: Workspace, site: Site) -> tuple[bool, float]:
    """The best is in line with the row, and to the right or else away from the speaker."""
    onward = add(vector("right", work.facing), work.facing, 0.5)
    return site.contact is not None, dot(site.outward or UP, onward)


def _beside(work: Workspace, references: list[tuple[s.Selection | None, Unit]]) -> list[Site]:
    """A side of each that the robot finds for itself. None on a grid."""
    found = []
    for subject, unit in references:
        if (spots := work.space.spots_beside(unit, work.facing)) is None:
            return []
        if not spots:
            raise work.stuck(Cause.NO_ROOM, [unit])
        x, y, _ = add(spots[0], unit[0], -1)
        way = sign((x, 0, 0) if abs(x) >= abs(y) else (0, y, 0))
        work.remember(way=way)
        found.append(Site(tuple(spots), way, subject, dict.fromkeys(spots, unit[0]), loose=True))
    return found
