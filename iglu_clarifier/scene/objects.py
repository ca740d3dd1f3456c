"""The objects on the table, and the edits that a robot makes to them."""

from __future__ import annotations

import math
import numbers
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, InitVar, dataclass, field, fields, replace
from typing import Any, Literal

from iglu_clarifier.errors import InputError, quoted
from iglu_clarifier.scene.grid import (
    DEFAULT_GRID,
    Cell,
    Grid,
    Point,
    cell_center,
    nearest_cell,
    whole_number,
)
from iglu_clarifier.scene.vocabulary import CUBE, Thing, Vocabulary, built_in
from iglu_clarifier.settings import Placement, one_of

MAX_BLOCKS = 10_000
# Planning in metres compares objects in pairs.
MAX_BLOCKS_IN_METRES = 1000
_MAX_METRES = 1000.0
# Centres that are nearer than this, in metres, are one place.
_SAME_PLACE = 0.001

# Cells; IGLU's cells, where blocks float; or a table in metres.
WORLDS = GRID, IGLU, METRES = ("grid", "iglu", "metres")


def _number(value: object, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise InputError(f"{what} must be a number, not {quoted(value)}")
    if not -_MAX_METRES < value < _MAX_METRES:  # type: ignore[operator]
        raise InputError(f"{what} must be finite and below {_MAX_METRES:g}, not {quoted(value)}")
    return float(value)


def three_numbers(value: Any, what: str) -> Point:
    if isinstance(value, str | dict) or not hasattr(value, "__len__") or len(value) != 3:
        raise InputError(f"{what} must be three numbers in metres, not {quoted(value)}")
    x, y, z = (_number(each, what) for each in value)
    return (x, y, z)


def _short_repr(item: Any) -> str:
    """Without the fields that were not given."""
    given = (f for f in fields(item) if f.compare and getattr(item, f.name) != f.default)
    shown = ", ".join(f"{f.name}={getattr(item, f.name)!r}" for f in given)
    return f"{type(item).__name__}({shown})"


@dataclass(frozen=True, order=True, repr=False)
class Block:
    """An object in one cell or, with a `position`, wherever it really lies.

    Its colour and shape are checked against the built-in names, or against `vocabulary`.
    """

    x: int
    y: int
    z: int
    color: str
    _: KW_ONLY
    id: str | int | None = None
    shape: str = CUBE
    # Its centre. A scene sets x, y and z to the nearest cell.
    position: Point | None = None
    # Radians, anticlockwise seen from above.
    yaw: float | None = None
    # Its extent along its own axes, in metres.
    size: Point | None = None
    vocabulary: InitVar[Vocabulary | None] = None
    # Its identity inside a dialogue, which stays the same when it moves. The dialogue sets it.
    key: int = field(default=0, compare=False)

    def __post_init__(self, vocabulary: Vocabulary | None) -> None:
        names, checked = vocabulary or built_in(), vars(self)
        for axis in "xyz":
            if type(checked[axis]) is not int:
                checked[axis] = whole_number(checked[axis], f"a block's {axis}")
        checked["color"] = names.color_named(self.color)
        if self.shape != CUBE:
            checked["shape"] = names.shape_named(self.shape)
        if self.id is not None and type(self.id) not in (str, int):
            raise InputError(f"an id must be text or a whole number, not {quoted(self.id)}")
        for name, check in (("position", three_numbers), ("yaw", _number), ("size", three_numbers)):
            if checked[name] is not None:
                checked[name] = check(checked[name], name)
        if self.size is not None and min(self.size) <= 0:
            raise InputError(f"each side of size must be above 0, not {quoted(self.size)}")

    @classmethod
    def at(cls, position: Sequence[float], color: str, **details: Any) -> Block:
        """The object whose centre is at `position`. `details` are the other keyword arguments."""
        return cls(0, 0, 0, color, position=three_numbers(position, "position"), **details)

    __repr__ = _short_repr

    @property
    def cell(self) -> Cell:
        return (self.x, self.y, self.z)

    def with_key(self, key: int) -> Block:
        return self._copy(key=key)

    def posed(self, position: Point, yaw: float | None, **cell: int) -> Block:
        return self._copy(position=position, yaw=yaw, **cell)

    def _copy(self, **changes: object) -> Block:
        """One that is not checked again, since a plan may make thousands."""
        other = object.__new__(Block)
        vars(other).update(vars(self), **changes)
        return other

    @property
    def noun(self) -> str:
        """What people call it, such as "red block" or "blue prism"."""
        return f"{self.color} {'block' if self.shape == CUBE else self.shape}"


@dataclass(frozen=True, order=True, repr=False)
class Edit:
    """One step of a plan: place or remove this object here. The cell is the nearest one."""

    op: Literal["place", "remove"]
    x: int
    y: int
    z: int
    color: str
    _: KW_ONLY
    # As in Block, where the scene gave them.
    id: str | int | None = None
    shape: str = CUBE
    position: Point | None = None
    yaw: float | None = None
    # In metres every edit has one.
    size: Point | None = None

    @classmethod
    def of(cls, op: Literal["place", "remove"], block: Block) -> Edit:
        kept = {name: getattr(block, name) for name in DETAILS}
        return cls(op, *block.cell, block.color, **kept)

    __repr__ = _short_repr

    @property
    def cell(self) -> Cell:
        return (self.x, self.y, self.z)


Edits = tuple[Edit, ...]
# What a block and an edit may have besides a cell and a colour.
DETAILS = ("id", "shape", "position", "yaw", "size")


@dataclass(frozen=True, init=False)
class Scene:
    """An immutable set of objects.

    Those that are given by their cell lie inside the grid, at most one to a cell. For those with a
    position, the grid is the part of the table in reach.
    """

    blocks: tuple[Block, ...]
    grid: Cell
    cell_size: float
    # One of WORLDS. It stays the same whatever is added or taken away.
    world: str = field(compare=False)

    def __init__(
        self,
        blocks: Iterable[Block] = (),
        grid: Sequence[int] = DEFAULT_GRID,
        cell_size: float | None = None,
        *,
        world: str | None = None,
    ) -> None:
        """Unless `world` says, it is in metres with a position, or a `cell_size` and no block."""
        gives_size, bounds = cell_size is not None, Grid.of(grid)
        cell_size = _number(cell_size if gives_size else Placement.cell_size, "cell_size")
        Placement.specs()["grid.cell_size"].checked("cell_size", cell_size)
        taken: set[Cell] = set()
        kept: list[Block] = []
        for block in blocks:
            if not isinstance(block, Block):
                raise InputError(f"a scene holds Block objects, not {quoted(block)}")
            if len(kept) == MAX_BLOCKS:
                raise InputError(f"a scene holds at most {MAX_BLOCKS} blocks")
            if block.position is None:
                bounds.check_free(block.cell, taken)
                taken.add(block.cell)
            elif (cell := nearest_cell(block.position, cell_size)) != block.cell:
                block = replace(block, x=cell[0], y=cell[1], z=cell[2])
            kept.append(block)
        kept.sort(key=lambda block: (block.cell, block.position or ()))
        has_positions = any(block.position is not None for block in kept)
        implied = METRES if has_positions or (gives_size and not kept) else GRID
        world = implied if world is None else one_of(world, "world", WORLDS)
        if has_positions and world != METRES:
            raise InputError(f"a block has a position, so world must be {METRES}, not {world}")
        vars(self).update(blocks=tuple(kept), grid=bounds.size, cell_size=cell_size, world=world)
        if self.in_metres:
            self._check_distinct()

    @property
    def in_metres(self) -> bool:
        return self.world == METRES

    def with_blocks(self, blocks: Iterable[Block]) -> Scene:
        """The same world with other objects. One with a position puts a grid in metres."""
        blocks = list(blocks)
        world = METRES if any(block.position is not None for block in blocks) else self.world
        return Scene(blocks, self.grid, self.cell_size, world=world)

    def size_of(self, item: Block | Edit, names: Vocabulary) -> Point:
        """Its own size, or else the usual one of its shape, or else that of a cell."""
        x, y, z = item.size or names.things.get(item.shape, Thing()).size or (self.cell_size,) * 3
        return (x, y, z)

    def center_of(self, item: Block | Edit) -> Point:
        return item.position or cell_center(item.cell, self.cell_size)

    def apply(self, plan: Iterable[Edit]) -> Scene:
        """The scene after `plan`. Raises InputError at the first edit that does not fit."""
        bounds = Grid(self.grid)
        standing: dict[Any, Block] = {_spot(block): block for block in self.blocks}
        lifted: dict[object, Block] = {}
        for edit in plan:
            if edit.op != "place":
                block = standing.pop(self._spot_to_clear(edit, standing))
                lifted[block.id, block.color, block.shape] = block
                continue
            if edit.position is None:
                bounds.check_free(edit.cell, standing)
            same = lifted.pop((edit.id, edit.color, edit.shape), None)
            given = {name: getattr(edit, name) for name in DETAILS}
            # An edit spells out a size that its object may leave unsaid.
            unsaid = self.size_of(same or replace(edit, size=None), built_in())
            if edit.size in (None, unsaid) and (same or edit.id is None):
                given["size"] = same.size if same else None
            block = Block(*edit.cell, edit.color, **given)
            if standing.setdefault(_spot(block), block) is not block:
                raise InputError(f"two blocks are at {block.position}")
        return self.with_blocks(standing.values())

    def _spot_to_clear(self, edit: Edit, standing: dict[Any, Block]) -> object:
        spot = _spot(edit)
        if spot in standing and standing[spot].color == edit.color:
            return spot
        for spot, block in standing.items():
            named = block.id == edit.id if edit.id is not None else block.cell == edit.cell
            if named and block.position is not None and block.color == edit.color:
                return spot
        raise InputError(f"there is no {edit.color} block to remove at {edit.cell}")

    def _check_distinct(self) -> None:
        if len(self.blocks) > MAX_BLOCKS_IN_METRES:
            raise InputError(f"a scene with positions holds at most {MAX_BLOCKS_IN_METRES} objects")
        ids = Counter(block.id for block in self.blocks if block.id is not None)
        if repeated := [name for name, count in ids.items() if count > 1]:
            raise InputError(f"two objects have the id {quoted(repeated[0])}")
        by_cell: dict[tuple[Cell, str], list[Point]] = {}
        for block in self.blocks:
            center, others = (
                self.center_of(block),
                by_cell.setdefault((block.cell, block.shape), []),
            )
            if any(math.dist(center, other) < _SAME_PLACE for other in others):
                raise InputError(f"two blocks are at {center}")
            others.append(center)


def _spot(item: Block | Edit) -> object:
    """A block in a bowl may have the bowl's own centre."""
    return item.cell if item.position is None else (item.position, item.shape)


def colors_by_cell(scene: Scene) -> dict[Cell, str]:
    return {(block.x, block.y, block.z): block.color for block in scene.blocks}
