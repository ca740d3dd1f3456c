"""Where blocks can be set down."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.areas import area_cells
from iglu_clarifier.planning.free_spots import all_round, in_gap, nearest_free, onward, toward_side
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.ranks import rank_order, spread, tiers
from iglu_clarifier.planning.relations import NEARBY_WAYS
from iglu_clarifier.planning.selection import Usable, cells_of, is_each, resolve, select, two_sides
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.geometry import (
    COMPASS,
    DIAGONALS,
    UP,
    Spot,
    Unit,
    add,
    facing_pairs,
    sign,
)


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


def sites(world: World, location: s.Location, origin: Spot | None = None) -> list[Site]:
    """At least one site, none of them empty. `origin` is where the blocks come from, if known."""
    space, found = world.space, _unchecked(world, location, origin)
    free = [replace(site, cells=tuple(filter(space.is_free, site.cells))) for site in found]
    lost = [site for site, kept in zip(found, free, strict=True) if not kept.cells]
    # "On each red block" passes over the covered ones; a place named alone must be free.
    for site in lost:
        spared = getattr(world.step, "sparing", None) is not None
        passed_over = (is_each(site.subject) or spared) and space.occupant(
            site.cells[0]
        ) is not None
        if len(lost) == len(found) or not passed_over:
            raise world.blocked(site.cells[0])
    return [site for site in free if site.cells]


def _unchecked(
    world: World, location: s.Location | s.Blocks | s.Area | None, origin: Spot | None
) -> list[Site]:
    if location is None:
        raise world.stuck(Cause.POSITION)
    if isinstance(location, s.At):
        exact = bool(location.ranks) and isinstance(location.place, s.Area)
        found = _unchecked(world, location.place, origin) if not exact else _whole(world, location)
        return [_narrowed(world, location, site) for site in found]
    if isinstance(location, s.Area):
        return _in_area(world, location, origin)
    if isinstance(location, s.Blocks):
        return [Site(tuple(unit)) for _, unit in _references(world, location, None)]
    if isinstance(location, s.Side):
        return _to_the_side(world, location.reference, [world.way(o) for o in location.offsets])
    if location.word == "between":
        return [_between(world, location.reference)]
    if location.word == "inside":
        return _inside(world, location.reference)
    if location.word in ("beside", "diagonal", "beyond"):
        return _on_any_side(world, location)
    inside = tuple(resolve(world, location.reference))
    world.remember(reference=world.mentions(inside))
    ring = {
        spot for way in NEARBY_WAYS[location.word] for spot in world.space.frontier(inside, way)
    }
    return [Site(tuple(sorted(ring)), enclosed=inside)]


def _inside(world: World, reference: s.Blocks | s.Area) -> list[Site]:
    found = _to_the_side(world, reference, [UP])
    for site in (each for each in found if not each.enclosed):
        raise world.stuck(Cause.HOLDS_NOTHING, [tuple(site.behind.values())])
    return found


def _whole(world: World, at: s.At) -> list[Site]:
    assert isinstance(at.place, s.Area)
    return [Site(tuple(area_cells(world, at.place)))]


def _fills_its_place(step: s.Step) -> bool:
    return isinstance(step, s.Place) and step.size == s.ENOUGH


def _in_area(world: World, area: s.Area, origin: Spot | None) -> list[Site]:
    cells, space = area_cells(world, area), world.space
    if area.kind == "corners":
        return [Site((cell,)) for cell in cells]
    set_down = area.kind in ("floor", "half") and (origin is not None or world.stage.is_real_table)
    chooses = area.kind == "anywhere" or set_down or (space.tolerance and area.kind != "there")
    if not chooses or _fills_its_place(world.step):
        return [Site(tuple(cells))]
    near = origin if origin is not None and area.kind != "anywhere" else (0, 0, 0)
    spots = (
        toward_side(space, cells[0], None) if len(cells) == 1 else nearest_free(space, near, cells)
    )
    return [Site(_or_tight(world, spots, cells[0]), loose=True)]


def _or_tight(world: World, roomy: Sequence[Spot], spot: Spot) -> tuple[Spot, ...]:
    """The spots with room for the fingers or, with none, the one that was named."""
    if not roomy and world.stage.settings.gripper == "fingers":
        world.assume("There is little room for my fingers there.")
    return tuple(roomy) or (spot,)


def _between(world: World, reference: s.Blocks | s.Area) -> Site:
    first, second = two_sides(world, reference)
    if gaps := world.space.gaps(first, second):
        if not world.space.tolerance or _fills_its_place(world.step):
            return Site(tuple(gaps))
        (ends,) = facing_pairs(first, second)
        return Site(_or_tight(world, in_gap(world.space, gaps, ends), gaps[0]), loose=True)
    feet = {spot for spot in first | second if spot[2] == 0}
    if len(feet) != 2 or _fills_its_place(world.step):
        raise world.stuck(Cause.POSITION)
    # They are not in line, so the cell that is nearest to half way will have to do.
    world.assume()
    one, other = feet
    x, y, _ = add(one, other)
    return Site(((round(x / 2), round(y / 2), 0),))


def _narrowed(world: World, at: s.At, site: Site) -> Site:
    space = world.space
    if at.grounded:
        dropped = tuple(dict.fromkeys((x, y, 0) for x, y, _ in site.cells))
        level = site.outward is not None and not site.outward[2]
        return Site(dropped, site.outward if level else None, loose=site.loose)
    if at.onward and not site.loose:
        moved = {onward(space, cell, site.outward or UP): cell for cell in site.cells}
        behind = {new: site.behind[old] for new, old in moved.items() if old in site.behind}
        return replace(site, cells=tuple(moved), behind=behind)
    if at.ranks:
        orders = [rank_order(space, s.Quality(word), world.facing) for word in at.ranks]
        free = list(filter(space.is_free, site.cells)) or site.cells
        best = cells_of(next(tiers(space, [(cell,) for cell in free], orders)))
        return replace(site, cells=tuple(best))
    return site


def _references(
    world: World, reference: s.Blocks | s.Area, usable: Usable | None
) -> list[tuple[s.Selection | None, Unit]]:
    found: list[tuple[s.Selection | None, Unit]] = []
    if isinstance(reference, s.Area):
        cells = area_cells(world, reference)
        separate = reference.kind == "corners"
        found = [(None, (cell,)) for cell in cells] if separate else [(None, tuple(cells))]
    else:
        for part in reference.parts:
            units = select(world, part, usable)
            found += [(part, u) for u in (units if is_each(part) else [tuple(cells_of(units))])]
    world.remember(reference=world.mentions(cells_of([unit for _, unit in found])))
    return found


def with_room(world: World, offsets: list[Spot]) -> Usable:
    """Of references that fit equally well, prefers those that have room on these sides."""
    space = world.space

    def uncovered(tied: list[Unit]) -> list[Unit]:
        # "On the red block" of a red stack can only mean its top.
        cells = set(cells_of(tied))
        ends = [u for u in tied if any(space.occupant(c) not in cells for c in sides_of(u))]
        return [unit for unit in ends if offsets == [UP] and has_room_on(unit)] or ends

    def sides_of(unit: Unit) -> list[Spot]:
        return [spot for way in offsets for spot in space.frontier(unit, way)]

    def has_room_on(unit: Unit) -> bool:
        role = space.role(space.items[unit[-1]].block)
        return role.holds or (role.stackable and any(map(space.is_free, sides_of(unit))))

    return uncovered


def _to_the_side(world: World, reference: s.Blocks | s.Area, offsets: list[Spot]) -> list[Site]:
    found = [
        _site(world, subject, unit, offset)
        for subject, unit in _references(world, reference, with_room(world, offsets))
        for offset in offsets
    ]
    world.remember(way=found[0].outward)
    return found


def _site(world: World, subject: s.Selection | None, unit: Unit, offset: Spot) -> Site:
    space, way = world.space, sign(offset)
    if offset == UP and unit[0] in space.items and space.role(space.items[unit[0]].block).holds:
        if (spot := space.room_inside(unit[0])) is None:
            raise world.stuck(Cause.NO_ROOM, [unit])
        return Site((spot,), UP, subject, {spot: unit[0]}, enclosed=unit)
    behind = space.frontier(unit, offset) or {spot: spot for spot in unit}
    if world.stage.is_real_table and not offset[2]:
        # Nothing floats beside the top of a stack.
        behind = {_lowered(world, spot): member for spot, member in behind.items()}
    if space.tolerance and len(behind) == 1 and way == offset and not offset[2]:
        ((spot, member),) = behind.items()
        spots = _or_tight(world, toward_side(space, spot, way), spot)
        return Site(spots, way, subject, dict.fromkeys(spots, member), loose=True)
    return Site(tuple(behind), way, subject, behind)


def _lowered(world: World, spot: Spot) -> Spot:
    if world.space.tolerance:
        return (spot[0], spot[1], 0)
    while world.space.is_free(lower := add(spot, UP, -1)):
        spot = lower
    return spot


def _on_any_side(world: World, nearby: s.Nearby) -> list[Site]:
    """On a table the robot finds a side. On a grid it is settled only if just one is free."""
    space, references = world.space, _references(world, nearby.reference, None)
    ways = DIAGONALS if nearby.word == "diagonal" else COMPASS
    if nearby.word == "beyond":
        units = [(spot,) for _, unit in references for spot in unit]
        longest = max(spread(units, way) for way in ways.values())
        ways = {name: way for name, way in ways.items() if spread(units, way) == longest}
        if is_each(references[0][0]):  # "At each end"
            whole = tuple(cells_of(units))
            return [_site(world, None, whole, way) for way in ways.values()]
    elif nearby.word == "beside" and space.tolerance:
        return [_beside(world, subject, unit) for subject, unit in references]
    by_side = {
        name: [_site(world, subject, unit, way) for subject, unit in references]
        for name, way in ways.items()
    }
    free = {
        name: found
        for name, found in by_side.items()
        if any(space.is_free(cell) for site in found for cell in site.cells)
    }
    if len(free) > 1:
        raise world.stuck(Cause.SIDE, options=tuple(free))
    found = next(iter((free or by_side).values()))
    world.remember(way=found[0].outward)
    return found


def _beside(world: World, subject: s.Selection | None, unit: Unit) -> Site:
    if not (spots := all_round(world.space, unit, world.facing)):
        raise world.stuck(Cause.NO_ROOM, [unit])
    x, y, _ = add(spots[0], unit[0], -1)
    way = sign((x, 0, 0) if abs(x) >= abs(y) else (0, y, 0))
    world.remember(way=way)
    return Site(tuple(spots), way, subject, dict.fromkeys(spots, unit[0]), loose=True)
