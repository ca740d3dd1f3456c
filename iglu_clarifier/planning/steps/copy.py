"""`copy`: the same arrangement again."""

from __future__ import annotations

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.areas import area_cells
from iglu_clarifier.planning.carrying import displacement
from iglu_clarifier.planning.handling import named_units, set_aside, set_down
from iglu_clarifier.planning.layout import ANYWHERE, arranged, chosen_location
from iglu_clarifier.planning.location import sites
from iglu_clarifier.planning.selection import cells_of
from iglu_clarifier.planning.site import Site
from iglu_clarifier.planning.supply import Material, choose_carried, color_for, fetch
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.free_spots import room_for
from iglu_clarifier.scene.geometry import Spot, add


def copy(work: Workspace, step: s.Copy) -> None:
    spots = cells_of(named_units(work, step.blocks))
    originals = work.mentions(spots)
    # In "copy the tower to the left of it", "it" is the tower.
    work.remember(touched=originals)
    choose_carried(work, s.OPEN, None)
    location = chosen_location(work, step.location)
    found = sites(work, location, spots[0])
    color = step.color and color_for(work, step.color, step.noun)
    materials = [Material.like(work.space.items[spot], color, step.noun) for spot in spots]
    work.kept |= {key for key, _ in originals if key is not None}
    copies = [_copied(work, spots, site, location == ANYWHERE) for site in found]
    wanted = {spot: m for cells in copies for spot, m in zip(cells, materials, strict=True)}
    (blocks, load), placements = fetch(work, wanted), []
    for site, cells in zip(found, copies, strict=True):
        if own := [(cell, blocks.pop(cell)) for cell in cells if cell in blocks]:
            placements += arranged(work, own, site, is_rigid=True)
    set_down(work, placements)
    set_aside(work, load)


def _copied(work: Workspace, spots: list[Spot], site: Site, is_free: bool) -> list[Spot]:
    """From one corner to another, people turn the copy over so that it fits the corner."""
    stands = is_free and work.space.is_table and min(spot[2] for spot in spots) == 0
    if stands and (found := room_for(work.space, spots, (0, 0, 0), apart=True)):
        return found
    corners = area_cells(work, s.Area("corners"))
    home = next((spot for spot in spots if spot in corners), None)
    if home is None or site.cells[0] not in corners or len({spot[:2] for spot in spots}) == 1:
        way = displacement(work, spots, site)
        return [add(spot, way) for spot in spots]
    work.assume()
    (x, y, _), (east, north) = (
        site.cells[0],
        (1 if a == b else -1 for a, b in zip(home[:2], site.cells[0][:2], strict=True)),
    )
    return [(x + east * (a - home[0]), y + north * (b - home[1]), z) for a, b, z in spots]


STEPS = {s.Copy: copy}
