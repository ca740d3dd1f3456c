"""A place for blocks, and the objects that it is measured from."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.areas import area_cells
from iglu_clarifier.planning.contact import (
    Contact,
    Span,
)
from iglu_clarifier.planning.selection import Usable, cells_of, is_each, select
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import (
    UP,
    Spot,
    Unit,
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
    # On a table: the face to line up with, or the opening to lie across. They fix the exact place.
    contact: Contact | None = None
    span: Span | None = None


def or_tight(work: Workspace, roomy: Sequence[Spot], spot: Spot) -> tuple[Spot, ...]:
    """The spots with room for the fingers or, with none, the one that was named."""
    if not roomy and work.world.settings.gripper == "fingers":
        work.assume("There is little room for my fingers there.")
    return tuple(roomy) or (spot,)


def referred_to(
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
