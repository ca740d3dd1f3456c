"""Puts operations in an order that one gripper can run, with room at each pick and place."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from iglu_clarifier.planning.access import obstacles_to, placed_before
from iglu_clarifier.planning.free_spots import free_ground
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.stage import Stage
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.operation import Operation, Operations
from iglu_clarifier.scene.space import Item
from iglu_clarifier.scene.vocabulary import CUBE


class Sequence(NamedTuple):
    steps: Operations
    # What is moved aside and put back only to make room for the gripper.
    obstacles: tuple[Block, ...]


class NoSequence(Exception):  # noqa: N818 - a result, which the interpreter makes a gap
    def __init__(self, cause: Cause, block: Block | None = None) -> None:
        super().__init__(cause.value)
        self.cause, self.block = cause, block


def sequence(operations: Operations, stage: Stage) -> Sequence:
    """Raises NoSequence if the gripper cannot get at an object or a place, or cannot park one."""
    blocks = (block for op in operations for block in (op.before, op.after) if block)
    if not stage.is_real_table and all(b.id is None and b.shape == CUBE for b in blocks):
        operations = _fewest(operations, stage)
    order, steps = _Order(stage, operations), list[Operation]()
    while order.pending:
        waiting = len(order.pending)
        steps += order.finish_what_can_be()
        if len(order.pending) == waiting:
            steps.append(order.park())
    moved = {step.key for step in steps}
    return Sequence(tuple(steps), tuple(map(stage.space.block_of, sorted(order.obstacles & moved))))


def changed_cells(operations: Operations) -> tuple[list[Block], list[Block]]:
    """What leaves a cell and what fills one, from the ground up, where that changes its look."""
    before = {op.before.cell: op.before for op in operations if op.before}
    after = {op.after.cell: op.after for op in operations if op.after}
    gone, new = (
        sorted(
            (b for cell, b in one.items() if other.get(cell) != b), key=lambda b: (b.z, b.x, b.y)
        )
        for one, other in ((before, after), (after, before))
    )
    return gone, new


def _fewest(operations: Operations, stage: Stage) -> Operations:
    """The same change, for cubes that only their colour tells apart."""
    gone, new = changed_cells(operations)
    spare = defaultdict[str, list[Item]](list)
    for block in gone:
        spare[block.color].append(stage.space.items[block.cell])
    placing = []
    for number, block in enumerate(new, 1):
        key, source = spare[block.color].pop() if spare[block.color] else (-number, None)
        placing.append(Operation(key, source, block))
    left = {item.block: item.key for items in spare.values() for item in items}
    taken = (block for block in (reversed(gone) if stage.gravity else gone) if block in left)
    return (*(Operation(left[block], block, None) for block in taken), *placing)


class _Order:
    def __init__(self, stage: Stage, operations: Operations) -> None:
        self._stage, self._space = stage, stage.space.copy()
        self._final = stage.space.after(operations)
        # Where each object has yet to go. None is off the table.
        self.pending = {op.key: op.after for op in operations}
        self.obstacles: set[int] = set()
        self._parked: set[int] = set()
        self._add_what_is_in_the_way()
        self._earlier = placed_before(self._final, [k for k, to in self.pending.items() if to])

    def finish_what_can_be(self) -> Iterator[Operation]:
        space = self._space
        for key, target in sorted(self.pending.items(), key=self._priority):
            if key in space.spots and not self._can_lift(key):
                continue
            item = space.lift(space.spots[key]) if key in space.spots else None
            if target is None or self._set_down(Item(key, target)):
                del self.pending[key]
                if item is None or item.block != target:
                    yield Operation(key, item.block if item else None, target)
            elif item is not None:
                space.add(item)

    def park(self) -> Operation:
        """Move one object that is in the way to where nothing is, or is to come."""
        space, final = self._space, self._final
        standing = [key for key in self.pending if key in space.spots and key not in self._parked]
        targets = [target for target in self.pending.values() if target]
        if not (free := list(filter(self._can_lift, standing))):
            if standing:
                raise NoSequence(Cause.ENCLOSED, space.block_of(standing[0]))
            cramped = next((target for target in targets if not space.has_access(target)), None)
            raise NoSequence(Cause.CRAMPED if cramped else Cause.NO_ROOM, cramped)
        blocking = {space.collision(target) for target in targets}
        key = max(
            free,
            key=lambda k: (self._is_on_pending(k), space.spots[k] in blocking, k in self.obstacles),
        )
        origin = space.spots[key]
        block = space.carried = final.carried = space.lift(origin).block
        if (spot := next(filter(final.is_roomy, free_ground(space, origin)), None)) is None:
            raise NoSequence(Cause.NO_ROOM)
        self._parked.add(key)
        space.add(Item(key, parked := space.pose(spot, block)))
        return Operation(key, block, parked)

    def _add_what_is_in_the_way(self) -> None:
        """What rests on an object that changes, or keeps the gripper off it, goes and returns."""
        ends = ((self._space, Cause.ENCLOSED), (self._final, Cause.CRAMPED))
        # The object that each one is handled for.
        served = {key: key for key in self.pending}
        for key in (waiting := list(self.pending)):
            load = [item.key for item in self._load(key)]
            others = list(load)
            for space, cause in ends:
                if key in space.spots:
                    found = obstacles_to(space, key, self.pending)
                    if found is None:
                        own = served[key] if served[key] in space.spots else key
                        raise NoSequence(cause, space.block_of(own))
                    others += sorted(found)
            for other in others:
                if other not in self.pending:
                    self.pending[other], served[other] = self._space.block_of(other), served[key]
                    waiting.append(other)
                    if other not in load or key in self.obstacles:
                        self.obstacles.add(other)

    def _priority(self, entry: tuple[int, Block | None]) -> tuple[bool, float]:
        """Removals from the top down, then placements from the ground up."""
        key, target = entry
        if target is None:
            return (False, -self._space.spots[key][2] * self._stage.gravity)
        return (True, self._stage.scene.center_of(target)[2])

    def _load(self, key: int) -> list[Item]:
        if key not in self._space.spots or not self._stage.gravity:
            return []
        return [self._space.items[spot] for spot in self._space.load(self._space.spots[key])]

    def _can_lift(self, key: int) -> bool:
        return not self._load(key) and self._space.has_access(self._space.block_of(key))

    def _is_on_pending(self, key: int) -> bool:
        space = self._space
        below = space.supports(space.block_of(key))
        return any(space.items[spot].key in self.pending for spot in below)

    def _set_down(self, item: Item) -> bool:
        """Add it to the space, unless it must wait for another object to come or to go."""
        space, (key, target), waiting = self._space, item, self.pending.keys()
        if space.collision(target) is not None or not waiting.isdisjoint(self._earlier[key]):
            return False
        settled = all(space.items[spot].key not in waiting for spot in space.supports(target))
        if self._stage.gravity and not (settled and space.is_steady(target)):
            return False
        if not space.has_access(target):
            return False
        spot = space.add(item)
        for other in waiting & space.within_reach_of(target):
            ways = space.approaches(space.block_of(other))
            if not any(key not in way and way <= waiting for way in ways):
                space.lift(spot)
                return False
        return True
