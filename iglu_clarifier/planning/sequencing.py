"""Puts operations in an order that one gripper can run, with room at each pick and place."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from iglu_clarifier.planning.access import obstacles_to, placed_before
from iglu_clarifier.planning.gap import Cause
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.free_spots import free_ground
from iglu_clarifier.scene.objects import Block
from iglu_clarifier.scene.operation import Operation, Operations
from iglu_clarifier.scene.space import Space
from iglu_clarifier.scene.vocabulary import CUBE

# Up to so many objects, a plan is built level by level over the whole table.
_SMALL_PLAN = 30


class Sequence(NamedTuple):
    steps: Operations
    # What is moved aside and put back only to make room for the gripper.
    obstacles: tuple[Block, ...]


class NoSequence(Exception):  # noqa: N818 - a result, which the interpreter makes a gap
    def __init__(self, cause: Cause, block: Block | None = None) -> None:
        super().__init__(cause.meaning)
        self.cause, self.block = cause, block


def sequence(operations: Operations, world: World) -> Sequence:
    """Raises NoSequence if the gripper cannot get at an object or a place, or cannot park one."""
    blocks = (block for op in operations for block in (op.before, op.after) if block)
    if not world.space.is_table and all(b.id is None and b.shape == CUBE for b in blocks):
        operations = _fewest(operations, world)
    order, steps = _Order(world, operations), list[Operation]()
    for keys in order.independent_parts():
        while waiting := [key for key in keys if key in order.pending]:
            before = len(order.pending)
            steps += order.finish_what_can_be(waiting)
            if len(order.pending) == before:
                steps.append(order.park(waiting))
    moved = {step.key for step in steps}
    return Sequence(
        tuple(steps), tuple(map(world.space.object_with, sorted(order.obstacles & moved)))
    )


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


def _fewest(operations: Operations, world: World) -> Operations:
    """The same change, for cubes that only their colour tells apart."""
    gone, new = changed_cells(operations)
    spare = defaultdict[str, list[Block]](list)
    for block in gone:
        spare[block.color].append(block)
    placing = []
    for number, block in enumerate(new, 1):
        source = spare[block.color].pop() if spare[block.color] else None
        placing.append(Operation(source, block.with_key(source.key if source else -number)))
    left = {block for blocks in spare.values() for block in blocks}
    taken = (block for block in (reversed(gone) if world.gravity else gone) if block in left)
    return (*(Operation(block, None) for block in taken), *placing)


class _Order:
    def __init__(self, world: World, operations: Operations) -> None:
        self._world, self._space = world, world.space.copy()
        self._final = world.space.after(operations)
        # Where each object has yet to go. None is off the table.
        self.pending = {op.key: op.after for op in operations}
        self.obstacles: set[int] = set()
        self._parked: set[int] = set()
        self._add_what_is_in_the_way()
        self._earlier = placed_before(self._final, [k for k, to in self.pending.items() if to])

    def independent_parts(self) -> Iterator[list[int]]:
        """The keys of a large plan, in parts that are never in each other's way."""
        spaces = (self._space, self._final)
        if len(self.pending) <= _SMALL_PLAN or self._space.snaps:
            yield list(self.pending)
            return
        near = {
            key: {
                other
                for end in spaces
                if key in end.spots
                for space in spaces
                for other in space.within_reach_of(end.object_with(key))
            }
            for key in self.pending
        }
        for key, others in [(key, others & near.keys()) for key, others in near.items()]:
            for other in others:
                near[other].add(key)
        while near:
            part = [next(iter(near))]
            seen = set(part)
            for key in part:
                part += (more := sorted((near.pop(key) & near.keys()) - seen))
                seen.update(more)
            yield part

    def finish_what_can_be(self, keys: list[int]) -> Iterator[Operation]:
        space = self._space
        for key, target in sorted(((k, self.pending[k]) for k in keys), key=self._priority):
            if key in space.spots and not self._can_lift(key):
                continue
            item = space.lift(space.spots[key]) if key in space.spots else None
            if target is None or self._set_down(target):
                del self.pending[key]
                if item != target:
                    yield Operation(item, target)
            elif item is not None:
                space.add(item)

    def park(self, keys: list[int]) -> Operation:
        """Move one object that is in the way to where nothing is, or is to come."""
        space, final = self._space, self._final
        standing = [key for key in keys if key in space.spots and key not in self._parked]
        targets = [target for key in keys if (target := self.pending[key])]
        if not (free := list(filter(self._can_lift, standing))):
            if standing:
                raise NoSequence(Cause.ENCLOSED, space.object_with(standing[0]))
            cramped = next((target for target in targets if not space.has_access(target)), None)
            raise NoSequence(Cause.CRAMPED if cramped else Cause.NO_ROOM, cramped)
        blocking = {space.collision(target) for target in targets}
        key = max(
            free,
            key=lambda k: (self._is_on_pending(k), space.spots[k] in blocking, k in self.obstacles),
        )
        origin = space.spots[key]
        block = space.carried = final.carried = space.lift(origin)
        if (spot := next(filter(final.is_roomy, free_ground(space, origin)), None)) is None:
            raise NoSequence(Cause.NO_ROOM)
        self._parked.add(key)
        space.add(parked := space.pose(spot, block))
        return Operation(block, parked)

    def _add_what_is_in_the_way(self) -> None:
        """What rests on an object that changes, or keeps the gripper off it, goes and returns."""
        ends = ((self._space, Cause.ENCLOSED), (self._final, Cause.CRAMPED))
        # The object that each one is handled for.
        served = {key: key for key in self.pending}
        changing = [self._space.spots[key] for key in self.pending if key in self._space.spots]
        carried = {self._space.items[spot].key for spot in Space.all_on(self._space, changing)}
        for key in (waiting := list(self.pending)):
            others = [item.key for item in self._load(key)]
            for space, cause in ends:
                if key in space.spots:
                    found = obstacles_to(space, key, self.pending)
                    if found is None:
                        own = served[key] if served[key] in space.spots else key
                        raise NoSequence(cause, space.object_with(own))
                    others += sorted(found)
            for other in others:
                if other not in self.pending:
                    self.pending[other], served[other] = self._space.object_with(other), served[key]
                    waiting.append(other)
                    if other not in carried:
                        self.obstacles.add(other)

    def _priority(self, entry: tuple[int, Block | None]) -> tuple[bool, float]:
        """Removals from the top down, then placements from the ground up."""
        key, target = entry
        if target is None:
            return (False, -self._space.spots[key][2] * self._world.gravity)
        return (True, self._world.scene.center_of(target)[2])

    def _load(self, key: int) -> list[Block]:
        if key not in self._space.spots or not self._world.gravity:
            return []
        return [self._space.items[spot] for spot in self._space.load(self._space.spots[key])]

    def _can_lift(self, key: int) -> bool:
        return not self._load(key) and self._space.has_access(self._space.object_with(key))

    def _is_on_pending(self, key: int) -> bool:
        space = self._space
        below = space.supports(space.object_with(key))
        return any(space.items[spot].key in self.pending for spot in below)

    def _set_down(self, target: Block) -> bool:
        """Add it to the space, unless it must wait for another object to come or to go."""
        space, key, waiting = self._space, target.key, self.pending.keys()
        if space.collision(target) is not None or not waiting.isdisjoint(self._earlier[key]):
            return False
        settled = all(space.items[spot].key not in waiting for spot in space.supports(target))
        if self._world.gravity and not (settled and space.is_steady(target)):
            return False
        if not space.has_access(target):
            return False
        spot = space.add(target)
        for other in waiting & space.within_reach_of(target):
            ways = space.approaches(space.object_with(other))
            if not any(key not in way and way <= waiting for way in ways):
                space.lift(spot)
                return False
        return True
