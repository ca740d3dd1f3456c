"""Which objects keep the gripper from one that it must pick up or set down."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection

from iglu_clarifier.scene.space import Space

_FREE = frozenset[int]()


def obstacles_to(space: Space, key: int, moving: Collection[int]) -> frozenset[int] | None:
    """The keys of what must be lifted away first; None if no order frees that object.

    Of several ways, it takes the one that disturbs the fewest objects that are not `moving` anyway.
    """
    ways: dict[int, list[frozenset[int]]] = {}
    for each in (waiting := [key]):
        if each not in ways:
            block = space.object_with(each)
            can_go = space.role(block).movable and space.in_reach(space.spots[each])
            found = space.approaches(block) if can_go or each == key else []
            ways[each] = [_FREE] if _FREE in found else found
            waiting += _FREE.union(*ways[each])

    def cost(keys: frozenset[int]) -> tuple[int, int]:
        return sum(each not in moving for each in keys), len(keys)

    needs: dict[int, frozenset[int]] = {}
    improved = True
    while improved:
        improved = False
        for each, way in ((k, way) for k in reversed(ways) for way in ways[k]):
            if way <= needs.keys():
                total = way.union(*(needs[other] for other in way))
                if each not in needs or cost(total) < cost(needs[each]):
                    needs[each], improved = total, True
    return needs.get(key)


def placed_before(final: Space, keys: Collection[int]) -> dict[int, set[int]]:
    """For each of these objects, those that must be set down while its own place is still empty.

    Building is taking apart in reverse, and taking apart never closes a way.
    """
    ways = {key: final.approaches(final.object_with(key)) for key in keys}
    earlier, gone = defaultdict[int, set[int]](set), set[int]()
    while free := {
        key: min(open_ways, key=len)
        for key in ways.keys() - gone
        if (open_ways := [way for way in ways[key] if way <= gone])
    }:
        for key, way in free.items():
            for later in way:
                earlier[later].add(key)
        gone.update(free)
    return earlier
