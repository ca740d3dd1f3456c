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
from iglu_clarifier.planning.handling import Placement, lift, set_aside, set_down
from iglu_clarifier.planning.selection import resolve
from iglu_clarifier.planning.workspace import Workspace
from iglu_clarifier.scene.geometry import SIDES, Spot
from iglu_clarifier.scene.identity import is_same_size
from iglu_clarifier.scene.objects import Block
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
    # In cells, the least length that it needs.
    length: float = 0.0

    @classmethod
    def like(cls, model: Block, color: str | None = None, noun: str | None = None) -> Material:
        """The same as `model`, but for the colour or the thing that is named."""
        own = model.shape.replace(" ", "_")
        return cls(color or model.color, noun or own, model if noun in (None, own) else None)


def color_for(work: Workspace, word: str, noun: str | None = None) -> str:
    """The colour that the word asks for, or ANY. `matching` is the caller's to settle."""
    if word == s.WHATEVER:
        return COLORS[0] if _from_feeder(work, noun) else ANY
    if word == s.PREVIOUS and work.referents.color:
        return work.referents.color
    names = work.world.vocabulary.colors_called(word)
    if names and (len(names) == 1 or names[0] == word.replace("_", " ")):
        return names[0]
    if not _from_feeder(work, noun):
        blocks = (work.space.items[spot] for spot in _stock(work, ANY, noun, ()))
        at_hand = dict.fromkeys(block.color for block in blocks)
        if len(names := tuple(name for name in at_hand if not names or name in names)) < 2:
            return names[0] if names else ANY
    raise work.stuck(Cause.COLOR, options=names or _colors_at_hand(work))


def choose_carried(work: Workspace, word: str, noun: str | None, smallest: bool = False) -> None:
    """Let the space know the size of what will be placed: the largest that may be chosen."""
    blocks = [] if _from_feeder(work, noun) else list(work.space.items.values())
    shapes, colors = _shapes(work, noun), work.world.vocabulary.colors_called(word)
    fitting = [b for b in blocks if b.shape in shapes and (not colors or b.color in colors)]
    if noun is None:  # A plank is taken for a block only where there is no other.
        fitting = [b for b in fitting if work.space.long_axis(b) is None] or fitting
    chosen = (min if smallest else max)(fitting, key=_volume, default=None)
    work.space.carried = replace(chosen, yaw=None) if chosen else Block(0, 0, 0, COLORS[0])


def carry_the_commonest(work: Workspace, words: Collection[str], noun: str | None) -> Block | None:
    """Courses need blocks of one size. Gives one of the size that the table has most of."""
    space, shapes, names = work.space, _shapes(work, noun), work.world.vocabulary
    colors = {name for word in words for name in names.colors_called(word)}
    blocks = [
        b for b in space.items.values() if b.shape in shapes and (not colors or b.color in colors)
    ]
    if space.snaps or _from_feeder(work, noun) or not blocks:
        return None
    sizes = [space.size_of(block) for block in blocks]
    kinds = {
        tuple(round(side, 1) for side in size): b for size, b in zip(sizes, blocks, strict=True)
    }
    model = max(kinds.values(), key=lambda b: sum(is_same_size(space.size_of(b), s) for s in sizes))
    alike = (
        b for b, size in zip(blocks, sizes, strict=True) if is_same_size(space.size_of(model), size)
    )
    space.carried = replace(max(alike, key=_volume), yaw=None)
    return space.carried


def _volume(block: Block) -> float:
    return math.prod(block.size or ())


def fill(work: Workspace, wanted: Mapping[Spot, Material]) -> None:
    """Put an object at each spot: from the feeder if that has such, and else from the table."""
    placements, load = fetch(work, wanted)
    set_down(work, list(placements.items()))
    set_aside(work, load)


def fetch(
    work: Workspace, wanted: Mapping[Spot, Material]
) -> tuple[dict[Spot, Block], list[Placement]]:
    """Take up an object for each spot. Returns those, and what rested on them."""
    taken, load = _from_table(work, {s: m for s, m in wanted.items() if not _is_fed(work, m)})
    vocabulary, placements = work.world.vocabulary, {}
    for spot, material in wanted.items():
        if (item := taken.get(spot)) is None:
            item = Block(0, 0, 0, material.color, vocabulary=vocabulary, key=work.next_key)
            work.next_key += 1
        if not _has_size(work, item, material):
            work.assume("I have too few of the same size.")
        yaw = material.model.yaw if material.model else None
        placements[spot] = replace(item, yaw=yaw)
    return placements, load


def _is_fed(work: Workspace, material: Material) -> bool:
    return _from_feeder(work, material.noun)


def _has_size(work: Workspace, block: Block, material: Material) -> bool:
    scene, names, model = work.world.scene, work.world.vocabulary, material.model
    return not model or is_same_size(scene.size_of(block, names), scene.size_of(model, names))


def _from_feeder(work: Workspace, noun: str | None) -> bool:
    """A feeder has only cubes."""
    return work.world.has_feeder and CUBE in _shapes(work, noun)


def _shapes(work: Workspace, noun: str | None) -> tuple[str, ...]:
    return work.world.vocabulary.things_called(noun or BLOCK)


def _colors_at_hand(work: Workspace) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*COLORS, *(block.color for block in work.world.scene.blocks))))


def _from_table(
    work: Workspace, wanted: Mapping[Spot, Material]
) -> tuple[dict[Spot, Block], list[Placement]]:
    """Lift an object for each spot. Returns those, and what rested on them."""
    taken: dict[Spot, Block] = {}
    load: list[Placement] = []
    if not wanted:
        return taken, load
    if work.world.has_feeder:
        work.assume("My supply has only cubes.")
    space, needed = work.space, _needed(work, wanted)
    for (color, noun), count in Counter(each[:2] for each in wanted.values()).items():
        if len(stock := _stock(work, color, noun, needed)) < count:
            units = [(spot,) for spot in stock]
            raise work.stuck(Cause.SHORT, units, options=(color, noun or BLOCK), wanted=count)
    earlier = {op.key for build in work.world.builds for op in build if op.after}
    there_already = _beside_the_reference(work)
    # The lowest places choose first, so that a prism is left for the top.
    for target, material in sorted(wanted.items(), key=lambda pair: pair[0][2]):
        color, noun = material[:2]

        def cost(spot: Spot, target: Spot = target) -> tuple[object, ...]:
            block = space.items[spot]
            covering = {space.items[above].key for above in work.space.all_on([spot])}
            trouble = (
                max(space.size_of(block)[:2]) < wanted[target].length,
                not _has_size(work, block, wanted[target]),
                _volume(block) > _volume(space.carried),
                (space.long_axis(block) is None) != (space.long_axis(space.carried) is None),
                block.key in there_already,
                not space.role(block).stackable,
                all(way - covering for way in space.approaches(block)),
                len(covering),
                block.key in earlier,
            )
            return (*trouble, block.shape != CUBE, spot[2] > 0, math.dist(spot, target), spot)

        shapes = _shapes(work, noun)
        waiting = [e for e in load if e[1].color == color and e[1].shape in shapes]
        if waiting:
            load.remove(waiting[0])
            item = waiting[0][1]
        elif stock := _stock(work, color, noun, needed):
            ((_, item),), more = lift(work, [min(stock, key=cost)])
            load += more
        else:
            raise work.stuck(Cause.SHORT, options=(color, noun or BLOCK), wanted=len(wanted))
        if item.key in earlier:
            work.assume("I have to take one from what I built before.")
        taken[target] = item
    return taken, load


def _beside_the_reference(work: Workspace) -> set[int]:
    """ "Put a red one next to it" asks for another than the red one that is next to it."""
    location, space = getattr(work.step, "location", None), work.space
    if not (isinstance(location, s.Nearby) and location.word == "beside"):
        return set()
    near = space.neighbours(work.locate(work.referents.reference), SIDES)
    return {space.items[spot].key for spot in near if spot in space.items}


def _stock(work: Workspace, color: str, noun: str | None, needed: Collection[int]) -> list[Spot]:
    """The objects that may be taken: none that is needed, and none that holds one up."""
    space, shapes = work.space, _shapes(work, noun)
    return [
        spot
        for spot, block in space.items.items()
        if block.shape in shapes
        and color in (ANY, block.color)
        and block.key not in needed
        and space.role(block).movable
        and space.in_reach(spot)
        and not any(space.items[above].key in needed for above in work.space.all_on([spot]))
    ]


def _needed(work: Workspace, targets: Collection[Spot]) -> set[int]:
    """The keys of what this command has placed, and of what it builds on or names later."""
    space = work.space
    keys = {*work.placed, *work.kept}
    for target in targets:
        keys |= {space.items[s].key for s in space.supports(space.pose(target, space.carried))}
    if any(isinstance(node, s.Blocks) for node in s.walk(getattr(work.step, "location", None))):
        keys |= {key for key, _ in work.referents.reference if key is not None}
        # What lies in a bowl is no stock for that bowl.
        named = [spot for spot in work.locate(work.referents.reference) if spot in space.items]
        bowls = [spot for spot in named if space.role(space.items[spot]).holds]
        filled = any(spot[2] for spot in targets)
        keys |= {space.items[spot].key for spot in work.space.all_on(bowls) if filled}
    later = work.steps[next(n for n, step in enumerate(work.steps) if step is work.step) + 1 :]
    trial = replace(work, forks=[], assumptions=[], selected={}, max_options=1)
    for words in (node for node in s.walk(later) if isinstance(node, s.Select)):
        with suppress(GapFound):
            keys |= {
                space.items[spot].key for spot in resolve(trial, words) if words.quantifier == "the"
            }
    return keys
