"""Where blocks can be set down."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.areas import area_cells
from iglu_clarifier.planning.contact import (
    Contact,
    Span,
    end_of_row,
    face_of,
    lined_up,
    seats_of,
    span_of,
    squaring,
)
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.ranks import rank_order, spread, tiers
from iglu_clarifier.planning.relations import NEARBY_WAYS
from iglu_clarifier.planning.selection import Usable, cells_of, is_each, resolve, select, two_sides
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.free_spots import free_ground, nearest_free, onward
from iglu_clarifier.scene.geometry import (
    COMPASS,
    DIAGONALS,
    SIDES,
    UP,
    Spot,
    Unit,
    add,
    dot,
    sign,
    vector,
)

# How many spots near a person are tried for what is handed to them.
_HANDY = 20


@dataclass(frozen=True)
class Site:
    """Free spots that one helping of the blocks is for. "On each" gives many sites."""

    cells: tuple[Spot, ...]
    # The direction away from the reference, if there is one.
    outward: Spot | None = None
    # The words that named the reference, and the object that each cell is measured from.
    subject: s.Selection | None = None
    behind: Mapping[Spot, Spot] = field(default_factory=dict)
    # The reference of a site that lies all round it, or in it.
    enclosed: Unit = ()
    # Whether any of the cells will do. The best is then the first.
    loose: bool = False
    # On a table: the face to line up with, or the opening to lie across. They fix the exact place.
    contact: Contact | None = None
    span: Span | None = None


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
        return _against(work, location, origin)
    if isinstance(location, s.At) and getattr(location.place, "word", "") == "bridging":
        assert isinstance(location.place, s.Nearby)
        return [_bridging(work, location.place.reference, location.ranks)]
    if isinstance(location, s.At):
        exact = bool(location.ranks) and isinstance(location.place, s.Area)
        found = _unchecked(work, location.place, origin) if not exact else _whole(work, location)
        return [_narrowed(work, location, site) for site in found]
    if isinstance(location, s.Area):
        return _in_area(work, location, origin)
    if isinstance(location, s.Blocks):
        return [Site(tuple(unit)) for _, unit in _references(work, location, None)]
    if isinstance(location, s.Side):
        return _to_the_side(work, location.reference, [work.way(o) for o in location.offsets])
    if location.word == "between":
        return [_between(work, location.reference)]
    if location.word == "bridging":
        return [_bridging(work, location.reference)]
    if location.word == "inside":
        return _inside(work, location.reference)
    if location.word in ("beside", "diagonal", "beyond"):
        return _on_any_side(work, location)
    inside = tuple(resolve(work, location.reference))
    work.remember(reference=work.mentions(inside))
    ring = {spot for way in NEARBY_WAYS[location.word] for spot in work.space.frontier(inside, way)}
    return [Site(tuple(sorted(ring)), enclosed=inside)]


def _against(work: Workspace, at: s.At, origin: Spot | None) -> list[Site]:
    """On a grid, and at the border of a table, that is the same as next to it."""
    place, space = at.place, work.space
    assert isinstance(place, s.Relative)
    if isinstance(place.reference, s.Area):
        return _in_area(work, place.reference, origin)
    named = [sign(work.way(each)) for each in place.offsets] if isinstance(place, s.Side) else []
    if space.snaps or not set(named) <= set(SIDES):
        return _unchecked(work, place, origin)
    sides = named or [vector(word, work.facing) for word in ("right", "left", "front", "back")]
    strides = place.offsets[0].strides if isinstance(place, s.Side) else ()
    found, gap = [], sum(work.cells(distance) for distance, _ in strides if distance)
    for subject, unit in _references(work, place.reference, None):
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


def _bridging(work: Workspace, reference: s.Blocks | s.Area, ranks: tuple[str, ...] = ()) -> Site:
    """On a grid, it is the cells on top from the one to the other."""
    space = work.space
    spots = cells_of([unit for _, unit in _references(work, reference, with_room(work, [UP]))])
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


def _inside(work: Workspace, reference: s.Blocks | s.Area) -> list[Site]:
    found = _to_the_side(work, reference, [UP])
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
                _or_tight(work, list(islice(free_ground(space, cells[0]), _HANDY)), cells[0]),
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
    return [Site(_or_tight(work, spots, cells[0]), loose=True)]


def _or_tight(work: Workspace, roomy: Sequence[Spot], spot: Spot) -> tuple[Spot, ...]:
    """The spots with room for the fingers or, with none, the one that was named."""
    if not roomy and work.world.settings.gripper == "fingers":
        work.assume("There is little room for my fingers there.")
    return tuple(roomy) or (spot,)


def _between(work: Workspace, reference: s.Blocks | s.Area) -> Site:
    first, second = two_sides(work, reference)
    if gaps := work.space.gaps(first, second):
        spots = None if _fills_its_place(work.step) else work.space.spots_between(first, second)
        return (
            Site(tuple(gaps))
            if spots is None
            else Site(_or_tight(work, spots, gaps[0]), loose=True)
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
        orders = [rank_order(space, s.Quality(word), work.facing) for word in at.ranks]
        free = list(filter(space.is_free, site.cells)) or site.cells
        best = cells_of(next(tiers(space, [(cell,) for cell in free], orders)))
        return replace(site, cells=tuple(best))
    return site


def _references(
    work: Workspace, reference: s.Blocks | s.Area, usable: Usable | None
) -> list[tuple[s.Selection | None, Unit]]:
    found: list[tuple[s.Selection | None, Unit]] = []
    if isinstance(reference, s.Area):
        cells = area_cells(work, reference)
        separate = reference.kind == "corners"
        found = [(None, (cell,)) for cell in cells] if separate else [(None, tuple(cells))]
    else:
        for part in reference.parts:
            units = select(work, part, usable)
            found += [(part, u) for u in (units if is_each(part) else [tuple(cells_of(units))])]
    work.remember(reference=work.mentions(cells_of([unit for _, unit in found])))
    return found


def with_room(work: Workspace, offsets: list[Spot]) -> Usable:
    """Of references that fit equally well, prefers those that have room on these sides."""
    space = work.space

    def uncovered(tied: list[Unit]) -> list[Unit]:
        # "On the red block" of a red stack can only mean its top.
        cells = set(cells_of(tied))
        ends = [u for u in tied if any(space.occupant(c) not in cells for c in sides_of(u))]
        return [unit for unit in ends if offsets == [UP] and has_room_on(unit)] or ends

    def sides_of(unit: Unit) -> list[Spot]:
        return [spot for way in offsets for spot in space.frontier(unit, way)]

    def has_room_on(unit: Unit) -> bool:
        role = space.role(space.items[unit[-1]])
        return role.holds or (role.stackable and any(map(space.is_free, sides_of(unit))))

    return uncovered


def _to_the_side(work: Workspace, reference: s.Blocks | s.Area, offsets: list[Spot]) -> list[Site]:
    found = [
        site_beside(work, subject, unit, offset)
        for subject, unit in _references(work, reference, with_room(work, offsets))
        for offset in offsets
    ]
    work.remember(way=found[0].outward)
    return found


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
            spots = _or_tight(work, near, spot)
            return Site(spots, way, subject, dict.fromkeys(spots, member), loose=True)
    return Site(tuple(behind), way, subject, behind)


def _on_any_side(work: Workspace, nearby: s.Nearby) -> list[Site]:
    """On a table the robot finds a side. On a grid it is settled only if just one is free."""
    space, references = work.space, _references(work, nearby.reference, None)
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
