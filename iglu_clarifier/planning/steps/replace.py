"""`replace`: other objects in the same places, of the same shapes unless one is named."""

from __future__ import annotations

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.handling import lift, rest
from iglu_clarifier.planning.selection import resolve
from iglu_clarifier.planning.supply import Material, fill, paint, take_in_hand
from iglu_clarifier.planning.world import World


def replace_blocks(world: World, step: s.Replace) -> None:
    # "Remove it and replace it with red" replaces what is no longer there.
    spots = resolve(world, step.blocks)
    before = world.stage.space.items | world.space.items
    _, load = lift(world, [spot for spot in spots if spot in world.space.items])
    take_in_hand(world, step.color, step.noun)
    color = paint(world, step.color, step.noun)
    fill(
        world,
        {
            spot: Material.like(before[spot].block, noun=step.noun)._replace(color=color)
            if spot in before
            else Material(color, step.noun)
            for spot in spots
        },
    )
    rest(world, load, restack=True)


STEPS = {s.Replace: replace_blocks}
