"""The parts of a step: which blocks, where, and how many. `str` is a node's one spelling."""

from __future__ import annotations

from dataclasses import dataclass, field
from string import ascii_uppercase

from iglu_clarifier.language.tree import walk

OPEN = "?"
ENOUGH = "enough"
MATCHING, PREVIOUS, WHATEVER = "matching", "previous", "whatever"
METRES = {"mm": 0.001, "cm": 0.01, "meters": 1.0, "inches": 0.0254}


def spelled(*parts: object) -> str:
    return " ".join(str(part) for part in parts if part is not None and part != "")


@dataclass(frozen=True)
class Length:
    """A number with its unit: a key of METRES, `cells`, or for a figure `high` or `wide`."""

    amount: float
    unit: str

    def __str__(self) -> str:
        digits = f"{self.amount:f}".rstrip("0").rstrip(".")
        return f"{digits.replace('.', ' point ')} {self.unit}"


Size = tuple[int, ...] | Length | str
# Whole cells are a plain number, and no distance at all is one cell.
Distance = int | Length | None


def size_words(size: Size) -> str:
    return " by ".join(map(str, size)) if isinstance(size, tuple) else str(size)


@dataclass(frozen=True)
class Offset:
    """Strides such as "2 cells east up". A stride without a number is one cell."""

    strides: tuple[tuple[Distance, str], ...]

    @classmethod
    def toward(cls, direction: str) -> Offset:
        return cls(((None, direction),))

    def __str__(self) -> str:
        return " ".join(
            spelled(n, "cells" if isinstance(n, int) else None, way) for n, way in self.strides
        )


@dataclass(frozen=True)
class Area:
    kind: str
    direction: str | None = None
    # For `cell`, its column and row from 1 in the south-west. For `spot`, its x and y.
    numbers: tuple[int, ...] = ()

    def __str__(self) -> str:
        if self.kind == "cell":
            return f"cell {ascii_uppercase[self.numbers[0] - 1]} {self.numbers[1]}"
        numbers = (str(number).replace("-", "minus ") for number in self.numbers)
        return spelled(self.direction, self.kind, *numbers)


@dataclass(frozen=True)
class Pronoun:
    word: str

    def __str__(self) -> str:
        return self.word


@dataclass(frozen=True)
class Quality:
    """A rank ("top", "second eastern") or a state ("floating", "not ground")."""

    word: str
    modifier: str | None = None

    def __str__(self) -> str:
        return spelled(self.modifier, self.word)


@dataclass(frozen=True)
class Link:
    word: str
    target: Selection | Area

    def __str__(self) -> str:
        return f"{self.word} {self.target}"


@dataclass(frozen=True)
class Select:
    quantifier: str | int
    qualities: tuple[Quality, ...] = ()
    colors: tuple[str, ...] = ()
    unit: str | None = None
    unit_size: int | None = None
    relations: tuple[Link | Relative, ...] = ()
    # An answer that chooses among the blocks that fit equally well.
    namely: Selection | None = None
    # The name of a thing. With none, any block will do.
    noun: str | None = None
    # The keys of the units that an answer has bound it to, whatever else comes to fit its words.
    bound: tuple[tuple[int, ...], ...] | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return spelled(
            self.quantifier,
            *self.qualities,
            *self.colors,
            self.noun,
            self.unit,
            None if self.unit_size is None else f"sized {self.unit_size}",
            *_relations(self.relations, followed=self.namely is not None),
            self.namely and f"namely {self.namely}",
        )


Selection = Select | Pronoun


@dataclass(frozen=True)
class Blocks:
    parts: tuple[Selection, ...]

    def __str__(self) -> str:
        *leading, last = self.parts
        closed = (_bracketed(part) if _ends_open(part) else str(part) for part in leading)
        return " and ".join([*closed, str(last)])


@dataclass(frozen=True)
class Side:
    offsets: tuple[Offset, ...]
    reference: Blocks | Area

    def __str__(self) -> str:
        way = " and ".join(map(str, self.offsets))
        word = {"up": "above", "down": "below"}.get(way, f"{way} of")
        return f"{word} {self.reference}"


@dataclass(frozen=True)
class Nearby:
    """Such as `beside`, `around`, `inside`, `between` or `bridging`."""

    word: str
    reference: Blocks | Area

    def __str__(self) -> str:
        return f"{self.word} {self.reference}"


Relative = Side | Nearby


@dataclass(frozen=True)
class At:
    """A place, narrowed by ranks or dropped to the ground. No place is an open slot."""

    place: Relative | Blocks | Area | None
    ranks: tuple[str, ...] = ()
    grounded: bool = False
    # On past whatever is already there.
    onward: bool = False
    # With no gap to the reference.
    touching: bool = False

    def __str__(self) -> str:
        if self.touching:
            assert isinstance(self.place, Side | Nearby)
            side = f"{self.place.offsets[0]} of" if isinstance(self.place, Side) else None
            return spelled("against", side, self.place.reference)
        manner = "ground" if self.grounded else "past" if self.onward else None
        return spelled("at", manner, *self.ranks, self.place or OPEN)


Location = Relative | At


@dataclass(frozen=True)
class Heading:
    """`going` one way for each side of a shape, or `along` an axis. No ways is an open slot."""

    sense: str
    ways: tuple[Offset, ...]

    def __str__(self) -> str:
        return f"{self.sense} {' by '.join(map(str, self.ways)) or OPEN}"


@dataclass(frozen=True)
class Limit:
    # The blocks to draw level with, or a height in blocks. With neither, until blocked.
    level: Blocks | Area | int | None

    def __str__(self) -> str:
        if isinstance(self.level, int):
            return f"until height {self.level}"
        if isinstance(self.level, Area):
            return f"until {self.level}"
        return f"until level {self.level}" if self.level else "until blocked"


def _relations(relations: tuple[Link | Relative, ...], followed: bool) -> list[str]:
    """A run of exceptions is one list, joined by "nor"."""
    excepts = [isinstance(r, Link) and r.word == "except" for r in relations] + [False]
    spellings = []
    for n, relation in enumerate(relations):
        inner = (node for node in walk(relation) if isinstance(node, Link) and node is not relation)
        listed = excepts[n] and excepts[n + 1] and all(node.word != "except" for node in inner)
        is_last = n == len(relations) - 1 and not followed
        text = str(relation) if listed or is_last else _closed(relation)
        spellings.append(
            f"nor{text.removeprefix('except')}" if excepts[n - 1] and excepts[n] else text
        )
    return spellings


def _bracketed(selection: Selection) -> str:
    return f"( {selection} )" if isinstance(selection, Select) else str(selection)


def _closed(relation: Link | Relative) -> str:
    """The relation, bracketed so that what follows does not attach to its object."""
    inner = relation.target if isinstance(relation, Link) else relation.reference
    last = inner.parts[-1] if isinstance(inner, Blocks) else inner
    if isinstance(last, Area):
        return str(relation)
    return str(relation).removesuffix(str(last)) + _bracketed(last)


def _ends_open(selection: Selection) -> bool:
    """Whether a following "and" would join a list inside the selection."""
    return any(isinstance(node, Blocks) for node in walk(selection))
