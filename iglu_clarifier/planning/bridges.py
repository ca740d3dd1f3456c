"""A bridge: two piers, and a long block across them."""

from __future__ import annotations

import math
from collections.abc import Sequence

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.contact import across, span_of
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.handling import lift, note_placed, set_aside, set_down
from iglu_clarifier.planning.layout import ANYWHERE
from iglu_clarifier.planning.plan import Form
from iglu_clarifier.planning.site import Site
from iglu_clarifier.planning.supply import Material, choose_carried, fill
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.free_spots import room_for
from iglu_clarifier.scene.geometry import UP, add, main_side, vector
from iglu_clarifier.scene.vocabulary import CUBE


def build_bridge(work: Workspace, step: s.Place, site: Site, colors: Sequence[str]) -> None:
    """The size is the height of a pier. The deck is the longest block on the table."""
    space, noun = work.space, step.noun or CUBE
    height = step.size[0] if isinstance(step.size, tuple) else 1
    choose_carried(work, step.color, noun)
    width = max(space.size_of(space.carried)[:2])
    lengths = {
        spot: max(space.size_of(block)[:2])
        for spot, block in space.items.items()
        if space.role(block).block and block.key not in work.placed and space.in_reach(spot)
    }
    longest = max(lengths, key=lengths.__getitem__, default=None)
    if longest is None or lengths[longest] <= 2 * width:
        raise work.stuck(Cause.NO_SPAN)
    ((_, deck),), load = lift(work, [longest])
    ways = step.heading.ways if step.heading else ()
    way = main_side(work.way(ways[0])) if ways else vector("right", work.facing)
    ground = [add((0, 0, 0), way, (lengths[longest] - width) * n / 2) for n in range(3)]
    reach = math.inf if step.location == ANYWHERE else lengths[longest]
    if site.cells[0][2] or (found := room_for(space, ground, site.cells[0], reach)) is None:
        raise work.stuck(Cause.NO_ROOM)
    feet = found[::2]
    piers = {
        add(foot, UP, level): Material(colors[level % len(colors)], noun)
        for foot in feet
        for level in range(height)
    }
    fill(work, piers)
    keys = work.placed[-len(piers) :]
    spot, span = span_of(work, (space.spots[keys[height - 1]], space.spots[keys[-1]]))
    set_down(work, [(spot, across(work, deck, span))])
    set_aside(work, load)
    note_placed(work, [space.object_with(key) for key in (*keys, deck.key)])
    work.forms.append(Form("bridge", (*keys, deck.key), way))
    work.assume()
