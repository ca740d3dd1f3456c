"""Tells which object of one scene is which of an earlier one."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from iglu_clarifier.scene.objects import Block, Edit

# In metres. An object that is this near to where it was has not been moved.
_UNMOVED = 0.01
# Lengths that differ by less than this share are one size, as a camera measures them.
_SAME_SIZE = 0.08


def is_same_size(one: Sequence[float], other: Sequence[float]) -> bool:
    pairs = zip(sorted(one), sorted(other), strict=True)
    return all(math.isclose(a, b, rel_tol=_SAME_SIZE) for a, b in pairs)


def same_place(one: Block | Edit, other: Block | Edit) -> bool:
    if one.position is None or other.position is None:
        return one.cell == other.cell
    return math.dist(one.position, other.position) < _UNMOVED


def follow(known: Iterable[Block], blocks: Sequence[Block]) -> dict[int, int]:
    """The key of each block that is a known object, by its index.

    An id decides. Failing that, an object is the one of its kind in its place, or else the only
    one of its kind that has left a place while just one has turned up in another. `known` may
    have an object several times, the likeliest place first.
    """
    known = list(known)
    found: dict[int, int] = {}

    def match(
        olds: Iterable[Block],
        mark: Callable[[Block], Hashable],
        fits: Callable[[Block, Block], bool] = lambda *_: True,
    ) -> None:
        waiting, taken = defaultdict(list), set(found.values())
        for index, block in enumerate(blocks):
            if index not in found:
                waiting[mark(block)].append(index)
        for old in olds:
            alike = waiting.get(mark(old), []) if old.key not in taken else []
            if (fitting := next((n for n in alike if fits(old, blocks[n])), None)) is not None:
                alike.remove(fitting)
                found[fitting] = old.key
                taken.add(old.key)

    match((item for item in known if item.id is not None), lambda block: block.id)
    match(known, lambda block: (_kind(block), block.position or block.cell))
    match(known, lambda block: (_kind(block), block.position is None and block.cell), same_place)
    taken = set(found.values())
    left: dict[Hashable, set[int]] = defaultdict(set)
    arrived: dict[Hashable, int] = defaultdict(int)
    for old in known:
        left[_kind(old)] |= {old.key} - taken
    for index, block in enumerate(blocks):
        arrived[_kind(block)] += index not in found
    lone = {kind for kind, keys in left.items() if len(keys) == arrived[kind] == 1}
    match((item for item in known if _kind(item) in lone), _kind)
    return found


def _kind(block: Block) -> tuple[str, str]:
    return (block.color, block.shape)
