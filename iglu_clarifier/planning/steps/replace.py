"""`replace`: other objects in the same places, of the same shapes unless one is named."""

from __future__ import annotations

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.handling import lift, rest
from iglu_clarifier.planning.selection import resolve
from iglu_clarifier.planning.supply import Material, choose_carried, color_for, fill
from iglu_clarifier.planning.workspace import Workspace


def replace_blocks(work: Workspace, step: s.Replace) -> None:
    # "Remove it and replace it with red" replaces what is no longer there.
    spots = resolve(work, step.blocks)
    before = work.world.space.items | work.space.items
    _, load = lift(work, [spot for spot in spots if spot in work.space.items])
    choose_carried(work, step.color, step.noun)
    color = color_for(work, step.color, step.noun)
    fill(
        work,
        {
            spot: Material.like(before[spot], noun=step.noun)._replace(color=color)
            if spot in before
            else Material(color, step.noun)
            for spot in spots
        },
    )
    rest(work, load, restack=True)


STEPS = {s.Replace: replace_blocks}
