"""Notices when something enters a place that the running build still needs."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable

from iglu_clarifier.dialogue.state import Options
from iglu_clarifier.english import with_article
from iglu_clarifier.perception.view import View
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.operation import Operation, Operations
from iglu_clarifier.scene.table import Table

SOMETHING = "something"


class IntrusionWatch:
    """The robot changes the scene too, so an object that it may be carrying is no intruder."""

    def __init__(self, steps: Operations, scene: Scene, options: Options) -> None:
        self._steps, self._scene, self._options = steps, scene, options
        self._at_first = _Places(scene.blocks, scene)
        handled = {step.before for step in steps}
        self._untouched = [block for block in scene.blocks if block not in handled]
        # The numbers of the steps whose object has been seen to leave its place, and to arrive.
        self._lifted = {n for n, step in enumerate(steps) if step.before is None}
        self._done: set[int] = set()
        self._last: tuple[Table | None, str] = (None, "")

    def intruder(self, view: View) -> str:
        """What is in the way, such as "a green block"; empty if nothing is."""
        if view.table != self._last[0]:
            self._last = (view.table, self._look(view.table))
        return self._last[1]

    def _look(self, table: Table) -> str:
        in_sight = _Places((b for b in table.scene.blocks if b not in table.hidden), self._scene)
        for number, step in enumerate(self._steps):
            if step.before and not in_sight.has(step.before) and step.before not in table.hidden:
                self._lifted.add(number)
            if number in self._lifted and (step.after is None or in_sight.has(step.after)):
                self._done.add(number)
        own = _Places((self._steps[n].block for n in self._lifted), self._scene)
        new = [b for b in in_sight.blocks if not (self._at_first.has(b) or own.has(b))]
        carried: set[str] = set()
        for number, step in enumerate(self._steps if new or table.obstacles else ()):
            if number in self._lifted and (number not in self._done or step.after is None):
                carried.add(step.block.noun)
            if number in self._done:
                continue
            needed = Operation(None if number in self._lifted else step.before, step.after)
            if table.obstacles_to([needed]):
                return SOMETHING
            for block in (each for each in new if each.noun not in carried):
                if self._is_in_the_way(block, needed):
                    return with_article(block.noun)
        return ""

    def _is_in_the_way(self, block: Block, step: Operation) -> bool:
        if not self._scene.in_metres:
            return bool(Table(obstacles=frozenset([block.cell])).obstacles_to([step]))
        options, ends = self._options, [end for end in (step.before, step.after) if end]
        space = World(self._scene.with_blocks([block]), options.settings, options.vocabulary).space
        if not any(map(space.within_reach_of, ends)):
            return False
        if step.after and space.collision(step.after) is not None:
            return True
        for key, other in enumerate(self._untouched, 1):
            space.add(other.with_key(key))
        return not all(map(space.has_access, ends))


class _Places:
    """Some objects, to ask whether one of a kind is in a place."""

    def __init__(self, blocks: Iterable[Block], scene: Scene) -> None:
        self.blocks, self._scene = list(blocks), scene
        self._alike = defaultdict[object, list[Block]](list)
        for block in self.blocks:
            self._alike[self._kind(block)].append(block)

    def has(self, block: Block) -> bool:
        center_of, near = self._scene.center_of, self._scene.cell_size / 2
        alike = self._alike.get(self._kind(block), ())
        return any(math.dist(center_of(block), center_of(other)) < near for other in alike)

    def _kind(self, block: Block) -> object:
        return block.noun, block.position is None and block.cell
