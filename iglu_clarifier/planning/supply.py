"""Where the blocks for a new structure come from: the feeder, or the table itself."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from iglu_clarifier.language import syntax as s
from iglu_clarifier.planning.gap import Cause, GapFound
from iglu_clarifier.planning.handling import Placement, lift, loads_on, set_aside, set_down
from iglu_clarifier.planning.selection import resolve
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.geometry import SIDES, Spot
from iglu_clarifier.scene.identity import is_same_size
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.space import Item
from iglu_clarifier.scene.vocabulary import BLOCK, COLORS, CUBE

# Stands for a block of any colour.
ANY = ""


class Material(NamedTuple):
    """What one place is to be filled with."""

    color: str
    # A word for a thing. With none, any block will do.
    noun: str | None = None
    # The object that it copies or replaces, whose size and yaw it should have.
    model: Block | None = None

    @classmethod
    def like(cls, model: Block, color: str | None = None, noun: str | None = None) -> Material:
        """The same as `model`, but for the colour or the thing that is named."""
        own = model.shape.replace(" ", "_")
        return cls(color or model.color, noun or own, model if noun in (None, own) else None)


def paint(world: World, word: str, noun: str | None = None) -> str:
    """The colour that the word asks for, or ANY. `matching` is the caller's to settle."""
    if word == s.WHATEVER:
        return COLORS[0] if _from_feeder(world, noun) else ANY
    if word == s.PREVIOUS and world.referents.color:
        return world.referents.color
    names = world.stage.vocabulary.colors_called(word)
    if names and (len(names) == 1 or names[0] == word.replace("_", " ")):
        return names[0]
    if not _from_feeder(world, noun):
        blocks = (world.space.items[spot].block for spot in _stock(world, ANY, noun, ()))
        at_hand = dict.fromkeys(block.color for block in blocks)
        if len(names := tuple(name for name in at_hand if not names or name in names)) < 2:
            return names[0] if names else ANY
    raise world.stuck(Cause.COLOR, options=names or _colors_at_hand(world))


def take_in_hand(world: World, word: str, noun: str | None, smallest: bool = False) -> None:
    """Let the space know the size of what will be placed: the largest that may be chosen."""
    blocks = (
        [] if _from_feeder(world, noun) else [item.block for item in world.space.items.values()]
    )
    shapes, colors = _shapes(world, noun), world.stage.vocabulary.colors_called(word)
    fitting = (b for b in blocks if b.shape in shapes and (not colors or b.color in colors))
    chosen = (min if smallest else max)(fitting, key=_volume, default=None)
    world.space.carried = replace(chosen, yaw=None) if chosen else Block(0, 0, 0, COLORS[0])


def _volume(block: Block) -> float:
    return math.prod(block.size or ())


def fill(world: World, wanted: Mapping[Spot, Material]) -> None:
    """Put an object at each spot: from the feeder if that has such, and else from the table."""
    taken, load = _from_table(world, {s: m for s, m in wanted.items() if not _is_fed(world, m)})
    vocabulary, placements = world.stage.vocabulary, []
    for spot, material in wanted.items():
        if (item := taken.get(spot)) is None:
            item = Item(world.next_key, Block(0, 0, 0, material.color, vocabulary=vocabulary))
            world.next_key += 1
        if not _has_size(world, item.block, material):
            world.assume("I have none of the same size.")
        yaw = material.model.yaw if material.model else None
        placements.append((spot, Item(item.key, replace(item.block, yaw=yaw))))
    set_down(world, placements)
    set_aside(world, load)


def _is_fed(world: World, material: Material) -> bool:
    return _from_feeder(world, material.noun)


def _has_size(world: World, block: Block, material: Material) -> bool:
    scene, names, model = world.stage.scene, world.stage.vocabulary, material.model
    return not model or is_same_size(scene.size_of(block, names), scene.size_of(model, names))


def _from_feeder(world: World, noun: str | None) -> bool:
    """A feeder has only cubes."""
    return world.stage.has_feeder and CUBE in _shapes(world, noun)


def _shapes(world: World, noun: str | None) -> tuple[str, ...]:
    return world.stage.vocabulary.things_called(noun or BLOCK)


def _colors_at_hand(world: World) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*COLORS, *(block.color for block in world.stage.scene.blocks))))


def _from_table(
    world: World, wanted: Mapping[Spot, Material]
) -> tuple[dict[Spot, Item], list[Placement]]:
    """Lift an object for each spot. Returns those, and what rested on them."""
    taken: dict[Spot, Item] = {}
    load: list[Placement] = []
    if not wanted:
        return taken, load
    if world.stage.has_feeder:
        world.assume("My supply has only cubes.")
    space, needed = world.space, _needed(world, wanted)
    for (color, noun), count in Counter(each[:2] for each in wanted.values()).items():
        if len(stock := _stock(world, color, noun, needed)) < count:
            units = [(spot,) for spot in stock]
            raise world.stuck(Cause.SHORT, units, options=(color, noun or BLOCK), wanted=count)
    earlier = {op.key for build in world.stage.builds for op in build if op.after}
    there_already = _beside_the_reference(world)
    # The lowest places choose first, so that a prism is left for the top.
    for target, material in sorted(wanted.items(), key=lambda pair: pair[0][2]):
        color, noun, _ = material

        def cost(spot: Spot, target: Spot = target) -> tuple[object, ...]:
            key, block = space.items[spot]
            covering = {space.items[above].key for above in loads_on(world, [spot])}
            trouble = (
                not _has_size(world, block, wanted[target]),
                _volume(block) > _volume(space.carried),
                key in there_already,
                not space.role(block).stackable,
                all(way - covering for way in space.approaches(block)),
                len(covering),
                key in earlier,
            )
            return (*trouble, block.shape != CUBE, spot[2] > 0, math.dist(spot, target), spot)

        shapes = _shapes(world, noun)
        waiting = [e for e in load if e[1].block.color == color and e[1].block.shape in shapes]
        if waiting:
            load.remove(waiting[0])
            item = waiting[0][1]
        elif stock := _stock(world, color, noun, needed):
            ((_, item),), more = lift(world, [min(stock, key=cost)])
            load += more
        else:
            raise world.stuck(Cause.SHORT, options=(color, noun or BLOCK), wanted=len(wanted))
        if item.key in earlier:
            world.assume("I have to take one from what I built before.")
        taken[target] = item
    return taken, load


def _beside_the_reference(world: World) -> set[int]:
    """ "Put a red one next to it" asks for another than the red one that is next to it."""
    location, space = getattr(world.step, "location", None), world.space
    if not (isinstance(location, s.Nearby) and location.word == "beside"):
        return set()
    near = space.neighbours(world.locate(world.referents.reference), SIDES)
    return {space.items[spot].key for spot in near if spot in space.items}


def _stock(world: World, color: str, noun: str | None, needed: Collection[int]) -> list[Spot]:
    """The objects that may be taken: none that is needed, and none that holds one up."""
    space, shapes = world.space, _shapes(world, noun)
    return [
        spot
        for spot, (key, block) in space.items.items()
        if block.shape in shapes
        and color in (ANY, block.color)
        and key not in needed
        and space.role(block).movable
        and space.in_reach(spot)
        and not any(space.items[above].key in needed for above in loads_on(world, [spot]))
    ]


def _needed(world: World, targets: Collection[Spot]) -> set[int]:
    """The keys of what this command has placed, and of what it builds on or names later."""
    space = world.space
    keys = {*world.placed, *world.kept}
    for target in targets:
        keys |= {space.items[s].key for s in space.supports(space.pose(target, space.carried))}
    if any(isinstance(node, s.Blocks) for node in s.walk(getattr(world.step, "location", None))):
        keys |= {key for key, _ in world.referents.reference if key is not None}
        # What lies in a bowl is no stock for that bowl.
        named = [spot for spot in world.locate(world.referents.reference) if spot in space.items]
        bowls = [spot for spot in named if space.role(space.items[spot].block).holds]
        filled = any(spot[2] for spot in targets)
        keys |= {space.items[spot].key for spot in loads_on(world, bowls) if filled}
    later = world.steps[next(n for n, step in enumerate(world.steps) if step is world.step) + 1 :]
    trial = replace(world, forks=[], assumptions=[], selected={}, max_options=1)
    for words in (node for node in s.walk(later) if isinstance(node, s.Select)):
        with suppress(GapFound):
            keys |= {
                space.items[spot].key for spot in resolve(trial, words) if words.quantifier == "the"
            }
    return keys
