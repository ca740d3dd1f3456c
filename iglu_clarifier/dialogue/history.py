"""What was said, asked and built, and which object is which from one scene to the next."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import count

from iglu_clarifier.language.syntax import Stand
from iglu_clarifier.planning.plan import Plan, Referents
from iglu_clarifier.planning.world import World
from iglu_clarifier.scene.grid import Cell
from iglu_clarifier.scene.identity import follow, same_place
from iglu_clarifier.scene.objects import Block, Scene
from iglu_clarifier.scene.operation import Operations
from iglu_clarifier.scene.vocabulary import Vocabulary
from iglu_clarifier.settings import Settings

_MAX_ENTRIES = 50
MAX_UNDO = 20


@dataclass(frozen=True)
class Entry:
    """One utterance, and what came of it."""

    words: str
    # The robot's question or reply.
    spoken: str = ""
    # Why nothing was built, where the words asked for something.
    reason: str = ""
    # What was built.
    summary: str = ""


@dataclass(frozen=True)
class History:
    entries: tuple[Entry, ...] = ()
    # What "undo" can take back, oldest first, and how many of the last were left as built.
    builds: tuple[Operations, ...] = ()
    undisturbed: int = 0
    # What "redo" can do again, with the next at the end.
    undone: tuple[Operations, ...] = ()
    referents: Referents = field(default_factory=Referents)
    # Where the speaker looks, if they have said that they moved.
    turned_to: str | None = None
    # As in `World`.
    whose_left: str | None = None
    # Such a move, said with a command that was not built.
    unbuilt_turn: Stand | None = None
    # The objects as they were last seen, and as the last build was to leave them.
    seen: tuple[Block, ...] = ()
    expected: tuple[Block, ...] = ()
    next_key: int = 0
    # As in `World`.
    barred: tuple[tuple[Cell, str], ...] = ()

    def world(self, scene: Scene, settings: Settings, vocabulary: Vocabulary) -> World:
        known = follow((*self.expected, *self.seen), scene.blocks) if self.next_key else {}
        new_keys = count(self.next_key)
        keys = tuple(known[n] if n in known else next(new_keys) for n in range(len(scene.blocks)))
        world = World(
            scene, settings, vocabulary, keys, next(new_keys), self.builds, 0, self.turned_to
        )
        world = replace(
            world, undone=self.undone, whose_left=self.whose_left, barred=dict(self.barred)
        )
        as_built = {
            block.key
            for block in self.expected
            if block.key in world.items and same_place(block, world.items[block.key])
        }
        changed = {*keys, *(block.key for block in self.expected)} - as_built
        if not changed:
            return replace(world, undisturbed=self.undisturbed)
        # A build that was stopped leaves each object where it was, where it was to go, or held.
        own = {
            op.key
            for build in self.builds[-1:]
            for op in build
            if (item := world.items.get(op.key)) is None
            or any(block and same_place(block, item) for block in (op.before, op.after))
        }
        return replace(world, meddled_with=not changed <= own)

    def saying(self, entry: Entry) -> History:
        return replace(self, entries=(*self.entries, entry)[-_MAX_ENTRIES:])

    def noting(self, entry: Entry, world: World) -> History:
        """With the entry, and the objects as they are now."""
        seen = tuple(world.items.values())
        return replace(self.saying(entry), seen=seen, next_key=world.next_key)

    def after(self, plan: Plan, world: World) -> History:
        """With the plan carried out."""
        items = dict(world.items)
        for operation in plan.operations:
            items.pop(operation.key, None)
            if operation.after is not None:
                items[operation.key] = operation.after
        new = (plan.build,) if plan.build else ()
        kept, undone = self.builds[: len(self.builds) - plan.undoes], self.undone
        undone = (*undone[: len(undone) - plan.redoes], *self.builds[len(kept) :][::-1])
        return replace(
            self,
            builds=(*kept, *new)[-MAX_UNDO:],
            undone=undone if plan.redoes or not new else (),
            undisturbed=max(0, world.undisturbed - plan.undoes) + len(new),
            referents=plan.referents,
            turned_to=plan.facing or self.turned_to,
            unbuilt_turn=None if plan.facing else self.unbuilt_turn,
            expected=tuple(items.values()),
            barred=(),
            next_key=max(world.next_key, max(items, default=0) + 1),
        )

    def cut_short(self, plan: Plan, before: History, reason: str) -> History:
        """The last plan may have been carried out in part, so what it took back may still stand."""
        last = max((n for n, entry in enumerate(self.entries) if entry.summary), default=None)
        entries = tuple(
            replace(entry, reason=reason) if n == last else entry
            for n, entry in enumerate(self.entries)
        )
        if not plan.undoes or not plan.build:
            builds = before.builds if plan.undoes else self.builds
            return replace(self, entries=entries, builds=builds, undone=())
        undone = (
            operation for build in before.builds[: -plan.undoes - 1 : -1] for operation in build
        )
        merged = {operation.key: operation for operation in (*undone, *plan.build)}
        return replace(self, entries=entries, builds=(*self.builds[:-1], tuple(merged.values())))
